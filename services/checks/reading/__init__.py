"""Reads statistics out of prose: sentences, then figures with roles, then results, then the names each is given."""
