"""Three replicas behind HAProxy with the shipped config, all on loopback."""

import csv
import os
import re
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

CONFIG = Path(__file__).parents[2] / "service/deploy/haproxy.cfg"
REPLICAS = (1, 2, 3)
PATIENCE_SECONDS = 60


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.02)


class Cluster:
    """Its processes end when `stack` closes. The first replicas get `flags`."""

    def __init__(self, rakip: str, scratch: Path, stack: ExitStack, *flags: str) -> None:
        self._rakip, self._scratch, self._stack = rakip, scratch, stack
        self._addresses: dict[int, str] = {}
        self.processes: dict[int, subprocess.Popen[bytes]] = {}
        for replica in REPLICAS:
            self._serve(replica, *flags)

        self._stats = scratch / "stats.sock"
        stats_config = scratch / "stats.cfg"
        stats_config.write_text(f"global\n    stats socket {self._stats}\n")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.address = f"127.0.0.1:{listener.getsockname()[1]}"
            variables = {f"RAKIP_REPLICA_{replica}": self._addresses[replica] for replica in REPLICAS}
            proxy = subprocess.Popen(
                ["haproxy", "-db", "-f", CONFIG, "-f", stats_config],
                env={**os.environ, **variables, "RAKIP_PROXY_LISTEN": f"fd@{listener.fileno()}"},
                pass_fds=[listener.fileno()],
            )
        self._own(proxy)
        wait_until("HAProxy starts", self._stats.exists)
        for replica in REPLICAS:
            self._wait_until_up(replica)

    def start(self, replica: int, *flags: str) -> None:
        """Puts a new process in the place of one that has ended."""
        wait_until(f"replica {replica} is down", lambda: self.stat(replica, "status").startswith("DOWN"))
        self._serve(replica, *flags)
        self._wait_until_up(replica)

    def drain(self, replica: int) -> None:
        self.processes[replica].terminate()
        assert self.processes[replica].wait(PATIENCE_SECONDS) == 0, "a drained replica exits with 0"

    def stat(self, replica: int, column: str) -> str:
        with socket.socket(socket.AF_UNIX) as stats:
            stats.connect(str(self._stats))
            stats.sendall(b"show stat\n")
            with stats.makefile() as lines:
                rows = list(csv.DictReader(lines))
        return next(row[column] for row in rows if row["svname"] == f"replica{replica}")

    def answered(self, replica: int) -> int:
        return int(self.stat(replica, "hrsp_2xx"))

    def _serve(self, replica: int, *flags: str) -> None:
        log = self._scratch / f"replica{replica}.log"
        address = self._addresses.get(replica, "127.0.0.1:0")
        with log.open("w") as output:
            command = [self._rakip, "serve", "--listen", address, "--drain-delay", "3s", *flags]
            self.processes[replica] = subprocess.Popen(command, stderr=output)
        self._own(self.processes[replica])
        listening = re.compile(r"listening on ([0-9.:]+)")
        ended = self.processes[replica].poll
        wait_until(f"replica {replica} listens", lambda: ended() or listening.search(log.read_text()))
        assert not ended(), log.read_text()
        self._addresses[replica] = listening.findall(log.read_text())[0]

    def _wait_until_up(self, replica: int) -> None:
        wait_until(
            f"replica {replica} passes its check",
            lambda: self.stat(replica, "status") == "UP" and self.stat(replica, "check_status") == "L7OK",
        )

    def _own(self, process: subprocess.Popen[bytes]) -> None:
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
