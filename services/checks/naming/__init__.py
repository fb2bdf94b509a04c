"""Works out which arm, subgroup, endpoint, timepoint, toxicity and grade a sentence gives to each of its results."""
