import json
import os
import random

import orjson
import pytest

from ask_github.agent.prefix import build_prefix
from ask_github.core.caller import WriteMode
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import shipped_prompts
from ask_github.readers.registry import READERS
from tests.support.product import run_command


def prefix_of(listed, writes=WriteMode.OFF):
    return build_prefix(Catalogue(listed, shipped_prompts()), shipped_prompts(), writes, "1h")


def shuffled(value, chance):
    if isinstance(value, dict):
        return {key: shuffled(value[key], chance) for key in chance.sample(list(value), len(value))}
    return [shuffled(item, chance) for item in value] if isinstance(value, list) else value


def test_the_order_of_tools_and_keys_does_not_matter(current_tools):
    chance = random.Random(1)
    reordered = shuffled(chance.sample(current_tools, len(current_tools)), chance)
    assert orjson.dumps(prefix_of(reordered)) == orjson.dumps(prefix_of(current_tools))


@pytest.mark.parametrize("writes", WriteMode)
def test_it_is_small_and_has_every_reader(current_tools, writes):
    prefix = prefix_of(current_tools, writes)
    assert len(orjson.dumps(prefix)) < (12_000 if writes is WriteMode.OFF else 14_000)
    assert {"search_code", "call_tool"} <= set(prefix.tool_names)
    assert [name for name in READERS if f"\n{name}(" not in prefix.system[0]["text"]] == []
    assert ("merge_pull_request" in prefix.system[0]["text"]) == (writes is not WriteMode.OFF)


def test_it_stays_under_24_kb_with_a_thousand_wordy_tools(current_tools):
    wordy = [tool | {"description": "word " * 800} for tool in current_tools]
    many = [current_tools[0] | {"name": f"get_thing_{number}"} for number in range(1000)]
    prefix = prefix_of(wordy + many)
    assert len(json.dumps([prefix.tools, prefix.system])) < 24_000


def test_another_process_and_request_read_the_same_cache_entry(stand_in):
    stand_in.always("Hello.")
    for seed, request in enumerate(("Who broke the build in web?", "보안 경고 중에 제일 급한 게 뭐고 왜?")):
        assert (
            run_command("ask", "--demo", request, env=os.environ | {"PYTHONHASHSEED": str(seed)}).returncode
            == 0
        )

    first, second = (json.dumps([sent.body["tools"], sent.body["system"]]) for sent in stand_in.requests)
    assert first == second
    assert stand_in.bill[1].read > 3000
