import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.vocabularies.candidates import candidates_for, endpoint_catalog
from services.vocabularies.entries import Entry, Vocabulary
from services.vocabularies.loading import load_vocabulary
from services.vocabularies.lookalikes import names_one_thing
from services.vocabularies.matching import keys_of, match_terms
from services.vocabularies.spelling import KINDS, stems, term_key

LINKED = {
    "drug": {
        "KEYTRUDA®": "Pembrolizumab",
        "pembrolizumab (MK3475)": "Pembrolizumab",
        "erlotinib hydrochloride": "Erlotinib",
        "high-dose intravenous methotrexate": "Methotrexate",
        "5‐FU": "Fluorouracil",
        "T-DXd": "Trastuzumab deruxtecan",
        "paclitaxel (albumin-bound)": "Nab-paclitaxel",
        "interferon-α": "Interferon alfa",
    },
    "adverse_event": {
        "Hypokalaemia": "Hypokalemia",
        "hyperkalaemia": "Hyperkalemia",
        "grade 3/4 leucopenia": "White blood cell decreased",
        "elevated serum lipase levels": "Lipase increased",
        "neutropenia, febrile": "Febrile neutropenia",
        "hand-foot syndrome (HFS)": "Palmar-plantar erythrodysesthesia syndrome",
        "rashes": "Rash",
        "mucositis": "Mucositis",
    },
    "disease": {
        "stage IIIB or IV nonsmall-cell lung cancer": "Non-small cell lung cancer",
        "extensive-stage small-cell lung cancer": "Small cell lung cancer",
        "relapsed or refractory Hodgkin’s lymphoma": "Hodgkin lymphoma",
        "Waldenström macroglobulinaemia": "Waldenstrom macroglobulinemia",
    },
    "endpoint": {"5-year OS rate": "Overall survival", "PFS2": "Second progression-free survival"},
}
UNLINKED = {
    "drug": ["CTX", "paclitaxel (liposomal)", "paclitaxel (Abraxane)", "placebo (nivolumab)", "trastuzumab alfatecan"],
    "adverse_event": [
        "nausea or vomiting",
        "non-febrile neutropenia",
        "DLT (nausea)",
        "lipase decreased",
        "dermatitis",
    ],
    "disease": ["non-melanoma", "gastric or esophageal cancer"],
    "endpoint": ["TTR", "progression"],
}


def linked(session, kind, terms):
    return {term: link.name for term, link in match_terms(session, kind, terms).items()}


def test_spelling_variants_link_and_doubtful_terms_do_not(database):
    with database() as session:
        for kind in KINDS:
            assert linked(session, kind, [*LINKED[kind], *UNLINKED[kind]]) == LINKED[kind]
        assert sum(map(len, endpoint_catalog(session).values())) == 144


def test_look_alikes_and_narrower_terms_are_never_candidates(database):
    with database() as session:

        def offered(kind, term):
            return [link.name for link in candidates_for(session, kind, term)]

        assert offered("drug", "trastuzumab biosimilar") == ["Trastuzumab"]
        assert offered("drug", "trastuzumab deruxtecam") == []
        assert offered("drug", "nab-paclitaxle") == ["Nab-paclitaxel"]
        assert offered("drug", "liposomal paclitaxel") == offered("drug", "MK-3476") == []
        assert offered("adverse_event", "hypokalemic") == ["Hypokalemia"]
        assert offered("adverse_event", "prolonged neutropenia") == ["Neutrophil count decreased"]
        assert offered("adverse_event", "dermatitis") == offered("adverse_event", "cytokine events") == []


def test_a_publishers_doubtful_synonyms_never_link_by_code(database):
    entries = [
        Entry("drug", "Alfaplatin", ["Alfabrand", "AB-1234", "APL", "Platinum", "Liposomal alfaplatin", "Both-99999"]),
        Entry("drug", "Betamab Hydrochloride", ["Anti-XYZ antibody", "Both-99999", "BM monohydrate", "Gammalone"]),
        Entry("drug", "Gammalone D"),
        Entry("drug", "Doxorubicin Hydrochloride", ["Doxil"]),
        Entry("disease", "spleen cancer", ["spleen tumor", "splenic cancer"]),
    ]
    load_vocabulary(database, Vocabulary("A publisher", entries))
    with database() as session:
        assert linked(session, "drug", ["BM", *(name for entry in entries for name in entry.synonyms)]) == {
            "Alfabrand": "Alfaplatin",
            "AB-1234": "Alfaplatin",
            "Doxil": "Pegylated liposomal doxorubicin",
        }
        assert linked(session, "disease", entries[-1].synonyms) == {"splenic cancer": "spleen cancer"}
        assert candidates_for(session, "drug", "anti-xyz antibody") == []


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("drug", "gallium citrate", "gallium acetate"),
        ("drug", "interferon alfa-2a", "interferon alfa-2b"),
        ("disease", "HER2+ breast cancer", "HER2- breast cancer"),
        ("adverse_event", "hepatitis A", "hepatitis B"),
        ("endpoint", "SAEs", "SEs"),
    ],
)
def test_different_things_have_different_keys(kind, one, other):
    assert term_key(kind, one) != term_key(kind, other)


def test_the_model_is_not_asked_about_lists_totals_or_placebo():
    assert not any(names_one_thing("drug", term) for term in ("nivolumab placebo", "carboplatin/paclitaxel"))
    assert not any(names_one_thing("adverse_event", term) for term in ("rash or pruritus", "serious adverse events"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(KINDS), st.text("abeoilnsuß -–()/+.,'3α®"))
def test_capitals_and_outer_spaces_never_change_a_key(kind, term):
    assert keys_of(kind, f" {term.upper()}  ") == keys_of(kind, term)
    assert all(stems(kind, term))
