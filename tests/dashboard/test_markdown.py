import re

import pytest


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (
            "[a](https://example.invalid/a) <mailto:a@example.invalid>",
            ["https://example.invalid/a", "mailto:a@example.invalid"],
        ),
        ("![a](https://example.invalid/a.png)", ["https://example.invalid/a.png"]),
        ("[a](javascript:x) [b](JaVa&#83;cript:x) <javascript:x> [c](data:image/png;base64,AA)", []),
        ("[a](/forgetting?id=1) [b](//example.invalid) [c](file:///a)", []),
        ('<a href="https://example.invalid">a</a> <img src=x>\n\n<iframe src=x>', []),
    ],
)
def test_only_web_and_mail_links_are_made_and_nothing_is_loaded(visitor, drop, text, links):
    drop("projects/shop/palace/rooms/notes/a.md", f"---\nid: note\n---\n{text}")
    body = re.search(r"(?s)<article.*</article>", visitor.get("memory", id="note"))[0]
    assert re.findall(r'<a href="([^"]*)"', body) == links
    assert set(re.findall(r"<(\w+)", body)) <= {"article", "p", "a"}
