import pytest

from pipeline.llm.faults import AccountFault
from pipeline.llm.prices import require_price
from pipeline.llm.response import Usage
from pipeline.settings import Settings
from pipeline.testing.stand_in import Raw, to_raw
from tests.core.toy_steps import answer_well, calls, states


def at_the_cap(asked):
    """Costs 0.005 USD and a little."""
    raw = to_raw(asked, answer_well(asked))
    raw.body["usage"]["completion_tokens"] = 1_000
    return raw


@pytest.mark.parametrize("daily", [True, False])
def test_a_budget_is_never_passed_and_blames_no_row(database, toy, add, cli, monkeypatch, daily):
    toy.answer = at_the_cap
    ids = [add(f"red {n}") for n in range(12)]
    monkeypatch.setenv("PIPELINE_DAILY_BUDGET", "0.03" if daily else "25")
    stopped = cli("run", "name_colour", *([] if daily else ["--budget", 0.03]), status=1).stderr

    assert ("PIPELINE_DAILY_BUDGET" if daily else "--budget") in stopped
    assert 0.024 < sum(call.cost_usd for call in calls(database)) <= 0.03
    assert sorted(states(database, id)["name_colour"] for id in ids) == ["done"] * 5 + ["pending"] * 7
    if daily:
        cli("run", "name_colour", status=1)
        assert len(toy.asked) == 5


def test_a_tight_budget_slows_a_run_whose_calls_turn_out_cheap(toy, add, cli):
    for n in range(8):
        add(f"red {n}")
    cli("run", "name_colour", "--budget", 0.012)
    assert len(toy.asked) == 8


def test_every_billed_call_has_a_cost_whatever_the_reply_leaves_out(database, toy, add, cli):
    changes = [{"usage": None}, {"choices": []}]
    toy.answer = lambda asked: Raw(200, at_the_cap(asked).body | changes.pop())
    add("red")
    cli("run", "name_colour")
    empty, uncounted = calls(database)
    assert empty.cost_usd > 0.005
    assert uncounted.cost_usd > 0 and uncounted.input_tokens == uncounted.request_size // 4


@pytest.mark.parametrize(
    ("model", "tier", "usd"), [("mine", None, 0.01), ("mine", "flex", 0.005), ("gpt-6-luna", "default", 0.01)]
)
def test_flex_is_half_price_only_where_the_server_grants_it(database, toy, add, cli, monkeypatch, model, tier, usd):
    monkeypatch.setenv("PIPELINE_MODEL", model)
    monkeypatch.setenv("PIPELINE_PRICES", f"{model}=0/10")
    toy.answer = lambda asked: Raw(200, at_the_cap(asked).body | {"service_tier": tier})
    add("red")
    cli("run", "name_colour", "--flex")
    assert calls(database)[0].cost_usd == pytest.approx(usd)


def test_a_hosted_model_needs_a_price_and_one_on_loopback_does_not():
    hosted = Settings(openai_base_url="https://models.example/v1")
    with pytest.raises(AccountFault, match="PIPELINE_PRICES=mine=INPUT/OUTPUT"):
        require_price("mine", hosted)
    million = Usage(input_tokens=10**6, output_tokens=10**6)
    assert require_price("mine", hosted.model_copy(update={"prices": "mine=1/2"})).cost(million) == 3
    assert require_price("mine", Settings(openai_base_url="http://localhost:11434/v1")).cost(million) == 0


@pytest.mark.parametrize("tokens", [10_000, 900_000])
def test_costs_are_the_price_library_s(tokens):
    import genai_prices

    theirs = genai_prices.Usage(
        input_tokens=tokens, cache_read_tokens=2_000, cache_write_tokens=1_000, output_tokens=500
    )
    expected = genai_prices.calc_price(theirs, "gpt-6.1-terra", provider_id="openai").total_price
    assert require_price("gpt-6.1-terra", Settings()).cost(Usage(tokens, 2_000, 1_000, 500)) == pytest.approx(
        float(expected)
    )
