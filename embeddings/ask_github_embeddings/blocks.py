"""A large catalogue is fitted in blocks of tools, since one softmax over all costs tools times examples."""

import numpy as np

from ask_github_embeddings.features import Integers

BLOCK_TOOLS = 128


def block_of_each(tool_count: int) -> Integers:
    return np.arange(tool_count) * -(-tool_count // BLOCK_TOOLS) // tool_count
