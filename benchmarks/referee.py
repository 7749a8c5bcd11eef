"""The server's CPU for GetView and ApplyCommands, beside another rakip's. For Linux.

It needs the Python example's packages, and its stubs on PYTHONPATH.
"""

import argparse
import os
from collections import deque
from contextlib import ExitStack, closing

import grpc

from common import print_table
from connection import Connection
from rakip.v1.opponent_pb2 import PlanTurnRequest
from rakip.v1.referee_pb2 import ApplyCommandsRequest, GetViewRequest, NewMatchRequest
from rakip.v1.roster_pb2 import SeatRequest
from service import Rakip, Server, serving, spread

METHODS = ["/rakip.v1.RefereeService/GetView", "/rakip.v1.RefereeService/ApplyCommands"]
PASSES = 4


def turns_of(server: Server) -> list[list[bytes]]:
    """The two requests of every turn of three four-seat matches, as this server plays them."""
    turns = []
    with closing(Connection(server.address)) as connection:
        for seed in 1, 2, 3:
            setup = NewMatchRequest(
                seed=seed, seats=[SeatRequest(difficulty="hard")] * 4, width=32, height=32
            )
            match = connection.referee.NewMatch(setup)
            state, status, memories = match.state, match.status, dict.fromkeys(range(1, 5), b"")
            while not status.HasField("outcome"):
                seat, look = status.seat, GetViewRequest(state=state, seat=status.seat)
                ask = PlanTurnRequest(
                    view=connection.referee.GetView(look).view, seed=seed, difficulty="hard"
                )
                ask.personality, ask.memory = match.roster[seat - 1].personality, memories[seat]
                plan = connection.opponent.PlanTurn(ask)
                orders = ApplyCommandsRequest(
                    state=state, seat=seat, step=status.step, commands=plan.commands
                )
                applied = connection.referee.ApplyCommands(orders)
                state, status, memories[seat] = applied.state, applied.status, plan.memory
                turns.append([look.SerializeToString(), orders.SerializeToString()])
    return turns


def micros_a_turn(server: Server, turns: list[list[bytes]], in_flight: int) -> float:
    with grpc.insecure_channel(server.address) as channel:
        methods: list[grpc.UnaryUnaryMultiCallable[bytes, bytes]] = [
            channel.unary_unary(it) for it in METHODS
        ]
        before, waiting = server.cpu_seconds(), deque["grpc.Future[bytes]"]()
        for requests in turns * PASSES:
            for method, request in zip(methods, requests, strict=True):
                waiting.append(method.future(request))
                if len(waiting) == in_flight:
                    waiting.popleft().result()
        for call in waiting:
            call.result()
    return (server.cpu_seconds() - before) * 1e6 / (len(turns) * PASSES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, metavar="RAKIP", help="this one, and the other")
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="of each measurement (5)")
    args = parser.parse_args()
    first, second = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, [second])
    rows = []
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(Rakip(path, [first]))) for path in args.programs]
        work = [(server, turns_of(server)) for server in servers]
        for in_flight in 8, 1:
            runs = [[micros_a_turn(*each, in_flight) for each in work] for _ in range(args.rounds)]
            costs = [spread([run[index] for run in runs], 0) for index in (0, 1)]
            rows.append([str(in_flight), *costs, spread([ours / theirs for ours, theirs in runs], 2)])
    print_table(["Calls in flight", "This program, µs of CPU a turn", "The other", "Ratio"], rows)


if __name__ == "__main__":
    main()
