"""The columns of a table that has only level rules. Word draws those cell by cell, so their joints show the walls."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.letters import Letter
from services.protocols.pdf.lines import read_lines
from services.protocols.soa.grid import REACH, SNAP, merge_rules
from services.protocols.soa.rows import marks_in


def implied_walls(pieces: Sequence[Box], letters: Sequence[Letter]) -> list[Box]:
    """None where the rules only frame the table, and do not part its rows."""
    rules = merge_rules(pieces)
    uprights = [rule for rule in rules if rule.height]
    bare = (rule for rule in rules if rule.width > 20 and not any(_crosses(upright, rule) for upright in uprights))
    joints = {rule: _joints(rule, pieces) for rule in sorted(bare, key=lambda rule: rule.y)}
    if not any(len(xs) > 2 for xs in joints.values()):
        return []
    walls, marked, stacked = [], 0, 0
    for band, xs in _bands(joints):
        lines = read_lines(letter for letter in letters if band.holds(letter.box))
        count = sum(bool(marks_in(line)) for line in lines)
        marked, stacked = marked + bool(count), stacked + max(count - 2, 0)
        texts = [phrase.box for line in lines for phrase in line.phrases(0.42)]
        walls += [band._replace(left=x, right=x) for x in _standing(xs, texts)]
    return walls if marked > stacked else []


def _crosses(upright: Box, level: Box) -> bool:
    inside = level.left + SNAP < upright.x < level.right - SNAP
    return inside and upright.top - REACH <= level.y <= upright.bottom + REACH


def _joints(rule: Box, pieces: Sequence[Box]) -> list[float]:
    """Its ends count."""
    own = (piece for piece in pieces if piece.width > SNAP and rule.grown(SNAP).holds(piece))
    ends = sorted(x for piece in own for x in (piece.left, piece.right))
    return ends[:1] + [x for before, x in pairwise(ends) if x - before > SNAP]


def _bands(joints: dict[Box, list[float]]) -> Iterator[tuple[Box, list[float]]]:
    """The room between a rule and the next under it, with the joints that both have."""

    def under(upper: Box, piece: tuple[float, float]) -> Box | None:
        return next((rule for rule in joints if rule.y > upper.y and rule.left < sum(piece) / 2 < rule.right), None)

    for upper, xs in joints.items():
        for lower, group in groupby(pairwise(xs), partial(under, upper)):
            ends = sorted({x for piece in group for x in piece})
            shared = [x for x in ends if lower and any(abs(x - other) <= SNAP for other in joints[lower])]
            if lower and len(shared) > 1 and max(len(xs), len(joints[lower])) > 2:
                yield Box(shared[0], upper.y, shared[-1], lower.y), shared


def _standing(xs: list[float], texts: Sequence[Box]) -> list[float]:
    """A joint may be that of the rows above and below. Text that crosses one is centred in a merged cell."""
    for text in texts:
        if not any(text.left + 1 < x < text.right - 1 for x in xs[1:-1]):
            continue
        beside = [other for other in texts if other.right < text.left or other.left > text.right]
        start = max((other.right for other in beside if other.x < text.x), default=xs[0])
        end = min((other.left for other in beside if other.x > text.x), default=xs[-1])
        lefts = [x for x in xs if start - 1 <= x <= text.left + 1] or xs[:1]
        rights = [x for x in xs if text.right - 1 <= x <= end + 1] or xs[-1:]
        centred = [(left, right) for left in lefts for right in rights if abs((left + right) / 2 - text.x) < SNAP]
        left, right = min(centred, default=(lefts[-1], rights[0]))
        xs = [x for x in xs if not left < x < right]
    return xs
