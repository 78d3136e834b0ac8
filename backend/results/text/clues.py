"""How likely a log line is to state why a job failed, judged by wording that toolchains share."""

import re
from enum import IntEnum


class Clue(IntEnum):
    NONE = 0
    HINT = 1  # mentions trouble, or only reports that something else failed
    FAILURE = 2  # names a test or task that failed
    CAUSE = 3  # says what went wrong


# Only lines that hold one of these are judged, since a plain search is far faster than a pattern.
# First letters are dropped to match both cases.
NEEDLES = (
    *("rror:", "rror", "ERR", "FAIL", "ailed", "ailure", "xception", "atal", "FATAL", "panic", "Z E  "),
    *(
        "ssert",
        "xpected",
        "not ",
        "nable to",
        "denied",
        "imed out",
        "imeout",
        "illed",
        "No ",
        "SIG",
        "fault (",
    ),
    *("undefined", "emory", "CONFLICT", "✕", "✖", "✗", "✘", "×", "●", "❌"),
)

_HARMLESS = re.compile(
    r"""
    ^\W{0,8}(?:ok\b|PASS|Passed\b|SKIP|XFAIL|XPASS|RUN\b|CONT\b|PAUSE\b|OK\b|(?:npm\ )?(?i:warn|notice|debug|note)
        |Compiling\ |Checking\ |Download|Collecting\ |Requirement\ already|[Cc]opying\ |[Cc]reating\ |inflating:
        |Performing\ Test|Looking\ for|checking\ |at\ |command\])
    | ^\s*+(?:[✓✔√○↓]|\+\ |(?:>\ )?\d+\ +[|│])
    | \ (?:PASSED|SKIPPED|XFAIL|XPASS)\b | \.\.\.\ ?(?:ok|skipped|ignored)\b | \ passed\ (?:\(|after)
    | :\ (?:warning|note)\b | Warning: | \ WARN(?:ING)?\b | \(ignored\)
    """,
    re.VERBOSE,
)
_ZERO_COUNT = re.compile(r"(?i)\b(?:0|no) (?:errors?|fail\w+)|\b(?:errors?|fail\w*)[:=] *0\b")
# What build tools print on the way out, whatever the cause.
_AFTERMATH = re.compile(
    r"""
    exit(?:ed\ with)?(?:\ exit)?\ (?:code|status) | make(?:\[\d+\])?:\ \*\*\*\ \[ | ELIFECYCLE | BUILD\ FAIL
    | npm\ (?:ERR!|error)\ *(?:$|A\ complete\ log|path|errno|command|cwd|workspace|location)
    | ^\[ERROR\]\ *(?:$|To\ see|Re-run|For\ more|After\ corr|Please\ refer|mvn\ |->)
    | could\ not\ compile | aborting\ due\ to | build\ stopped | Build\ failed\ with
    """,
    re.VERBOSE,
)
_CAUSE = re.compile(
    r"""
    (?<![\w/.-])(?:error|Error|ERROR|fatal|Fatal|FATAL|panic)(?:\[[\w-]+\]|\ ?[A-Z]{1,8}\d+)?:(?!:)
    | (?:Error|Exception|Failure)(?:\ \[\w+\])?:\ | ^\W{0,4}(?:error|ERROR|FATAL|ERR_\w+)\b[\]\ ] | ^E\ {2,}\S
    | \d\ {1,9}error\ \ | npm\ (?:ERR!|error) | CMake\ Error | Fatal\ (?:Python\ )?error | Failure/Error
    | panicked\ at | What\ went\ wrong | Caused\ by: | [Aa]ssertion\b.{0,80}\ failed | Failed\ asserting
    | undefined\ (?:reference|symbol) | Undefined\ symbols | command\ not\ found | Segmentation\ fault
    | \bKilled\b | OOMKilled | [Oo]ut\ of\ memory | No\ space\ left | SIG(?:SEGV|ABRT|KILL|BUS) | ^CONFLICT
    | Error\ Message: | Sanitizer: | DATA\ RACE | No\ rule\ to\ make | ^\s*+[×✖]\ \D
    """,
    re.VERBOSE,
)
_FAILURE = re.compile(
    r"""
    \bFAIL(?:ED|URES?)?\b | ^\s*+(?:[✕✖✗✘×❌]|●\ (?!Console)|not\ ok\b|Failed\b|Fail(?:ure|ing)s?:|Error\b)
    | \bERROR\b | \.{3}Failed | \*\*\*(?:Failed|Exception|Timeout) | \d\ (?:failed|failing|failures?|errors?)\b
    | Traceback\ \(most | (?:Error|Exception)(?:$|\ at\ ) | ^\s*+\d{1,3}\)\ \S
    """,
    re.VERBOSE,
)
_HINT = re.compile(
    r"""
    (?<![\w/.-])(?:errors?|fail(?:ed|ures?)|fatal|exception|expected|unexpected|denied|timed\ out|killed|cannot
        |could\ not|unable\ to|not\ (?:found|met|allowed)|no\ such|no\ matching|does\ not|undefined)(?![\w/-])
    """,
    re.VERBOSE,
)
_LOCATED = re.compile(r"\s*+[^\s:]++:\d+(?::\d+)?: \S")


def judge(line: str) -> Clue:
    if line.startswith("##[error]"):
        return Clue.HINT if _AFTERMATH.search(line) else Clue.CAUSE
    if _HARMLESS.search(line):
        return Clue.NONE
    if _CAUSE.search(line):
        return Clue.HINT if _AFTERMATH.search(line) else Clue.CAUSE
    line = _ZERO_COUNT.sub("", line)
    if _FAILURE.search(line):
        return Clue.HINT if _AFTERMATH.search(line) else Clue.FAILURE
    if _HINT.search(line.lower()):
        return Clue.CAUSE if _LOCATED.match(line) else Clue.HINT
    return Clue.NONE
