import pytest

from models.review import FactReview
from models.workflow_step import WorkflowStep
from tests.scripted import ABSTRACT, rows, settle

PASSWORD = "a long password"


@pytest.mark.parametrize(("password", "said"), [("", "Set PIPELINE_WEB_PASSWORD"), ("short", "12 characters")])
def test_no_address_but_loopback_is_served_without_a_good_password(cli, monkeypatch, password, said):
    monkeypatch.setenv("PIPELINE_WEB_PASSWORD", password)
    monkeypatch.setattr("pipeline.cli.web.create_server", lambda *_, **__: pytest.fail("It would have listened"))
    assert said in cli("web", "--host", "0.0.0.0", status=1).stderr


def test_a_password_guards_every_page_and_names_the_reviewer(database, add_publication, visit):
    id, visitor = add_publication(abstract=ABSTRACT), visit(web_password=PASSWORD)
    settle(database)
    for url in ("/", "/evidence.csv", f"/publications/{id}", "/operations", "/nowhere"):
        for auth in (None, ("Zoë", "wrong"), ("", PASSWORD)):
            assert "alfamab" not in visitor.read(url, 401, auth=auth)
    assert visitor.post("/operations/pause").status_code == 401
    assert visitor.get("/", headers={"X-Forwarded-Proto": "http"}).location == "https://localhost/"

    assert visitor.press(f"/publications/{id}", "Reject", auth=("Zoë", PASSWORD)).status_code == 303
    assert [review.reviewer for review in rows(database, FactReview)] == ["Zoë"]


def test_other_sites_can_neither_send_a_form_nor_read_a_page(database, visitor):
    def post(token, sent_from="same-origin", **fields):
        return visitor.post("/operations/pause", data={"token": token, **fields}, headers={"Sec-Fetch-Site": sent_from})

    assert post("").status_code == 403
    assert "default-src 'none'" in visitor.get("/operations").headers["Content-Security-Policy"]
    token = visitor.get_cookie("pipeline_token").value
    refused = post(""), post("0" * 32), post("é"), post(token, "cross-site"), post(token, "same-site")
    assert {response.status_code for response in refused} == {403}
    assert visitor.get("/operations/pause").status_code == 405
    with database() as session:
        assert not session.get(WorkflowStep, "extract_diseases").paused
    assert post(token).status_code == 303

    # The test client makes no connection: the name is only a header.
    assert "only as localhost" in visitor.read("/", 403, headers={"Host": "elsewhere.invalid"})
    for back in ("//elsewhere.invalid", "https://elsewhere.invalid", r"/\elsewhere.invalid"):
        assert "elsewhere" not in visitor.read("/nowhere", 404, query_string={"back": back})
