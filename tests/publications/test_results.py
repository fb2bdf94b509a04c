import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.publication import Publication
from pipeline.llm.schema import strict_schema, without_references
from services.publications.classify_publications import ClassifyPublications
from services.publications.extract_interventions import Arms, ExtractInterventions
from services.publications.extract_subgroups import ExtractSubgroups, Subgroups
from services.publications.names import Names
from services.publications.results_answer import Results
from services.question import Question
from tests.scripted import ABSTRACT, ANSWERS, OS, arm, comparison, pfs, result, results, safety, subgroups, value


def question(*subgroup_names):
    data = {
        "intervention_arms": ANSWERS["extract_interventions"]["arms"],
        "subgroup_endpoints": subgroups(*subgroup_names)["subgroups"],
    }
    return Question(Publication(title="", abstract=ABSTRACT, llm_data=data), "")


def check(answer, *subgroup_names):
    return ClassifyPublications().check(question(*subgroup_names), Results.model_validate(answer))


def test_a_right_answer_has_no_problems_and_gets_the_source_s_own_quote():
    checked = check(results(), "BRCA mutation")
    assert not checked.problems and not checked.fatal
    fact = checked.findings.facts["measurements"][0]
    assert "9·5" in fact["quote"] == ABSTRACT[fact["quote_start"] : fact["quote_end"]]
    assert fact["arm"] == "alfamab"


def test_a_dropped_subgroup_is_fatal_unless_it_is_said_to_have_no_result():
    assert "BRCA mutation" in check(results(results=[pfs()]), "BRCA mutation").fatal[0]
    assert not check(results(results=[pfs()], subgroups_without_results=["brca mutation"]), "BRCA mutation").fatal


def test_a_nested_subgroup_accounts_for_its_parent_and_not_for_a_namesake():
    nested = OS | {"values": [value(subgroup="BRCA -> mutation", value="not_reached")]}
    assert not check(results(results=[nested]), "BRCA", "BRCA → mutation").fatal
    assert check(results(results=[nested]), "BR", "BRCA → mutation").fatal


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"results": [pfs(median=9.6), OS]}, "9.6"),
        ({"participants": 121}, "121"),
        ({"data_cutoff": "2023-05-02"}, "2023-05-02"),
        ({"median_follow_up": {"value": 33, "unit": "months"}}, "33"),
    ],
)
def test_a_number_that_is_not_printed_is_named_for_the_re_ask(changes, named):
    assert any(named in problem for problem in check(results(**changes)).problems)


def test_a_margin_is_checked():
    analysis = {"assessor": None, "analysis_set": None, "variant": None, "data_cutoff": "May", "margin": 1.3}
    facts = check(results(results=[pfs() | {"analysis": analysis}])).findings.facts
    assert facts["comparisons"][0]["problems"] == ["margin 1.3 is not printed in the text."]
    assert "data_cutoff" not in facts["comparisons"][0] and not facts["measurements"][0]["problems"]


def test_a_listed_arm_under_another_name_is_asked_about():
    renamed = pfs() | {"values": [value(arm="dummy", value=5.1)], "comparisons": []}
    assert any('"dummy" is not a listed arm' in problem for problem in check(results(results=[renamed, OS])).problems)


def test_a_hazard_ratio_takes_no_timepoint_from_the_rates_beside_it():
    tests = [comparison(measure="HR", value=0.62), comparison(measure="difference", value=4)]
    rates = result(quote="", endpoint="os", statistic="rate", unit="percent", timepoint="2 years", comparisons=tests)
    ratio, difference = check(results(results=[rates | {"values": [value(value=40)]}])).findings.facts["comparisons"]
    assert "timepoint" not in ratio and "unit" not in ratio and ratio["endpoint"] == "OS"
    assert (difference["timepoint"], difference["unit"]) == ("2 years", "percent")


def test_a_limit_keeps_its_sign_and_a_zero_is_kept():
    events = safety({"term": "rash", "n": 0, "percent": {"op": "<", "value": 1}}, quote="")
    (fact,) = check(results(safety=[events])).findings.facts["adverse_events"]
    assert (fact["n"], fact["percent_op"], fact["percent"]) == (0, "<", 1)


def test_arms_have_their_sizes_and_doses_checked_and_need_names_of_their_own():
    arms = Arms.model_validate({"arms": [arm("alfamab", "experimental", 61, 55), arm("Alfamab", "control", 58)]})
    checked = ExtractInterventions().check(question(), arms)
    first, second = checked.findings
    assert checked.fatal and not first["problems"]
    assert "55" in first["interventions"][0]["problems"][0] and "58" in second["problems"][0]


def test_a_dose_cohort_has_its_dose_checked_and_the_whole_population_is_no_subgroup():
    answer = subgroups("overall", "high dose")
    answer["subgroups"][1] |= {"dose": 80, "dose_unit": "mg"}
    (cohort,) = ExtractSubgroups().check(question(), Subgroups.model_validate(answer)).findings
    assert "80" in cohort["problems"][0]


def test_the_schema_fits_azure_s_limits():
    def objects(node, depth=0):
        depth += "properties" in node
        yield len(node.get("properties", ())), depth
        items = [node["items"]] if "items" in node else []
        for child in (*node.get("properties", {}).values(), *node.get("anyOf", ()), *items):
            yield from objects(child, depth)

    sizes, depths = zip(*objects(without_references(strict_schema(Results))), strict=True)
    assert sum(sizes) <= 100 and max(depths) <= 5


@settings(derandomize=True, max_examples=50, database=None)
@given(st.lists(st.text("aB →", min_size=1, max_size=4)))
def test_a_name_keeps_its_spelling_however_it_is_typed_again(typed):
    names = Names()
    spelled = [names.spell(name) for name in typed]
    assert [names.spell(f" {name.swapcase().replace('→', '->')}") for name in typed] == spelled
