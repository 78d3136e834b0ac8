"""How likely a log line is to state why a job failed, judged by wording that toolchains share."""

import re
from enum import IntEnum


class Clue(IntEnum):
    NONE = 0
    HINT = 1  # mentions trouble, or only reports that something else failed
    FAILURE = 2  # names a test or task that failed
    CAUSE = 3  # says what went wrong


# Away from a step's end, only lines that hold one of these are judged: a plain search is far faster than
# a pattern. The narrow ones come first and find what the broad ones would lose among harmless matches.
NEEDLES = (
    *("FAIL", "error:", ": error ", "error[", "  error  ", "npm error", "CMake Error", "Failure/"),
    *("went wrong", "panic", "Z E", "Z e: ", "___ ", "Killed", "not found", "CONFLICT", "fault (", "SIG"),
    *("DATA RACE", "Sanitizer"),
    *("✕", "✖", "✗", "✘", "×", "●", "❌", "Error:", "ERR", "atal", "FATAL", "Failed", "Exception"),
    *("ssert", "undefined", "of memory", "nable to", "denied", "imed out", "No ", "rror", "failed", "not "),
)
PASS_MARKS = ("PASSED", "✓", "✔", "... ok", "--- PASS", "=== RUN")

# Docker's build steps, Compose services and monorepo runners put a label before each line.
_LABEL = re.compile(r"#\d+ [\d.]+ |\d+\.\d{3} |[\w.-]++ +\| (?=\S)|[@\w][\w/.-]*+[: ][a-z][\w:-]*: ")
_PASSING = re.compile(
    r"""
    \W{0,12}(?:ok\ |PASS|Passed\ |SKIP|XFAIL|XPASS|(?:RUN|CONT|PAUSE|OK)\ ) | \s*+[✓✔√○↓]
    | .*\ (?:PASSED|SKIPPED|XFAIL|XPASS|\.\.\.\ (?:ok|skipped|ignored)|passed\ (?:\(\d|after))
    """,
    re.VERBOSE,
)
_WARNING = re.compile(
    r"\W{0,8}(?:npm )?(?i:warn)|(?!E |FAIL|ERROR)(?:(?!error:).)*?(?:: warning|Warning:| WARN)"
)
# Progress, traced commands, stack frames and quoted source name errors without being one.
_INCIDENTAL = re.compile(
    r"""
    \W{0,8}(?:(?i:notice|debug|note)\b|(?:Compiling|[Cc]hecking|Download(?:ing|ed)|Collecting|at)\ (?!.*FAIL)
        |[Cc]opying\ |[Cc]reating\ |inflating:|Performing\ Test|Looking\ for|command\]|group\]Run\ )
    | \s*+(?:\+{1,3}\ |(?:>\ +)?\d+\ +[|│]|(?:raise|throw|except|catch|def|if|return|await|echo|:raises?)\ )
    | .*(?::\ note:|\(ignored\))
    """,
    re.VERBOSE,
)
# Where a pattern is searched for, each alternative starts with a fixed character, so `re` can skip ahead.
_ZERO_COUNT = re.compile(
    r"0(?<!\d0) (?i:errors?|fail\w+)|no errors?|No errors?|rrors?[:=] *0\b|ail\w*[:=] *0\b"
)
# What build tools print on the way out, whatever the cause.
_AFTERMATH = re.compile(
    r"""
    exit(?:ed\ with)?(?:\ exit)?\ (?:code|status) | make(?:\[\d+\])?:\ \*\*\*\ \[ | ELIFECYCLE
    | BUILD\ FAIL(?!\w*+\ ?[:-]\ +\S)
    | npm\ (?:ERR!|error)\ *(?:$|path|errno|command|cwd|workspace|location) | A\ complete\ log
    | \[ERROR\]\ *(?:$|To\ see|Re-run|For\ more|After\ corr|Please\ refer|mvn\ |->|\[Help)
    | could\ not\ compile | aborting\ due\ to | build\ stopped | Build\ failed\ with
    """,
    re.VERBOSE,
)
_WORD_START = r"(?<![\w/.-].)"
_CODE_AND_COLON = r"(?:\[[\w-]+\]|\ ?[A-Z]{1,8}\d+|\ )?:(?!:)"
_CAUSE_START = re.compile(r"\W{0,4}(?:error|ERROR|FATAL|ERR_\w+)\b[\] ]|E {2,}\S|[eE]: |CONFLICT|\s*+[×✖] \D")
_CAUSE = re.compile(
    rf"""
    e{_WORD_START}rror{_CODE_AND_COLON} | E{_WORD_START}(?:rror|RROR){_CODE_AND_COLON}
    | fatal: | Fatal: | FATAL: | panic: | panicked\ at | Fatal\ (?:Python\ )?error
    | Error(?:\ \[\w+\])?:[ ] | Exception:[ ] | Failure:[ ] | error(?<=\ \ error)\ [ -] | Error\ Message:
    | npm\ (?:ERR!|error) | CMake\ Error | Failure/Error | What\ went\ wrong | Caused\ by:
    | ssertion\b.{{0,80}}\ failed | Failed\ asserting | No\ rule\ to\ make | Sanitizer: | DATA\ RACE
    | undefined\ (?:reference|symbol) | Undefined\ symbols | command\ not\ found | Segmentation\ fault
    | Killed\b | signal:\ killed | Out\ of\ memory | out\ of\ memory | No\ space\ left
    | SIG(?:SEGV|ABRT|KILL|BUS)
    """,
    re.VERBOSE,
)
_FAILURE_START = re.compile(
    r"\s*+(?:[✕✖✗✘×❌]|● (?!Console)|not ok\b|Failed\b|Fail(?:ure|ing)s?:|Error\b|\d{1,3}\) \S|_{3,} \S)"
)
_FAILURE = re.compile(
    r"""
    F(?<!\w.)AIL(?:ED|URES?)?\b | E(?<!\w.)RROR\b | \.\.\.Failed | \*\*\*(?:Failed|Exception|Timeout)
    | f(?<=\d\ f)ail(?:ed|ing|ures?)\b | e(?<=\d\ e)rrors?\b | Traceback\ \(most
    | E(?:rror|xception)(?:$|\ at\ )
    """,
    re.VERBOSE,
)
_HINT = re.compile(
    r"""
    (?=[cdefkntu])(?<![\w/.-])
    (?:errors?|fail(?:ed|ures?)|fatal|exception|(?:un)?expected|denied|timed\ out|killed|cannot|could\ not
        |unable\ to|not\ (?:found|met|allowed)|no\ such|no\ matching|does\ not|undefined)
    (?![\w/-])
    """,
    re.VERBOSE,
)
# Checkers that run inside a program call their findings warnings, and then fail it.
_FATAL_WARNING = re.compile(r"DATA RACE|Sanitizer: |POTENTIAL DEADLOCK")
_SUCCESS = re.compile(r"(?:code|status):? 0\b")
_RECOVERED = re.compile(r"(?i)\b(?:re)?try(?:ing)?\b(?! ['`\"])|fall(?:ing|s)? ?back|\bignor|non-fatal")
_MISSING = re.compile(
    r"(?i)no such |not found|(?:not|n't) (?:exist|find|open|stat|locate|read)|no (?:\w+ ){1,3}found|missing"
    r"|ENOENT|NotFound|unable to (?:find|open|locate|access)|is empty|refused"
)
_LOCATED = re.compile(r"\s*+[^\s:]++:\d+(?::\d+)?: \S")


def is_passing(line: str) -> bool:
    return bool(_PASSING.match(line))


def is_warning(line: str) -> bool:
    return ("arn" in line or "ARN" in line) and bool(_WARNING.match(line)) and not _FATAL_WARNING.search(line)


def names_a_cause(line: str) -> bool:
    return bool(_CAUSE_START.match(line) or _CAUSE.search(line))


def is_aftermath(line: str) -> bool:
    return bool(_AFTERMATH.search(line)) and not _SUCCESS.search(line)


def is_recovered(line: str) -> bool:
    return bool(_RECOVERED.search(line))


def reports_something_missing(line: str) -> bool:
    return bool(_MISSING.search(line))


def judge(line: str) -> Clue:
    if line.startswith("##[error]"):
        return Clue.HINT if _AFTERMATH.search(line) else Clue.CAUSE
    message = line[label.end() :] if (label := _LABEL.match(line)) else line
    if _INCIDENTAL.match(message) or is_passing(message) or is_warning(line):
        return Clue.NONE
    if _CAUSE_START.match(message) or _CAUSE.search(line):
        return Clue.HINT if _AFTERMATH.search(line) else Clue.CAUSE
    line = _ZERO_COUNT.sub("", line)
    if _FAILURE_START.match(message) or _FAILURE.search(line):
        return Clue.HINT if _AFTERMATH.search(line) else Clue.FAILURE
    if _HINT.search(line.lower()):
        return Clue.CAUSE if _LOCATED.match(line) else Clue.HINT
    return Clue.NONE
