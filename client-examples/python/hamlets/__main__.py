"""Plays the matches that `rakip arena --host` and `rakip tune --host` ask for, a line of JSON for each."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToJson

from connection import Connection

from . import bots
from .game import LAST_TURN, Game, Refused
from .glue import Rakip

BOTS: dict[str, Callable[[Game], None]] = {"greedy": bots.greedy, "scripted": bots.scripted}


@cache
def connect(address: str) -> Connection:
    return Connection(address)


def play(match: dict[str, Any], watch: bool, save: Path | None) -> dict[str, Any]:
    game, players, rakips = Game(match["seed"]), [], {}
    for number, seat in enumerate(match["seats"], 1):
        if "bot" not in seat:
            rakips[number] = Rakip(connect(seat["address"]), seat["request"])
        elif seat["bot"] not in BOTS:
            return {"error": f"Hamlets has no bot {seat['bot']!r}; it has {', '.join(BOTS)}"}
        players.append(rakips[number].play_turn if number in rakips else BOTS[seat["bot"]])
    if len(players) != 2:
        return {"error": "Hamlets is for two seats"}
    while not game.is_over():
        if watch:
            print(game, end="\n\n", file=sys.stderr)
        if save and game.seat in rakips:
            request = rakips[game.seat].ask(game, game.actions())
            (save / f"{match['seed']}-turn-{game.turn}-seat-{game.seat}.json").write_text(
                MessageToJson(request)
            )
        try:
            players[game.seat - 1](game)
        except Refused as refusal:
            return {"forfeit": {"seat": game.seat, "cause": f"turn {game.turn}: refused {refusal}"}}
    seats = [
        {"score": game.score(seat), "cities": len(game.towns_of(seat))}
        | ({"calls": rakips[seat].calls} if seat in rakips else {})
        for seat in (1, 2)
    ]
    return {"winner": game.winner(), "turns": min(game.turn, LAST_TURN), "seats": seats}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hamlets", description=__doc__)
    parser.add_argument("--watch", action="store_true", help="draw the board before each turn")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each turn's first request there")
    args = parser.parse_args()
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
    for line in sys.stdin:
        print(json.dumps(play(json.loads(line), args.watch, args.save)), flush=True)


if __name__ == "__main__":
    main()
