import re

import pytest
from flask.testing import FlaskClient

from pipeline.settings import Settings
from pipeline.web.app import create_app
from pipeline.web.site import Site


class Visitor(FlaskClient):
    def read(self, url, status=200, **more):
        response = self.get(url, **more)
        assert response.status_code == status, f"{url}: {response.text}"
        return response.text

    def press(self, page, label, **more):
        """Sends the first form of the page that has a button with this label."""
        form = next(
            form for form in re.findall("<form.*?</form>", self.read(page, **more), re.S) if f">{label}" in form
        )
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form))
        return self.post(re.search('action="(.*?)"', form)[1], data=fields, **more)


@pytest.fixture
def visit(database):
    def visit(**settings):
        app = create_app(Site(Settings(**settings), database, database, "analyst"))
        app.test_client_class = Visitor
        return app.test_client()

    return visit


@pytest.fixture
def visitor(visit):
    return visit()
