import html
import json
import re

from lxml.html import fromstring

from models.review import FactReview
from models.step_result import State
from models.study import PublicationIntervention
from pipeline.testing.stand_in import Raw
from pipeline.web.forest import Forest
from pipeline.web.passages import pieces
from tests.appraisal import samples as appraisal
from tests.reviewing import correct, decide, extract, found, key_of
from tests.scripted import ABSTRACT, ANSWERS, OS, pfs, results, rows, settle, standing

MARKUP = """<img src=x onerror=alert(1)>"'"""


def every_page(visitor):
    """Follows each link from the front page. Of pages that differ only in a fact or a step's name, one is enough."""
    pages, waiting = {}, ["/"]
    while waiting:
        url = waiting.pop(0)
        sort = re.sub(r"[0-9a-f]{20}|(?<=steps/)(?!classify_publications)\w+|(?<=term=)[^&]+", "", url)
        if sort not in pages and not url.startswith(("/static", "/evidence.")):
            pages[sort] = visitor.read(url)
            links = fromstring(pages[sort]).xpath("//*[not(@rel = 'external')]/@href | //@src")
            assert all(re.match("/(?!/)|#", link) for link in links), "Nothing may come from another site"
            waiting += (link.partition("#")[0] for link in links if link.startswith("/"))
    return pages


def test_an_empty_database_says_how_to_begin_and_wrong_addresses_are_explained(visitor, add_publication):
    pages = every_page(visitor)
    assert "pipeline web --demo" in pages["/"] and "pipeline import FILE" in pages["/publications"]
    assert {"/review", "/review/uncovered", "/review/terms", "/review/decisions", "/operations"} < pages.keys()

    private, waiting = add_publication(title="Private", confidential=True), add_publication(pmid="12345")
    assert "Private" not in visitor.read("/publications")
    assert visitor.get("/?search=12345").location == f"/publications/{waiting}"
    assert "It has no abstract" in visitor.read(f"/publications/{waiting}")
    for url in (f"/publications/{private}", f"/publications/{10**30}", f"/publications/{waiting}/steps/x", "/trials/x"):
        visitor.read(url, 404)
    assert "no line of treatment" in visitor.read("/?line=soon", 422)
    visitor.read("/?drug=%00", 400)
    visitor.read(f"/?start={10**17}&search=%22%26!(")


def test_markup_shows_as_text_on_every_page(database, add_publication, visitor):
    def marked(answer):
        return json.loads(re.sub("alfamab", json.dumps(f"alfamab {MARKUP}")[1:-1], json.dumps(answer), flags=re.I))

    id = add_publication(title=MARKUP, journal=MARKUP, authors=[MARKUP], abstract=marked(f"{ABSTRACT} NCT01234567."))
    settle(
        database,
        extract_trial_identifier=ANSWERS["extract_trial_identifier"] | {"own_registry_ids": ["NCT01234567"]},
        extract_interventions=marked(ANSWERS["extract_interventions"]),
        classify_publications=marked(results(results=[pfs(median=9.6), OS], population=MARKUP)),
    )
    correct(database, id, "5.1", comment=MARKUP, variant=MARKUP)

    pages = every_page(visitor) | {"search": visitor.read("/", query_string={"drug": MARKUP})}
    assert not [url for url, page in pages.items() if fromstring(page).xpath("//*[@onerror]")]
    showing = {url for url, page in pages.items() if MARKUP in html.unescape(page)}
    assert showing > {
        *("/", "search", "/publications", "/trials/NCT01234567", f"/publications/{id}", f"/publications/{id}/facts/"),
        *(f"/publications/{id}/steps/classify_publications", "/review", "/review/uncovered", "/review/decisions"),
    }


def test_a_publication_shows_quotes_problems_omissions_and_what_each_step_was_asked(database, add_publication, visitor):
    id = add_publication(abstract=ABSTRACT)
    extract(database, results=[pfs(median=9.6), OS])

    page = fromstring(visitor.read(f"/publications/{id}?fact={key_of(database, id, 'BRCA')}"))
    abstract = page.get_element_by_id("abstract")
    assert abstract.text_content() == ABSTRACT
    assert "".join(piece.text for piece in abstract.find_class("chosen")) == OS["quote"]
    assert abstract.find_class("uncovered")[0].text.startswith("9·5")
    assert "9.6" in page.find_class("problem")[0].text

    step = visitor.read(f"/publications/{id}/steps/classify_publications")
    assert all(words in step for words in ("What the model was shown", "Prompt", "Second answer", "9.6"))

    search = visitor.read("/?endpoint=PFS")
    assert "1 flagged" in search and search.count("<circle") == 1
    download = visitor.get(re.search(r'href="(/evidence\.csv.*?)"', search)[1])
    assert download.text.count("\n") == 1 + 2 and "attachment" in download.headers["Content-Disposition"]


def test_nobody_decides_on_a_fact_that_has_changed_since_they_saw_it(database, add_publication, visitor):
    id = add_publication(abstract=ABSTRACT)
    settle(database)
    url = f"/publications/{id}/facts/{key_of(database, id, '5.1')}"
    form = dict(fromstring(visitor.read(url)).forms[0].form_values())

    new = fromstring(visitor.read(f"/publications/{id}/facts/new")).forms[0].fields
    assert (new["arm"], new["data_cutoff"]) == ("", "2024-05-02")

    doubted = visitor.post(url, data=form | {"value": "5.2"})
    assert doubted.status_code == 422 and 'value="5.2"' in doubted.text and 'name="insist"' in doubted.text
    decide(database, id, "reject", "5.1")
    for action in (url, f"{url}/accept"):
        assert "changed this meanwhile" in visitor.post(action, data=form).text
    assert [review.decision for review in rows(database, FactReview)] == ["rejected"]


def test_a_link_fixed_in_the_queue_is_found_by_the_search(database, add_publication, visitor):
    add_publication(abstract=ABSTRACT)
    settle(database)
    (link,) = fromstring(visitor.read("/review/terms")).xpath("//a[contains(@href, 'term=alfamab')]/@href")
    form = fromstring(visitor.read(f"{link}&words=Keytruda")).forms[1]
    assert visitor.post(form.action, data=dict(form.form_values())).location.startswith("/review/terms")

    assert rows(database, PublicationIntervention)[0].link_source == "person"
    assert len(found(database, drug="pembrolizumab")) == 4 and "Pembrolizumab" in visitor.read("/review/decisions")


def test_operations_retry_failures_and_pause_the_work(database, add_publication, visitor, stand_in, cli):
    step, id = "extract_trial_identifier", add_publication(abstract=ABSTRACT)
    stand_in.answer = lambda asked: Raw(400, {"error": {"message": "No."}})
    cli("run", step, status=1)
    assert "The server refused the request" in visitor.read("/operations")
    assert f"/publications/{id}" in visitor.read(f"/publications?failed={step}")

    stand_in.answer, sent = lambda asked: ANSWERS[step], len(stand_in.asked)
    visitor.press("/operations", "Pause all")
    visitor.press("/operations", "Retry")
    assert "paused" in cli("run", step, status=None).output
    assert (standing(database, id, step).state, len(stand_in.asked)) == (State.PENDING, sent)

    visitor.press("/operations", "Resume all")
    cli("run", step)
    assert standing(database, id, step).state is State.DONE


def test_the_forest_plot_is_on_a_log_scale_and_marks_what_it_cuts():
    ratios = [{"value": 0.5, "low": 0.25, "high": 1.0}, {"value": 2.0, "low": 0.001, "high": "not_estimable"}]
    forest = Forest([ratio | {"endpoint": "OS"} for ratio in ratios])
    whole, cut = forest.by_endpoint["OS"]
    assert round(whole.at - whole.low, 1) == round(whole.high - whole.at, 1) and whole.high == forest.ticks[1]
    assert (whole.is_cut, cut.is_cut, cut.low, cut.high) == (False, True, min(forest.ticks.values()), None)


def test_overlapping_quotes_lose_no_text():
    facts = [{"key": "a", "quote_start": 9, "quote_end": 16}, {"key": "b", "quote_start": 13, "quote_end": 22}]
    assert [(piece.text, *piece.marks) for piece in pieces("RESULTS: one two three", facts, chosen="b")] == [
        ("RESULTS:", "heading"),
        (" ",),
        ("one ", "quoted"),
        ("two", "chosen", "quoted"),
        (" three", "chosen"),
    ]


def test_pico_and_counterfactual_results_show_beside_the_facts(database, add_publication, visitor, stand_in, cli):
    def answer(asked):
        given = appraisal.ANSWERS[asked.step]
        return given(asked) if callable(given) else given

    id, stand_in.answer = add_publication(title=appraisal.TITLE, abstract=appraisal.ABSTRACT), answer
    cli("run", "appraisal")
    page = fromstring(visitor.read(f"/publications/{id}"))
    assert "Zelmotinib 40 mg daily" in page.get_element_by_id("pico").text_content()
    assert "That is not evidence for it" in page.get_element_by_id("claims").text_content()
    assert "Prompt" in visitor.read(f"/publications/{id}/steps/analyze_counterfactuals")
