"""Invented abstracts, and a model's answers about them. They drive the demo and the cassette tests."""

from pathlib import Path

_HERE = Path(__file__).parent

FILES = (_HERE / "trials.json", _HERE / "abstracts.jsonl")


def answer_lines() -> list[str]:
    """The lines of every Batch output file in `answers/`."""
    files = sorted((_HERE / "answers").glob("*.jsonl"))
    return [line for file in files for line in file.read_text(encoding="utf-8").split("\n") if line]
