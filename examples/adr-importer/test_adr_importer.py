import adr_importer

from agent_recall_core.testing import ImporterContract


class TestImporter(ImporterContract):
    def plugin(self):
        return adr_importer

    def populate(self, home, project):
        folder = project / "docs" / "adr"
        folder.mkdir(parents=True)
        (folder / "0001-queue.md").write_text("# Use a queue\n\nMail is slow.\n", encoding="utf-8")
