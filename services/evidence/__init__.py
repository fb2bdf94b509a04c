"""Finding facts: filters, searches, and the results that later reports replace."""
