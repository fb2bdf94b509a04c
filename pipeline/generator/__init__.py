"""Writes the class, prompt and test of a new step."""

import re
from importlib.resources import files
from keyword import iskeyword
from pathlib import Path
from string import Template

from services.errors import WrongCall
from services.workflow import catalog

_BUILTIN = Path("services/workflow/builtin.py")
_ENTRY_POINTS = '[project.entry-points."pipeline.steps"]\n'


def generate_step(name: str, package: str | None) -> list[Path]:
    """In the working folder: among the built-in steps when `package` is None, and otherwise in that package."""
    for word in filter(None, (name, package)):
        if not re.fullmatch(r"[a-z][a-z0-9_]{1,31}", word) or iskeyword(word):
            raise WrongCall(f"{word!r} will not do as a name. Use 2 to 32 small letters, digits and underscores.")
    if any(name in (step.name, step.workflow) for step in catalog.step_classes()) or name == "custom":
        raise WrongCall(f"A step or workflow is already named {name}.")

    folder, prompts = (Path(package), package) if package else (Path("services/custom"), "prompts")
    module, class_name = ".".join([*folder.parts, name]), name.title().replace("_", "")
    words = {"name": name, "module": module, "Class": class_name, "prompts": prompts}
    new = {folder / f"{name}.py": "step.py", Path(prompts, f"{name}.md"): "prompt.md"}
    new[Path("tests", f"test_{name}.py")] = "test.py"
    if taken := [path for path in new if path.exists()]:
        raise WrongCall(f"{taken[0]} exists. Choose another name, or remove it first.")
    shared = {folder / "__init__.py": "init.py", Path("tests/conftest.py"): "conftest.py"}
    shared[Path("pyproject.toml")] = "pyproject.toml"
    new |= {path: template for path, template in shared.items() if not path.exists()}

    for path, template in new.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        text = files(__name__).joinpath(f"{template}.tmpl").read_text(encoding="utf-8")
        path.write_text(Template(text).substitute(words), encoding="utf-8")
    return list(dict.fromkeys([*new, _register(name, f"{module}:{class_name}", package)]))


def is_checkout() -> bool:
    return _BUILTIN.exists()


def _register(name: str, target: str, package: str | None) -> Path:
    path = Path("pyproject.toml") if package else _BUILTIN
    text = path.read_text(encoding="utf-8")
    if package:
        text = text if _ENTRY_POINTS in text else f"{text}\n{_ENTRY_POINTS}"
        text = text.replace(_ENTRY_POINTS, f'{_ENTRY_POINTS}{name} = "{target}"\n')
    else:
        start, _, end = text.rpartition(")\n")
        text = f'{start}    "{target}",\n)\n{end}'
    path.write_text(text, encoding="utf-8")
    return path
