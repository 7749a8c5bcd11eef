"""The game's own two bots. Like Rakip, they know only what their seat has seen."""

from __future__ import annotations

from collections import deque

from .game import (
    AROUND,
    BUILDINGS,
    CRAG,
    IN_SIGHT,
    LAST_TURN,
    TILES,
    Action,
    Game,
    Tile,
    Town,
    Unit,
    distance,
)

FAR = 99


def greedy(game: Game) -> None:
    """Takes whichever action gains most at once, until none gains anything."""
    while not game.is_over():
        steps = steps_to(game, foreign_towns(game) or unexplored(game))
        gains = [(gain(game, action, steps), action) for action in game.actions() if action.is_legal()]
        best, action = max(gains, key=lambda pair: pair[0], default=(0, None))
        if action is None or best <= 0:
            return game.end_turn()
        game.apply(action)


def gain(game: Game, action: Action, steps: dict[Tile, int]) -> int:
    unit = action.actor
    if isinstance(unit, Town):
        return {"reward": 50, "recruit": 2 * action.price, "build": 10 - action.price}[action.verb]
    if action.verb == "attack":
        return 10 * trade(game, unit, game.units[action.tile])
    if action.verb == "move":
        return 12 * (steps.get(unit.tile, FAR) - steps.get(action.tile, FAR))
    return 1000 if action.verb == "capture" else 1


def scripted(game: Game) -> None:
    """Holds its towns, takes good trades, sends the nearest units to free towns, and attacks in a group."""
    for action in legal(game, "capture"):
        if not game.is_over():
            game.apply(action)
    if game.is_over():
        return
    strike(game)
    for unit, goals in assignments(game):
        advance(game, unit, goals)
        strike(game)
    for action in legal(game, "rally"):
        if action in game.actions_of(action.actor):
            game.apply(action)
    spend(game)
    game.end_turn()


def strike(game: Game) -> None:
    """The best trade first, as long as there is a good one. Archers soften a target for the others."""
    while attacks := [(attack_worth(game, action), action) for action in legal(game, "attack")]:
        worth, action = max(attacks, key=lambda pair: pair[0])
        if worth <= 0:
            return
        game.apply(action)


def attack_worth(game: Game, action: Action) -> int:
    unit, target, town = action.actor, game.units[action.tile], game.towns.get(action.tile)
    assert isinstance(unit, Unit)
    leaves_its_post = (
        game.fight(unit, target)[0] == target.health and unit.kind.reach == 1 and is_needed(game, unit)
    )
    is_invader = town is not None and town.owner != target.owner
    return trade(game, unit, target) + 10 * is_invader + 2 * (town is not None) - 20 * leaves_its_post


def assignments(game: Game) -> list[tuple[Unit, list[Tile]]]:
    """Where each unit that can move is bound."""
    free = [unit for unit in game.units_of(game.seat) if not unit.moved and not is_needed(game, unit)]
    known = game.known_towns[game.seat]
    threatened = [town.tile for town in game.towns_of(game.seat) if enemies_near(game, town.tile, 2)]
    unowned = [tile for tile, (owner, _) in known.items() if owner == 0]
    posts = threatened * 2 + unowned
    pairs = sorted(
        (distance(unit.tile, post), index, unit.id) for index, post in enumerate(posts) for unit in free
    )
    by_id, filled, orders = {unit.id: unit for unit in free}, set(), []
    for _, index, unit_id in pairs:
        if index not in filled and unit_id in by_id:
            filled.add(index)
            orders.append((by_id.pop(unit_id), [posts[index]]))
    rivals = [tile for tile, (owner, _) in known.items() if owner not in (0, game.seat)]
    is_ready = len(by_id) >= 4 and rivals
    return orders + [(unit, rivals if is_ready else unexplored(game) or rivals) for unit in by_id.values()]


def advance(game: Game, unit: Unit, goals: list[Tile]) -> None:
    """Toward the goals, by way of a good attack, and not to where it would be cut down for nothing."""
    steps, start, enemies = steps_to(game, goals), unit.tile, enemies_near(game, unit.tile, 6)

    def worth(tile: Tile) -> int:
        game.put(unit, tile)
        trades = [trade(game, unit, it) for it in enemies if distance(tile, it.tile) <= unit.kind.reach]
        strikers = [it for it in enemies if distance(tile, it.tile) <= it.kind.moves + it.kind.reach]
        danger = sum(game.blow(it, it.health, unit) for it in strikers)
        game.put(unit, start)
        takes = tile in game.towns and game.towns[tile].owner != unit.owner
        risk = 8 if danger >= unit.health else danger // 3
        return 12 * takes + max([0, *trades]) - 3 * steps.get(tile, FAR) - risk

    moves = [action for action in game.unit_actions(unit) if action.verb == "move"]
    best = max(moves, key=lambda action: worth(action.tile), default=None)
    if best and worth(best.tile) > worth(start):
        game.apply(best)


def spend(game: Game) -> None:
    """Soldiers while it is short of them or in danger, and else the cheapest growth."""
    while True:
        options = [
            action for action in game.actions() if isinstance(action.actor, Town) and not action.short_by
        ]
        best = max(options, key=lambda action: urge(game, action), default=None)
        if best is None or urge(game, best) <= 0:
            return
        if best.occupied:
            guard = game.units[best.tile]
            best = next(action for action in game.unit_actions(guard) if action.verb == "move")
        game.apply(best)


def urge(game: Game, action: Action) -> float:
    if action.occupied and not any(it.verb == "move" for it in game.unit_actions(game.units[action.tile])):
        return 0
    if action.verb == "reward":
        is_late = game.turn > LAST_TURN - 6
        return {"mill": 100, "purse": 90, "wall": 80, "champion": 70, "statue": 95 if is_late else 60}[
            action.name
        ]
    if action.verb == "build":
        return 10 * BUILDINGS[game.terrain[action.tile]][2] / action.price
    army = [unit.kind.name for unit in game.units_of(game.seat)]
    threat = len(enemies_near(game, action.tile, 3))
    is_short = len(army) < 1 + 1.5 * len(game.towns_of(game.seat)) and game.turn < LAST_TURN - 1
    taste = {"rider": 3 if game.turn < 8 else 1, "bow": 2, "spear": 2, "warden": 3 if threat else 1}[
        action.name
    ]
    return 10 * threat + 6 * is_short + taste / (1 + army.count(action.name))


def trade(game: Game, unit: Unit, target: Unit) -> int:
    dealt, taken = game.fight(unit, target)
    return dealt - taken + 6 * (dealt == target.health) - 6 * (taken == unit.health)


def is_needed(game: Game, unit: Unit) -> bool:
    """It holds a town that an enemy is near, or is about to take one."""
    town = game.towns.get(unit.tile)
    return town is not None and (town.owner != unit.owner or bool(enemies_near(game, unit.tile, 2)))


def legal(game: Game, verb: str) -> list[Action]:
    units = game.units_of(game.seat)
    return [action for unit in units for action in game.unit_actions(unit) if action.verb == verb]


def enemies_near(game: Game, tile: Tile, radius: int) -> list[Unit]:
    near = [it for it in game.units.values() if it.owner != game.seat and distance(tile, it.tile) <= radius]
    visible = game.visible() if near else set()
    return [unit for unit in near if unit.tile in visible]


def foreign_towns(game: Game) -> list[Tile]:
    game.visible()
    return [tile for tile, (owner, _) in game.known_towns[game.seat].items() if owner != game.seat]


def unexplored(game: Game) -> list[Tile]:
    """The tiles from which it would see something new."""
    game.visible()
    return [tile for tile in TILES if len(IN_SIGHT[tile] - game.explored[game.seat]) > 2]


def steps_to(game: Game, goals: list[Tile]) -> dict[Tile, int]:
    """From each tile to the nearest goal, around the crags that it knows of."""
    steps, queue, explored = dict.fromkeys(goals, 0), deque(goals), game.explored[game.seat]
    while queue:
        tile = queue.popleft()
        for near in AROUND[tile]:
            if near not in steps and (game.terrain[near] != CRAG or near not in explored):
                steps[near] = steps[tile] + 1
                queue.append(near)
    return steps
