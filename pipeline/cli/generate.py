"""`pipeline generate`."""

import sys

import click

from pipeline.generator import generate_step, is_checkout


@click.group("generate")
def command() -> None:
    """Write the files of a new step."""


@command.command("step")
@click.argument("name")
@click.option("--package", metavar="NAME", help="The package to put it in.  [default: my_steps, outside a clone]")
def step(name: str, package: str | None) -> None:
    """Write a working class, prompt and test in the working folder, and register the class."""
    package = package or (None if is_checkout() else "my_steps")
    for path in generate_step(name, package):
        click.echo(f"wrote  {path}")
    install = f"  {sys.executable} -m pip install --editable .\n" if package else ""
    click.echo(f"\nTo try it:\n{install}  pipeline run {name} --limit 10")
