"""Grids that are drawn with rules."""

from collections.abc import Iterator
from dataclasses import replace

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import read_lines
from services.protocols.soa.grid import REACH, Grid, Region, build_grid, distinct, merge_rules
from services.protocols.soa.joints import implied_walls
from services.protocols.soa.rows import marks_in, row_breaks
from services.protocols.soa.sheet import Sheet


def ruled_grids(sheet: Sheet) -> Iterator[Grid]:
    walls = implied_walls(sheet.shapes.rules, sheet.letters)
    for rules in _networks(merge_rules([*sheet.shapes.rules, *walls])):
        bars = _bars(rules)
        rules = [rule for rule in rules if rule not in bars]
        shapes = replace(sheet.shapes, arrows=[*sheet.shapes.arrows, *bars])
        grid = build_grid(rules, sheet.letters, shapes)
        if grid and (missing := list(_missing_rules(grid))):
            grid = build_grid([*rules, *missing], sheet.letters, shapes)
        if grid and not _lacks_columns(grid):
            yield replace(grid, inferred=any(map(grid.box.holds, walls)))


def _networks(rules: list[Box]) -> list[list[Box]]:
    """Sets of rules that touch one another: each is one table."""
    uprights = [rule for rule in rules if rule.height]
    networks: list[set[Box]] = []
    for level in (rule for rule in rules if rule.width):
        crossed = {upright for upright in uprights if _meet(level, upright)}
        if crossed:
            joined = [network for network in networks if network & crossed]
            networks = [network for network in networks if network not in joined]
            networks.append(crossed.union([level], *joined))
    return [sorted(network) for network in networks if len(network) >= 4]


def _meet(level: Box, upright: Box) -> bool:
    return (
        level.left - REACH <= upright.left <= level.right + REACH
        and upright.top - REACH <= level.top <= upright.bottom + REACH
    )


def _bars(rules: list[Box]) -> list[Box]:
    """Lines through a row that start and end inside cells. Like arrows, they mean "throughout"."""
    outline = Box.around(rules)
    uprights = [rule for rule in rules if rule.height]
    bars = []
    for level in (rule for rule in rules if rule.width):
        crossed = [upright for upright in uprights if _meet(level, upright)]
        stops = [outline.left, outline.right, *(upright.x for upright in crossed)]
        loose = all(abs(end - stop) > REACH for end in (level.left, level.right) for stop in stops)
        if loose and all(upright.top + REACH < level.y < upright.bottom - REACH for upright in crossed):
            bars.append(level)
    return bars


def _missing_rules(grid: Grid) -> Iterator[Box]:
    """Rules between procedures that share one ruled row, each with marks on a line of its own."""
    for row in grid.rows:
        regions = distinct(row)
        band = Box(grid.xs[0], max(r.box.top for r in regions), grid.xs[-1], min(r.box.bottom for r in regions))
        stacks = [[line for line in region.lines if marks_in(line) and band.holds(line.box)] for region in regions[1:]]
        tallest = max(stacks, key=len, default=[])
        if len(tallest) > 1 and all(_has_line_at(regions[0], mark.base, mark.size) for mark in tallest):
            lines = read_lines(letter for region in regions for letter in region.letters if band.holds(letter.box))
            yield from (band._replace(top=y, bottom=y) for y in row_breaks(lines, []))


def _has_line_at(region: Region, base: float, size: float) -> bool:
    return any(abs(line.base - base) < 0.7 * size for line in region.lines)


def _lacks_columns(grid: Grid) -> bool:
    """Whether marks stand side by side in its cells, as when only the periods are ruled off."""
    counts = [len(marks_in(line)) for region in grid.regions() for line in region.lines]
    crowded = sum(count for count in counts if count > 1)
    return crowded > max(3, 0.25 * sum(counts))
