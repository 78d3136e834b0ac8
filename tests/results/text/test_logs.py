import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ask_github.results.text.logs import clean_log, summarise_log

EXIT = "##[error]Process completed with exit code 1."
CLEANUP = ["Post job cleanup.", "fatal: cleanup could not unset a key", "Cleaning up orphan processes"]


def stamped(lines):
    return "\ufeff" + "".join(f"2026-03-01T10:00:00.1234567Z {line}\n" for line in lines)


def step(script, output):
    echo = [f"\x1b[36;1m{line}\x1b[0m" for line in script]
    return [f"##[group]Run {script[0]}", *echo, "shell: /usr/bin/bash -e {0}", "##[endgroup]", *output]


def noise(count):
    kinds = (
        "tests/test_errors.py::test_error_{0}_failed PASSED [ 10%]",
        "  \x1b[32m✓\x1b[0m throws TypeError: case {0} (3 ms)",
        "src/old{0}.c:4:1: warning: unused variable 'error'",
        "   Compiling thiserror v1.0.{0}",
        "test errors::failure_{0} ... ok",
        "npm warn deprecated left{0}@1.0.0: cannot be supported",
    )
    return [kinds[n % len(kinds)].format(n) for n in range(count)]


def job(output, ending=EXIT):
    setup = step(["./install"], ["Error: mirror one is down, trying the next"])
    return stamped([*setup, *step(["make check"], [*output, ending]), *CLEANUP])


# A line that starts with ! has to be in the summary.
FAILURES = {
    "pytest": "____ test_total ____\n!>       assert total() == 3\n!E       assert 4 == 3",
    "unittest": "!FAIL: test_a (m.T)\nTraceback (most recent call last):\n"
    '!  File "m.py", line 3, in test_a\n    go()\n!KeyError: 7',
    "jest": "FAIL a.test.ts\n!  ● cart › adds\n\n    expect(received).toBe(expected)\n\n"
    "!    Expected: 3\n!    Received: 4",
    "vitest": "! FAIL  a.test.ts > sums\n!AssertionError: expected 1 to be 2\n! ❯ a.test.ts:4:9",
    "tsc": "!src/a.ts(3,7): error TS2322: Type 'Promise<string>' is not assignable to type 'string'.",
    "eslint": "!/home/src/a.js\n!  3:7  error  'x' is never used  no-unused-vars\n\n✖ 1 problem",
    "go test": "=== RUN   TestSum\n!    sum_test.go:9: got 4, want 3\n!--- FAIL: TestSum (0.00s)",
    "go build": "# example.com/m\n!./main.go:9:2: undefined: sum",
    "cargo": "!error[E0382]: borrow of moved value: `v`\n! --> src/main.rs:4:20",
    "cargo test": "thread 'sums' panicked at src/lib.rs:9:5:\n!  left: 4\n! right: 3",
    "kotlin": "!e: file:///home/A.kt:14:3 Unresolved reference 'notIn'.",
    "gradle": "* What went wrong:\nExecution failed for task ':app:jar'.\n!> Entry a.txt is a duplicate",
    "maven": "![ERROR] /home/A.java:[9,4] cannot find symbol\n!  symbol:   class Cart",
    "dotnet": "!A.cs(9,4): error CS0103: The name 'cart' does not exist [/home/A.csproj]",
    "dotnet test": "!  Failed Shop.Sums [3 ms]\n  Error Message:\n!   Assert.Equal() Failure\n!Actual: 4",
    "gcc": "!a.c:3:10: fatal error: zlib.h: No such file or directory",
    "linker": "!a.c:(.text+0x5): undefined reference to `sum'",
    "cmake": "CMake Error at CMakeLists.txt:9 (find_package):\n!  Boost 1.90 is required",
    "rspec": "!  1) Cart adds\n     Failure/Error: expect(total).to eq(3)\n!       got: 4",
    "phpunit": "!1) CartTest::testAdds\n!Failed asserting that 4 is 3.\n\n!/home/CartTest.php:9",
    "swift": "!/home/A.swift:9:4: error: cannot find 'cart' in scope",
    "docker": "!#9 1.204 E: Unable to locate package libfoo",
    "terraform": "╷\n!│ Error: Unsupported argument\n│\n!│   on main.tf line 9:\n╵",
    "npm": "npm error code ERESOLVE\n!npm error peer react@18 from ui@2.0.0",
    "pip": "!ERROR: No matching distribution found for torch==0.1",
    "shell": "!./deploy.sh: line 9: helm: command not found",
    "out of memory": "!./run.sh: line 3:  2211 Killed  node build.js",
    "monorepo": "!web:build: Type error: Property 'id' is missing.",
}


@pytest.mark.parametrize("after", [0, 3000])
@pytest.mark.parametrize("toolchain", FAILURES)
def test_cause_is_found_among_noise(toolchain, after):
    lines = FAILURES[toolchain].split("\n")
    log = job([*noise(3000), *(line.removeprefix("!") for line in lines), *noise(after)])
    summary = summarise_log(log)
    cleaned = clean_log(log).split("\n")
    for wanted in (line[1:] for line in lines if line.startswith("!")):
        assert f"\n{cleaned.index(wanted) + 1}:{wanted}\n" in summary
    assert "Failed step: Run make check" in summary
    assert not re.search("2026-03|\x1b|cleanup|mirror one|PASSED|✓", summary)
    assert len(summary) < len(log) * 0.04


def test_an_unknown_tool_keeps_its_last_words():
    assert "스키마가 맞지 않습니다" in summarise_log(job([*noise(3000), "스키마가 맞지 않습니다"]))


def test_warnings_are_shown_when_nothing_else_explains_the_failure():
    assert "[warn] src/a.ts" in summarise_log(job(["[warn] src/a.ts", "[warn] Code style issues found."]))


def test_a_timeout_shows_what_was_running():
    summary = summarise_log(job([*noise(900), "waiting for db"], "##[error]The operation was canceled."))
    assert "waiting for db" in summary
    assert "The operation was canceled." in summary


def test_errors_logged_by_passing_tests_do_not_hide_the_failure():
    logged = [f"Error: simulated outage {n}" for n in range(2000)]
    summary = summarise_log(job([*logged, "--- FAIL: TestSum (0.00s)", "    got 4, want 3", *logged]))
    assert "got 4, want 3" in summary


def test_a_silent_step_points_to_earlier_errors_and_shows_its_script():
    tests = step(["pytest || true"], [*noise(200), "E   assert 4 == 3", *noise(200)])
    summary = summarise_log(stamped([*tests, *step(["set -e", "test -f passed"], [EXIT])]))
    assert "Failed step: Run set -e … test -f passed" in summary
    assert "assert 4 == 3" in summary


def test_the_first_failed_step_leads_and_later_ones_are_kept():
    first, second = step(["build"], ["error: no cart", EXIT]), step(["upload"], ["##[error]No files found"])
    summary = summarise_log(stamped([*first, *second]))
    assert re.search("Failed step: Run build .* also in: Run upload", summary)
    assert "no cart" in summary
    assert "No files found" in summary


def test_repeats_are_folded_and_gaps_stated():
    summary = summarise_log(stamped(["error: refused"] * 50 + [EXIT] + CLEANUP))
    assert summary.split("\n") == [
        "Log of 54 lines. Failed step: unknown, as it starts before these lines.",
        "1:error: refused",
        "[2-50 omitted: the same again]",
        f"51:{EXIT}",
        "[52-54 omitted]",
    ]


def test_a_passing_job_is_short_and_blames_nothing():
    summary = summarise_log(
        stamped([*step(['echo "Error: x"'], [*noise(3000), "0 failed, all done"]), *CLEANUP])
    )
    assert summary.startswith("Log of 3,008 lines. The job ran to its end with no failed step.\n")
    assert "all done" in summary
    assert len(summary) <= 1800


def test_a_log_without_runner_marks_still_gives_its_error():
    assert "error: no cart" in summarise_log("\n".join([*noise(900), "error: no cart", *noise(900)]))


def test_a_long_line_keeps_both_ends_and_counts_the_rest():
    summary = summarise_log(job(["Error: start " + "x" * 50_000 + " \x1b[31mthe reason\x1b[0m"]))
    assert re.search(r"Error: start x+…\[49,\d+ characters cut\]…x+ the reason\n", summary)


def test_rules_are_shortened_but_quoted_code_is_not():
    code = "E   assert line == '" + "-" * 40 + "'" + " " * 30 + "# why"
    summary = summarise_log(job(["=" * 30 + " FAILURES " + "=" * 30, code]))
    assert ":=== FAILURES ===\n" in summary
    assert code in summary


def test_cleaning_handles_crlf_progress_links_and_gh_prefixes():
    raw = "job\tstep\t2026-03-01T10:00:00.1Z ^[[31ma^[[0m\r\n1%\r99%\r\n\x1b]8;;http://x\x07b\x1b]8;;\x07\x0cc\n"
    assert clean_log(raw) == "a\n99%\nb\x0cc\n"


PIECES = [*noise(6), EXIT, *CLEANUP, "##[group]Run x", "##[endgroup]", "error: a", "FAIL b", "", "y" * 900]
LOGS = st.lists(st.sampled_from(PIECES) | st.text("ab\r\x1b[m\u200b\u2028", max_size=9), max_size=60)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(LOGS, st.integers(700, 3000))
def test_summary_fits_and_numbers_agree_with_the_clean_log(lines, budget):
    log = stamped(lines)
    cleaned, summary = clean_log(log).split("\n"), summarise_log(log, budget)
    assert len(cleaned) == len(lines) + 1
    assert len(summary) <= budget
    assert not re.search("[\x1b\r\u200b]", summary)
    for number, text in re.findall(r"(?m)^(\d+):(error: a|FAIL b)$", summary):
        assert cleaned[int(number) - 1] == text


def test_a_race_is_kept_and_what_passing_tests_logged_is_not():
    def passing(count):
        for n in range(count):
            yield f"    {'abcdefgh'[n % 8]}{'ijklmno'[n % 7]}_test.go:{n}: upstream error was passed on"
            yield f"--- PASS: TestRoute{n} (0.00s)"

    frames = [f"  limits.{name}()" for name in ("Reset", "Allow", "Serve", "Route", "Accept", "Run", "Main")]
    race = ["WARNING: DATA RACE", *frames, "    testing.go:1: race detected", "--- FAIL: TestLimiter (0.04s)"]
    summary = summarise_log(job([*passing(300), *race, *passing(300), "FAIL"]))
    assert all(line in summary for line in race)
    assert summary.count("passed on") <= 4


@pytest.mark.parametrize(
    ("printed", "then"),
    [
        (["BUILD FAILED: packer: command not found"], "cat: manifest.json: No such file or directory"),
        (["make: *** [Makefile:3: docs] Error 2"], "error: 3 links are broken"),
        (["error: disk quota reached", *noise(90)], "Error: ENOENT: open 'dist/app.js'"),
        (["could not reach the registry"], "Error: image app:1 not found"),
    ],
)
def test_a_step_that_prints_a_failure_and_passes_is_kept(printed, then):
    steps = [step(["./build"], [*noise(200), *printed]), step(["ls"], ["a"]), step(["./use"], [then, EXIT])]
    summary = summarise_log(stamped(line for lines in steps for line in lines))
    assert re.search("Failed step: Run ./use .* printed errors: Run ./build", summary)
    assert printed[0] in summary and then in summary


@pytest.mark.parametrize("place", [0, 16, 32])
def test_each_distinct_failure_has_a_line(place):
    names = [first + second for first in "abcd" for second in "stuvwxyz"]
    errors = [
        f"src/{name}/Row.tsx(4,7): error TS2339: Property '{name}' does not exist on type 'Order'."
        for name in names
    ]
    errors.insert(place, "FAILED tests/test_cart.py::test_total")
    summary = summarise_log(job([line for error in errors for line in (error, *noise(40))]))
    assert [error for error in errors if error not in summary] == []


def test_a_failure_of_another_kind_leads_hundreds_of_alike_errors():
    errors = [
        f"{chr(97 + n % 26)}{chr(97 + n // 26)}.c:3:1: error: unknown type name 'u8'" for n in range(600)
    ]
    others = ["b.c:9:1: error: too few arguments to function 'sum'", "--- FAIL: TestSum (0.00s)"]
    summary = summarise_log(job([*errors[:10], others[0], *errors[10:300], others[1], *errors[300:]]))
    assert all(line in summary for line in others)
