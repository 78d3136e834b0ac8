"""How fitting time, memory and routing time grow with tools and examples.

The catalogue is made up: copies of the shipped examples, each copy with its letters changed so that it has a
vocabulary of its own. Random vectors take the encoder's place, whose cost per text is constant.
"""

import string
import time
import tracemalloc
from itertools import islice

import numpy as np

from ask_github.library.prompts import shipped_prompts
from ask_github.routing.entries import EXAMPLES
from ask_github_embeddings.corpus import Corpus, Example, ToolText
from ask_github_embeddings.lexical import LexicalModel
from ask_github_embeddings.reading import Reading
from ask_github_embeddings.semantic import SemanticModel

EXAMPLES_A_TOOL = 20


def made_up_corpus(tool_count: int) -> Corpus:
    texts: dict[str, list[str]] = {}
    for language in ("en", "es", "de"):
        for example in shipped_prompts().entries(EXAMPLES)[language]:
            if len(example.tools) == 1:
                texts.setdefault(example.tools[0], []).append(example.text.lower())
    random = np.random.default_rng(0)
    tools, examples = [], []
    while len(tools) < tool_count:
        letters = str.maketrans(
            string.ascii_lowercase, "".join(random.permutation([*string.ascii_lowercase]))
        )
        for original, requests in islice(texts.items(), tool_count - len(tools)):
            name = original.translate(letters)
            tools.append(ToolText(name, requests[-1].translate(letters)))
            examples += [Example(text.translate(letters), (name,)) for text in requests[:EXAMPLES_A_TOOL]]
    return Corpus(tuple(tools), tuple(examples))


def measure(tool_count: int) -> str:
    corpus = made_up_corpus(tool_count)
    vectors = np.random.default_rng(0).normal(size=(len(corpus.rows), 384)).astype("f4")
    start = time.thread_time()
    model = LexicalModel.fit(corpus)
    lexical_done = time.thread_time()
    SemanticModel(corpus, vectors)
    semantic_done = time.thread_time()
    asked = corpus.examples[:: len(corpus.examples) // 200]
    best = [Reading(model, corpus, example.text).scores().argmax() for example in asked]
    routing = (time.thread_time() - semantic_done) / len(asked)
    right = np.mean([corpus.names[found] == row.tools[0] for found, row in zip(best, asked, strict=True)])
    tracemalloc.start()
    LexicalModel.fit(corpus)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = sum(array.nbytes for array in vars(model).values())
    return (
        f"| {tool_count} | {len(corpus.examples)} | {lexical_done - start:.1f} "
        f"| {semantic_done - lexical_done:.1f} | {peak / 1e6:.0f} | {size / 1e6:.0f} "
        f"| {routing * 1000:.2f} | {right:.0%} |"
    )


if __name__ == "__main__":
    print("| tools | examples | lexical fit s | semantic fit s | peak MB | model MB | score ms | recalled |")
    print("| --- " * 8 + "|")
    for count in (125, 250, 500, 1000):
        print(measure(count), flush=True)
