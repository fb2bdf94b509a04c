import json
from pathlib import Path

from tests.appraisal.samples import ABSTRACT, component, pico

SPANS = [
    ("eligibility", "adult patients with thymic carcinomas"),
    ("intervention", "placebo"),
    ("control", "placebo"),
    ("outcome", "median OS"),
    ("outcome", "OS"),
    ("outcome", "rash"),
]


def test_a_component_is_matched_by_half_the_words_of_half_its_spans(add_publication, stand_in, cli):
    add_publication(pmid="1", abstract=f"{ABSTRACT} We measured overall survival (OS).")
    add_publication(pmid="2", abstract="Garbled.")
    stand_in.answer = lambda asked: "{" if "Garbled" in asked.text else pico(comparison=component("Placebo", "Made up"))
    cli("run", "extract_pico", status=1)
    spans = [{"label": label, "text": text} for label, text in SPANS]
    Path("labels.jsonl").write_text("\n".join(json.dumps({"pmid": pmid, "spans": spans}) for pmid in "12"))

    report = json.loads(cli("eval", "labels.jsonl", "--json").stdout)
    assert {kind: (score["right"], score["labelled"]) for kind, score in report["scores"].items()} == {
        "PICO components": (2, 8),
        "PICO population": (1, 2),
        "PICO intervention": (0, 2),
        "PICO comparison": (0, 2),
        "PICO outcome": (1, 2),
        "PICO spans": (2, 10),
    }
    assert (report["publications"], report["calls"], report["unfinished"]) == (2, 4, [])
