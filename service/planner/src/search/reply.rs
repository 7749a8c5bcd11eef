//! The enemy's reply in a battle. Each in turn strikes where it does the most harm, so they gang up on the hurt.

use rakip_engine::{City, Seat, Target, Tile, Unit, View};

use crate::search::battle::Battle;
use crate::search::contact::EnemyReach;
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
}

/// The attack that one enemy likes best so far.
#[derive(Clone, Copy)]
struct Favourite {
    appeal: i64,
    percent: i64,
    actor: usize,
    stand: Tile,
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
    pub fn harm(&mut self, ours: &mut [Unit], enemies: &[Unit]) -> i64 {
        self.set_up(ours, enemies);
        let mut harm = 0;
        for (index, enemy) in enemies.iter().enumerate().filter(|(_, enemy)| enemy.health > 0) {
            let percent = if self.battle.enemies[index].hidden {
                self.values.weights.hidden_reply_percent
            } else {
                100
            };
            let percent = if self.view.kind(enemy).range > 1 {
                percent
            } else {
                percent * self.values.weights.melee_reply_percent / 100
            };
            harm += self.harm_by(index, enemy, ours) * i64::from(percent) / 100;
        }
        harm
    }

    fn set_up(&mut self, ours: &[Unit], enemies: &[Unit]) {
        let mut alive = 0;
        for (index, enemy) in enemies.iter().enumerate() {
            alive |= u32::from(enemy.health > 0) << index;
        }
        self.taken.clear();
        self.victims.clear();
        for (actor, unit) in ours.iter().enumerate().filter(|(_, unit)| unit.health > 0) {
            self.taken.push(unit.tile);
            let strikers = self.enemy_reach.strikers(unit.tile);
            if strikers != 0 && self.view.city_at(unit.tile).is_none() {
                let is_watched = self.enemy_reach.is_watched(unit.tile, alive);
                let percent = if is_watched { 100 } else { self.values.weights.unseen_reply_percent.into() };
                self.victims.push(Victim { actor, strikers, percent, before: *unit });
            }
        }
        for (copy, real) in self.own_cities.iter_mut().zip(&self.battle.own_cities) {
            let garrison = ours.iter().find(|unit| unit.tile == real.tile && unit.health > 0);
            (copy.health, copy.garrison) = (real.health, garrison.map_or(0, |unit| unit.defence));
        }
    }

    fn harm_by(&mut self, index: usize, enemy: &Unit, ours: &mut [Unit]) -> i64 {
        let favourite = self.favourite_victim(index, enemy, ours);
        if let Some(harm) = self.besiege(index, enemy, favourite.map_or(0, |it| it.appeal)) {
            return harm;
        }
        let Some(Favourite { actor, stand, percent, .. }) = favourite else { return 0 };
        let (attacker, victim) = (enemy.on_tile(stand), &mut ours[actor]);
        self.taken.push(stand);
        let forecast = self.view.forecast(&attacker, Target::Unit(victim));
        let attack = self.values.attack(&attacker, Target::Unit(victim), &forecast);
        forecast.likeliest().apply_to(&mut { attacker }, victim.tile, &mut victim.health);
        (attack.wound + attack.kill - attack.retaliation).max(0) * percent / 100
    }

    fn favourite_victim(&self, index: usize, enemy: &Unit, ours: &[Unit]) -> Option<Favourite> {
        let mut favourite: Option<Favourite> = None;
        for Victim { actor, strikers, percent, before } in &self.victims {
            let now = &ours[*actor];
            if strikers >> index & 1 == 0 || now.health <= 0 {
                continue;
            }
            let damage = self.view.mean_damage(enemy, Target::Unit(before));
            let harm =
                self.values.harm(now, damage) + self.values.wound(before, before.health - now.health) / 2;
            let appeal = harm * percent / 100;
            if favourite.is_none_or(|best| appeal > best.appeal)
                && let Some(stand) = self.stand_for(index, enemy, now.tile)
            {
                favourite = Some(Favourite { appeal, percent: *percent, actor: *actor, stand });
            }
        }
        favourite
    }

    /// The harm of the enemy's attack on one of the seat's cities, if that is more than it could do `elsewhere`.
    fn besiege(&mut self, index: usize, enemy: &Unit, elsewhere: i64) -> Option<i64> {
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
            let forecast = self.view.forecast(enemy, Target::City(city));
            let (attack, effect) =
                (self.values.attack(enemy, Target::City(city), &forecast), forecast.likeliest());
            // The seat's city heals before the enemy can go on. If it falls, one side loses what the other gains.
            let harm = attack.assault / 2 + 2 * attack.capture;
            if harm > elsewhere {
                self.own_cities[number].health -= effect.damage + i32::from(effect.captures);
                self.taken.push(stand);
                return Some(harm);
            }
        }
        None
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
