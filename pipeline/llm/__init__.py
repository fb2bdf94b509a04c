"""Talks to an OpenAI-compatible server. It knows no medicine and no database."""
