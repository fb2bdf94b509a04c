import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete

from pipeline.cli import main


def test_help_imports_no_heavy_library():
    script = "import sys; from pipeline.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "Commands:" in printed
    assert not {"sqlalchemy", "openai", "pydantic"} & set(printed.split())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ex", ["export"]), ("db re", ["restore"]), ("run publications_", ["publications_lean"]), ("--v", ["--version"])],
)
def test_the_shell_completes_commands_options_and_steps(typed, offered):
    *before, last = typed.split()
    found = ShellComplete(main, {}, "pipeline", "_PIPELINE_COMPLETE").get_completions(before, last)
    assert [item.value for item in found] == offered
