"""The steps and workflows that ship with the product."""

DEFAULT_WORKFLOW = "publications"

# A variant is another workflow with some steps more. A database uses the variant or its base, whichever ran last.
VARIANTS = {"publications_lean": "publications"}

# "module:Class", in the order in which they are listed to users.
STEPS: tuple[str, ...] = (
    # publications
    # appraisal
    # protocols
)
