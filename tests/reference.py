"""Writes docs/reference from the code."""

import inspect
import sys
from pathlib import Path

import click
from sqlalchemy import Enum
from sqlalchemy.dialects import postgresql

from models.base import Base
from pipeline.cli import main
from pipeline.settings import Settings
from services.step import ModelStep
from services.workflow.catalog import step_classes

FOLDER = Path(__file__).parents[1] / "docs" / "reference"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def commands(command=main, parent=None):
    context = click.Context(command, parent, command.name, terminal_width=110, max_content_width=110)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```"
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from commands(command.get_command(context, name), context)


def steps():
    for step in step_classes():
        facts = {
            "Workflow": step.workflow,
            "After": code(step.after),
            "Model": f"{step.tier}, at most {step.max_output_tokens:,} tokens out"
            if issubclass(step, ModelStep)
            else "none",
            "Can be skipped": "yes" if step.can_skip else "no",
            "Enabled": "" if step.enabled_by_default else "not by default",
            "Not run when": "; ".join(condition.because for condition in step().conditions()),
            "`llm_data` keys": code(step.keys),
            "Options": code(f"{name}={value}" for name, value in step.default_options.items()),
        }
        summary = inspect.getdoc(sys.modules[step.__module__]).partition("\n\n")[0]
        yield f"## {step.name}\n\n{summary}\n\n" + "\n".join(
            f"- {name}: {fact}" for name, fact in facts.items() if fact
        )


def tables():
    for model in sorted((mapper.class_ for mapper in Base.registry.mappers), key=lambda model: model.__tablename__):
        rows = []
        for column in model.__table__.columns:
            is_enum = isinstance(column.type, Enum)
            kind = code(column.type.enums) if is_enum else column.type.compile(postgresql.dialect()).lower()
            notes = ["key"] * column.primary_key + ["may be null"] * column.nullable
            notes += sorted({f"refers to `{key.column.table.name}`" for key in column.foreign_keys})
            rows.append([f"`{column.name}`", kind, ", ".join(notes)])
        summary = inspect.cleandoc(model.__doc__ or sys.modules[model.__module__].__doc__).partition("\n\n")[0]
        yield f"## {model.__tablename__}\n\n{summary}\n\n{table(['Column', 'Type', 'Notes'], rows)}"


def settings():
    fields = Settings.model_fields.values()
    rows = ([f"`{f.alias}`", "" if f.default in (None, "") else f"`{f.default}`", f.description] for f in fields)
    yield "Set them in the environment, or in a `.env` file in the working folder. The environment wins."
    yield table(["Variable", "Default", "Meaning"], rows)


def pages():
    start = "# {}\n\n<!-- Written by bin/reference; change the code, not this page. -->"
    return {
        FOLDER / f"{parts.__name__}.md": "\n\n".join([start.format(parts.__name__.title()), *parts()]) + "\n"
        for parts in (commands, steps, tables, settings)
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
