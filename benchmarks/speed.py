"""The server's own time and memory, with stand-ins for Claude and GitHub that answer at once.

    python -m benchmarks.speed [--requests 300] [latency throughput stall start ask memory]

Everything runs as a process of its own, on SQLite.
"""

import argparse
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.load import script
from benchmarks.load.clients import AskClient, HttpClient, StdioClient, facts
from benchmarks.load.stage import LoadStage
from tests.support.product import run_command, served

# Each with the model calls that it must make, so that a request on another path is not timed by mistake.
KINDS = {
    "template": (script.TEMPLATE, 0),
    "template x10": (script.LARGE_TEMPLATE, 0),
    "agent": (script.AGENT, 2),
    "agent x10": (script.LARGE_AGENT, 2),
}
_TEMPLATES = ("template", "template x10")
_DEMO = ["--demo", "open PRs in acme/web"]
_STARTS = 5
_CLIENTS = 16


def timed(client, request, model_calls):
    started = time.perf_counter()
    result = client.ask(request)
    elapsed = time.perf_counter() - started
    assert (facts(result)["status"], facts(result)["model_calls"]) == ("ok", model_calls), result
    return elapsed * 1000


def cpu_ms(*processes):
    return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in processes) * 1000


def family(process):
    return [parent := psutil.Process(process.pid), *parent.children(recursive=True)]


def wait_until_idle(process):
    before = None
    while before is None or cpu_ms(*family(process)) - before > 30:
        before = cpu_ms(*family(process))
        time.sleep(2)


def warm_up(client, process):
    for kind in [*KINDS.values()] * 5:
        timed(client, *kind)
    wait_until_idle(process)


def serving(stage, name, *arguments, **settings):
    """In a new home, because a key is shown only on the first start."""
    return served(
        *arguments, env=stage.environment(home=stage.folder / name, **settings), stderr=subprocess.DEVNULL
    )


def latency(stage, requests):
    print("ms a request             p50     p99   our CPU   stand-ins' CPU")
    with closing(StdioClient(stage.environment())) as client:
        _time_each_kind("stdio", client, client.process, stage, requests)
    with serving(stage, "latency") as server, closing(HttpClient(server.url, server.key)) as client:
        _time_each_kind("HTTP", client, server.process, stage, requests)


def _time_each_kind(transport, client, process, stage, requests):
    warm_up(client, process)
    stand_ins = (stage.model.process, stage.downstream.process)
    for name, kind in KINDS.items():
        ours, theirs = cpu_ms(process), cpu_ms(*stand_ins)
        times = [timed(client, *kind) for _ in range(requests)]
        ours, theirs = (cpu_ms(process) - ours) / requests, (cpu_ms(*stand_ins) - theirs) / requests
        p99 = quantiles(times, n=100, method="inclusive")[-1]
        print(f"{transport:6}{name:14}{median(times):8.1f}{p99:8.1f}{ours:10.1f}{theirs:10.1f}")


def throughput(stage, requests):
    """GitHub's work is done in another process, but in a demo, where it counts as ours."""
    with serving(stage, "throughput") as server:
        with closing(HttpClient(server.url, server.key)) as client:
            warm_up(client, server.process)
        for name in _TEMPLATES:
            for path, door in (("/ask", AskClient), ("/mcp", HttpClient)):
                print(f"{path}, {name}: {_rate(server, door, KINDS[name], requests // 4)}")
    with serving(stage, "demo", "--demo") as server:
        for name in _TEMPLATES:
            _rate(server, AskClient, KINDS[name], 1)
            wait_until_idle(server.process)
            print(f"/ask with --demo, {name}: {_rate(server, AskClient, KINDS[name], requests // 4)}")


def _rate(server, door, kind, each):
    def send(_):
        with closing(door(server.url, server.key)) as client:
            return len([timed(client, *kind) for _ in range(each)])

    started, before = time.perf_counter(), cpu_ms(server.process)
    with ThreadPoolExecutor(_CLIENTS) as pool:
        answers = sum(pool.map(send, range(_CLIENTS)))
    rate, cpu = answers / (time.perf_counter() - started), cpu_ms(server.process) - before
    return f"{rate:.0f} a second, {_CLIENTS} at a time; {cpu / answers:.1f} ms of our CPU each"


def stall(stage, _):
    with (
        serving(stage, "stall") as server,
        closing(HttpClient(server.url, server.key)) as small,
        closing(HttpClient(server.url, server.key)) as large,
        ThreadPoolExecutor(1) as pool,
    ):
        warm_up(small, server.process)
        for name, request in (("list", script.HUGE_LIST), ("log", script.HUGE_LOG)):
            timed(large, request, 2)  # the downstream builds it on first use
            whole, slowest = [], []
            for _ in range(_STARTS):
                shaping, times = pool.submit(timed, large, request, 2), []
                while not shaping.done():
                    times.append(timed(small, *KINDS["template"]))
                whole.append(shaping.result())
                slowest.append(max(times))
            print(
                f"a 10 MB {name} takes {median(whole):.0f} ms;"
                f" the slowest template answer meanwhile takes {median(slowest):.0f} ms"
            )


def start(stage, _):
    listed, answered = [], []
    for _ in range(_STARTS):
        started = time.perf_counter()
        with closing(StdioClient(stage.environment())) as client:
            client.list_tools()
            listed.append(time.perf_counter() - started)
            timed(client, *KINDS["template"])
            answered.append(time.perf_counter() - started)
    print(f"stdio: tools/list after {median(listed):.2f} s, a first answer after {median(answered):.2f} s")
    listed = []
    for number in range(_STARTS):
        started = time.perf_counter()
        with (
            serving(stage, f"start-{number}") as server,
            closing(HttpClient(server.url, server.key)) as client,
        ):
            client.list_tools()
            listed.append(time.perf_counter() - started)
    print(f"serve, on a new database: tools/list after {median(listed):.2f} s")


def ask(stage, _):
    commands = {name: [request] for name, (request, _) in KINDS.items()}
    for name, arguments in (commands | {"template, --demo": _DEMO}).items():
        print(f"ask, {name}: {_time_runs(arguments, [stage.environment()] * _STARTS)}")
    new_homes = [stage.environment(home=stage.folder / f"ask-{number}") for number in range(_STARTS)]
    print(f"ask, template, --demo, in a new home: {_time_runs(_DEMO, new_homes)}")


def _time_runs(arguments, environments):
    times, cpu = [], []
    for environment in environments:
        started, before = time.perf_counter(), _ended_childrens_cpu()
        run_command("ask", *arguments, env=environment, check=True)
        times.append(time.perf_counter() - started)
        cpu.append(_ended_childrens_cpu() - before)
    return f"{median(times):.2f} s; {median(cpu):.2f} s of CPU"


def _ended_childrens_cpu():
    times = os.times()
    return times.children_user + times.children_system


def memory(stage, _):
    """With the default encoder, which is downloaded if it is missing."""
    for name in ("stdio, idle after the very first start", "stdio, idle"):
        with closing(StdioClient(stage.environment(home=stage.folder / "memory", encoder=None))) as client:
            client.list_tools()
            _report_memory(name, client.process)
    with (
        serving(stage, "memory", encoder=None) as server,
        closing(HttpClient(server.url, server.key)) as client,
    ):
        warm_up(client, server.process)
        _report_memory("serve", server.process)


def _report_memory(name, process):
    wait_until_idle(process)
    own, *children = (one.memory_info().rss / 1e6 for one in family(process))
    torch = any(Path(part.path).name.startswith("libtorch") for part in family(process)[0].memory_maps())
    print(f"{name}: {own:.0f} MB {'with' if torch else 'without'} torch, {sum(children):.0f} MB in children")


def main():
    parts = {part.__name__: part for part in (latency, throughput, stall, start, ask, memory)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--requests", type=int, default=300, help="of each kind")
    options = parser.parse_args()
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    with LoadStage() as stage:
        for name in options.parts:
            parts[name](stage, options.requests)
            print(f"(load average {os.getloadavg()[0]:.1f})\n", flush=True)


if __name__ == "__main__":
    main()
