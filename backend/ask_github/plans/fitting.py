"""Fits a step to the tools that a downstream has."""

from typing import Any

from ask_github.github.arguments import Placeholder, argument_name, misfit, with_placeholders
from ask_github.github.catalogue import Catalogue
from ask_github.plans.steps import Step, ToolRead
from ask_github.readers.registry import READERS
from ask_github.readers.tools import with_readers


class UnsupportedStep(Exception):
    """Why a step cannot run on this downstream."""


class FittedStep(Step):
    """A step with one of its reads, which this downstream can make."""

    implied: tuple[str, ...] = ()
    """The arguments that the request's repository fills in."""


def fittings(step: Step, catalogue: Catalogue) -> list[FittedStep]:
    """One for each of the step's reads that fits, in its order. Raises UnsupportedStep if none does."""
    fitted, refusals = [], []
    for read in (step, *step.otherwise):
        try:
            fitted.append(_fit(step, read, catalogue))
        except UnsupportedStep as refusal:
            refusals.append(refusal)
    if not fitted:
        raise refusals[0]
    return fitted


def _fit(step: Step, read: ToolRead, catalogue: Catalogue) -> FittedStep:
    if (tool := with_readers(catalogue).tools.get(read.tool)) is None:
        if reader := READERS.get(read.tool):
            raise UnsupportedStep(f"{reader.name} needs {reader.needs_said}, switched on")
        raise UnsupportedStep(f"this downstream has no tool {read.tool}")
    if not tool.read_only:
        raise UnsupportedStep(f"{tool.name} writes, and a plan only reads")
    if not tool.notes.enabled:
        raise UnsupportedStep(f"{tool.name} is switched off")
    lacking = set(read.optional) - tool.properties.keys()
    arguments = {name: value for name, value in read.arguments.items() if name not in lacking}
    given = {argument_name(tool, name) for name in arguments}
    required = tool.standard_schema.get("required", ())
    implied = tuple(name for name in ("owner", "repo") if "repo" in required and name not in given)
    chosen: dict[str, Any] = {"tool": tool.name, "arguments": arguments, "otherwise": [], "implied": implied}
    fitted = FittedStep.model_construct(**dict(step) | chosen)
    # The items of a for_each that no template reads hold arguments of their own.
    from_items = set(required) - given if step.for_each and not fitted.item_arguments else set()
    later = {*implied, *from_items}
    if missing := [name for name in required if name not in given | later]:
        raise UnsupportedStep(f"{tool.name} requires the argument {missing[0]}")
    if why := misfit(tool, dict.fromkeys(later, Placeholder("later")) | with_placeholders(arguments, "{")):
        raise UnsupportedStep(why)
    return fitted
