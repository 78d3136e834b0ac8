"""All that the router learns from, gathered from the catalogue and the prompts."""

from ask_github.github.catalogue import Catalogue, Tool
from ask_github.library.prompts import Prompts
from ask_github.readers.registry import READERS
from ask_github.routing.entries import ExtraExamples, core_list, corrected_requests, filed_examples
from ask_github.routing.lessons import label_sets
from ask_github_embeddings.corpus import Corpus, Example, ToolText


def corpus_of(catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples = ()) -> Corpus:
    """`extra_examples` may name readers, which teach the choice of reader and not that of tools."""
    filed = [example for file in filed_examples(prompts).values() for example in file]
    corrected = corrected_requests(prompts)
    extra = (
        Example(text, tools)
        for text, names in extra_examples
        if (tools := tuple(name for name in names if name not in READERS))
        and text.casefold() not in corrected
    )
    stand_ins = (
        (name, present)
        for name, others in core_list(prompts).stand_ins.items()
        if name not in catalogue.tools and (present := tuple(filter(catalogue.tools.__contains__, others)))
    )
    return Corpus(
        tuple(map(_tool_text, catalogue.tools.values())),
        (*filed, *extra),
        tuple(stand_ins),
        label_sets(catalogue, prompts, filed, extra_examples),
    )


def _tool_text(tool: Tool) -> ToolText:
    method = tool.properties.get("method")
    methods = method.get("enum", ()) if isinstance(method, dict) else ()
    return ToolText(tool.name, tool.description, tuple(map(str, methods)), tool.notes.routing_text)
