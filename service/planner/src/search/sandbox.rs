//! What comes of one joint plan: the seat's attacks in order, and then the enemy's best reply.

use rakip_engine::{City, Target, Unit, View};

use crate::search::battle::{Aim, Battle};
use crate::search::contact::EnemyReach;
use crate::search::reply::Reply;
use crate::turn::Turn;
use crate::value::valuation::Valuation;
use crate::{Score, TermName};

/// A play for each actor, and the order in which they strike.
#[derive(Clone)]
pub(crate) struct Line {
    pub picks: Vec<usize>,
    pub order: Vec<usize>,
}

/// The worth of a line, for the whole battle.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineValue {
    damage: i64,
    assault: i64,
    capture: i64,
    retaliation: i64,
    reply: i64,
    distance: i64,
    /// The actors whose target was gone before their turn came, as bits.
    pub too_late: u32,
}

impl LineValue {
    pub fn total(&self) -> i64 {
        self.damage + self.assault + self.capture - self.retaliation - self.reply - self.distance
    }

    /// Its terms, each as the change from `standing_still`.
    pub fn score(&self, standing_still: &Self) -> Score {
        Score::of(TermName::Damage, self.damage)
            .plus(TermName::Assault, self.assault)
            .plus(TermName::Capture, self.capture)
            .minus(TermName::Retaliation, self.retaliation)
            .minus(TermName::Reply, self.reply - standing_still.reply)
            .minus(TermName::Distance, self.distance - standing_still.distance)
    }
}

/// Plays lines out on copies of the fighters.
pub(crate) struct Sandbox<'a> {
    view: &'a View,
    values: Valuation<'a>,
    battle: &'a Battle,
    /// Ignores the reply, and wants every city: how a joint attack is found whose first attack alone looks bad.
    pub reckless: bool,

    ours: Vec<Unit>,
    enemies: Vec<Unit>,
    enemy_cities: Vec<City>,
    reply: Reply<'a>,
}

impl<'a> Sandbox<'a> {
    pub fn new(turn: &'a Turn<'_>, battle: &'a Battle, enemy_reach: &'a EnemyReach) -> Self {
        let (view, values): (&View, _) = (&turn.now, turn.values);

        Self {
            view,
            values,
            battle,
            reckless: false,
            ours: Vec::new(),
            enemies: Vec::new(),
            enemy_cities: battle.enemy_cities.iter().map(|it| it.city.clone()).collect(),
            reply: Reply::new(view, values, battle, enemy_reach),
        }
    }

    /// Whether `actor` could take its pick: nobody else stands there, and whoever is there now leaves first.
    pub fn is_possible(&self, line: &Line, actor: usize) -> bool {
        let play = |actor: usize| &self.battle.actors[actor].plays[line.picks[actor]];
        let alone =
            (0..line.picks.len()).all(|other| other == actor || play(other).stand != play(actor).stand);
        alone
            && std::iter::successors(play(actor).after, |&ahead| play(ahead).after)
                .all(|ahead| ahead != actor)
    }

    pub fn play(&mut self, line: &Line) -> LineValue {
        let mut value = LineValue::default();
        self.set_up(line, &mut value);
        for &actor in &line.order {
            let Some(aim) = self.battle.actors[actor].plays[line.picks[actor]].aim else { continue };
            match aim {
                Aim::Unit(enemy) if self.enemies[enemy].health > 0 => {
                    self.strike_unit(actor, enemy, &mut value)
                }
                Aim::City(city) if self.enemy_cities[city].owner != self.view.seat() => {
                    self.strike_city(actor, city, &mut value)
                }
                Aim::Unit(_) | Aim::City(_) => {
                    value.too_late |= 1 << actor;
                    value.distance += 1;
                }
            }
        }
        let weights = self.values.weights;
        let appetite =
            self.values.appetite_percent(weights.attack_appetite).min(weights.most_search_appetite.into());
        value.damage = value.damage * appetite / 100;
        value.retaliation = value.retaliation * i64::from(weights.retaliation_percent) / 100;
        if !self.reckless {
            value.reply =
                self.reply.harm(&mut self.ours, &self.enemies) * i64::from(weights.reply_percent) / 100;
        }
        value
    }

    fn set_up(&mut self, line: &Line, value: &mut LineValue) {
        self.ours.clear();
        for (actor, &pick) in self.battle.actors.iter().zip(&line.picks) {
            let play = &actor.plays[pick];
            let mut unit = actor.unit.on_tile(play.stand);
            let digs_in = actor.digs_in && self.view.land(play.stand).owner == unit.owner;
            unit.fortified = play.aim.is_none() && (digs_in || unit.fortified);
            value.distance += play.detour;
            self.ours.push(unit);
        }
        self.enemies.clear();
        self.enemies.extend(self.battle.enemies.iter().map(|enemy| enemy.unit));
        for (copy, real) in self.enemy_cities.iter_mut().zip(&self.battle.enemy_cities) {
            (copy.health, copy.owner) = (real.city.health, real.city.owner);
        }
    }

    fn strike_unit(&mut self, actor: usize, enemy: usize, value: &mut LineValue) {
        let (unit, victim) = (&mut self.ours[actor], &mut self.enemies[enemy]);
        let forecast = self.view.forecast(unit, Target::Unit(victim));
        let attack = self.values.attack(unit, Target::Unit(victim), &forecast);
        value.damage += (attack.wound + attack.kill) * i64::from(self.values.prey_percent(victim)) / 100;
        value.retaliation += attack.retaliation;
        forecast.likeliest().apply_to(unit, victim.tile, &mut victim.health);
    }

    fn strike_city(&mut self, actor: usize, index: usize, value: &mut LineValue) {
        let (unit, city) = (&mut self.ours[actor], &mut self.enemy_cities[index]);
        let forecast = self.view.forecast(unit, Target::City(city));
        let (attack, effect) =
            (self.values.attack(unit, Target::City(city), &forecast), forecast.likeliest());
        if self.reckless || self.battle.enemy_cities[index].wanted {
            value.assault += attack.assault;
        }
        value.capture += attack.capture;
        value.retaliation += attack.retaliation;
        effect.apply_to(unit, city.tile, &mut city.health);
        if effect.captures {
            city.owner = unit.owner;

            for garrison in self.enemies.iter_mut().filter(|enemy| enemy.tile == city.tile) {
                value.damage += self.values.harm(garrison, garrison.health);
                garrison.health = 0;
            }
        }
    }
}
