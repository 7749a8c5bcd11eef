"""Calls with curl and buf, and sends costly requests over HTTP/1.1 to a server whose memory is capped.

Usage: protocols.py BINARY
"""

import contextlib
import gzip
import json
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

RAKIP = sys.argv[1]
ROOT = Path(__file__).parents[1]
REQUEST = ROOT / "client-examples/python/request.json"
PLAN_TURN = "/rakip.v1.OpponentService/PlanTurn"
MEMORY_BYTES = 512 << 20
PATIENCE = 60


@contextlib.contextmanager
def serving(*flags: str) -> Iterator[int]:
    command = ["prlimit", f"--data={MEMORY_BYTES}", RAKIP, "serve", "--listen", "127.0.0.1:0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.search(r"listening on .*:(\d+)", line) for line in server.stderr or [])
            yield int(next(found[1] for found in lines if found))
            peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
            print(f"   the server peaked at {int(peak) >> 10} MiB")
            assert server.poll() is None, "the server died"
        finally:
            server.kill()


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE).stdout


def post(port: int, path: str, body: bytes, encoding: str = "identity") -> tuple[int, str]:
    with contextlib.closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as server:
        server.request("POST", path, body, {"content-type": "application/json", "content-encoding": encoding})
        response = server.getresponse()
        return response.status, response.read().decode()


def stock_tools_get_the_plan(port: int) -> None:
    url, expected = f"http://127.0.0.1:{port}{PLAN_TURN}", output_of(RAKIP, "plan", "--json", str(REQUEST))
    commands = [["curl", "-sS", "--noproxy", "*", "--compressed", "-H", "content-type: application/json"]]
    for protocol in "connect", "grpcweb":
        # With no schema it asks by reflection, in the same protocol.
        commands.append(["buf", "curl", "--protocol", protocol, "--schema", str(ROOT / "proto")])
        commands.append(["buf", "curl", "--protocol", protocol, "--http2-prior-knowledge"])
    for command in commands:
        print("--", *command[:5])
        assert json.loads(output_of(*command, "-d", f"@{REQUEST}", url)) == json.loads(expected)


def costly_requests_are_refused(port: int) -> None:
    def with_units(unit: bytes, count: int) -> bytes:
        return b'{"view": {"units": [' + b",".join([unit] * count) + b"]}}"

    for what, body, encoding, cause in [
        ("a gibibyte in gzip", gzip.compress(b" " * (16 << 20)) * 64, "gzip", "inflates past the limit"),
        ("deep nesting", b'{"view": {"units": ' + b"[" * 4_000_000, "identity", "view.units[0]"),
        ("a million objects", with_units(b"{}", 1_000_000), "identity", "objects"),
        ("as many objects as are read", with_units(b'{"x":1,"y":1,"kind":"a"}', 99_000), "identity", ""),
    ]:
        began = time.monotonic()
        status, answer = post(port, PLAN_TURN, body, encoding)
        print(f"-- {what}: {status} in {time.monotonic() - began:.2f} s")
        assert status == 400 and cause in json.loads(answer)["message"], answer


def trickle(port: int, opening: str) -> bytes:
    """Sends `opening` and then a byte now and then, and gives whatever ends that."""
    with socket.create_connection(("127.0.0.1", port), timeout=0.5) as slow:
        slow.sendall(f"POST {PLAN_TURN} HTTP/1.1\r\ncontent-type: application/json\r\n{opening}".encode())
        for _ in range(2 * PATIENCE):
            try:
                slow.sendall(b" ")
                return slow.recv(12)
            except TimeoutError:
                continue
            except ConnectionError:
                return b""
    sys.exit("a slow client was never refused")


def slow_clients_are_refused_and_hold_nobody_up(port: int) -> None:
    print("-- 100 slow heads, and 100 slow bodies of 4 MB")
    with ThreadPoolExecutor(200) as pool:
        heads = [pool.submit(trickle, port, "x-slow: ") for _ in range(100)]
        bodies = [pool.submit(trickle, port, "content-length: 4000000\r\n\r\n") for _ in range(100)]
        while not all(slow.done() for slow in heads + bodies):
            assert post(port, PLAN_TURN, REQUEST.read_bytes())[0] == 200
            time.sleep(0.2)
    assert {slow.result() for slow in heads} == {b""}
    assert {slow.result() for slow in bodies} <= {b"HTTP/1.1 503", b"HTTP/1.1 504"}


def overload_is_refused_and_the_rest_is_served(port: int) -> None:
    huge = {"seed": 0, "width": 256, "height": 256, "seats": [{"difficulty": "hard"}] * 2}
    with ThreadPoolExecutor(30) as pool:
        path, body = "/rakip.v1.RefereeService/NewMatch", json.dumps(huge).encode()
        calls = [pool.submit(post, port, path, body) for _ in range(90)]
        while not all(call.done() for call in calls):
            assert post(port, PLAN_TURN, REQUEST.read_bytes())[0] == 200
            assert post(port, "/grpc.health.v1.Health/Check", b"{}") == (200, '{"status":"SERVING"}')
    statuses = Counter(call.result()[0] for call in calls)
    print(f"-- overload: {dict(statuses)}")
    assert set(statuses) == {200, 503}


with serving() as served:
    stock_tools_get_the_plan(served)
    costly_requests_are_refused(served)
    slow_clients_are_refused_and_hold_nobody_up(served)
    overload_is_refused_and_the_rest_is_served(served)
