"""Drugs, adverse events, diseases and endpoints: reading their vocabularies, and linking terms to them."""
