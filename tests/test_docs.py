import re
import shlex
from pathlib import Path

import click
import pytest

from pipeline.cli import main
from tests.reference import pages

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_is_current():
    drifted = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert not drifted, "Run bin/reference."


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_documented_commands_and_options_exist(page):
    text = page.read_text(encoding="utf-8").replace("\\\n", " ")
    for line in re.findall(r"(?m)(?:^|`|bin/)pipeline ([a-z][^`\n#|<>]*)", text):
        command, words = main, shlex.split(line)
        while isinstance(command, click.Group) and words and words[0].isalpha() and words[0].islower():
            command = command.get_command(None, words.pop(0))
            assert command, line
        known = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
        assert {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)} <= known, line
