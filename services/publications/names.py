"""Names of arms, subgroups and endpoints, which separate answers spell in slightly different ways."""

from collections.abc import Iterable

ARROW = " → "


def plain(name: str) -> str:
    """What is left of a name when spacing, capitals and the way an arrow is typed do not count."""
    return "".join(name.casefold().split()).replace("->", "→")


class Names:
    """Gives each name one spelling: the listed one, or else the first that was met."""

    def __init__(self, listed: Iterable[str] = ()) -> None:
        self._spellings: dict[str, str] = {}
        for name in listed:
            self._spellings.setdefault(plain(name), name)
        self.unlisted: list[str] = []

    def spell(self, name: str | None) -> str | None:
        if not name:
            return None
        key = plain(name)
        if key not in self._spellings:
            self._spellings[key] = name
            self.unlisted.append(name)
        return self._spellings[key]


def repeated(names: Iterable[str]) -> list[str]:
    """The names that an earlier one already has."""
    names = list(names)
    keys = [plain(name) for name in names]
    return [name for index, name in enumerate(names) if keys[index] in keys[:index]]
