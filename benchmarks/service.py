"""The CPU of the server's calls, its start-up, and the arena on two cores. For Linux."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from common import ENVIRONMENT, print_table, progress

REQUESTS = ["--seats", ",".join(["mixed:hard"] * 4), "--size", "32x32", "--explain", "summary"]
METHODS = {"Ping": ["--ping"], "PlanTurn": []}
STARTS = 11
ARENA_TRIAL_MATCHES = 120


@dataclass(frozen=True)
class Rakip:
    """The program, kept to some cores."""

    path: str
    cores: list[int]

    def command(self, *args: str) -> list[str]:
        return ["taskset", "--cpu-list", ",".join(map(str, self.cores)), self.path, *args]

    def run(self, *args: str) -> str:
        done = subprocess.run(self.command(*args), env=ENVIRONMENT, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"rakip {args[0]} failed: {done.stderr}")
        return done.stdout


@dataclass(frozen=True)
class Server:
    pid: int
    address: str

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


@dataclass(frozen=True)
class Run:
    cpu_micros: float
    rate: float
    p50: float
    p99: float
    unanswered: int


@contextmanager
def serving(rakip: Rakip) -> Iterator[Server]:
    command = rakip.command("serve", "--listen", "127.0.0.1:0")
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr or []:
                if found := re.search(r"listening on (127\.0\.0\.1:\d+)", line):
                    yield Server(process.pid, found[1])
                    return
            sys.exit("the server did not start")
        finally:
            process.terminate()
            process.communicate()


def load(generator: Rakip, server: Server, seconds: float, *flags: str) -> Run:
    # With no warm-up, the report counts every call that the server paid for.
    timing = ["--warm-up", "0s", "--duration", f"{seconds * 1e3:.0f}ms"]
    before = server.cpu_seconds()
    printed = generator.run("load", "--remote", server.address, "--json", *timing, *REQUESTS, *flags)
    spent = server.cpu_seconds() - before
    report: dict[str, Any] = json.loads(printed)
    calls, answers = report["calls"], report["answers"]
    cpu_micros, unanswered = spent * 1e6 / calls["answered"], calls["refused"] + calls["failed"]
    return Run(cpu_micros, report["throughput"], answers["p50_ms"], answers["p99_ms"], unanswered)


def spread(values: list[float], digits: int) -> str:
    return f"{median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def cpu_per_call(generator: Rakip, server: Server, rounds: int, seconds: float) -> dict[str, float]:
    """Prints the table, and gives each method's peak rate."""
    rows, peaks = [], dict.fromkeys(METHODS, 0.0)
    for in_flight in "8", "1":
        progress(f"CPU per call, {in_flight} in flight")
        runs: dict[str, list[Run]] = {method: [] for method in METHODS}
        for _ in range(rounds):
            for method, flags in METHODS.items():
                runs[method].append(load(generator, server, seconds, "--concurrency", in_flight, *flags))
        if any(run.unanswered for each in runs.values() for run in each):
            sys.exit("some calls were not answered, so the CPU per call would be wrong")
        ping, plan = ([run.cpu_micros for run in runs[method]] for method in METHODS)
        ratios = [planned / floor for planned, floor in zip(plan, ping, strict=True)]
        rows.append([in_flight, spread(ping, 0), spread(plan, 0), spread(ratios, 1)])
        peaks = {method: max(peaks[method], median(run.rate for run in runs[method])) for method in METHODS}
    print_table(["Calls in flight", "Ping, µs of CPU", "PlanTurn, µs of CPU", "Ratio"], rows)
    return peaks


def latency(generator: Rakip, server: Server, rounds: int, seconds: float, peaks: dict[str, float]) -> None:
    progress("latency at half of the peak")
    # Ping at PlanTurn's rate shows the tail that the machine gives any call at that rate.
    cases = [
        ("PlanTurn", peaks["PlanTurn"] / 2),
        ("Ping", peaks["PlanTurn"] / 2),
        ("Ping", peaks["Ping"] / 2),
    ]
    runs: list[list[Run]] = [[] for _ in cases]
    for _ in range(rounds):
        for (method, rate), made in zip(cases, runs, strict=True):
            made.append(load(generator, server, seconds, "--rate", f"{rate:.0f}", *METHODS[method]))
    rows = [
        [
            method,
            f"{peaks[method]:,.0f}",
            f"{rate:,.0f}",
            spread([run.cpu_micros for run in made], 0),
            spread([run.p50 for run in made], 2),
            spread([run.p99 for run in made], 2),
            spread([run.p99 / run.p50 for run in made], 1),
            str(sum(run.unanswered for run in made)),
        ]
        for (method, rate), made in zip(cases, runs, strict=True)
    ]
    rates = ["Method", "Peak, calls/s", "Offered", "µs of CPU"]
    print_table([*rates, "p50, ms", "p99, ms", "p99 / p50", "Unanswered"], rows)


def match_millis(generator: Rakip, server: Server, seconds: float, *flags: str) -> float:
    """The server's CPU for each match that was finished. The one that is cut off adds a little."""
    seats = [flag for flag in REQUESTS if flag not in ("--explain", "summary")]
    timing = ["--warm-up", "0s", "--duration", f"{seconds * 1e3:.0f}ms", "--concurrency", "1"]
    whole = ["--whole-matches", "--explain", "none", *seats, *timing, *flags]
    before = server.cpu_seconds()
    report = json.loads(generator.run("load", "--remote", server.address, "--json", *whole))
    return float((server.cpu_seconds() - before) * 1e3 / report["matches"]["finished"])


def whole_matches(generator: Rakip, server: Server, rounds: int, seconds: float) -> None:
    progress("whole matches")
    runs = [
        [match_millis(generator, server, 2 * seconds, *flags) for flags in ([], ["--play-opponents"])]
        for _ in range(rounds)
    ]
    costs = [spread([run[index] for run in runs], 0) for index in (0, 1)]
    ratio = spread([one / separate for separate, one in runs], 2)
    print_table(["Separate calls, ms of CPU a match", "PlayOpponents", "Ratio"], [[*costs, ratio]])


def against(ours: Rakip, theirs: Rakip, generator: Rakip, rounds: int, seconds: float) -> None:
    """The same calls to two programs, in turn."""
    rows = []
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(rakip)) for rakip in (ours, theirs)]
        for method, flags in METHODS.items():
            progress(f"{method} on both")
            runs = [
                [
                    load(generator, server, seconds, "--concurrency", "1", *flags).cpu_micros
                    for server in servers
                ]
                for _ in range(rounds)
            ]
            costs = [spread([run[index] for run in runs], 0) for index in (0, 1)]
            rows.append([method, *costs, spread([our / their for our, their in runs], 2)])
    print_table(["Method", "This program, µs of CPU", "The other", "Ratio"], rows)


def idle(rakip: Rakip) -> None:
    progress("start-up")
    ready, resident = [], []
    for _ in range(STARTS):
        began = time.perf_counter()
        with serving(rakip) as server:
            rakip.run("health", "--remote", server.address)
            ready.append((time.perf_counter() - began) * 1e3)
            time.sleep(0.2)
            resident.append(server.resident_megabytes())
    print_table(["From spawn to SERVING, ms", "Idle, resident MB"], [[spread(ready, 0), spread(resident, 1)]])


def arena(one: Rakip, two: Rakip, rounds: int, seconds: float) -> None:
    def rate(rakip: Rakip, matches: int) -> float:
        began = time.perf_counter()
        rakip.run("arena", "hard", "normal", "--json", "--matches", str(matches))
        return matches / (time.perf_counter() - began)

    progress("the arena")
    # Whole pairs of matches, and enough of them to keep two cores busy for a round.
    matches = 2 * max(1, round(rate(one, ARENA_TRIAL_MATCHES) * seconds))
    pairs = [(rate(one, matches), rate(two, matches)) for _ in range(rounds)]
    rates = [spread([pair[index] for pair in pairs], 0) for index in (0, 1)]
    ratio = spread([double / single for single, double in pairs], 2)
    print_table(["Matches", "A second, one core", "Two cores", "Ratio"], [[str(matches), *rates, ratio]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rakip", help="the program, such as target/release/rakip")
    parser.add_argument("--only", choices=["calls", "matches", "idle", "arena"], help="only this part")
    parser.add_argument("--against", metavar="PROGRAM", help="only compare calls with another rakip's")
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="of each measurement (5)")
    parser.add_argument("--seconds", type=float, default=2, metavar="S", help="of each round (2)")
    args = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        parser.error("two cores are needed")
    if args.rounds < 1 or args.seconds < 0.2:
        parser.error("at least one round of 0.2 seconds is needed")
    if not shutil.which(args.rakip):
        parser.error(f"{args.rakip} is not a program")

    first, second, both = (Rakip(args.rakip, some) for some in (cores[:1], cores[1:], cores))
    if args.against:
        against(first, Rakip(args.against, first.cores), second, args.rounds, args.seconds)
        return
    if args.only in (None, "matches"):
        with serving(first) as server:
            whole_matches(second, server, args.rounds, args.seconds)
    if args.only in (None, "calls"):
        with serving(first) as server:
            load(second, server, args.seconds / 2)
            peaks = cpu_per_call(second, server, args.rounds, args.seconds)
            latency(second, server, args.rounds, args.seconds, peaks)
    if args.only in (None, "idle"):
        idle(both)
    if args.only in (None, "arena"):
        arena(first, both, args.rounds, args.seconds)


if __name__ == "__main__":
    main()
