"""Gives each result of a sentence the names that stand before it, after it, or in a list of the same shape."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from services.checks.naming import links
from services.checks.naming.lists import line_up
from services.checks.naming.mentions import UNKNOWN, Labels, Mention, is_reference, listed, union
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.series import Series


class Binding(NamedTuple):
    """The mentions that a result may belong to. They are `inherited` when they were said of an earlier result."""

    mentions: list[Mention]
    inherited: bool = False
    tight: bool = False

    @property
    def labels(self) -> Labels:
        return union(self.mentions)


@dataclass(slots=True)
class Binder:
    """Reads one sentence from left to right, for one kind of name.

    `groups` says that the names are groups of patients, which "vs" contrasts; `exclusive`, that a result has only one.
    `runs_over` says whether a series goes through these names, or None when that is not known.
    """

    sentence: Sentence
    mentions: list[Mention]
    groups: bool
    exclusive: bool
    runs_over: Callable[[Series], bool | None]
    order: list[Mention] = field(default_factory=list)  # the order in which names were last gone through
    _bound: dict[Result, Binding] = field(default_factory=dict)
    _taken: set[Mention] = field(default_factory=set)
    _scopes: list[tuple[int, list[Mention]]] = field(default_factory=list)  # where each ends, and its names
    _waiting: list[Result] = field(default_factory=list)  # results with no name of their own so far

    def bind(self, all_series: list[Series]) -> dict[Result, Binding]:
        previous = None
        for index, series in enumerate(all_series):
            leading = self._leading(series, previous)
            trailing, link = self._trailing(series, all_series[index + 1 :], bool(leading))
            inherited = self._inherited(series, previous, [m for m in leading if self._takes_over(m, series)], trailing)
            if leading:
                self._open_scope(series, leading, inherited)
            if not self._bind_in_order(series, leading, trailing, inherited):
                self._bind_alike(series, leading, trailing, inherited, link)
            previous = series
        self._give_waiting([m for m in self.mentions if previous and m.start >= previous.end and m not in self._taken])
        return self._bound

    def _is_remark(self, later: Series, series: Series) -> bool:
        """Whether a series' name may come after this later one: "48% (2 CR, 21 PR) with [A]"."""
        if later.compares:
            return not series.compares
        opens = self.sentence.brackets.around(later.start)[0]
        return self.exclusive and 0 <= opens - series.end <= 1 and not self._names_within(later.start)

    def _names_within(self, at: int) -> bool:
        opens, closes = self.sentence.brackets.around(at)
        return any(opens < mention.start < closes for mention in self.mentions)

    def _leading(self, series: Series, previous: Series | None) -> list[Mention]:
        start = previous.end if previous else 0
        # A name before a semicolon closes the clause before.
        semicolon = self.sentence.lower.rfind(";", start, series.start) if previous else -1
        if semicolon >= 0 and not series.compares:
            around = self.sentence.brackets.around(series.start)
            # But not in "[surgery] (BCS; 67%)".
            start = semicolon if around[0] < start and around == self.sentence.brackets.around(semicolon) else start
        return [m for m in self.mentions if start <= m.start <= series.start and m not in self._taken]

    def _open_scope(self, series: Series, leading: list[Mention], inherited: list[Mention]) -> None:
        """A group named as a tag on one result, as in "A (5%)", says nothing of later ones. "In A, ..." does."""
        lower, last = self.sentence.lower, leading[-1]
        ends = self.sentence.brackets.around(last.start)[1]
        if self.groups and (semicolon := lower.find(";", series.end, ends)) >= 0:
            ends = semicolon if self.exclusive and self.sentence.brackets.around(semicolon)[1] == ends else ends
        tag = (
            self.groups
            and len(series.results) == 1
            and not series.compares
            and links.tags(lower[last.end : series.start])
        )
        self._scopes.append((ends, [] if tag else leading + inherited))
        self._waiting.clear()

    def _takes_over(self, mention: Mention, series: Series) -> bool:
        """Whether a name ends the reach of those before it. One said in passing, in brackets, does not."""
        return (mention.firm or self.groups) and self.sentence.brackets.around(mention.start)[1] > series.start

    def _trailing(self, series: Series, later: list[Series], led: bool) -> tuple[list[Mention], links.Link | None]:
        """The list of names that follows a series and is tied to it."""
        lower, last = self.sentence.lower, series.results[-1]
        if not self.mentions or self.mentions[-1].start <= last.start:
            return [], None
        following = next((other for other in later if not self._is_remark(other, series)), None)
        limit = following.start if following else len(lower)
        after = [m for m in self.mentions if last.start < m.start < limit and not self._beside_result(m, series, later)]
        if not after:
            return [], None
        inside = after[0].start < last.end
        between = lower[last.start if inside else last.end : after[0].start]
        # In "(2%, A; 1%, B)" the comma joins and the semicolon parts.
        link = (
            "tight"
            if between == ", " and lower[after[0].end : after[0].end + 1] in (";", ")")
            else links.link_back(between)
        )
        if not link and not inside:
            return [], None
        trailing = after[:1]
        for mention in after[1:]:
            same_phrase = not self.groups and links.link_back(lower[trailing[-1].end : mention.start])
            if not (same_phrase or listed(trailing[-1], mention, lower) or mention.start < last.end):
                break
            trailing.append(mention)
        if following and trailing[-1].start >= last.end and links.opens(lower[trailing[-1].end : following.start]):
            # "30% with a median [PFS] of 5 months": it may speak of either, so it stays free to lead the next.
            if len(trailing) == 1:
                return ([], None) if led and link == "loose" else (trailing, "loose")
            trailing.pop()
        self._taken.update(trailing[: len(series.results)] if self.groups else trailing)
        return trailing, link or "loose"

    def _beside_result(self, mention: Mention, series: Series, later: list[Series]) -> bool:
        """Whether the mention is in a later bracket that has its own result, as in "(HR for death, 0.7)"."""
        opens, closes = self.sentence.brackets.around(mention.start)
        return opens >= series.end and any(opens < other.start < closes for other in later)

    def _inherited(
        self, series: Series, previous: Series | None, leading: list[Mention], trailing: list[Mention]
    ) -> list[Mention]:
        if not previous:
            return []
        opens = self.sentence.brackets.around(series.start)[0]
        hosts = list(dict.fromkeys(m for r in previous.results if r in self._bound for m in self._bound[r].mentions))
        if leading:
            # In "... 5 vs 4 months (HR for [death], 0.7)" the ratio still speaks of the results before it.
            explains = series.compares and not previous.compares and 0 <= opens < leading[0].start
            return hosts if explains and not self.groups else []
        if hosts and (series.compares or not (self.groups or trailing)):
            return hosts + self._in_scope(series, opens) if not series.compares else hosts
        if (
            hosts
            and not trailing
            and links.goes_on(self.sentence.lower[max(previous.end, hosts[-1].end) : series.start])
        ):
            return hosts
        if self.exclusive and links.contrasts(self.sentence.lower[previous.end : series.start]):
            return []
        return self._in_scope(series, opens)

    def _in_scope(self, series: Series, opens: int) -> list[Mention]:
        inherited: list[Mention] = []
        for ends, mentions in reversed(self._scopes):
            if ends > series.start:
                return inherited + mentions
            if opens >= 0 and not inherited:
                inherited = mentions
        return []

    def _bind_in_order(
        self, series: Series, leading: list[Mention], trailing: list[Mention], inherited: list[Mention]
    ) -> bool:
        if len(series.results) == 1:
            return False
        runs_over = self.runs_over(series)
        if runs_over is False or (runs_over is None and series.versus and not self.groups and len(series.results) == 2):
            return False
        others = inherited or self._named_last(series)
        names = line_up(self.sentence, series, leading, trailing, others, self.order, self.groups, bool(runs_over))
        if names:
            self.order = list(dict.fromkeys(names))
            self._bound |= {r: Binding([m], tight=True) for r, m in zip(series.results, names, strict=True)}
        # One name cannot be meant for every member of a series that goes through several.
        return bool(names or runs_over or (self.groups and series.versus))

    def _named_last(self, series: Series) -> list[Mention]:
        """Groups may be named once, at the end: "more rash (9% vs 2%) and fever (5% vs 1%) were seen with [A]"."""
        if not (self.groups and self.mentions):
            return []
        if len({mention.labels for mention in self.mentions}) == 1:
            return self.mentions[-1:]
        first, second = self.mentions[:2]
        return self.mentions if first.start > series.end and listed(first, second, self.sentence.lower) else []

    def _bind_alike(
        self,
        series: Series,
        leading: list[Mention],
        trailing: list[Mention],
        inherited: list[Mention],
        link: links.Link | None,
    ) -> None:
        tight = link == "tight"
        said = leading or inherited
        if self.groups and not series.compares and len(said) == 1 and is_reference(said[0], self.sentence.lower):
            # "Compared with B, the rate was 30%" is not B's rate.
            between = self.sentence.lower[said[0].end : series.start]
            if not (links.opens(between) or links.tags(between)):
                leading, inherited = [said[0]._replace(labels=UNKNOWN)], []
        if tight and not self.groups and trailing[0].firm and series.results[-1].is_bare:
            # In "responses: 2 [CR] and 9 [PR]", the vague name is only a heading.
            leading, inherited = ([m for m in names if m.firm] for names in (leading, inherited))
        own = trailing if self.exclusive and tight else leading + trailing
        mentions = own if self.exclusive and tight else own + inherited
        if mentions:
            self._bound |= dict.fromkeys(series.results, Binding(mentions, not own, tight))
        if not leading:
            self._give_waiting(trailing)
        # "In patients with [X], 40% ..." has not yet said what 40% is of.
        if not trailing and (not leading or (not self.groups and self.sentence.lower.endswith(", ", 0, series.start))):
            self._waiting += series.results
        if len(own) == 1 and not series.compares and (series.results[0].unit or tight):
            earlier = [mention for mention in self.order if mention.start >= 0]
            if all(own[0].labels != mention.labels for mention in earlier):
                self.order = earlier + own

    def _give_waiting(self, mentions: list[Mention]) -> None:
        """In "5 in A and 3 in B [died]", the name after the last result is meant for the earlier ones too."""
        for result in self._waiting if mentions else ():
            if before := self._bound.get(result):
                self._bound[result] = before._replace(mentions=before.mentions + mentions)
            elif not self.groups:
                self._bound[result] = Binding(mentions, inherited=True)
        if mentions:
            self._waiting.clear()
