"""CPU per seat-turn of `classic` at Hard, beside that of Freeciv's hard AI. For Linux."""

import argparse
import json
import os
import pwd
import re
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from common import ENVIRONMENT, print_table, progress


@dataclass(frozen=True)
class Size:
    seats: int
    side: int
    turns: int
    length: str


@dataclass(frozen=True)
class Cost:
    """Sums over the turns of living seats."""

    seat_turns: int = 0
    cities: int = 0
    units: int = 0
    game_seconds: float = 0
    ai_seconds: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def milliseconds(self) -> tuple[float, float]:
        """A seat-turn of the whole game, and of the AI."""
        return 1e3 * self.game_seconds / self.seat_turns, 1e3 * self.ai_seconds / self.seat_turns


SIZES = {"small": Size(4, 32, 80, "standard"), "large": Size(8, 64, 150, "long")}

# Barbarians, animals and civil wars would add players, and `classic` has none of them.
SCRIPT = """\
set gameseed {seed}
set mapseed {seed}
set mapsize XYSIZE
set xsize {side}
set ysize {side}
set minplayers 0
set aifill {seats}
set barbarians DISABLED
set animals 0
set civilwarsize 1000
set timeout -1
set endturn {turns}
set autosaves ""
set scorelog enabled
set scorefile score.log
hard
start
"""
TURN_TIMER = re.compile(r"End/start-turn server/ai activities: (\S+) seconds")


def timed(command: list[str], **options: Any) -> tuple[float, str]:  # noqa: ANN401
    """The CPU seconds of a command, and what it printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-1000:]}{done.stderr[-1000:]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def run_freeciv(server: str, size: Size, seed: int, turns: int) -> tuple[float, str, str]:
    """The CPU seconds of the server, its log and its score log."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        script = folder / "game.serv"
        script.write_text(SCRIPT.format(seed=seed, side=size.side, seats=size.seats, turns=turns))
        account: dict[str, Any] = {}
        if os.geteuid() == 0:
            # The server refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in folder, script:
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        command = [server, "--bind", "127.0.0.1", "--port", str(free_port()), "--Announce", "none"]
        command += ["--exit-on-end", "--read", script.name, "--debug", "v", "--log", "server.log"]
        seconds, printed = timed(command, cwd=folder, env={"HOME": name, "LC_ALL": "C.UTF-8"}, **account)
        if printed.count("Console: '") != SCRIPT.count("set "):
            sys.exit(f"Freeciv did not take every setting:\n{printed[:5000]}")
        return seconds, (folder / "server.log").read_text(), (folder / "score.log").read_text()


def read_scores(text: str, turns: int) -> dict[str, list[int]]:
    """Each statistic's values, one for each living player and turn."""
    lines = [line.split() for line in text.splitlines()]
    names = {line[1]: line[2] for line in lines if line[:1] == ["tag"]}
    values: dict[str, list[int]] = {name: [] for name in names.values()}
    for _, turn, tag, _, value in (line for line in lines if line[:1] == ["data"]):
        # The log ends with the start of a turn that is not played.
        if int(turn) <= turns:
            values[names[tag]].append(int(value))
    return values


def freeciv(server: str, size: Size, seed: int) -> Cost:
    seconds, log, score_log = run_freeciv(server, size, seed, size.turns)
    timers = [float(found) for found in TURN_TIMER.findall(log)]
    # All that a game of one turn costs beyond that turn is start-up, map generation and exit.
    short_seconds, short_log, _ = run_freeciv(server, size, seed, 1)
    overhead = short_seconds - sum(map(float, TURN_TIMER.findall(short_log)))
    if not timers:
        sys.exit("Freeciv's log has no turn timers")
    scores = read_scores(score_log, len(timers))
    units = sum(scores["munits"]) + sum(scores["settlers"])
    return Cost(len(scores["cities"]), sum(scores["cities"]), units, seconds - overhead, sum(timers))


def rakip(built: Path, size: Size, seed: int) -> Cost:
    inside = [str(built / "examples/cost"), str(size.seats), str(size.side), size.length, str(seed)]
    cost = json.loads(timed(inside)[1])
    command = [str(built / "rakip"), "match", "--ruleset", "classic", "--json", "--seed", str(seed)]
    command += ["--seats", ",".join(["mixed:hard"] * size.seats), "--length", size.length]
    seconds, printed = timed([*command, "--size", f"{size.side}x{size.side}"], env=ENVIRONMENT)
    if [seat["score"] for seat in json.loads(printed)["seats"]] != cost["scores"]:
        sys.exit("rakip and the cost example played different matches; build both again")
    game_seconds = seconds - cost["setup_seconds"]
    return Cost(cost["seat_turns"], cost["cities"], cost["units"], game_seconds, cost["planner_seconds"])


def row(name: str, games: int, cost: Cost) -> list[str]:
    pieces = [f"{count / cost.seat_turns:.1f}" for count in (cost.cities, cost.units)]
    return [name, str(games), f"{cost.seat_turns:,}", *pieces, *(f"{ms:.3f}" for ms in cost.milliseconds())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="the folder with rakip and examples/cost")
    parser.add_argument("--size", choices=SIZES, help="only this size")
    parser.add_argument("--freeciv-games", type=int, default=1, metavar="N", help="for each size (1)")
    parser.add_argument("--matches", type=int, default=8, metavar="N", help="of classic, for each size (8)")
    parser.add_argument("--server", default="/usr/games/freeciv-server", metavar="FILE")
    args = parser.parse_args()
    if min(args.freeciv_games, args.matches) < 1:
        parser.error("--freeciv-games and --matches must be at least 1")
    for program in args.server, args.built / "rakip", args.built / "examples/cost":
        if not shutil.which(os.path.abspath(program)):
            parser.error(f"{program} is not a program")

    rows = []
    for size in [SIZES[args.size]] if args.size else SIZES.values():
        name = f"{size.seats} seats, {size.side**2:,} tiles, {size.turns} turns"
        progress(name)
        ours = sum((rakip(args.built.resolve(), size, seed + 1) for seed in range(args.matches)), Cost())
        server = os.path.abspath(args.server)
        theirs = sum((freeciv(server, size, seed + 1) for seed in range(args.freeciv_games)), Cost())
        ratios = [f"1/{a / b:.0f}" for a, b in zip(theirs.milliseconds(), ours.milliseconds(), strict=True)]
        rows.append([name, *row("Freeciv", args.freeciv_games, theirs)])
        rows.append(["", *row("`classic`", args.matches, ours)])
        rows.append(["", "Ratio", "", "", "", "", *ratios])
    headings = ["Size", "Game", "Games", "Seat-turns", "Cities a seat", "Units a seat"]
    print_table([*headings, "Whole game, ms a seat-turn", "AI, ms a seat-turn"], rows)


if __name__ == "__main__":
    main()
