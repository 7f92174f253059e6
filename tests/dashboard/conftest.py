import html
import re

import pytest
from starlette.testclient import TestClient

from agent_recall_dashboard.app import create_app
from agent_recall_dashboard.gate import Keys


class Visitor:
    """Asks the application as its own pages would."""

    def __init__(self, memory):
        self.keys, self.project = Keys(7327), ""
        self.http = TestClient(create_app(memory, self.keys), base_url=self.keys.origin)

    @property
    def _address(self):
        return {"token": self.keys.token, "project": self.project}

    def get(self, page="", status=200, **query):
        response = self.http.get(f"/{page}", params=self._address | query)
        assert response.status_code == status, response.text
        return response.text

    def read(self, page="", status=200, **query):
        """The words of a page."""
        return self.words_of(self.get(page, status, **query))

    def post(self, action, status=200, /, **form):
        response = self.http.post(
            f"/{action}", params=self._address, data=form, headers={"Origin": self.keys.origin}
        )
        assert response.status_code == status, response.text
        self.answer = response.text
        return self.words_of(response.text)

    def form(self, action, page=None, **query):
        """What a browser would send from the first form for an action, on a page or in the last answer."""
        source = self.get(page, **query) if page else self.answer
        form = re.search(rf'(?s)<form[^>]* action="/{action}\?.*?</form>', source)[0]
        fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form)
        fields += re.findall(r'(?s)<textarea name="(\w+)"[^>]*>(.*?)</textarea>', form)
        fields += re.findall(r'(?s)<select name="(\w+)">.*?value="(\w+)" selected', form)
        return {name: html.unescape(value) for name, value in fields}

    @staticmethod
    def words_of(page):
        body = re.sub(r"</?(?:b|i|code|mark)>", "", page.rpartition("<body>")[2])
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())


@pytest.fixture
def visitor(shop):
    opened = Visitor(shop)
    with opened.http:
        yield opened
