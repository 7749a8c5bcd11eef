//! The options of units.

use rakip_proto::v1::{self, host_option::Actor};

use super::{Lister, option};
use crate::game::{Occupants, Odds, Town};
use crate::orders::Order;
use crate::protocol::numbers::{action, activity, terrain_flag, unit_flag};
use crate::protocol::state::Unit;
use crate::translate::names;
use crate::translate::ruleset::{STRENGTH_SCALE, role};

impl Lister<'_> {
    pub(super) fn list_for_units(&mut self) {
        let (game, occupants) = (self.game, Occupants::of(self.game));
        for unit in game.own_units().filter(|unit| game.sees(unit.tile)) {
            // With no moves left, work and digging in make no progress this turn.
            if unit.moves_left > 0 && !unit.must_stay && self.may_have_news_for(unit) {
                self.list_moves(unit, &occupants);
                self.list_attacks(unit, &occupants);
                self.list_founding(unit);
                self.list_joining(unit);
                self.list_jobs(unit);
                self.list_rest(unit);
            }
            self.list_boarding(unit);
        }
    }

    /// A worker at its job, or a worker or a guard that this turn's first plan left alone, is listed again only with an enemy near.
    fn may_have_news_for(&self, unit: &Unit) -> bool {
        let is_posted = unit.activity == activity::FORTIFIED
            || self.game.city_at(unit.tile).is_some() && !unit.is_carried;
        let is_a_guard = is_posted
            && self.game.can_fortify(&self.game.rules.units[unit.kind])
            && self.game.rules.units[unit.kind].attack > 0;
        let is_settled =
            unit.is_working() || is_a_guard && self.notes.calls > 0 && !self.notes.moved.contains(&unit.id);
        let was_left_idle = self.notes.calls > 0
            && !self.notes.moved.contains(&unit.id)
            && role(self.game, &self.game.rules.units[unit.kind]).0 == "worker";
        !(is_settled || was_left_idle) || self.is_near_an_enemy(unit.tile)
    }

    fn add_for(&mut self, unit: &Unit, option: v1::HostOption, order: Order) {
        self.add(v1::HostOption { actor: Some(Actor::Unit(unit.id.into())), ..option }, Some(order));
    }

    fn list_moves(&mut self, unit: &Unit, occupants: &Occupants) {
        for stop in self.game.stops(occupants, unit) {
            let goes_on = stop.moves_left > 0;
            let preview = v1::Preview {
                ends_at: self.tile(stop.tile),
                can_move: goes_on,
                can_attack: goes_on,
                ..Default::default()
            };
            let order =
                Order::Move { unit: unit.id, from: unit.tile, to: stop.tile, directions: stop.directions };
            self.add_for(unit, option("", preview), order);
        }
    }

    fn list_attacks(&mut self, unit: &Unit, occupants: &Occupants) {
        let game = self.game;
        let neighbours = game.board.neighbours(unit.tile).iter().copied();
        for (direction, target) in
            neighbours.filter(|&(_, tile)| occupants.has_stranger(tile) && game.sees(tile))
        {
            let city = game.city_at(target);
            let mut defenders: Vec<Unit> =
                game.units.values().filter(|it| it.tile == target).copied().collect();
            defenders.extend(
                city.filter(|city| city.is_held).and_then(|city| game.likely_defender(self.realm, city)),
            );
            let order = |action| Order::Strike { unit: *unit, action, direction, target };
            if let Some(odds) = self.realm.odds(unit, &defenders) {
                let action = self.realm.action_instead_of_attack(unit, &defenders).unwrap_or(action::ATTACK);
                let outcomes = self.fight(unit, target, &odds);
                self.add_for(
                    unit,
                    v1::HostOption { label: "attack".into(), outcomes, ..Default::default() },
                    order(action),
                );
            } else if let Some(city) = city
                && defenders.is_empty()
                && game.can_stand(&game.rules.units[unit.kind], target)
                && self.realm.enables(action::CONQUER_CITY, unit, target, Some(city.owner))
            {
                let preview = v1::Preview {
                    takes: self.tile(target),
                    ends_at: self.tile(target),
                    ..Default::default()
                };
                self.add_for(unit, option("take the city", preview), order(action::CONQUER_CITY));
            }
        }
    }

    fn fight(&self, unit: &Unit, target: usize, odds: &Odds) -> Vec<v1::Preview> {
        let rules = &self.game.rules;
        let goes_on =
            unit.moves_left > rules.move_parts() && !rules.units[unit.kind].flags.has(unit_flag::ONE_ATTACK);
        let wound = |tile, health: i64| v1::Harm {
            tile: self.tile(tile),
            damage: (health * STRENGTH_SCALE) as i32,
            destroys: false,
        };
        let death = |tile| v1::Harm { destroys: true, ..wound(tile, 1) };
        let win = v1::Preview {
            chance_percent: Some(odds.win_percent),
            harms: vec![death(target), wound(unit.tile, odds.wounds_taken)],
            can_move: goes_on,
            can_attack: goes_on,
            ..Default::default()
        };
        let harms = vec![wound(target, odds.wounds_dealt), death(unit.tile)];
        let loss = v1::Preview { chance_percent: Some(100 - odds.win_percent), harms, ..Default::default() };
        [win, loss].into_iter().filter(|outcome| outcome.chance_percent != Some(0)).collect()
    }

    fn list_founding(&mut self, unit: &Unit) {
        let (game, land) = (self.game, self.game.land(unit.tile));
        let is_too_near = |tile| game.board.distance(tile, unit.tile) < game.info.city_distance.max(1);
        if self.realm.enables(
            action::FOUND_CITY,
            unit,
            unit.tile,
            Some(if game.is_foreign(unit.tile) { land.owner } else { game.me }),
        ) && !game.terrain_has(unit.tile, terrain_flag::NO_CITIES)
            && !self.notes.barred_sites.contains(&unit.tile)
            && !game.cities.values().any(|city| is_too_near(city.tile))
        {
            let founding =
                option("found a city", v1::Preview { founds: self.tile(unit.tile), ..Default::default() });
            // Two new cities could be too near each other.
            self.add_for(
                unit,
                v1::HostOption { group: "founding".into(), ..founding },
                Order::Found { unit: unit.id, tile: unit.tile },
            );
        }
    }

    fn list_joining(&mut self, unit: &Unit) {
        let (game, citizens) = (self.game, self.game.rules.units[unit.kind].citizen_cost);
        let beside =
            game.board.neighbours(unit.tile).iter().map(|&(direction, tile)| (Some(direction), tile));
        for (direction, tile) in [(None, unit.tile)].into_iter().chain(beside).filter(|_| citizens > 0) {
            let Some(city) = game.city_at(tile).filter(|city| city.owner == game.me) else { continue };
            if city.size + citizens <= game.info.most_after_joining
                && Town::new(self.realm, city, city.size + citizens - 1, city.buildings).can_grow()
                && self.realm.enables(action::JOIN_CITY, unit, tile, Some(game.me))
            {
                let harms = vec![v1::Harm { tile: self.tile(unit.tile), damage: 0, destroys: true }];
                let joining = option(
                    "join the city",
                    v1::Preview { harms, score: citizens as i32, ..Default::default() },
                );
                let order = Order::Join { unit: unit.id, from: unit.tile, city: tile, direction };
                self.add_for(
                    unit,
                    v1::HostOption { group: format!("joining {}", city.id), ..joining },
                    order,
                );
            }
        }
    }

    fn list_jobs(&mut self, unit: &Unit) {
        let (game, kind) = (self.game, &self.game.rules.units[unit.kind]);
        if !kind.flags.has(unit_flag::WORKS)
            || role(game, kind).0 != "worker"
            || game.is_being_worked_on(unit.tile)
        {
            return;
        }
        for job in self.realm.jobs(unit, unit.tile) {
            let creates = names::work(&game.rules, game.land(unit.tile), &job);
            let preview = v1::Preview { creates, turns: game.turns_of(unit, &job), ..Default::default() };
            let group = format!("work on {}", unit.tile);
            let order = Order::Activity { unit: unit.id, activity: job.activity, extra: job.extra };
            self.add_for(unit, v1::HostOption { group, ..option("", preview) }, order);
        }
    }

    fn list_rest(&mut self, unit: &Unit) {
        let (game, kind) = (self.game, &self.game.rules.units[unit.kind]);
        if kind.attack > 0
            && game.can_fortify(kind)
            && !unit.is_carried
            && ![activity::FORTIFIED, activity::FORTIFYING].contains(&unit.activity)
            && !game.terrain_has(unit.tile, terrain_flag::NO_FORTIFYING)
            && game.city_at(unit.tile).is_none()
        {
            let order = Order::Activity { unit: unit.id, activity: activity::FORTIFYING, extra: None };
            self.add_for(unit, option("fortify", v1::Preview::default()), order);
        }
    }

    fn list_boarding(&mut self, unit: &Unit) {
        let (game, kind) = (self.game, &self.game.rules.units[unit.kind]);
        if game.rules.is_ship(kind.class) || !game.can_stand(kind, unit.tile) {
            return;
        }
        let can_move = unit.moves_left > 0;
        let preview = v1::Preview {
            aboard: Some(!unit.is_carried),
            can_move,
            can_attack: can_move,
            ..Default::default()
        };
        let has_room =
            |ship: &&Unit| ship.tile == unit.tile && game.classes_with_room_on(ship).has(kind.class);
        if unit.is_carried {
            self.add_for(
                unit,
                option("go ashore", preview),
                Order::Leave { unit: unit.id, ship: unit.carrier },
            );
        } else if let Some(ship) = game.own_units().find(has_room) {
            self.add_for(
                unit,
                option("go aboard", preview),
                Order::Board { unit: unit.id, ship: ship.id, tile: unit.tile },
            );
        }
    }
}
