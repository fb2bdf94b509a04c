import subprocess
import sys


def test_help_imports_no_heavy_library():
    script = "import sys; from pipeline.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "Commands:" in printed
    assert not {"sqlalchemy", "openai", "pydantic"} & set(printed.split())
