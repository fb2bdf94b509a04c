import json
from pathlib import Path

from tests.scripted import ABSTRACT, settle

LABELS = {
    "id": "pmid:1",
    "arms": [{"name": "alfamab"}, {"name": "placebo"}],
    "measurements": [
        {"endpoint": "PFS", "arm": "placebo", "value": 5.1, "unit": "months"},
        {"endpoint": "ORR", "arm": "placebo", "value": 20, "unit": "percent"},
    ],
}


def test_scores_the_evidence_and_says_what_it_left_out(database, add_publication, cli):
    add_publication(pmid="1", abstract=ABSTRACT)
    settle(database)
    add_publication(pmid="2", abstract="Not run yet.")
    lines = [json.dumps(LABELS | {"id": f"pmid:{pmid}"}) for pmid in (1, 2, 3)]
    Path("labels.jsonl").write_text("\n".join([*lines, '{"measurements": []}']))

    result = cli("eval", "labels.jsonl", "--json", status=1)
    report = json.loads(result.stdout)
    assert 'labels.jsonl, line 4: it needs a "pmid"' in result.stderr
    assert (report["publications"], report["unfinished"], report["not_imported"]) == (1, ["pmid:2"], ["pmid:3"])
    assert [report["scores"]["measurements"][key] for key in ("right", "labelled", "extracted")] == [1, 2, 3]
    assert report["calls"] > 5

    printed = cli("eval", "labels.jsonl", status=1).stdout
    assert "pmid:1 measurements: missed\n  label    arm placebo, endpoint ORR, value 20" in printed
    assert "1 are not in the database and are left out: pmid:3" in printed


def test_says_what_to_run_when_nothing_can_be_scored(database, cli):
    Path("labels.jsonl").write_text(json.dumps(LABELS))
    assert "pipeline run publications --input labels.jsonl" in cli("eval", "labels.jsonl", status=1).stderr
