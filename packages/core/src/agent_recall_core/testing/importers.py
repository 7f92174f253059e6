"""What AgentRecall expects of `find_imports`."""

import codecs
import os
from contextlib import closing
from pathlib import Path
from unittest import SkipTest, mock

from agent_recall_core import api
from agent_recall_core.plugins import Finding, Scan
from agent_recall_core.testing.base import PluginContract


class ImporterContract(PluginContract):
    """Define `plugin` and `populate`."""

    def populate(self, home: Path, project: Path) -> None:
        """Write, as UTF-8, some text files that the importer finds."""
        raise NotImplementedError(f"{type(self).__name__} must define populate().")

    def test_an_empty_home_has_nothing_to_import(self, tmp_path: Path) -> None:
        assert self._find(_home(tmp_path)) == []

    def test_each_finding_has_content_and_an_identity_of_its_own(self, tmp_path: Path) -> None:
        findings = self._find(self._populated(tmp_path))
        assert findings, "The importer found none of what populate() wrote."
        for finding in findings:
            assert finding.source
            assert finding.kind in ("note", "rule", "identity", "journal", "session")
            assert not finding.problem
            assert finding.text.strip() or finding.load
        keys = [finding.key or finding.source for finding in findings if finding.kind == "note"]
        assert len(set(keys)) == len(keys), "Notes from one source each need a key."

    def test_finding_writes_nothing(self, tmp_path: Path) -> None:
        home = self._populated(tmp_path)
        before = _contents(home)
        self._find(home)
        assert _contents(home) == before

    def test_a_byte_order_mark_and_windows_line_endings_change_nothing(self, tmp_path: Path) -> None:
        home = self._populated(tmp_path)
        before = self._find(home)
        for file, data in _contents(home).items():
            file.write_bytes(codecs.BOM_UTF8 + data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        assert [each.text for each in self._find(home)] == [each.text for each in before]

    def test_a_damaged_file_raises_nothing(self, tmp_path: Path) -> None:
        home = self._populated(tmp_path)
        for file, data in _contents(home).items():
            for damaged in (b"", data[: len(data) // 2], b"\x80\xff\x00{"):
                file.write_bytes(damaged)
                assert all(finding.source for finding in self._find(home))
            file.write_bytes(data)

    def test_a_second_import_adds_nothing(self, tmp_path: Path) -> None:
        if not hasattr(api, "bootstrap"):
            raise SkipTest("This test needs the `bootstrap` operation. Install agent-recall-sdk.")
        home = self._populated(tmp_path)
        sources = {finding.source for finding in self._find(home)}
        with (
            mock.patch.dict(os.environ, HOME=str(home), USERPROFILE=str(home)),
            closing(api.Store(tmp_path / "store", [self.plugin()])) as store,
        ):
            memory = api.Memory(store, cwd=_project(home))
            first, second = (
                api.bootstrap(memory, save=True, only=lambda finding: finding.source in sources)
                for _ in range(2)
            )
        assert "imported" in {item.state for item in first.items}
        assert {item.state for item in second.items} == {"known"}

    def _populated(self, folder: Path) -> Path:
        home = _home(folder)
        self.populate(home, _project(home))
        return home

    def _find(self, home: Path) -> list[Finding]:
        project = _project(home)
        scan = Scan([str(project)], [], [], detect=lambda *_: [], progress=lambda *_: None)
        answers = self.call("find_imports", home=home, folders=[project], scan=scan)
        return [finding for answer in answers for finding in answer]


def _home(folder: Path) -> Path:
    home = folder.resolve() / "a user's home"
    _project(home).mkdir(parents=True)
    return home


def _project(home: Path) -> Path:
    return home / "code" / "shop"


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
