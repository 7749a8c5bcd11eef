"""Plays the Python example's match through HAProxy while replicas die, drain and are replaced.

Usage: check.py BINARY, with client-examples/python and its stubs on PYTHONPATH.
"""

from __future__ import annotations

import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import endings
import grpc
from google.protobuf import json_format

from backend import play
from cluster import PATIENCE_SECONDS, REPLICAS, Cluster, wait_until
from connection import Connection, Request, Response
from rakip.v1.opponent_pb2 import PlanTurnRequest
from rakip.v1.opponent_pb2_grpc import OpponentServiceStub
from rakip.v1.record_pb2 import Record
from rakip.v1.referee_pb2 import PlayOpponentsRequest

ROOT = Path(__file__).parents[2]
SEED = 2**53 + 1
CALLERS = 8


class Scripted(Connection):
    """Asks for one turn in a call, and runs each step of `script` just before the call with its number."""

    def __init__(self, address: str, script: dict[int, Callable[[], object]]) -> None:
        super().__init__(address)
        self.script, self.calls = script, 0

    def call(self, method: grpc.UnaryUnaryMultiCallable[Request, Response], request: Request) -> Response:
        self.calls += 1
        self.script.pop(self.calls, lambda: None)()
        if isinstance(request, PlayOpponentsRequest):
            request.max_turns = 1
        return super().call(method, request)


def match(cluster: Cluster, script: dict[int, Callable[[], object]]) -> Record:
    with closing(Scripted(cluster.address, script)) as connection:
        _, record = play(connection, SEED)
    assert not connection.script, "the match ended before its script"
    print(f"   {connection.calls} calls")
    return record


def undisturbed(cluster: Cluster) -> Record:
    print("-- one connection's calls reach every replica")
    record = match(cluster, {})
    shares = [cluster.answered(replica) for replica in REPLICAS]
    print(f"   by replica: {shares}")
    assert min(shares) > sum(shares) / 6
    return record


def kill_and_drain(cluster: Cluster, expected: Record) -> None:
    print("-- one replica killed with a call in hand and one drained: the same record")
    victim = cluster.processes[1]
    started: list[Future[None]] = []

    def kill() -> None:
        wait_until("the frozen replica holds a call", lambda: cluster.stat(1, "scur") != "0")
        victim.kill()

    def freeze() -> None:
        wait_until("replica 1 is idle", lambda: cluster.stat(1, "scur") == "0")
        victim.send_signal(signal.SIGSTOP)
        os.waitpid(victim.pid, os.WUNTRACED)
        started.append(pool.submit(kill))

    with ThreadPoolExecutor() as pool:
        script: dict[int, Callable[[], object]] = {
            # Frozen first, so that it is sure to hold a call when it dies. Only a retry can save that call.
            30: freeze,
            60: lambda: started.append(pool.submit(cluster.drain, 2)),
            120: lambda: [step.result() for step in started],
        }
        record = match(cluster, script)
    assert record == expected
    cluster.start(1)
    cluster.start(2)


def drain_alone(cluster: Cluster) -> None:
    print(f"-- a drain under {CALLERS} callers that never retry loses no call")
    text = (ROOT / "client-examples/python/request.json").read_text()
    request, drained = json_format.Parse(text, PlanTurnRequest()), threading.Event()

    # By default gRPC itself repeats a refused stream, which would hide a loss.
    channel = grpc.insecure_channel(cluster.address, [("grpc.enable_retries", 0)])
    with channel, ThreadPoolExecutor(CALLERS) as pool:
        plan = OpponentServiceStub(channel).PlanTurn
        expected = plan(request, timeout=PATIENCE_SECONDS)

        def keep_calling() -> int:
            calls = 0
            while not drained.is_set():
                assert plan(request, timeout=PATIENCE_SECONDS) == expected
                calls += 1
            return calls

        before = cluster.answered(3)
        callers = [pool.submit(keep_calling) for _ in range(CALLERS)]
        try:
            wait_until("replica 3 is busy", lambda: cluster.answered(3) > before + 20)
            cluster.drain(3)
        finally:
            drained.set()
        print(f"   {sum(caller.result() for caller in callers)} calls, all answered alike")
    print(f"   HAProxy sent {cluster.stat(3, 'wredis')} of them on to another replica")
    cluster.start(3)


def rebalance(cluster: Cluster, expected: Record, folder: Path) -> None:
    print("-- every replica replaced in mid-match by one that also loads a rebalanced ruleset")
    rebalanced = expected.rules_toml.replace("\ngrowth_cost = ", "\ngrowth_cost = 1")
    assert rebalanced != expected.rules_toml
    folder.mkdir()
    (folder / "rules.toml").write_text(rebalanced)
    (folder / "opponents.toml").write_text(expected.opponents_toml)

    def replace(replica: int) -> None:
        cluster.drain(replica)
        cluster.start(replica, "--rules", str(folder))

    record = match(cluster, {30: lambda: replace(1), 60: lambda: replace(2), 90: lambda: replace(3)})
    assert record == expected, "the match in flight changed"
    record = match(cluster, {})
    assert record.rules_toml == rebalanced, "a new match did not get the new rules"
    assert [call.commands for call in record.calls] != [call.commands for call in expected.calls]


def main() -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = Cluster(sys.argv[1], scratch, stack)
        expected = undisturbed(cluster)
        kill_and_drain(cluster, expected)
        drain_alone(cluster)
        rebalance(cluster, expected, scratch / "rebalanced")
    endings.check(sys.argv[1])


if __name__ == "__main__":
    main()
