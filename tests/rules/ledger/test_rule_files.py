"""A rule's file means the same however an editor saves it."""

import pytest

RULE = (
    "---\nid: mrule\n---\n\n# never use yarn\n\n## Evidence\n\n- 2026-03-02: and never use npm at the café\n"
)
FORMS = {
    "trailing spaces": RULE.replace("\n", " \n"),
    "no-break spaces": RULE.replace(" ", "\xa0").replace("id:\xa0", "id: "),
    "windows": ("\ufeff" + RULE.replace("\n", "\r\n")),
    "utf-16": RULE.encode("utf-16"),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_evidence_never_becomes_part_of_the_rule(memory, drop, content):
    drop("corrections/yarn.md", content)
    shown = memory.corrections_show("mrule")
    assert (shown.rule, shown.guard["command"]) == ("never use yarn", ["yarn"])
    assert shown.evidence == ["2026-03-02: and never use npm at the café"]
    memory.correct("never use yarn", evidence="Again: never use yarn")
    assert len(memory.corrections_show("mrule").evidence) == 2
