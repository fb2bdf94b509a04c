import json

import pytest

from tests.core.toy_steps import states


def test_a_dry_run_calls_nothing_and_comes_close_to_the_bill(database, toy, add, cli):
    ids = [add(f"{'grey' if n % 2 else 'red'} {n} {'text ' * 20 * n}", f"word{n}") for n in range(20)]
    assert "is a guess" in cli("run", "publications", "--dry-run").stdout
    assert toy.asked == [] and states(database, ids[0]) == {"name_colour": "pending"}

    cli("run", "publications", "--limit", 8)
    priced = json.loads(cli("run", "publications", "--dry-run", "--json").stdout)
    billed = json.loads(cli("run", "publications", "--json").stdout)
    assert {name: step["rows"] for name, step in priced["steps"].items()} == {"name_colour": 12, "define_words": 6}
    assert priced["calls"] == billed["calls"]
    assert priced["live_usd"] == pytest.approx(billed["cost_usd"], rel=0.1)
    assert priced["batch_usd"] == pytest.approx(priced["live_usd"] / 2, abs=1e-5)

    cli("steps", "set", "name_colour", "effort=high")
    assert json.loads(cli("run", "name_colour", "--dry-run", "--json").stdout)["calls"] == 0
    stale = json.loads(cli("run", "name_colour", "--stale", "--dry-run", "--json").stdout)
    assert {name: step["rows"] for name, step in stale["steps"].items()} == {"name_colour": 20, "define_words": 10}
