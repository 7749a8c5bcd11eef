"""A game backend with no rules of its own: Rakip referees the match and plans every seat.

It holds only the opaque state, each seat's memory and the record.
"""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import grpc

from connection import Connection
from rakip.v1.opponent_pb2 import DescribeRulesRequest
from rakip.v1.record_pb2 import Record
from rakip.v1.referee_pb2 import NewMatchRequest, PlayOpponentsRequest, Status
from rakip.v1.roster_pb2 import SeatRequest

RECORD_FORMAT = 1
SEATS = [
    SeatRequest(personality="expansionist", difficulty="hard"),
    SeatRequest(personality="defensive", difficulty="hard"),
    SeatRequest(personality="opportunist", difficulty="normal"),
    SeatRequest(personality="mixed", difficulty="easy"),
]


def play(
    connection: Connection, seed: int, ruleset: str = "standard", teams: bool = False
) -> tuple[Status, Record]:
    """Plays one match to its end."""
    referee, opponent = connection.referee, connection.opponent
    setup = NewMatchRequest(seed=seed, seats=SEATS, ruleset=ruleset)
    if teams:
        for index, wanted in enumerate(setup.seats):
            wanted.team = 1 + index % 2
    match = connection.call(referee.NewMatch, setup)
    pinned = DescribeRulesRequest(ruleset=match.ruleset, fingerprint=match.fingerprint)
    described = connection.call(opponent.DescribeRules, pinned)
    record = Record(
        format=RECORD_FORMAT,
        engine_revision=described.engine_revision,
        rules_toml=described.rulesets[0].rules_toml,
        opponents_toml=described.rulesets[0].opponents_toml,
        state=match.state,
        roster=match.roster,
    )
    status = match.status
    request = PlayOpponentsRequest(state=match.state, step=status.step, seed=seed, roster=match.roster)
    while not status.HasField("outcome"):
        played = connection.call(referee.PlayOpponents, request)
        record.calls.extend(played.calls)
        request.state, request.step, status = played.state, played.status.step, played.status
        request.memories.update(played.memories)
    return status, record


def save(path: Path, data: bytes) -> None:
    """Replaces a file in one step, so that a failed write leaves the old one whole."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or a device cannot be replaced.
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        new = Path(folder, path.name)
        if path.exists():
            new.touch()
            shutil.copymode(path, new)  # Before the write, so that a read-only file is refused.
        with new.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        new.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a four-seat match through a running `rakip serve`.")
    parser.add_argument("--server", default="127.0.0.1:50051", help="its address (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="decides the map (default: %(default)s)")
    parser.add_argument("--ruleset", default="standard", help="such as empires (default: %(default)s)")
    parser.add_argument("--teams", action="store_true", help="seats 1 and 3 play against 2 and 4")
    parser.add_argument("--record", type=Path, help="where to write a record for `rakip replay`")
    arguments = parser.parse_args()
    if not 0 <= arguments.seed < 2**64:
        parser.error("--seed must be from 0 to 2^64 - 1")

    try:
        with closing(Connection(arguments.server, os.environ.get("RAKIP_TOKEN"))) as connection:
            status, record = play(connection, arguments.seed, arguments.ruleset, arguments.teams)
        if arguments.record:
            save(arguments.record, record.SerializeToString())
    except grpc.RpcError as error:
        sys.exit(f"{arguments.server}: {error.code().name}: {error.details()}")
    except OSError as error:
        sys.exit(f"cannot write the record: {error}")

    winners = " and ".join(f"seat {seat}" for seat in status.outcome.winners) or "nobody"
    print(f"{winners} won on turn {status.turn}; scores {list(status.scores)}")
    print(f"final state {record.calls[-1].state_hash}")


if __name__ == "__main__":
    main()
