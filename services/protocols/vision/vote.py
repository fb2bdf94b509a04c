"""The majority vote among the readings of a table: the whole page, the left crop and the right crop."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from services.protocols.vision.answers import CropReading, Grid

# A table with more columns than this is read again in crops.
WIDE = 12


@dataclass
class Vote:
    """Whether one cell is filled, by each picture that shows it."""

    by_view: dict[str, bool] = field(default_factory=dict)

    @property
    def is_split(self) -> bool:
        return len(set(self.by_view.values())) > 1

    @property
    def is_tied(self) -> bool:
        return 2 * sum(self.by_view.values()) == len(self.by_view)

    @property
    def filled(self) -> bool:
        """Most cells are in the page and one crop. Their tie goes to the crop, which is the closer look."""
        votes = list(self.by_view.values())
        return votes[-1] if self.is_tied else 2 * sum(votes) > len(votes)


def count_votes(grid: Grid, crops: Mapping[str, CropReading]) -> dict[tuple[int, int], Vote]:
    """By the indexes of row and column."""
    votes: dict[tuple[int, int], Vote] = {}
    for row, content in enumerate(grid.rows):
        filled = grid.filled(content)
        votes |= {(row, column): Vote({"whole": column in filled}) for column in range(len(grid.columns))}
    for view, crop in crops.items():
        for read in crop.rows:
            filled = {grid.index(key) for key in read.filled}
            for column in grid.between(crop.first_column, crop.last_column):
                votes[read.row - 1, column].by_view[view] = column in filled
    return votes
