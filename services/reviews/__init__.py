"""People's decisions on facts."""
