"""How often redaction alters ordinary files, how many random secrets it misses, and how long it takes.

python -m benchmarks.redaction [FOLDER ...]

With folders, every altered line of their text files is listed, as redacted, to be judged by a reader.
"""

import argparse
import json
import random
import string
import time
from pathlib import Path

from ask_github.core.secrets import MARKER, redact

LETTERS_AND_DIGITS = string.ascii_letters + string.digits
TRIALS = 20_000
# The forms that a name could have, and so the ones that are let off when they read as words.
FORMS = {
    "glpat-": (LETTERS_AND_DIGITS + "-_", 20),
    "hf_": (string.ascii_letters, 34),
    "npm_": (LETTERS_AND_DIGITS, 36),
    "sk-proj-": (LETTERS_AND_DIGITS + "-_", 48),
    "aws_secret_access_key=": (LETTERS_AND_DIGITS + "+/", 40),
}


def report_alarms(folder: Path) -> None:
    files = size = altered = 0
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            if b"\0" in file.read(8000):
                continue
        text = path.read_bytes().decode(errors="replace")
        files, size = files + 1, size + len(text)
        if (shown := redact(text)) != text:
            altered += 1
            at = shown.index(MARKER)
            print(f"  {path.relative_to(folder)}: {shown[max(at - 50, 0) : at + 40]!r}")
    print(f"{folder}: {altered} of {files:,} text files altered, in {size / 1e6:,.0f} million characters")


def report_misses() -> None:
    chance = random.Random(0)
    for start, (alphabet, length) in FORMS.items():
        secrets = (start + "".join(chance.choices(alphabet, k=length)) for _ in range(TRIALS))
        print(f"{start:24}{sum(redact(secret) == secret for secret in secrets)} missed of {TRIALS:,}")


def report_speed() -> None:
    log = "2026-01-01T00:00:00.0000000Z \x1b[32m✓\x1b[0m the package manager handles an error (12 ms)\n"
    cases = {
        "source code": Path(argparse.__file__).read_text(encoding="utf-8"),
        "coloured log": log,
        "coloured log in JSON": json.dumps(log, ensure_ascii=False),
        "a token on every line": f"{log}ghp_{'a1B2' * 9}\n",
        "only key headers": "-----BEGIN " + "PRIVATE KEY-----" + " a" * 100,
        "only starts": "eyJagkey_ghp_sk-AKIAsecret_key=",
    }
    for name, unit in cases.items():
        text, start = unit * (10**7 // len(unit)), time.process_time()
        redact(text)
        print(f"{name:24}{time.process_time() - start:5.2f} s of CPU for 10 MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="*", type=Path)
    folders = parser.parse_args().folders
    for folder in folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
        report_alarms(folder)
    if not folders:
        report_misses()
        report_speed()


if __name__ == "__main__":
    main()
