//! Where a unit can go this turn, as far as the seat can tell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Game;
use crate::protocol::Set;
use crate::protocol::numbers::{cause, class_flag, extra_flag, relation, road_flag, terrain_flag, unit_flag};
use crate::protocol::ruleset::UnitKind;
use crate::protocol::state::Unit;

/// Railways are free, so a unit's reach needs some other end.
const MOST_STEPS: usize = 12;

/// A tile that a unit can reach.
pub struct Stop {
    pub tile: usize,
    pub moves_left: i64,
    pub directions: Vec<u8>,
}

/// What is on each tile, as it bears on the seat's moves.
pub struct Occupants(Vec<Occupant>);

#[derive(Clone, Copy, Default)]
struct Occupant {
    has_friend: bool,
    /// A unit or a city that is no ally's.
    has_stranger: bool,
    is_in_a_zone: bool,
    has_city: bool,
    /// The classes for which a friendly ship there has room.
    berths: Set,
}

impl Occupants {
    pub fn of(game: &Game) -> Self {
        let mut tiles = vec![Occupant::default(); game.board.area()];
        let mut zones = Vec::new();
        for city in game.cities.values() {
            let Some(tile) = tiles.get_mut(city.tile) else { continue };
            (tile.has_city, tile.has_stranger) = (true, !game.is_friend(city.owner));
            zones.extend((tile.has_stranger && (city.is_held || !game.sees(city.tile))).then_some(city.tile));
        }
        for unit in game.units.values() {
            let (Some(tile), kind) = (tiles.get_mut(unit.tile), &game.rules.units[unit.kind]) else {
                continue;
            };
            if game.is_friend(unit.owner) {
                tile.has_friend = true;
                tile.berths = tile.berths.union(game.classes_with_room_on(unit));
            } else {
                tile.has_stranger = true;
                zones.extend((!kind.flags.has(unit_flag::HAS_NO_ZONE)).then_some(unit.tile));
            }
        }
        for holder in zones.into_iter().filter(|&tile| !game.terrain_has(tile, terrain_flag::NO_ZONES)) {
            for &(_, tile) in game.board.neighbours(holder) {
                tiles[tile].is_in_a_zone = true;
            }
        }
        Self(tiles)
    }

    pub fn has_stranger(&self, tile: usize) -> bool {
        self.at(tile).has_stranger
    }

    fn at(&self, tile: usize) -> Occupant {
        self.0.get(tile).copied().unwrap_or_default()
    }
}

impl Game {
    pub fn terrain_has(&self, tile: usize, flag: u8) -> bool {
        self.rules.terrain[self.land(tile).terrain].flags.has(flag)
    }

    pub fn is_native(&self, class: u8, tile: usize) -> bool {
        let opens = |extra: u8| {
            let extra = &self.rules.extras[extra];
            extra.flags.has(extra_flag::MAKES_NATIVE) && extra.native_to.has(class)
        };
        self.is_native_terrain(class, tile) || self.land(tile).extras.members().any(opens)
    }

    fn is_native_terrain(&self, class: u8, tile: usize) -> bool {
        self.rules.terrain[self.land(tile).terrain].native_to.has(class)
    }

    pub fn is_native_nearby(&self, class: u8, tile: usize) -> bool {
        self.is_native(class, tile)
            || self.board.neighbours(tile).iter().any(|&(_, next)| self.is_native(class, next))
    }

    pub fn can_stand(&self, kind: &UnitKind, tile: usize) -> bool {
        let is_a_port = || {
            self.rules.class_has(kind, class_flag::BUILT_ANYWHERE) || self.is_native_nearby(kind.class, tile)
        };
        self.is_native(kind.class, tile) || self.city_at(tile).is_some() && is_a_port()
    }

    /// Nothing if `ship` is full, or is none.
    pub fn classes_with_room_on(&self, ship: &Unit) -> Set {
        let kind = &self.rules.units[ship.kind];
        let cargo = || self.units.values().filter(|unit| unit.is_carried && unit.carrier == ship.id).count();
        if kind.capacity > 0 && (cargo() as i64) < kind.capacity {
            kind.cargo_classes
        } else {
            Set::default()
        }
    }

    /// Each by the path that leaves it the most moves. A path keeps to known tiles, and ends on boarding a ship.
    pub fn stops(&self, occupants: &Occupants, unit: &Unit) -> Vec<Stop> {
        let kind = &self.rules.units[unit.kind];
        let mut stops = vec![Stop { tile: unit.tile, moves_left: unit.moves_left, directions: Vec::new() }];
        let mut open = BinaryHeap::from([(unit.moves_left, Reverse(0))]);
        while let Some((moves_left, Reverse(index))) = open.pop() {
            let (from, steps) = (stops[index].tile, stops[index].directions.len());
            let has_boarded = index > 0 && !self.can_stand(kind, from);
            if moves_left == 0 || moves_left < stops[index].moves_left || has_boarded || steps == MOST_STEPS {
                continue;
            }
            for &(direction, tile) in self.board.neighbours(from) {
                if !self.may_step(occupants, kind, from, tile) {
                    continue;
                }
                let moves_left = (moves_left - self.step_cost(kind, from, direction, tile)).max(0);
                let known = stops.iter().position(|stop| stop.tile == tile);
                if known.is_some_and(|known| stops[known].moves_left >= moves_left) {
                    continue;
                }
                let stop = Stop {
                    tile,
                    moves_left,
                    directions: [&stops[index].directions[..], &[direction]].concat(),
                };
                open.push((moves_left, Reverse(known.unwrap_or(stops.len()))));
                match known {
                    Some(known) => stops[known] = stop,
                    None => stops.push(stop),
                }
            }
        }
        stops.remove(0);
        stops
    }

    fn may_step(&self, occupants: &Occupants, kind: &UnitKind, from: usize, to: usize) -> bool {
        let (here, there) = (occupants.at(from), occupants.at(to));
        if there.has_stranger || !self.knows(to) {
            return false;
        }
        // What only a road or a river opens to a class has rules of its own, and is left alone.
        let is_open = self.is_native_terrain(kind.class, to) && !self.is_too_far_out(kind, to)
            || there.has_city && self.can_stand(kind, to)
            || there.berths.has(kind.class) && !self.is_native(kind.class, to);
        let heeds_zones =
            self.rules.class_has(kind, class_flag::HEEDS_ZONES) && !kind.flags.has(unit_flag::IGNORES_ZONES);
        let is_held_back = here.is_in_a_zone
            && there.is_in_a_zone
            && heeds_zones
            && !(there.has_friend || here.has_city || there.has_city)
            && ![from, to].iter().any(|&tile| self.terrain_has(tile, terrain_flag::NO_ZONES));
        let would_trespass = self.rules.is_soldier(kind)
            && self.is_foreign(to)
            && self.relation(self.land(to).owner).state == relation::PEACE;
        is_open && !is_held_back && !would_trespass
    }

    fn is_too_far_out(&self, kind: &UnitKind, tile: usize) -> bool {
        let is_coast = |&(_, next): &(u8, usize)| {
            self.knows(next) && !self.terrain_has(next, terrain_flag::UNSAFE_COAST)
        };
        kind.flags.has(unit_flag::KEEPS_TO_THE_COAST) && !self.board.neighbours(tile).iter().any(is_coast)
    }

    fn step_cost(&self, kind: &UnitKind, from: usize, direction: u8, to: usize) -> i64 {
        let (rules, one_move) = (&self.rules, self.rules.move_parts());
        if !rules.class_has(kind, class_flag::SLOWED_BY_TERRAIN) {
            return one_move;
        }
        let most = if kind.flags.has(unit_flag::IGNORES_TERRAIN) {
            rules.moves.cost_ignoring_terrain
        } else {
            i64::MAX
        };
        if !self.is_native(kind.class, to) || !self.is_native(kind.class, from) {
            let is_a_slow_landing = self.info.landing_ends_a_move
                && self.is_native(kind.class, to)
                && self.city_at(from).is_none()
                && !kind.flags.has(unit_flag::LANDS_FREELY);
            return if is_a_slow_landing { i64::from(u16::MAX) } else { one_move.min(most) };
        }
        let is_barred =
            self.info.bars_enemy_roads && [from, to].iter().any(|&tile| self.is_enemy(self.land(tile).owner));
        let mut cost = most.min(rules.terrain[self.land(to).terrain].move_cost * one_move);
        for road in
            self.land(to).extras.common(rules.extras_by(cause::ROAD)).members().map(|id| &rules.roads[id])
        {
            let serves = road.move_cost >= 0
                && rules.extras[road.id].native_to.has(kind.class)
                && self.land(from).extras.meets(road.joins)
                && (road.move_mode == 2 || self.board.is_cardinal(direction))
                && (!is_barred || road.flags.has(road_flag::OPEN_TO_ENEMIES));
            cost = if serves { cost.min(road.move_cost) } else { cost };
        }
        cost
    }
}
