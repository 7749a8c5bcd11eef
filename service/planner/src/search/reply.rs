//! The enemy's reply in a battle. Each in turn strikes where it does the most harm, so they gang up on the hurt.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Seat, Target, Tile, Unit, View};

use crate::search::battle::Battle;
use crate::search::contact::EnemyReach;
use crate::search::piece::{Piece, defender_among, empty_percent, share_fate};
use crate::value::valuation::Valuation;

pub(crate) struct Reply<'a> {
    view: &'a View,
    values: Valuation<'a>,
    battle: &'a Battle,
    enemy_reach: &'a EnemyReach,
    own_cities: Vec<City>,
    /// Tiles on which no more enemies can stand.
    taken: Vec<Tile>,
    victims: Vec<Victim>,
}

/// An actor that the reply could strike.
struct Victim {
    actor: usize,
    /// A bit for each enemy that could.
    strikers: u32,
    /// The share of its harm that counts, which is less if the enemy would first have to find it.
    percent: i64,
    /// As the reply finds it.
    before: Unit,
    /// Another actor stands on its tile.
    has_company: bool,
    /// The points in those that would be destroyed with it.
    lost_with: i64,
}

/// The attack that one enemy likes best so far.
#[derive(Clone, Copy)]
struct Favourite {
    appeal: i64,
    percent: i64,
    actor: usize,
    stand: Tile,
    lost_with: i64,
}

impl<'a> Reply<'a> {
    pub fn new(
        view: &'a View,
        values: Valuation<'a>,
        battle: &'a Battle,
        enemy_reach: &'a EnemyReach,
    ) -> Self {
        let own_cities = battle.own_cities.clone();
        Self { view, values, battle, enemy_reach, own_cities, taken: Vec::new(), victims: Vec::new() }
    }

    /// The harm that `enemies` do to `ours` and to the seat's cities, less what they suffer in return.
    pub fn harm(&mut self, ours: &mut [Piece], enemies: &[Piece]) -> i64 {
        self.set_up(ours, enemies);
        let mut harm = 0;
        for (index, enemy) in enemies.iter().enumerate().filter(|(_, enemy)| enemy.may_be_alive()) {
            let percent = if self.battle.enemies[index].hidden {
                self.values.weights.hidden_reply_percent
            } else {
                100
            };
            let percent = if self.view.kind(&enemy.unit).range > 1 {
                percent
            } else {
                percent * self.values.weights.melee_reply_percent / 100
            };
            harm += self.harm_by(index, enemy, ours) * i64::from(percent) / 100;
        }
        harm
    }

    fn set_up(&mut self, ours: &[Piece], enemies: &[Piece]) {
        let (view, mut alive) = (self.view, 0);
        for (index, enemy) in enemies.iter().enumerate() {
            alive |= u32::from(enemy.may_be_alive()) << index;
        }
        self.taken.clear();
        self.victims.clear();
        for (actor, Piece { unit, .. }) in ours.iter().enumerate().filter(|(_, piece)| piece.may_be_alive()) {
            self.taken.push(unit.tile);
            let strikers = self.enemy_reach.strikers(unit.tile);
            if strikers == 0 || view.rules().cities_have_health() && view.city_at(unit.tile).is_some() {
                continue;
            }
            let is_watched = self.enemy_reach.is_watched(unit.tile, alive);
            let percent = if is_watched { 100 } else { self.values.weights.unseen_reply_percent.into() };
            let has_company =
                view.stack_size() > 1 && ours.iter().filter(|it| it.unit.tile == unit.tile).count() > 1;
            let lost_with = self.lost_with(ours, unit);
            self.victims.push(Victim { actor, strikers, percent, before: *unit, has_company, lost_with });
        }
        for (copy, real) in self.own_cities.iter_mut().zip(&self.battle.own_cities) {
            let inside = ours.iter().filter(|piece| piece.unit.tile == real.tile && piece.may_be_alive());
            (copy.health, copy.garrison) =
                (real.health, inside.map(|piece| piece.unit.defence).max().unwrap_or(0));
        }
    }

    /// The actors that the line puts on the tile of `unit`, and whoever else stands there.
    fn lost_with(&self, ours: &[Piece], unit: &Unit) -> i64 {
        if !self.view.dies_together(unit.tile) {
            return 0;
        }
        let worth = |unit: &Unit| self.values.harm(unit, unit.health);
        let actors = ours.iter().filter(|piece| piece.unit.tile == unit.tile && piece.unit.id != unit.id);
        actors.map(|piece| worth(&piece.unit) * piece.alive_percent / 100).sum::<i64>()
            + self.bystanders(unit.tile).map(worth).sum::<i64>()
    }

    /// The friends on `tile` that are not in the battle, and so stay there.
    fn bystanders(&self, tile: Tile) -> impl Iterator<Item = &Unit> {
        self.view.units_at(tile).filter(|unit| {
            self.view.standing(self.view.seat(), unit.owner).gives_passage()
                && self.battle.actors.iter().all(|actor| actor.unit.key() != unit.key())
        })
    }

    fn harm_by(&mut self, index: usize, enemy: &Piece, ours: &mut [Piece]) -> i64 {
        let favourite = self.favourite_victim(index, &enemy.unit, ours);
        if let Some(harm) = self.besiege(index, &enemy.unit, ours, favourite.map_or(0, |it| it.appeal)) {
            return harm * enemy.alive_percent / 100;
        }
        let Some(Favourite { actor, stand, percent, lost_with, .. }) = favourite else { return 0 };
        let (mut attacker, victim) = (Piece { unit: enemy.unit.on_tile(stand), ..*enemy }, &mut ours[actor]);
        let forecast = self.view.forecast(&attacker.unit, Target::Unit(&victim.unit));
        let attack =
            self.values.attack_on_stack(&attacker.unit, Target::Unit(&victim.unit), &forecast, lost_with);
        let gain = (attack.wound + attack.kill - attack.retaliation).max(0);
        // Nobody stakes a soldier on bad odds.
        if gain == 0 && forecast.likeliest().unsettled {
            return 0;
        }
        self.take(stand);
        let chance_percent = attacker.attack(victim, &forecast);
        share_fate(self.view, ours, actor);
        gain * chance_percent / 100 * percent / 100
    }

    fn favourite_victim(&self, index: usize, enemy: &Unit, ours: &[Piece]) -> Option<Favourite> {
        let mut favourite: Option<Favourite> = None;
        for &Victim { actor, strikers, percent, ref before, has_company, lost_with } in &self.victims {
            let Piece { unit: now, alive_percent } = &ours[actor];
            if strikers >> index & 1 == 0 || *alive_percent == 0 {
                continue;
            }
            if has_company && defender_among(self.view, ours, enemy, now.tile) != Some(actor) {
                continue;
            }
            let damage = self.view.mean_damage(enemy, Target::Unit(before));
            let harm = self.values.harm(now, damage)
                + self.values.wound(before, before.health - now.health) / 2
                + lost_with * i64::from(damage.min(now.health)) / i64::from(now.health);
            let appeal = harm * percent / 100 * alive_percent / 100;
            if favourite.is_none_or(|best| appeal > best.appeal)
                && self.view.can_strike(enemy, now.tile)
                && let Some(stand) = self.stand_for(index, enemy, now.tile)
            {
                favourite = Some(Favourite { appeal, percent, actor, stand, lost_with });
            }
        }
        favourite
    }

    /// The harm of the enemy's attack on one of the seat's cities, if that is more than it could do `elsewhere`.
    fn besiege(&mut self, index: usize, enemy: &Unit, ours: &[Piece], elsewhere: i64) -> Option<i64> {
        if enemy.owner == Seat::NEUTRAL {
            return None;
        }
        for number in 0..self.own_cities.len() {
            let city = &self.own_cities[number];
            // A city that the reply has taken is left below no health.
            if city.health < 0 || self.enemy_reach.strikers(city.tile) >> index & 1 == 0 {
                continue;
            }
            let Some(stand) = self.stand_for(index, enemy, city.tile) else { continue };
            let (harm, damage) = self.harm_to_city(enemy, city, ours);
            if harm > elsewhere {
                self.own_cities[number].health -= damage;
                self.take(stand);
                return Some(harm);
            }
        }
        None
    }

    /// With the health that it takes. If the city falls, one side loses what the other gains.
    fn harm_to_city(&self, enemy: &Unit, city: &City, ours: &[Piece]) -> (i64, i32) {
        if self.view.rules().cities_have_health() {
            let forecast = self.view.forecast(enemy, Target::City(city));
            let (attack, effect) =
                (self.values.attack(enemy, Target::City(city), &forecast), forecast.likeliest());
            // The seat's city heals before the enemy can go on.
            return (attack.assault / 2 + 2 * attack.capture, effect.damage + i32::from(effect.captures));
        }
        let is_held = self.bystanders(city.tile).any(|unit| self.view.kind(unit).fights_on_land());
        if is_held || !self.view.can(enemy, Ability::Capture) {
            return (0, 0);
        }
        (2 * self.values.city_in_battle() * empty_percent(self.view, ours, city.tile) / 100, 1)
    }

    /// Where units stack, one attacker leaves room for the next.
    fn take(&mut self, stand: Tile) {
        if self.view.stack_size() == 1 {
            self.taken.push(stand);
        }
    }

    /// Where the enemy could strike `tile` from. One with a longer range is taken to find a tile out of harm's way.
    fn stand_for(&self, index: usize, enemy: &Unit, tile: Tile) -> Option<Tile> {
        if self.view.kind(enemy).range > 1 {
            return Some(enemy.tile);
        }
        let is_free =
            |beside: &Tile| self.enemy_reach.can_stand(index, *beside) && !self.taken.contains(beside);
        self.view.grid().neighbours(tile).iter().copied().find(is_free)
    }
}
