"""A memory as markdown. HTML stays text, no image is loaded, and a link must lead to the web or to mail."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markupsafe import Markup

from agent_recall_core import api

_SCHEMES = ("http://", "https://", "mailto:")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(_SCHEMES)


def render(text: str) -> Markup:
    return Markup(_parser().render(api.redact(text)))


@cache
def _parser() -> MarkdownIt:
    # A definition such as `[1]: https://...` would vanish from the page, so references stay text.
    parser = _Markdown("commonmark", {"html": False, "breaks": True}).disable(["image", "reference"])
    parser.enable(["table", "strikethrough"]).core.ruler.push("fit", _fit_into_the_page)
    return parser


def _fit_into_the_page(state: StateCore) -> None:
    for token in state.tokens:
        token.attrs.pop("style", None)  # A cell's alignment, which the page's policy would refuse.
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrs |= {"rel": "noreferrer", "target": "_blank", "title": link.attrs["href"]}
