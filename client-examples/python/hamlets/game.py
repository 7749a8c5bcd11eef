"""The rules of Hamlets. Nothing here knows of Rakip."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

Tile = tuple[int, int]

SIZE = 11
LAST_TURN = 30
SIGHT = 2
MOST_LEVEL = 5
FIELD, WOOD, ORCHARD, CRAG = ".", "w", "o", "^"
# What can be built on each terrain: its name, its price and the growth that it gives its town.
BUILDINGS = {ORCHARD: ("press", 2, 1), WOOD: ("lodge", 3, 1), FIELD: ("farm", 5, 2)}
# The two rewards for reaching each level.
REWARDS = {2: ("mill", "purse"), 3: ("wall", "purse"), 4: ("champion", "statue"), 5: ("champion", "statue")}
PURSE, STATUE_POINTS, TOWN_POINTS, LEVEL_POINTS = 5, 8, 10, 5
RALLY_HEALING, TOWN_HEALING = 3, 2

TILES = [(x, y) for y in range(SIZE) for x in range(SIZE)]


def distance(one: Tile, other: Tile) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


AROUND = {tile: [other for other in TILES if distance(tile, other) == 1] for tile in TILES}
IN_SIGHT = {tile: {other for other in TILES if distance(tile, other) <= SIGHT} for tile in TILES}


@dataclass(frozen=True)
class Kind:
    name: str
    price: int
    health: int
    attack: int
    armour: int
    moves: int
    reach: int = 1


SPEAR, RIDER, BOW = Kind("spear", 3, 10, 5, 1, 1), Kind("rider", 4, 9, 5, 0, 2), Kind("bow", 4, 8, 5, 0, 1, 2)
WARDEN, CHAMPION = Kind("warden", 5, 14, 4, 2, 1), Kind("champion", 0, 20, 8, 2, 1)
RECRUITS = {kind.name: kind for kind in (SPEAR, RIDER, BOW, WARDEN)}


@dataclass(eq=False)
class Town:
    tile: Tile
    owner: int = 0
    capital: bool = False
    level: int = 1
    growth: int = 0
    rewards: list[str] = field(default_factory=list)

    def owes_a_choice(self) -> bool:
        return len(self.rewards) < self.level - 1

    def income(self) -> int:
        return self.level + self.capital + self.rewards.count("mill")


@dataclass(eq=False)
class Unit:
    id: int
    kind: Kind
    owner: int
    tile: Tile
    home: Town
    health: int
    moved: bool = True
    acted: bool = True


@dataclass(frozen=True)
class Action:
    """A unit's move, attack, capture or rally, or a town's recruit, build or reward."""

    verb: str
    actor: Unit | Town
    tile: Tile
    name: str = ""
    price: int = 0
    # What stands in its way, if anything does.
    short_by: int = 0
    occupied: bool = False

    def is_legal(self) -> bool:
        return not self.short_by and not self.occupied


class Refused(Exception):
    """The action is not allowed now."""


class Game:
    """A duel. It is won by taking the other capital, or by the higher score after the last turn."""

    def __init__(self, seed: int) -> None:
        dice = random.Random(seed)
        self.terrain = {
            tile: dice.choices([FIELD, WOOD, ORCHARD, CRAG], [58, 22, 12, 8])[0] for tile in TILES
        }
        self.towns: dict[Tile, Town] = {}
        self.units: dict[Tile, Unit] = {}
        self.built: dict[Tile, Town] = {}
        self.coins = {1: 2, 2: 4}
        self.turn, self.seat, self.conqueror, self.recruited = 1, 1, 0, 0
        # Each seat's knowledge: the tiles that it has seen, and each town's owner and level when last seen.
        self.explored: dict[int, set[Tile]] = {1: set(), 2: set()}
        self.known_towns: dict[int, dict[Tile, tuple[int, int]]] = {1: {}, 2: {}}
        self.lay_out(dice)
        self.begin_turn()

    def lay_out(self, dice: random.Random) -> None:
        row = dice.randrange(1, SIZE - 1)
        for seat, tile in ((1, (1, row)), (2, (SIZE - 2, SIZE - 1 - row))):
            self.towns[tile] = Town(tile, seat, capital=True)
            self.place(SPEAR, self.towns[tile])
        for x, y in dice.sample(TILES, len(TILES)):
            pair = ((x, y), (SIZE - 1 - x, SIZE - 1 - y))
            if distance(*pair) > 2 and all(distance(site, town) > 2 for site in pair for town in self.towns):
                self.towns.update({site: Town(site) for site in pair if len(AROUND[site]) >= 5})
        for tile in self.towns:
            self.terrain[tile] = FIELD
            # With no crag beside a town, none is shut in.
            self.terrain.update({near: WOOD for near in AROUND[tile] if self.terrain[near] == CRAG})

    def is_over(self) -> bool:
        return self.conqueror != 0 or self.turn > LAST_TURN

    def winner(self) -> int:
        """0 for a draw."""
        first, second = self.score(1), self.score(2)
        return self.conqueror or (0 if first == second else 1 if first > second else 2)

    def score(self, seat: int) -> int:
        points = sum(town.owner == seat for town in self.built.values())
        for town in self.towns_of(seat):
            points += TOWN_POINTS + LEVEL_POINTS * town.level + STATUE_POINTS * town.rewards.count("statue")
        return points

    def towns_of(self, seat: int) -> list[Town]:
        return [town for town in self.towns.values() if town.owner == seat]

    def units_of(self, seat: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.owner == seat]

    def visible(self) -> set[Tile]:
        """What the seat to move sees now. It remembers that."""
        lookouts = [unit.tile for unit in self.units_of(self.seat)] + [
            it.tile for it in self.towns_of(self.seat)
        ]
        tiles = set().union(*(IN_SIGHT[tile] for tile in lookouts))
        self.explored[self.seat] |= tiles
        for tile in tiles & self.towns.keys():
            self.known_towns[self.seat][tile] = (self.towns[tile].owner, self.towns[tile].level)
        return tiles

    def actions(self) -> list[Action]:
        """All that the seat to move may do, and all that it could but for its coins or a unit in the way."""
        actors: list[Unit | Town] = [*self.units_of(self.seat), *self.towns_of(self.seat)]
        return [action for actor in actors for action in self.actions_of(actor)]

    def actions_of(self, actor: Unit | Town) -> list[Action]:
        return self.unit_actions(actor) if isinstance(actor, Unit) else self.town_actions(actor)

    def unit_actions(self, unit: Unit) -> list[Action]:
        if unit.acted or self.units.get(unit.tile) is not unit:
            return []
        actions = [] if unit.moved else [Action("move", unit, tile) for tile in self.destinations(unit)]
        for other in self.units.values():
            if other.owner != unit.owner and distance(unit.tile, other.tile) <= unit.kind.reach:
                actions.append(Action("attack", unit, other.tile))
        if not unit.moved and unit.tile in self.towns and self.towns[unit.tile].owner != unit.owner:
            actions.append(Action("capture", unit, unit.tile))
        if unit.kind is WARDEN and self.rallied(unit):
            actions.append(Action("rally", unit, unit.tile))
        return actions

    def town_actions(self, town: Town) -> list[Action]:
        occupied = town.tile in self.units
        if town.owes_a_choice():
            names = REWARDS[len(town.rewards) + 2]
            return [
                Action("reward", town, town.tile, it, occupied=occupied and it == "champion") for it in names
            ]
        if occupied and self.units[town.tile].owner != town.owner:
            return []
        actions, coins = [], self.coins[town.owner]
        if sum(unit.home is town for unit in self.units_of(town.owner)) <= town.level:
            for name, kind in RECRUITS.items():
                short_by = max(0, kind.price - coins)
                actions.append(Action("recruit", town, town.tile, name, kind.price, short_by, occupied))
        for tile in AROUND[town.tile]:
            if tile not in self.built and town.level < MOST_LEVEL:
                name, price, _ = BUILDINGS[self.terrain[tile]]
                actions.append(Action("build", town, tile, name, price, max(0, price - coins)))
        return actions

    def destinations(self, unit: Unit) -> list[Tile]:
        """It passes through friends. A wood ends its move."""
        reached, edge = {unit.tile}, [unit.tile]
        for _ in range(unit.kind.moves):
            steps = {near for tile in edge for near in AROUND[tile] if self.terrain[near] != CRAG} - reached
            steps = {tile for tile in steps if tile not in self.units or self.units[tile].owner == unit.owner}
            reached |= steps
            edge = [tile for tile in steps if self.terrain[tile] != WOOD]
        return sorted(reached - self.units.keys())

    def fight(self, attacker: Unit, target: Unit) -> tuple[int, int]:
        """The damage that each would take. Every other friend beside the target adds 1."""
        beside = [self.units[tile] for tile in AROUND[target.tile] if tile in self.units]
        flankers = sum(unit.owner == attacker.owner and unit is not attacker for unit in beside)
        dealt = min(target.health, self.blow(attacker, attacker.health, target) + flankers)
        if dealt == target.health or distance(attacker.tile, target.tile) > target.kind.reach:
            return dealt, 0
        return dealt, min(attacker.health, self.blow(target, target.health - dealt, attacker) * 2 // 3)

    def blow(self, striker: Unit, health: int, victim: Unit) -> int:
        force = -(-striker.kind.attack * (health + striker.kind.health) // (2 * striker.kind.health))
        cover = int(self.terrain[victim.tile] == WOOD)
        town = self.towns.get(victim.tile)
        if town and town.owner == victim.owner:
            cover = 3 if "wall" in town.rewards else 1
        return max(1, force - victim.kind.armour - cover)

    def rallied(self, warden: Unit) -> list[Unit]:
        """The wounded that a warden's rally heals: itself and the friends beside it."""
        near = [self.units[tile] for tile in (warden.tile, *AROUND[warden.tile]) if tile in self.units]
        return [unit for unit in near if unit.owner == warden.owner and unit.health < unit.kind.health]

    def apply(self, action: Action) -> None:
        actor = action.actor
        if self.is_over() or actor.owner != self.seat or not action.is_legal():
            raise Refused(action)
        if action not in self.actions_of(actor):
            raise Refused(action)
        self.coins[self.seat] -= action.price
        if isinstance(actor, Unit):
            self.command_unit(actor, action)
        else:
            self.command_town(actor, action)

    def command_unit(self, unit: Unit, action: Action) -> None:
        unit.moved, unit.acted = True, action.verb != "move"
        if action.verb == "move":
            self.put(unit, action.tile)
        elif action.verb == "attack":
            self.attack(unit, self.units[action.tile])
        elif action.verb == "rally":
            for friend in self.rallied(unit):
                friend.health = min(friend.kind.health, friend.health + RALLY_HEALING)
        else:
            town = self.towns[unit.tile]
            self.conqueror = unit.owner if town.capital else 0
            if town.owner:
                self.known_towns[town.owner][town.tile] = (unit.owner, town.level)
            town.owner, unit.home = unit.owner, town

    def attack(self, unit: Unit, target: Unit) -> None:
        dealt, taken = self.fight(unit, target)
        target.health -= dealt
        unit.health -= taken
        for fighter in (unit, target):
            if fighter.health == 0:
                del self.units[fighter.tile]
        if target.health == 0 and unit.kind.reach == 1:
            self.put(unit, target.tile)

    def command_town(self, town: Town, action: Action) -> None:
        if action.verb == "recruit":
            self.place(RECRUITS[action.name], town)
        elif action.verb == "build":
            self.built[action.tile] = town
            town.growth += BUILDINGS[self.terrain[action.tile]][2]
            if town.growth > town.level:
                town.level, town.growth = town.level + 1, town.growth - town.level - 1
        else:
            town.rewards.append(action.name)
            self.coins[town.owner] += PURSE if action.name == "purse" else 0
            if action.name == "champion":
                self.place(CHAMPION, town)

    def end_turn(self) -> None:
        if any(town.owes_a_choice() for town in self.towns_of(self.seat)):
            raise Refused("a town has yet to choose its reward")
        self.visible()
        self.turn, self.seat = self.turn + (self.seat == 2), 3 - self.seat
        self.begin_turn()

    def begin_turn(self) -> None:
        for town in self.towns_of(self.seat):
            guard = self.units.get(town.tile)
            if guard is None or guard.owner == self.seat:
                self.coins[self.seat] += town.income()
            if guard and guard.owner == self.seat:
                guard.health = min(guard.kind.health, guard.health + TOWN_HEALING)
        for unit in self.units_of(self.seat):
            unit.moved = unit.acted = False

    def place(self, kind: Kind, town: Town) -> None:
        self.recruited += 1
        self.units[town.tile] = Unit(self.recruited, kind, town.owner, town.tile, town, kind.health)

    def put(self, unit: Unit, tile: Tile) -> None:
        del self.units[unit.tile]
        unit.tile, self.units[tile] = tile, unit

    def __str__(self) -> str:
        """Seat 1's pieces are in capitals. A town shows its owner and its level."""
        lines = [
            f"Turn {self.turn}, seat {self.seat}; coins {self.coins}; {self.score(1)} to {self.score(2)}"
        ]
        for y in range(SIZE):
            lines.append("".join(self.cell((x, y)) for x in range(SIZE)))
        return "\n".join(lines)

    def cell(self, tile: Tile) -> str:
        town, unit = self.towns.get(tile), self.units.get(tile)
        ground = (
            f"{'-Aa'[town.owner]}{town.level}" if town else "#" if tile in self.built else self.terrain[tile]
        )
        piece = f"{unit.kind.name[0]}{unit.health}" if unit else ""
        return f"{ground:>3}{piece.upper() if unit and unit.owner == 1 else piece:<3}"
