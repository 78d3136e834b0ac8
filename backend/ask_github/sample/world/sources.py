"""The files of a repository's first commit, and edits too bulky to write out."""

import struct
import zlib
from base64 import b64encode
from random import Random

from ask_github.sample.content import Json, content
from ask_github.sample.world.model import Edit, Files
from ask_github.sample.world.prose import Writer, spellings

FILE_HEADER_SIZE = 300  # what a diff spends on naming a file and on context


def _feature_writers(spec: Json) -> list[Writer]:
    return [
        Writer(Random(feature), **spellings("feature", feature), area=area)
        for feature, (area, _) in spec["features"].items()
    ]


def first_files(name: str, spec: Json) -> Files:
    language = content("languages")[spec["language"]]
    writer = Writer(Random(name), repo=name, about=spec["description"], test=language["test_command"])
    pins = [
        Writer(writer.random, package=package).fill(language["pin"] + "«n6».«n9».0" + language["pin_end"])
        for package in language["packages"]
    ]
    writer.words["pins"] = "\n".join(pins).rstrip(",")
    writer.words["jobs"] = "".join(
        f"  {job}:\n    runs-on: ubuntu-latest\n    steps:\n"
        f"      - uses: actions/checkout@v4\n      - run: {command}\n"
        for job, command in language["jobs"].items()
    )
    files: Files = {path: writer.fill(text) for path, text in content("organisation")["files"].items()}
    files[language["manifest"]] = writer.fill(language["manifest_text"])
    for each in _feature_writers(spec):
        files[each.fill(language["path"])] = each.fill(language["header"])
        files[each.fill(language["test_path"])] = each.fill(language["test_header"])
        files[each.fill("docs/«area».md")] = each.fill(
            "# «area»\n\nBehaviour that is not obvious from the code.\n"
        )
    for path, repeated in spec.get("long_files", {}).items():
        files[path] = repeated["start"] + _repeated(spec, repeated["each"]) + repeated["end"]
    if "lock_file" in spec:
        files[spec["lock_file"]] = _lock_file()
    files["docs/logo.png"] = _png(writer.random)
    files.update(numbered_files(spec))
    files.update(spec.get("files", {}))
    return files


def numbered_files(spec: Json) -> dict[str, str]:
    patterns = spec.get("numbered_files", {}).items()
    return {path.format(number): f"{number}\n" for path, count in patterns for number in range(1, count + 1)}


def feature_edits(language: Json, topic: Json, writer: Writer) -> list[Edit]:
    """A function in the feature's module and, as far as the diff's measured size asks, more around it."""
    code, test = _function_and_test(language, topic["code"], writer)
    room = writer.length("diff") - len(code) - FILE_HEADER_SIZE
    edits = [Edit(writer.fill(language["path"]), code)]
    if room > 4 * FILE_HEADER_SIZE:
        return edits + _supporting_module(language, writer, room - 2 * FILE_HEADER_SIZE)
    if room > FILE_HEADER_SIZE:
        edits.append(Edit(writer.fill(language["test_path"]), test))
    if room > 3 * FILE_HEADER_SIZE:
        edits.append(
            Edit(writer.fill("docs/«area».md"), writer.fill(f"\n## {topic['pull']}\n\n{topic['fix']}\n"))
        )
    return edits


def _function_and_test(language: Json, kind: str, writer: Writer) -> tuple[str, str]:
    test = language["test"].replace("«check»", language["checks"][kind])
    return "\n" + writer.fill(language["code"][kind]), "\n" + writer.fill(test)


def _supporting_module(language: Json, feature: Writer, size: int) -> list[Edit]:
    writer = Writer(feature.random, **feature.words | spellings("feature", feature.fill("«feature» «topic»")))
    code, tests = writer.fill(language["header"]), writer.fill(language["test_header"])
    names = set()
    while len(code) + len(tests) < size:
        kind = writer.random.choice(list(language["code"]))
        name = writer.fill(f"{kind} «noun»")
        if name not in names:
            names.add(name)
            writer.words |= spellings("topic", name)
            function, test = _function_and_test(language, kind, writer)
            code, tests = code + function, tests + test
    return [Edit(writer.fill(language["path"]), code), Edit(writer.fill(language["test_path"]), tests)]


def bulk_edits(spec: Json, bulk: Json) -> list[Edit]:
    """A sweep over every feature, a regenerated file and a churned lock file."""
    edits = [
        Edit(**{key: writer.fill(text) for key, text in edit.items()})
        for writer in _feature_writers(spec)
        for edit in bulk["each_feature"]
    ]
    edits += [Edit(path, start + _repeated(spec, each)) for path, (start, each) in bulk["generated"].items()]
    upgraded = _locked_packages()[::3]
    return edits + [Edit(spec["lock_file"], _lock_entry(name, 1), _lock_entry(name, 0)) for name in upgraded]


def _repeated(spec: Json, template: str) -> str:
    return "".join(writer.fill(template) for writer in _feature_writers(spec))


def _locked_packages() -> list[str]:
    phrases = content("prose")["phrases"]
    return sorted(f"{noun}-{kind}" for noun in phrases["noun"] for kind in phrases["library_kind"])


def _lock_entry(package: str, upgrades: int) -> str:
    random = Random(package)
    version = f"{random.randint(1, 9)}.{random.randint(0, 20) + upgrades}.{random.randint(0, 9)}"
    integrity = b64encode(Random(package + version).randbytes(64)).decode()
    return (
        f'    "node_modules/{package}": {{\n      "version": "{version}",\n'
        f'      "resolved": "https://packages.acme.example/{package}/-/{package}-{version}.tgz",\n'
        f'      "integrity": "sha512-{integrity}",\n      "license": "MIT"\n    }}'
    )


def _lock_file() -> str:
    entries = ",\n".join(_lock_entry(package, 0) for package in _locked_packages())
    return f'{{\n  "lockfileVersion": 3,\n  "requires": true,\n  "packages": {{\n{entries}\n  }}\n}}\n'


def _png(random: Random, side: int = 48) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = b"".join(b"\0" + random.randbytes(3 * side) for _ in range(side))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    # Stored, not compressed: the bytes must not depend on the zlib build.
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(pixels, 0)) + chunk(b"IEND")
