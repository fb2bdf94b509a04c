"""Searches of PubMed, Europe PMC and ClinicalTrials.gov."""
