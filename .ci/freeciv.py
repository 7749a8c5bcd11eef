"""Plays short games on Freeciv servers that it starts on loopback. Usage: freeciv.py FOLDER_OF_BINARIES"""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

BUILT = Path(sys.argv[1]).resolve()
BRIDGE, RAKIP = str(BUILT / "rakip-freeciv"), str(BUILT / "rakip")
PATIENCE = 180
NOBODY = 65534


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def output_of(*command: str) -> str:
    done = run(*command)
    assert done.returncode == 0, done.stderr
    return done.stdout


def duel(*options: str) -> Any:  # noqa: ANN401
    return json.loads(output_of(BRIDGE, "duel", "--json", "--difficulty", "hard", *options))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def running(*command: str, **options: Any) -> Iterator[subprocess.Popen[str]]:  # noqa: ANN401
    with subprocess.Popen(command, text=True, stdin=subprocess.DEVNULL, **options) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def wait_for_port(port: int) -> None:
    for _ in range(600):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    sys.exit(f"nothing listens on port {port}")


@contextlib.contextmanager
def freeciv(*settings: str) -> Iterator[int]:
    """A server for two people and one AI, which waits for each of them. Gives its port."""
    with tempfile.TemporaryDirectory() as folder:
        usual = ["gameseed 1", "mapseed 1", "size 1", "aifill 3", "minplayers 2", 'autosaves ""']
        Path(folder, "game.serv").write_text("".join(f"set {it}\n" for it in [*usual, *settings]))
        Path(folder).chmod(0o777)
        port, program = free_port(), shutil.which("freeciv-server") or "/usr/games/freeciv-server"
        command = [program, "--bind", "127.0.0.1", "--port", str(port), "--Announce", "none", "--exit-on-end"]
        command += ["--ruleset", "classic", "--read", "game.serv"]
        account = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        with running(*command, cwd=folder, env={"HOME": folder}, stdout=subprocess.DEVNULL, **account):
            wait_for_port(port)
            yield port


def joined(port: int, name: str, *options: str) -> contextlib.AbstractContextManager[subprocess.Popen[str]]:
    command = [BRIDGE, "join", f"127.0.0.1:{port}", "--name", name, "--difficulty", "hard", *options]
    return running(*command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def wait_for(process: subprocess.Popen[str], text: str) -> None:
    assert process.stdout
    lines = []
    for line in process.stdout:
        if text in line:
            return
        lines.append(line)
    sys.exit(f"it never said {text!r}:\n{''.join(lines)}")


class Relay:
    """Passes connections on to a server, and can cut them."""

    def __init__(self, port: int) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self.listener.getsockname()[1]
        self.sockets: list[socket.socket] = []
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port: int) -> None:
        while True:
            pair = [self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))]
            self.sockets += pair
            for ends in pair, pair[::-1]:
                threading.Thread(target=self.copy, args=ends, daemon=True).start()

    @staticmethod
    def copy(source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)

    def cut(self) -> None:
        sockets, self.sockets = self.sockets, []
        for each in sockets:
            each.shutdown(socket.SHUT_RDWR)


def a_seed_gives_the_same_game_through_any_service(folder: Path) -> None:
    options = ["--ruleset", "classic", "--turns", "40", "--seed", "6"]
    report = duel(*options, "--save", str(folder), "--save-turns", "30")
    assert report["rakip"]["cities"] >= 4 and report["rakip"]["technologies"] >= 2, report
    assert report["refused"] * 100 < report["orders"] and report["failed_turns"] == 0, report

    buildings = tomllib.loads((folder / "rules.toml").read_text())["buildings"]
    at_sea = next(building["nearby"] for building in buildings if building["name"] == "Harbour")
    assert at_sea["income"]["food"] == 1 and "Ocean" in at_sea["terrain"], at_sea

    request = str(folder / "turn-30-call-1.json")
    assert "The host's options" in output_of(RAKIP, "plan", request, "--rules", str(folder))
    output_of(RAKIP, "inspect", request, "--rules", str(folder), "-o", str(folder / "turn.html"))

    address = f"127.0.0.1:{(port := free_port())}"
    with running(RAKIP, "serve", "--listen", address, "--rules", str(folder), stderr=subprocess.DEVNULL):
        wait_for_port(port)
        assert duel(*options, "--remote", address)["results"] == report["results"]
        assert "rakip serve --rules" in run(BRIDGE, "duel", "--turns", "2", "--remote", address).stderr


def what_cannot_be_played_is_refused_with_the_reason() -> None:
    assert "`topology`" in run(BRIDGE, "duel", "--ruleset", "civ2", "--turns", "5").stderr
    assert duel("--ruleset", "civ2", "--turns", "5", "--set", "topology=WRAPX")["rakip"]["cities"] >= 1
    assert "starting positions" in run(BRIDGE, "duel", "--ruleset", "alien", "--seed", "10001").stderr
    assert "nosuch" in run(BRIDGE, "duel", "--ruleset", "nosuch").stderr
    assert "must be one of easy" in run(BRIDGE, "duel", "--difficulty", "brutal").stderr


def nobody_waits_for_a_seat_that_is_cut_off_or_stopped() -> None:
    with freeciv("endturn 40") as port:
        relay = Relay(port)
        with joined(port, "Stays") as stays, joined(relay.port, "Leaves") as leaves:
            wait_for(leaves, "turn 3:")
            relay.cut()
            wait_for(leaves, "lost the connection")
            wait_for(leaves, "turn 12:")
            leaves.send_signal(signal.SIGINT)
            wait_for(stays, "The game is over")


def nobody_waits_for_a_seat_that_has_no_plans() -> None:
    with (
        freeciv("endturn 5") as port,
        joined(port, "Stays") as stays,
        joined(port, "Fails", "--remote", f"127.0.0.1:{free_port()}") as fails,
    ):
        wait_for(fails, "Rakip gave no plan")
        wait_for(stays, "The game is over")


with tempfile.TemporaryDirectory() as scratch:
    a_seed_gives_the_same_game_through_any_service(Path(scratch))
what_cannot_be_played_is_refused_with_the_reason()
nobody_waits_for_a_seat_that_is_cut_off_or_stopped()
nobody_waits_for_a_seat_that_has_no_plans()
print("Freeciv was played.")
