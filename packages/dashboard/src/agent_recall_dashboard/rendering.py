"""The templates. Every page carries its own style and script, and its policy admits those two alone."""

import inspect
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from agent_recall_dashboard import filters, markdown
from agent_recall_dashboard.rule_health import is_solid

_STYLES = ("theme.css", "frame.css", "parts.css", "charts.css", "pages.css", "oversight.css", "markdown.css")
_SCRIPTS = ("page.js", "keys.js")
_LIVE = ("live.js", "forms.js")


class Assets(NamedTuple):
    style: Markup
    script: Markup
    policy: str


@cache
def assets(is_live: bool) -> Assets:
    style, script = _joined(*_STYLES), _joined(*_SCRIPTS, *(_LIVE if is_live else ["export.js"]))
    ours = "'self'" if is_live else "'none'"
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; img-src data:; "
        f"base-uri 'none'; form-action {ours}; connect-src {ours}"
    )
    return Assets(style, script, policy)


def render(template: str, **values: object) -> bytes:
    # A file name that is not Unicode must not cost the whole page.
    return _environment().get_template(template).render(values).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(inspect.getmembers(filters, inspect.isfunction))
    environment.filters["markdown"] = markdown.render
    environment.tests["solid"] = is_solid
    environment.globals["assets"] = assets
    return environment


def _joined(*names: str) -> Markup:
    folder = files(__package__) / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
