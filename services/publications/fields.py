"""Field types that the answers share.

Their limits keep a runaway answer out of the tables. They stay out of the JSON schema, which not every server reads.
"""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints, WithJsonSchema

from models.evidence import CUTOFF_PATTERN


def _iso_or_none(cutoff: str) -> str | None:
    return cutoff if re.fullmatch(CUTOFF_PATTERN, cutoff) else None


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
# Models often write "" for null, which is not worth a second call.
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]
# Nor should a date in another form cost a publication all its results.
Cutoff = Annotated[str, AfterValidator(_iso_or_none)]
Count = Annotated[int, Field(ge=0, le=10**9), WithJsonSchema({"type": "integer"})]
Grade = Literal[0, 1, 2, 3, 4, 5]
Confidence = Annotated[float, Field(ge=0, le=1), WithJsonSchema({"type": "number"})]
