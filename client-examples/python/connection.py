"""Deadlines and retries. Rakip keeps nothing between calls, so every call is safe to repeat."""

from __future__ import annotations

import random
import time
from typing import TypeVar

import grpc

from rakip.v1.opponent_pb2_grpc import OpponentServiceStub
from rakip.v1.referee_pb2_grpc import RefereeServiceStub

DEADLINE_SECONDS = 10
ATTEMPTS = 6
FIRST_PAUSE_SECONDS = 0.1
# A deadline that passes on the server first, or a stream that a proxy resets, arrives as CANCELLED.
TRANSIENT = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED}

Request = TypeVar("Request")
Response = TypeVar("Response")


class Connection:
    def __init__(self, address: str, token: str | None = None) -> None:
        # Where the name has several addresses, use them all.
        self._channel = grpc.insecure_channel(address, [("grpc.lb_policy_name", "round_robin")])
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self.referee = RefereeServiceStub(self._channel)
        self.opponent = OpponentServiceStub(self._channel)

    def call(self, method: grpc.UnaryUnaryMultiCallable[Request, Response], request: Request) -> Response:
        for retry in range(ATTEMPTS - 1):
            try:
                return self.attempt(method, request)
            except grpc.RpcError as error:
                if error.code() not in TRANSIENT:
                    raise
            # The jitter keeps callers that were refused together from coming back together.
            time.sleep(FIRST_PAUSE_SECONDS * 2**retry * random.uniform(0.5, 1.5))
        return self.attempt(method, request)

    def attempt(self, method: grpc.UnaryUnaryMultiCallable[Request, Response], request: Request) -> Response:
        return method(request, timeout=DEADLINE_SECONDS, metadata=self._metadata)

    def close(self) -> None:
        self._channel.close()
