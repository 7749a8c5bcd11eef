"""Puts Rakip in a seat of Hamlets. It tells what the seat knows and may do, and applies what is chosen."""

from __future__ import annotations

from typing import Any

from connection import Connection
from rakip.v1.command_pb2 import CommandKind
from rakip.v1.opponent_pb2 import PlanTurnRequest

from . import game as rules
from .game import Action, Game, Tile, Town, Unit

# A message, as the keywords that protobuf builds it from.
Fields = dict[str, Any]
EVERY_KIND = [kind for kind in CommandKind.values() if kind]


class Rakip:
    def __init__(self, connection: Connection, request: Fields) -> None:
        self.connection, self.request, self.memory, self.calls = connection, request, b"", 0

    def play_turn(self, game: Game) -> None:
        while not game.is_over():
            actions = game.actions()
            plan = self.connection.call(self.connection.opponent.PlanTurn, self.ask(game, actions))
            self.memory, self.calls = plan.memory, self.calls + 1
            for command in plan.commands:
                if command.HasField("end_turn"):
                    return game.end_turn()
                if not game.is_over():
                    game.apply(actions[command.choose.option])

    def ask(self, game: Game, actions: list[Action]) -> PlanTurnRequest:
        options = [option(game, action) | {"id": number} for number, action in enumerate(actions)]
        host = {"covers": EVERY_KIND, "options": options, "independent": True}
        fields: Fields = {"view": view(game), "host": host, "memory": self.memory}
        return PlanTurnRequest(**self.request | fields)


def view(game: Game) -> Fields:
    visible, explored = game.visible(), game.explored[game.seat]
    rows = [[(x, y) for x in range(rules.SIZE)] for y in range(rules.SIZE)]
    towns = [
        at(tile) | {"owner": owner, "population": level, "capital": game.towns[tile].capital}
        for tile, (owner, level) in game.known_towns[game.seat].items()
    ]
    return {
        "ruleset": "hamlets",
        "seat": game.seat,
        "turn": game.turn,
        "terrain": ["".join(game.terrain[tile] if tile in explored else "?" for tile in row) for row in rows],
        "sight": ["".join("?rv"[(tile in explored) + (tile in visible)] for tile in row) for row in rows],
        "units": [piece(unit) for unit in game.units.values() if unit.tile in visible],
        "cities": towns,
        "holdings": {"gold": game.coins[game.seat]},
        "score": game.score(game.seat),
        "rivals": [{"seat": 3 - game.seat, "score": game.score(3 - game.seat)}],
    }


def piece(unit: Unit) -> Fields:
    known = {"id": unit.id, "kind": unit.kind.name, "owner": unit.owner, "health": unit.health}
    return at(unit.tile) | known | {"moved": unit.moved, "acted": unit.acted}


def option(game: Game, action: Action) -> Fields:
    actor = action.actor
    fields: Fields = {"label": f"{action.verb} {action.name or action.tile}"}
    if isinstance(actor, Unit):
        return fields | {"unit": actor.id, "outcomes": [unit_preview(game, actor, action)]}
    if action.verb == "reward":
        fields |= {"group": f"reward {actor.tile}", "required": True}
    if not action.is_legal():
        occupied = at(action.tile) if action.occupied else None
        fields["blocked"] = {"occupied": occupied, "short_by": {"gold": action.short_by}}
    return fields | {"city": at(actor.tile), "outcomes": [town_preview(game, actor, action)]}


def unit_preview(game: Game, unit: Unit, action: Action) -> Fields:
    if action.verb == "move":
        town = game.towns.get(action.tile)
        besieges = {"takes": at(action.tile), "turns": 1} if town and town.owner != unit.owner else {}
        return {"ends_at": at(action.tile), "can_attack": True} | besieges
    if action.verb == "capture":
        return {"takes": at(action.tile)}
    if action.verb == "rally":
        return {"harms": [harm(friend, -rules.RALLY_HEALING) for friend in game.rallied(unit)]}
    target = game.units[action.tile]
    dealt, taken = game.fight(unit, target)
    advances = dealt == target.health and unit.kind.reach == 1
    return {
        "harms": [harm(target, dealt), harm(unit, taken)],
        "ends_at": at(target.tile) if advances else None,
    }


def town_preview(game: Game, town: Town, action: Action) -> Fields:
    preview = {"creates": action.name, "ends_at": at(action.tile), "cost": {"gold": action.price}}
    if action.verb == "build":
        # Growth has no field. It is a share of the next level, which brings points and a coin a turn.
        share = rules.BUILDINGS[game.terrain[action.tile]][2] / (town.level + 1)
        coins, points = share * (rules.LAST_TURN - game.turn), share * rules.LEVEL_POINTS
        return preview | {"worth": round(coins), "score": 1 + round(points)}
    rewards: dict[str, Fields] = {
        "mill": {"income": {"gold": 1}},
        "purse": {"gain": {"gold": rules.PURSE}},
        "statue": {"score": rules.STATUE_POINTS},
    }
    return preview | rewards.get(action.name, {})


def harm(unit: Unit, damage: int) -> Fields:
    return {"tile": at(unit.tile), "damage": damage, "destroys": damage == unit.health}


def at(tile: Tile) -> Fields:
    return {"x": tile[0], "y": tile[1]}
