import pytest

from services.publications.registry_ids import canonical_registry_id, find_registry_ids

SPELLINGS = {
    "NCT01234567": ["NCT 01234567", "NCT#01234567", "nCt01234567", "NCT\u200b01234567", "numberNCT01234567"],
    "ISRCTN12345678": [
        "ISCRTN12345678",
        "ISRCTN registry, number 12345678",
        "doi 10.1186/ISRCTN12345678",
        "an International Standard Randomised Controlled Trial, number 12345678",
    ],
    "2020-001234-56": ["2020-001234-56-ES", "EUCTR2020-001234-56-DE", "2020–001234–56", "EudraCT 202000123456"],
    "2023-501234-56-00": ["CTIS2023-501234-56-00", "EU CT 2023-501234-56", "EudraCT: 2023-501234-56"],
    "ACTRN12612345678901": ["ANZCTR 12612345678901", "(ANZCTR), ID: 12612345678901", "ACT RN: 012612345678901"],
    "ChiCTR2012345678": ["CHICTR 2012345678"],
    "ChiCTR-IOR-12345678": ["chictr-ior-12345678"],
    "ITMCTR2012345678": [],
    "CTRI/2019/05/012345": ["CTRI-2019-05-012345"],
    "KCT0001234": ["KCT 0001234", "CRISKCT0001234"],
    "DRKS00001234": ["DRKS 00001234", "DRKS-ID: 00001234"],
    "IRCT20190101012345N12": [],
    "jRCTs031234567": ["JPRN-jRCTs031234567", "JRCTS031234567"],
    "jRCT2031234567": [],
    "UMIN000012345": ["JPRN-UMIN000012345", "UMIN-CTR 000012345"],
    "C000000123": ["UMIN C000000123"],
    "JapicCTI-123456": ["Japic CTI 123456"],
    "JMA-IIA00123": [],
    "NL-OMON12345": [],
    "NTR1234": ["NTR 1234", "(NTR) 1234"],
    "NL1234": [],
    "PACTR201901234567890": [],
    "RBR-4abc2d": ["RBR-4ABC2D"],
    "PER-012-19": [],
    "RPCEC00000123": [],
    "SLCTR/2019/012": ["SLCTR-2019-012"],
    "TCTR20190101001": [],
    "LBCTR2019010123": [],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_every_spelling_gives_the_canonical_id(canonical):
    for written in [canonical, *SPELLINGS[canonical]]:
        assert find_registry_ids(f"In 2019 we enrolled 1200 adults ({written}). Of them") == [canonical], written
        assert canonical_registry_id(written) == canonical


@pytest.mark.parametrize(
    "text",
    [
        "NCT1234567",
        "NCT012345678",
        "ethics file NL26560.042.09",
        "PROSPERO CRD42020123456",
        "doi:10.1007/2020-001234-56",
        "serum albumin 000012345",
        "NCT 45.5% against NET 12%",
        "NTRK1 in 2019",
        "2019-A01234-56",
    ],
)
def test_false_friends_are_not_ids(text):
    assert find_registry_ids(text) == []


def test_ids_come_once_each_in_the_order_printed():
    text = "ISRCTN12345678/NCT01234567," + " and so on" * 40 + " NCT01234567;NCT07654321"
    assert find_registry_ids(text) == ["ISRCTN12345678", "NCT01234567", "NCT07654321"]
    assert canonical_registry_id(text) is None
