import subprocess
import sys
import tomllib
from pathlib import Path


def test_a_generated_package_passes_its_own_tests(cli):
    cli("generate", "step", "find_limitation")
    cli("generate", "step", "find_another")
    points = tomllib.loads(Path("pyproject.toml").read_text())["project"]["entry-points"]["pipeline.steps"]
    assert points["find_limitation"] == "my_steps.find_limitation:FindLimitation" and len(points) == 2

    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "tests/test_find_another.py"], capture_output=True, text=True
    )
    assert "2 passed" in tested.stdout, tested.stdout


def test_in_a_clone_the_step_joins_the_built_in_ones(cli):
    builtin = Path("services/workflow/builtin.py")
    builtin.parent.mkdir(parents=True)
    builtin.write_text('STEPS = (\n    "first:First",\n)\n')
    cli("generate", "step", "find_limitation")
    assert builtin.read_text().endswith('"first:First",\n    "services.custom.find_limitation:FindLimitation",\n)\n')
    assert Path("prompts/find_limitation.md").exists()


def test_nothing_is_overwritten_and_names_are_checked(cli):
    cli("generate", "step", "once")
    assert "exists" in cli("generate", "step", "once", status=2).stderr
    assert "already named" in cli("generate", "step", "classify_publications", status=2).stderr
    assert "will not do" in cli("generate", "step", "../Up", status=2).stderr
