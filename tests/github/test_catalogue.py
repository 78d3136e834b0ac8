import json

from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from ask_github.github.catalogue import Catalogue
from ask_github.github.notes import TOOL_NOTES
from ask_github.github.schemas import standard_schema
from ask_github.github.unsupported import advice_for, unsupported_summary
from ask_github.library.prompts import shipped_prompts
from tests.github.fake import TEXT, tool


def catalogue_of(*tools, read_tools=()):
    return Catalogue(tools, shipped_prompts(), read_tools)


def shown(catalogue, name):
    return catalogue.tools[name].model_definition["input_schema"]["properties"]


def test_definitions_keep_all_but_what_the_server_handles(current):
    dropped = set()
    for one in current.tools.values():
        schema, original = one.model_definition["input_schema"], one.schema.get("properties", {})
        Draft202012Validator.check_schema(schema)
        assert one.model_definition["description"].startswith(one.description.strip())
        assert all(value == original[name] for name, value in schema["properties"].items())
        assert schema.get("required", []) == one.schema.get("required", [])
        dropped |= original.keys() - schema["properties"].keys()
    assert dropped == {
        "page",
        "perPage",
        "per_page",
        "after",
        "before",
        "fields",
        "return_content",
        "tail_lines",
    }


def test_arguments_that_only_look_like_paging_stay(current):
    assert "fields" in shown(current, "projects_list")
    assert "before" in shown(current, "list_notifications")


def test_nonstandard_keywords_go_but_properties_of_that_name_stay():
    inner = {"type": "object", "nullable": True, "properties": {"nullable": TEXT | {"x-mcp-header": "A"}}}
    listed = tool("t", {"x-a": {"anyOf": [{"items": inner}], "default": {"nullable": 1}}})
    listed["inputSchema"] |= {"$schema": "http://json-schema.org/draft-07/schema#", "oneOf": [{}]}
    assert catalogue_of(listed).tools["t"].model_definition["input_schema"] == {
        "type": "object",
        "properties": {
            "x-a": {
                "anyOf": [{"items": {"type": "object", "properties": {"nullable": TEXT}}}],
                "default": {"nullable": 1},
            }
        },
    }


NESTING = ["properties", "patternProperties", "additionalProperties", "items", "anyOf", "$ref"]
RULES = ["type", "enum", "required", "minimum", "exclusiveMinimum", "minLength", "multipleOf", "pattern"]
KEYWORDS = st.sampled_from(NESTING + RULES)
SCHEMAS = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from(["string", "text", "(", "#/a", "null"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYWORDS, inner, max_size=4),
    max_leaves=20,
)


@given(st.dictionaries(KEYWORDS, SCHEMAS, max_size=5))
def test_any_schema_becomes_a_valid_one(schema):
    Draft202012Validator.check_schema(standard_schema(schema))


def test_the_order_from_downstream_does_not_matter(current_tools, current):
    reversed_keys = json.loads(
        json.dumps(current_tools[::-1]), object_pairs_hook=lambda pairs: dict(pairs[::-1])
    )
    other = catalogue_of(*reversed_keys)
    assert other.digest == current.digest
    definitions = [json.dumps([one.model_definition for one in c.tools.values()]) for c in (other, current)]
    assert definitions[0] == definitions[1]


def test_the_operators_list_never_overrules_an_annotation():
    bare = {"name": "bare", "inputSchema": {"type": "object"}}
    catalogue = catalogue_of(bare, bare | {"name": "other"}, tool("w", reads=False), read_tools=["bare", "w"])
    assert [name for name, one in catalogue.tools.items() if one.read_only] == ["bare"]


def test_only_a_semantic_search_carries_the_caveat(current):
    assert "not an exact count" in current.tools["search_issues"].caveats[0].en
    assert (
        catalogue_of(tool("search_issues", description="Search syntax.")).tools["search_issues"].caveats == ()
    )


def test_the_notes_name_real_tools_and_arguments(current):
    for name, notes in shipped_prompts().entries(TOOL_NOTES).items():
        implied = [key for rule in notes.implied for key in (rule.given, rule.unless, *rule.defaults)]
        named = {*notes.defaults, *notes.forced, *implied, notes.me_argument} - {""}
        assert named <= current.tools[name].properties.keys()


def test_what_cannot_be_done_comes_with_a_command(current):
    prompts = shipped_prompts()
    assert "gh release create" in advice_for("v2 릴리스를 생성해줘", current, prompts)
    assert advice_for("list secret scanning alerts and the latest release", current, prompts) == ""
    assert "git blame" in unsupported_summary(current, prompts)
    assert "blame" not in unsupported_summary(catalogue_of(tool("get_file_blame")), prompts)
