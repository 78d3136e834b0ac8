import json
import os
import random

import orjson
import pytest

from ask_github.agent.prefix import build_prefix
from ask_github.core.caller import WriteMode
from ask_github.core.model_choice import ModelRole
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import shipped_prompts
from ask_github.readers.registry import READERS
from tests.support.product import run_command


def prefix_of(listed, writes=WriteMode.OFF, role=ModelRole.MAIN):
    return build_prefix(Catalogue(listed, shipped_prompts()), shipped_prompts(), writes, "1h", role)


def shuffled(value, chance):
    if isinstance(value, dict):
        return {key: shuffled(value[key], chance) for key in chance.sample(list(value), len(value))}
    return [shuffled(item, chance) for item in value] if isinstance(value, list) else value


def test_the_order_of_tools_and_keys_does_not_matter(current_tools):
    chance = random.Random(1)
    reordered = shuffled(chance.sample(current_tools, len(current_tools)), chance)
    assert orjson.dumps(prefix_of(reordered)) == orjson.dumps(prefix_of(current_tools))


@pytest.mark.parametrize("writes", WriteMode)
@pytest.mark.parametrize("role", ModelRole)
def test_it_is_small_and_has_every_reader(current_tools, writes, role):
    prefix = prefix_of(current_tools, writes, role)
    assert len(orjson.dumps([prefix.tools, prefix.system])) <= 12_000
    assert {"search_code", "call_tool"} <= set(prefix.tool_names)
    assert [name for name in READERS if f"\n{name}(" not in prefix.system[0]["text"]] == []
    may_write = writes is not WriteMode.OFF and role is ModelRole.MAIN
    assert ("merge_pull_request" in prefix.system[0]["text"]) == may_write
    assert ("HAND_OVER" in prefix.system[0]["text"]) == (role is ModelRole.SMALL)


def test_the_small_models_is_the_same_for_callers_who_may_write(current_tools):
    assert len({orjson.dumps(prefix_of(current_tools, writes, ModelRole.SMALL)) for writes in WriteMode}) == 1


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
