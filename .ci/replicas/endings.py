"""Checks that behind HAProxy a retired connection loses no answer, and an early refusal keeps its status."""

from __future__ import annotations

import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import grpc
from google.protobuf import json_format

from cluster import PATIENCE_SECONDS, Cluster
from rakip.v1.opponent_pb2 import PlanTurnRequest

ROOT = Path(__file__).parents[2]
CALLERS = 8
PLAN_TURN = "/rakip.v1.OpponentService/PlanTurn"


def outcomes(cluster: Cluster, path: str, request: bytes, calls: int) -> Counter[str]:
    """How many of the calls ended with each status."""
    # By default gRPC itself repeats a refused stream, which would hide a loss.
    channel = grpc.insecure_channel(cluster.address, [("grpc.enable_retries", 0)])
    method: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(path)

    def call(_: int) -> str:
        try:
            method(request, timeout=PATIENCE_SECONDS)
        except grpc.RpcError as error:
            return error.code().name
        return "OK"

    with channel, ThreadPoolExecutor(CALLERS) as pool:
        counted = Counter(pool.map(call, range(calls)))
    print(f"   {dict(counted)}")
    return counted


def retirement_loses_nothing(rakip: str) -> bool:
    print("-- connections that are retired every 100 ms lose no answer")
    text = (ROOT / "client-examples/python/request.json").read_text()
    request = json_format.Parse(text, PlanTurnRequest()).SerializeToString()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = Cluster(rakip, scratch, stack, "--connection-age", "100ms")
        return set(outcomes(cluster, PLAN_TURN, request, 12_000)) == {"OK"}


def refusals_keep_their_status(rakip: str) -> bool:
    passed = True
    for what, token, path, kilobytes, status in [
        ("with no token", "sesame", PLAN_TURN, 200, "UNAUTHENTICATED"),
        ("to an unknown method", None, "/rakip.v1.OpponentService/Unknown", 200, "UNIMPLEMENTED"),
        ("past the limit", None, PLAN_TURN, 5_000, "INVALID_ARGUMENT"),
    ]:
        print(f"-- a request of {kilobytes} KB {what} is {status}")
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            flags = []
            if token:
                (scratch / "token").write_text(token)
                flags = ["--token-file", str(scratch / "token")]
            cluster = Cluster(rakip, scratch, stack, *flags)
            passed &= set(outcomes(cluster, path, bytes(kilobytes * 1_000), 200)) == {status}
    return passed


def check(rakip: str) -> None:
    passed = [retirement_loses_nothing(rakip), refusals_keep_their_status(rakip)]
    assert all(passed), "some calls above ended with another status"
