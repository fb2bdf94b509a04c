"""A fact of the facts format in words, as a journal would print it."""

from services.checks.numbers import shown
from services.exports.facts import Json


def what_of(fact: Json) -> str:
    """Such as "median PFS" or "neutropenia, grade 3-5, related"."""
    if "term" not in fact:
        statistic = fact.get("statistic") if fact.get("statistic") in ("median", "mean") else None
        timepoint = f"at {fact['timepoint']}" if "timepoint" in fact else None
        return _joined(statistic, fact["endpoint"], timepoint)
    grades = "-".join(dict.fromkeys(str(fact[key]) for key in ("grade_min", "grade_max") if key in fact))
    marks = (mark for mark in ("serious", "related") if fact.get(mark) and mark not in fact["term"])
    return ", ".join(filter(None, (fact["term"], grades and f"grade {grades}", *marks)))


def who_of(fact: Json) -> str:
    """Such as "velotinib vs docetaxel, brain metastases"."""
    arms = " vs ".join(fact[key] for key in ("arm", "versus") if key in fact)
    subgroups = " vs ".join(fact[key] for key in ("subgroup", "versus_subgroup") if key in fact)
    return ", ".join(filter(None, (arms or ("" if subgroups else "all patients"), subgroups, fact.get("analysis_set"))))


def figures_of(fact: Json) -> str:
    """Such as "HR 0.54 (95% CI 0.43 to 0.68), p<0.0001"."""
    amount = _amount(fact, "percent", "percent") if "term" in fact else _amount(fact, "value", fact.get("unit"))
    count = " of ".join(shown(fact[key]) for key in ("n", "total") if key in fact)
    if "n" not in fact:
        count = count and f"of {count}"
    elif fact.get("counts") == "events":
        count = f"{fact['n']} events"
    if amount and "n" in fact:
        count = f"({count})"
    p = f"p{fact['p_op']}{shown(fact['p'])}" if "p" in fact else None
    return ", ".join(filter(None, (_joined(fact.get("measure"), amount, count, _interval(fact)), p)))


def _amount(fact: Json, key: str, unit: str | None) -> str | None:
    if key not in fact:
        return None
    number = fact.get(f"{key}_op", "") + _figure(fact, key)
    if isinstance(fact[key], str):
        return str(number)
    return f"{number}%" if unit == "percent" else _joined(number, unit)


def _interval(fact: Json) -> str | None:
    if "interval" not in fact:
        return None
    level = f"{shown(fact['ci_level'])}%" if "ci_level" in fact else None
    low, high = (_figure(fact, bound) for bound in ("low", "high"))
    return f"({_joined(level, fact['interval'], low, 'to', high)})"


def _figure(fact: Json, key: str) -> str:
    """An estimate and its bounds get the same decimals: "1.00 (0.70 to 1.43)"."""
    text = shown(fact.get(key, "?"))
    if not isinstance(fact.get(key), int | float) or "e" in text:
        return text
    together = (text, *(shown(fact.get(other, "")) for other in ("value", "low", "high")))
    return f"{fact[key]:.{max(len(each.partition('.')[2]) for each in together if 'e' not in each)}f}"


def _joined(*words: str | None) -> str:
    return " ".join(filter(None, words))
