"""Arms, by their names, by the drugs that only they get, and by what the text calls them: "arm B", "control"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from services.checks.facts import Arm, Comparison, Fact
from services.checks.naming.aspect import Aspect
from services.checks.naming.binding import Binding
from services.checks.naming.mentions import EACH, EVERYONE, UNKNOWN, Labels, Mention, merged, union
from services.checks.reading.results import Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.text import Text, plain
from services.checks.reading.words import stems

_CONTROL_NAME = re.compile(r"\b(?:placebo|control|observation|standard|usual|conventional|sham|no|without)\b", re.I)
_STAND_IN = re.compile(
    r"""(?<![\w+-])(?=\w)(?:(?P<combination>combin(?:ation|ed)(?:\ t[hr]\w+)?)
           | (?:each|both|either|neither|all|two|three|per)\ (?:treatment|study)
           | (?P<control>control|comparator|standard)
           | (?P<investigational>experimental|investigational|intervention
               |study(?!\ \w+s)|test|treatment(?!\ \w+s))|[\w+-]++)
        (?:\ (?:group|arm)s?\b|(?=\ (?:and|vs\.?|versus)\ [\w+-]+\ (?:groups|arms)))
        | (?<=the\ )(?P<combined>combination)\b(?!\ of) | \b(?P<therapy>combination)(?=\ t[hr])
        | \b(?P<controls>controls)\b | \b(?P<experimental>experimental)(?=\ v)""",
    re.VERBOSE,
)
# Each stand-in ends with one of these, within so many characters.
_STAND_IN_END, _STAND_IN_REACH = re.compile(r" (?:group|arm)s?|combination|controls"), 60
_CODES = [re.compile(rf"{word} (?:[a-h]|\d|i{{1,3}}|i?v)\b") for word in ("arm", "group", "cohort")]
_CODE = "|".join(code.pattern for code in _CODES)
_CODE_AFTER = re.compile(rf"[(\[](?:n ?= ?\d+[,;] )?({_CODE})")
_CODE_BEFORE = re.compile(rf"({_CODE})(?: ?[(\[:]|,? (?:received|were given) )")
_ADDED_DRUG = re.compile(r" (?:plus|\+|and|with) [\w-]+ ")
_NEW_TREATMENT = ("investigational", "experimental")
_ALL_GROUPS = ("each", "both", "either", "neither", "per", "all", "two", "three", "four", "2", "3", "4", "between")
_EVERYONE = re.compile(r"(?:all|overall|total|both|pooled|entire|whole)(?: \w+){0,2}", re.I)


class Arms(Aspect):
    key = "arm"
    groups = True

    def __init__(self, text: Text, arms: list[Arm], facts: list[Fact]) -> None:
        super().__init__(text)
        self.arms = list(arms)
        self._named: dict[str, Labels] = {arm.name: frozenset({index}) for index, arm in enumerate(arms)}
        for index, arm in enumerate(arms):
            self.vocabulary.add_with_parts(index, plain(arm.name))
        for name in dict.fromkeys(name for fact in facts for name in (fact.arm, fact.get("versus"))):
            if name and name not in self._named:
                self._named[name] = self._resolve(name)
        self._endpoints = {stems(name) for name in {fact.get("endpoint") or "" for fact in facts}}
        self._add_own_drugs()
        self.controls = self._controls()
        self._add_codes()

    def named(self, name: str | None) -> Labels:
        return self._named[name] if name else frozenset()

    def is_too_small(self, name: str, total: float) -> bool:
        """Whether a total fits another arm and not this one. Patients who crossed over may swell it a little."""
        sizes = {index: arm.n for index, arm in enumerate(self.arms) if arm.n}
        own = sum(sizes.pop(index, total) for index in self.named(name) if isinstance(index, int)) or total
        return total > 1.1 * own and any(0.9 * size <= total <= size for size in sizes.values())

    def labels(self, fact: Fact) -> Labels:
        if isinstance(fact, Comparison):
            return self.named(fact.arm) | self.named(fact.versus)
        return self.named(fact.arm) or (EVERYONE if len(self.arms) > 1 else frozenset())

    def find(self, sentence: Sentence) -> list[Mention]:
        if len(self.arms) < 2:
            return []
        found = [
            mention
            for mention in merged(self.vocabulary.mentions(sentence), sentence.lower)
            if len(mention.labels) < len(self.arms)
            and not self._is_endpoint(sentence.cased[mention.start : mention.end])
        ]
        return sorted([*found, *self._stand_ins(sentence.lower, found)], key=lambda mention: mention.start)

    def contradicts(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        own = self.labels(fact)
        if isinstance(fact, Comparison) and not (fact.arm and fact.versus_subgroup):
            # Only a third arm can show that a comparison is between the wrong two.
            strangers = [m for m in binding.mentions if m.firm and not m.labels & (own | UNKNOWN)]
            arms = all(isinstance(label, int) for label in union(strangers))
            return len(own) == 2 and bool(strangers) and arms and not binding.inherited and not own <= binding.labels
        if own == EVERYONE:
            named = stems(f"{fact.subgroup} {(fact.get('endpoint') or '')} {(fact.get('term') or '')}")
            one_arm = len(binding.labels) == 1 and all(isinstance(label, int) for label in binding.labels)
            return binding.tight and one_arm and binding.mentions[0].firm and not named & self._words(binding.labels)
        return super().contradicts(fact, sentence, result, binding)

    def outweighed(self, fact: Fact, sentence: Sentence, result: Result, binding: Binding) -> bool:
        return True

    def _is_endpoint(self, words: str) -> bool:
        """The "node biopsies" that are counted are not the arm "routine node biopsy"."""
        return stems(words) in self._endpoints and not self.vocabulary.knows(stems(words))

    def _resolve(self, name: str) -> Labels:
        """A fact may spell an arm in its own way, or name one that is not listed."""
        if _EVERYONE.fullmatch(name):
            return frozenset()
        words = stems(plain(name))
        spelled = [stems(plain(arm.name)) for arm in self.arms]
        same = [i for i, other in enumerate(spelled) if words == other]
        within = [i for i, other in enumerate(spelled) if words < other]
        if same or len(within) == 1:
            return frozenset(same or within)
        self.arms.append(Arm(name=name))
        self.vocabulary.add_with_parts(len(self.arms) - 1, plain(name))
        return frozenset({len(self.arms) - 1})

    def _add_own_drugs(self) -> None:
        drugs = [{stems(plain(drug.name)) for drug in arm.interventions} for arm in self.arms]
        uses = Counter(word for arm, own in zip(self.arms, drugs, strict=True) for word in stems(arm.name).union(*own))
        uses.update(word for endpoint in self._endpoints for word in endpoint)
        for index, own in enumerate(drugs):
            for drug in own:
                if drug and all(uses[word] == 1 for word in drug) and not drug <= self.vocabulary.words[index]:
                    self.vocabulary.add(index, "", drug)

    def _controls(self) -> set[int]:
        """The arms that the others are measured against, by the first sign that tells some arms from the rest."""
        roles = [{drug.role for drug in arm.interventions} for arm in self.arms]
        names = [stems(arm.name) for arm in self.arms]
        signs = (
            ["control" in (arm.kind or "") for arm in self.arms],
            ["investigational" not in role for role in roles],
            ["comparator" in role for role in roles],
            [bool(_CONTROL_NAME.search(arm.name)) for arm in self.arms],
            [any(name < other for other in names[:10]) for name in names],
        )
        return next(({i for i, holds in enumerate(sign) if holds} for sign in signs if len(set(sign)) == 2), set())

    def _add_codes(self) -> None:
        """Learn "docetaxel (arm A)" and "arm B: paclitaxel", where each code turns out to mean a different arm."""
        if len(self.arms) < 2 or not any(pattern.search(self.text.lower) for pattern in _CODES):
            return
        codes: dict[str, Labels] = {}
        for pattern, side in ((_CODE_AFTER, -1), (_CODE_BEFORE, 0)):
            for match in pattern.finditer(self.text.lower):
                [sentence] = self.text.within(match.start(), match.start() + 1)
                at = (match.start() if side else match.end()) - sentence.offset
                near = [m for m in self.find(sentence) if _adjoins(m, at, side, sentence.lower)]
                if near and len(near[side].labels) == 1 and near[side].labels != UNKNOWN and near[side].firm:
                    codes.setdefault(match[1].title(), near[side].labels)
        if len(set(codes.values())) == len(codes):
            for code, (label,) in codes.items():
                if not self.vocabulary.knows(stems(code)):
                    self.vocabulary.add(label, code)

    def _stand_ins(self, lower: str, found: list[Mention]) -> Iterator[Mention]:
        """Groups that are called by their role, or by a name that no fact uses."""
        for match in _stand_in_matches(lower, found):
            word = match[0].partition(" ")[0]
            known = any(m.start <= match.end() + 1 and match.start() - 2 <= m.end for m in found)
            if not known and (stems(word) or word in ("alone", "monotherapy")):
                labels = EACH if word in _ALL_GROUPS else self._by_role(match.lastgroup)
                yield Mention(match.start(), match.start() + len(word), labels)

    def _by_role(self, role: str | None) -> Labels:
        if role in ("combination", "combined", "therapy"):
            sizes = [sum("placebo" not in drug.name.lower() for drug in arm.interventions) for arm in self.arms]
            return frozenset({sizes.index(max(sizes))}) if sizes.count(max(sizes)) == 1 and min(sizes) else UNKNOWN
        if role and self.controls:
            return frozenset(i for i in range(len(self.arms)) if (i in self.controls) == (role not in _NEW_TREATMENT))
        return UNKNOWN


def _adjoins(mention: Mention, at: int, side: int, lower: str) -> bool:
    """Whether the mention comes just before (side -1) or just after (side 0) a place, but for shared drugs."""
    distance = at - mention.end if side else mention.start - at
    if side:
        return 0 <= distance <= 12 or bool(_ADDED_DRUG.fullmatch(lower, mention.end, at))
    return 0 <= distance <= 12 or (lower[at - 1] == "(" and 0 <= distance <= lower.find(")", at) - at)


def _stand_in_matches(lower: str, found: list[Mention]) -> Iterable[re.Match[str]]:
    """Most groups are called by a name that was found already, which leaves nothing to search for."""
    ends = {mention.end for mention in found}
    for hint in _STAND_IN_END.finditer(lower):
        if not (hint[0] in (" group", " arm") and hint.start() in ends):
            return _STAND_IN.finditer(lower, max(0, hint.start() - _STAND_IN_REACH))
    return ()
