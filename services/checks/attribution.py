"""Checks that a fact's number is of the arm, subgroup, endpoint, timepoint, toxicity and grade that the fact says."""

from collections import defaultdict
from functools import partial
from itertools import combinations

from services.checks.facts import Fact, PublicationFacts
from services.checks.naming.arms import Arms
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binder, Binding
from services.checks.naming.endpoints import Endpoints
from services.checks.naming.mentions import Labels, Mention
from services.checks.naming.subgroups import subgroup_levels
from services.checks.naming.timepoints import Timepoints, hours
from services.checks.naming.toxicities import Grades, Terms
from services.checks.placement import Spot
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.series import Series, read_series
from services.checks.reading.text import Text


class Attribution:
    """Reads the text with the names that the publication's own facts use: each is the others' rival."""

    def __init__(self, text: Text, publication: PublicationFacts, placed: list[tuple[Fact, list[Spot]]]) -> None:
        facts = [fact for fact, _ in placed]
        self.arms = Arms(text, publication.arms, facts)
        self.endpoints, self.timepoints = Endpoints(text, facts), Timepoints(text, facts)
        self.terms, self.grades = Terms(text, facts), Grades(text)
        self._subgroups = subgroup_levels(text, facts)
        self._aspects = [self.arms, *self._subgroups, self.endpoints, self.timepoints, self.terms, self.grades]
        # What each fact says in each aspect, and the same by the results that the facts claim.
        self._said = {id(fact): [aspect.labels(fact) for aspect in self._aspects] for fact, spots in placed if spots}
        self.claims: dict[Result, list[list[Labels]]] = defaultdict(list)
        for fact, spots in placed:
            for spot in spots:
                self.claims[spot.result].append(self._said[id(fact)])
        self._series: dict[Sentence, list[Series]] = {}
        self._bindings: dict[tuple[Aspect, Sentence], dict[Result, Binding]] = {}
        self._varying: dict[Series, list[Aspect]] = {}
        self._orders: dict[Aspect, list[Mention]] = {}
        self.claimed_sentences = {spot.sentence for _, spots in placed for spot in spots}
        # The order of groups carries over from one sentence to the next, so these are read in order.
        for sentence in sorted(self.claimed_sentences, key=lambda s: s.index):
            for aspect in (self.arms, *self._subgroups):
                self._bound(aspect, sentence)

    def problems(self, fact: Fact, spot: Spot) -> dict[str, str]:
        """What the sentence says otherwise, by key."""
        found = {}
        for aspect, own in zip(self._aspects, self._said[id(fact)], strict=True):
            if not own or (not aspect.groups and self._has_no_rival(aspect, own, spot.sentence)):
                continue
            binding = self._bound(aspect, spot.sentence).get(spot.result)
            if binding and binding.labels <= own:
                continue
            if binding and aspect.contradicts(fact, *spot, binding) and not self._is_misread(aspect, fact, spot):
                found[aspect.key] = _otherwise(aspect, fact, spot, binding)
            elif not (binding and own & binding.labels) and aspect.is_absent(fact, spot.sentence):
                found[aspect.key] = f'The text names no {aspect.key} "{aspect.stated(fact)}" here. Use its own words.'
        return found

    def _has_no_rival(self, aspect: Aspect, own: Labels, sentence: Sentence) -> bool:
        """The usual case, which needs no closer reading."""
        mentions = aspect.mentions(sentence)
        for mention in mentions:
            if own.isdisjoint(mention.labels):
                return False
        return bool(mentions)

    def _is_misread(self, aspect: Aspect, fact: Fact, spot: Spot) -> bool:
        """A reading that does not add up refutes nothing."""
        own, bound = aspect.labels(fact), self._bound(aspect, spot.sentence)
        # The order of groups in an earlier sentence says nothing of a group that was not among them.
        carried = bound[spot.result].mentions[0].start < 0
        if carried and not any(own & m.labels for binding in bound.values() for m in binding.mentions if m.start < 0):
            return True
        return self._is_loose_end(aspect, own, spot) or self._is_given_twice(aspect, fact, spot)

    def _is_given_twice(self, aspect: Aspect, fact: Fact, spot: Spot) -> bool:
        """Whether the rival has a number of its own for the very same thing, so that the reading gives it two."""
        bound, index, said = self._bound(aspect, spot.sentence), self._aspects.index(aspect), self._said[id(fact)]
        rival = bound[spot.result].labels
        # One comparison may well have two ratios, such as a crude and an adjusted one.
        return not spot.result.compares and any(
            rival == binding.labels <= other[index] and other == [*said[:index], other[index], *said[index + 1 :]]
            for result, binding in bound.items()
            if result is not spot.result and result.unit == spot.result.unit and not result.compares
            for other in self.claims.get(result, ())
        )

    def _is_loose_end(self, aspect: Aspect, own: Labels, spot: Spot) -> bool:
        """Whether the sentence has the fact's name and gave it to no result."""
        bound = self._bound(aspect, spot.sentence)
        if bound[spot.result].tight and aspect.groups:
            return False
        named = [mention for mention in aspect.mentions(spot.sentence) if mention.labels & own]
        given = {mention.start for binding in bound.values() for mention in binding.mentions}
        return bool(named) and all(m.start not in given and not _has_own_count(m, spot) for m in named)

    def confirms(self, aspect: Aspect, fact: Fact, spot: Spot) -> bool:
        """Whether the sentence gives the result to what the fact names, and to nothing else."""
        binding = self.binding(aspect, spot)
        return binding is not None and binding.labels <= aspect.labels(fact)

    def binding(self, aspect: Aspect, spot: Spot) -> Binding | None:
        return self._bound(aspect, spot.sentence).get(spot.result)

    def series(self, sentence: Sentence) -> list[Series]:
        if sentence not in self._series:
            used = self.timepoints.used
            times = [r for r in sentence.results if r.estimate and hours(r.estimate) in used] if used else []
            names = [mention for level in self._subgroups for mention in level.mentions(sentence)]
            in_names = [r for r in sentence.results if any(m.start <= r.start < m.end for m in names)] if names else []
            self._series[sentence] = read_series(sentence, self.claims, times + in_names)
        return self._series[sentence]

    def _bound(self, aspect: Aspect, sentence: Sentence) -> dict[Result, Binding]:
        if (bound := self._bindings.get((aspect, sentence))) is None:
            bound = self._bindings[aspect, sentence] = self._bind(aspect, sentence)
        return bound

    def _bind(self, aspect: Aspect, sentence: Sentence) -> dict[Result, Binding]:
        mentions, carried = aspect.mentions(sentence), self._orders.get(aspect, [])
        if not mentions and not carried:
            return {}
        runs_over = partial(self._runs_over, aspect, sentence)
        binder = Binder(sentence, mentions, aspect.groups, aspect is self.arms, runs_over, carried)
        bound = binder.bind(self.series(sentence))
        if aspect.groups and len(binder.order) > 1 and binder.order is not carried:
            self._carry(aspect, binder.order)
        return bound

    def _carry(self, aspect: Aspect, order: list[Mention]) -> None:
        """Once a text has gone through its groups in two different orders, it has none to rely on."""
        before = self._orders.get(aspect)
        if before is None or (before and not any(a.labels & b.labels for a in before for b in order)):
            self._orders[aspect] = [mention._replace(start=-1, end=-1) for mention in order]
        elif any(a.labels == b.labels and i != j for i, a in enumerate(before) for j, b in enumerate(order)):
            self._orders[aspect] = []

    def _runs_over(self, aspect: Aspect, sentence: Sentence, series: Series) -> bool | None:
        """The facts that claim a series' members show what it goes through, even when they have the order wrong."""
        if series not in self._varying:
            members = [self.claims[result] for result in series.results if result in self.claims]
            varying = [each for index, each in enumerate(self._aspects) if _differ(index, members)]
            if series.versus:
                # What "vs" contrasts is a group, unless the sentence has just named two of something else.
                varying = [each for each in varying if each.groups or self._names_by(each, sentence, series) != 1]
            if len(varying) > 1:
                varying.sort(key=lambda each: self._doubt(each, sentence, series))
            self._varying[series] = varying
        varying = self._varying[series]
        if not varying or (aspect in varying[1:] and series.versus and len(series.results) > 2):
            return None
        return aspect is varying[0]

    def _doubt(self, aspect: Aspect, sentence: Sentence, series: Series) -> tuple[bool, bool, bool]:
        """Where the facts differ in two ways one is a mistake, so the sentence decides which it goes through."""
        size, names = len(series.results), {mention.labels for mention in aspect.mentions(sentence)}
        too_few = len(names) < size and aspect is not self.arms
        return not (aspect.groups and series.versus), self._names_by(aspect, sentence, series) < size, too_few

    def _names_by(self, aspect: Aspect, sentence: Sentence, series: Series) -> int:
        """How many names stand before a series. A group's name lasts; another, until the next result."""
        earlier = [other.end for other in self.series(sentence) if other.end <= series.start and not aspect.groups]
        since = max(earlier, default=0)
        return len({mention.labels for mention in aspect.mentions(sentence) if since <= mention.start < series.start})


def _has_own_count(mention: Mention, spot: Spot) -> bool:
    """Whether a number that no fact claims stands right beside the name: "[rash] (three)", "three [CRs]"."""
    lower = spot.sentence.lower
    return any(
        lower[mention.end : other.start] == " (" or lower[other.end : mention.start] == " "
        for other in spot.sentence.results
        if other is not spot.result and other.is_bare and not other.is_aside
    )


def _differ(index: int, members: list[list[list[Labels]]]) -> bool:
    if len({fact[index] for facts in members for fact in facts}) < 2:
        return False
    said = [{fact[index] for fact in facts} for facts in members]
    return any(first.isdisjoint(second) for first, second in combinations(said, 2))


def _otherwise(aspect: Aspect, fact: Fact, spot: Spot, binding: Binding) -> str:
    cased, stated = spot.sentence.cased, aspect.stated(fact)
    number = cased[spot.result.start : spot.result.end]
    rivals = [
        m
        for m in binding.mentions
        if m.start >= 0 and not any(isinstance(x, tuple) and x[0] == "not" for x in m.labels)
    ]
    given = " or ".join(dict.fromkeys(f'"{cased[m.start : m.end]}"' for m in rivals)) or f"another {aspect.key}"
    if not stated:
        return f'The text gives "{number}" for {given}, but the fact names no {aspect.key}.'
    return f'The text gives "{number}" for {given}, not for {aspect.key} "{stated}".'
