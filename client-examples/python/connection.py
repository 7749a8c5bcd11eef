"""A channel to Rakip. Deadlines and retries are gRPC's own, as the published service config sets them."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

import grpc

from rakip.v1.opponent_pb2_grpc import OpponentServiceStub
from rakip.v1.referee_pb2_grpc import RefereeServiceStub

SERVICE_CONFIG = Path(__file__).resolve().parents[2] / "proto/service-config.json"

Request = TypeVar("Request")
Response = TypeVar("Response")


class Connection:
    def __init__(self, address: str, token: str | None = None) -> None:
        self._channel = grpc.insecure_channel(address, [("grpc.service_config", SERVICE_CONFIG.read_text())])
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self.referee = RefereeServiceStub(self._channel)
        self.opponent = OpponentServiceStub(self._channel)

    def call(self, method: grpc.UnaryUnaryMultiCallable[Request, Response], request: Request) -> Response:
        return method(request, metadata=self._metadata)

    def close(self) -> None:
        self._channel.close()
