"""A mention is a place where a sentence names an arm, an endpoint or the like."""

import re
from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import NamedTuple

Labels = frozenset[Hashable]

NOTHING: Labels = frozenset()
# Something is named, but not in words that we know: it contradicts nothing.
UNKNOWN: Labels = frozenset({"unknown"})
# "In the two groups", which leaves their order as it was.
EACH: Labels = UNKNOWN | {"each"}
# All patients together.
EVERYONE: Labels = frozenset({"everyone"})

_LISTED = re.compile(
    r"""(?:[\ -]*(?:alone|only|monotherapy|therapy|treated|groups?|arms?|cohorts?|patients|rates?|times?
                |tumou?rs?|disease|cancers?|mutations?|expression|subgroups?|populations?|regimens?|doses?))*
        (?:\ ?[(\[][^()\[\]]{0,25}[)\]])?[)\]-]*(?:\ (?:group|arm))?
        (?:,?\ (?:and/or|and|or|vs?\.?|versus|than|over|(?:as\ )?compared\ (?:with|to))\ |,\ |\ ?/\ ?)
        (?:(?:in|the|with|for|on|at|after|those|patients|who|had|did|received|receiving|median|arm|group|a|\d+)\ )*""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""\b(?:than|vs?\.?|versus|over|against|compar\w+\ (?:with|to)|(?:relative|superior|inferior|similar)\ to)
        (?:\ (?:in|the|with|for|on|among|those|that|of|patients|women|who|did|to|\w+ed|\w+ing|seen|given|arm|group))*
        \ $""",
    re.VERBOSE,
)


class Mention(NamedTuple):
    """`labels` holds everything that the words may mean. A mention that is not `firm` may be a chance word."""

    start: int
    end: int
    labels: Labels
    firm: bool = True


def merged(mentions: Iterable[Mention], lower: str) -> list[Mention]:
    """In order, with overlapping mentions made one, and likewise a name and its abbreviation: "survival (OS)"."""
    found: list[Mention] = []
    for mention in sorted(mentions, key=attrgetter("start")):
        if found and mention.start - found[-1].end <= 6 and _continues(found[-1], mention, lower):
            last = found.pop()
            touching = mention.start >= last.end and last.labels & mention.labels
            labels = touching or last.labels | mention.labels
            mention = Mention(last.start, max(last.end, mention.end), labels, last.firm or mention.firm)
        found.append(mention)
    return found


def listed(first: Mention, second: Mention, lower: str) -> bool:
    """Whether two mentions are neighbours in a list: "A and B", "A vs B", "in A than in B"."""
    return bool(_LISTED.fullmatch(lower, first.end, second.start))


def is_reference(mention: Mention, lower: str) -> bool:
    """Whether it is what something else is compared with."""
    return bool(_REFERENCE.search(lower, max(0, mention.start - 50), mention.start))


def union(mentions: Iterable[Mention]) -> Labels:
    labels = NOTHING
    for mention in mentions:
        labels = labels | mention.labels if labels else mention.labels
    return labels


def _continues(first: Mention, second: Mention, lower: str) -> bool:
    gap = lower[first.end : second.start].strip()
    return gap in ("", "-", "+", "plus") or (gap in ("(", "[", "rate (") and bool(first.labels & second.labels))
