//! What comes of one joint plan: the seat's attacks in order, and then the enemy's best reply.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Effect, Forecast, Target, Tile, Unit, View, WeightedEffect};

use crate::search::battle::{Aim, Battle, EnemyCity};
use crate::search::contact::EnemyReach;
use crate::search::piece::{Piece, defender_among, empty_percent, share_fate};
use crate::search::reply::Reply;
use crate::turn::Turn;
use crate::value::valuation::Valuation;
use crate::{Score, TermName};

/// Soldiers this near each other are in company.
const COMPANY_DISTANCE: i32 = 2;

/// A play for each actor, and the order in which they strike.
#[derive(Clone)]
pub(crate) struct Line {
    pub picks: Vec<usize>,
    pub order: Vec<usize>,
}

/// What some attacks gain and cost.
#[derive(Clone, Copy, Default)]
struct Attacks {
    damage: i64,
    assault: i64,
    capture: i64,
    retaliation: i64,
}

impl Attacks {
    fn total(&self) -> i64 {
        self.damage + self.assault + self.capture - self.retaliation
    }
}

/// The worth of a line, for the whole battle.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineValue {
    /// The attack of the actor whose plays are being weighed.
    own: Attacks,
    /// Those of all the actors.
    attacks: i64,
    healing: i64,
    formation: i64,
    reply: i64,
    distance: i64,
    /// The actors whose target was gone before their turn came, as bits.
    pub too_late: u32,
}

impl LineValue {
    pub fn total(&self) -> i64 {
        self.attacks + self.healing + self.formation - self.reply - self.distance
    }

    pub fn draws_a_reply(&self) -> bool {
        self.reply > 0
    }

    /// The same total, with the actor's own attack as it goes in `other`.
    pub fn with_own_attack_of(self, other: &Self) -> Self {
        Self { own: other.own, ..self }
    }

    /// The actor's own attack, and then the rest of the battle as the change from `standing_still`.
    pub fn score(&self, standing_still: &Self) -> Score {
        Score::of(TermName::Damage, self.own.damage)
            .plus(TermName::Assault, self.own.assault)
            .plus(TermName::Capture, self.own.capture)
            .minus(TermName::Retaliation, self.own.retaliation)
            .plus(TermName::Allies, self.attacks - self.own.total())
            .plus(TermName::Healing, self.healing - standing_still.healing)
            .plus(TermName::Formation, self.formation - standing_still.formation)
            .minus(TermName::Reply, self.reply - standing_still.reply)
            .minus(TermName::Distance, self.distance - standing_still.distance)
    }
}

/// Plays lines out on copies of the fighters.
pub(crate) struct Sandbox<'a> {
    view: &'a View,
    values: Valuation<'a>,
    battle: &'a Battle,
    enemy_reach: &'a EnemyReach,
    /// Ignores the reply, and wants every city: how a joint attack is found whose first attack alone looks bad.
    pub reckless: bool,
    /// The actor whose own attack a line's value keeps apart.
    pub watched: usize,
    appetite_percent: i64,
    /// In a race for villages, soldiers do not keep together.
    is_a_race: bool,
    ours: Vec<Piece>,
    enemies: Vec<Piece>,
    enemy_cities: Vec<City>,
    /// For each of those, the chance that it has been taken.
    taken_percent: Vec<i64>,
    reply: Reply<'a>,
    /// What a host says of the attack that is being played.
    preview: Option<&'a Forecast>,
}

impl<'a> Sandbox<'a> {
    pub fn new(turn: &'a Turn<'_>, battle: &'a Battle, enemy_reach: &'a EnemyReach) -> Self {
        let (view, values): (&View, _) = (&turn.now, turn.values);
        let appetite = values.appetite_percent(values.weights.attack_appetite);
        Self {
            view,
            values,
            battle,
            enemy_reach,
            reckless: false,
            watched: 0,
            appetite_percent: appetite.min(values.weights.most_search_appetite.into()),
            is_a_race: turn.facts.grows_by_villages,
            ours: Vec::new(),
            enemies: Vec::new(),
            enemy_cities: battle.enemy_cities.iter().map(|it| it.city.clone()).collect(),
            taken_percent: vec![0; battle.enemy_cities.len()],
            reply: Reply::new(view, values, battle, enemy_reach),
            preview: None,
        }
    }

    /// Whether `actor` could take its pick: there is room for it, and whoever is there now leaves first.
    pub fn is_possible(&self, line: &Line, actor: usize) -> bool {
        let play = |actor: usize| &self.battle.actors[actor].plays[line.picks[actor]];
        let there = (0..line.picks.len()).filter(|&other| play(other).stand == play(actor).stand);
        there.count() <= play(actor).room
            && std::iter::successors(play(actor).after, |&ahead| play(ahead).after)
                .all(|ahead| ahead != actor)
    }

    /// How many enemies could strike `tile`.
    pub fn strikers(&self, tile: Tile) -> u32 {
        self.enemy_reach.strikers(tile).count_ones()
    }

    /// What `unit` would do to an enemy that nobody has attacked yet.
    pub fn damage_to(&self, unit: &Unit, enemy: usize) -> i64 {
        self.view.mean_damage(unit, Target::Unit(&self.battle.enemies[enemy].unit)).into()
    }

    /// An enemy's health after the last line that was played.
    pub fn health_left(&self, enemy: usize) -> i32 {
        self.enemies[enemy].mean_health()
    }

    pub fn play(&mut self, line: &Line) -> LineValue {
        let (mut value, weights) = (LineValue::default(), self.values.weights);
        self.set_up(line, &mut value);
        for &actor in &line.order {
            let play = &self.battle.actors[actor].plays[line.picks[actor]];
            let Some(aim) = play.aim else { continue };
            let tile = self.battle.tile_of(aim);
            self.preview = play.preview.map(|index| &self.battle.actors[actor].previews[index]);
            let attack = match aim {
                Aim::Unit(_) => self.strike_units(actor, tile, None),
                Aim::City(city) if self.taken_percent[city] == 100 => None,
                Aim::City(city) if self.view.rules().cities_have_health() => {
                    Some(self.strike_city(actor, city))
                }
                Aim::City(city) => Some(self.storm(actor, city)),
            };
            let Some(mut attack) = attack else {
                value.too_late |= 1 << actor;
                value.distance += 1;
                continue;
            };
            attack.damage = attack.damage * self.appetite_percent / 100;
            attack.retaliation = attack.retaliation * i64::from(weights.retaliation_percent) / 100;
            value.attacks += attack.total();
            if actor == self.watched {
                value.own = attack;
            }
        }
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
            if play.aim.is_none() && play.stand == actor.unit.tile {
                value.healing += actor.rest_worth;
            }
            value.distance += play.detour;
            value.formation += self.formation_worth(&unit);
            self.ours.push(Piece::new(unit));
        }
        self.enemies.clear();
        self.enemies.extend(self.battle.enemies.iter().map(|enemy| Piece::new(enemy.unit)));
        self.taken_percent.fill(0);
        for (copy, real) in self.enemy_cities.iter_mut().zip(&self.battle.enemy_cities) {
            copy.health = real.city.health;
        }
    }

    /// Friends nearby, among those placed so far, can punish an attack on `unit`. At home the seat sees enemies come.
    fn formation_worth(&self, unit: &Unit) -> i64 {
        if self.is_a_race {
            return -self.risk_in_a_stack(unit);
        }
        let weights = self.values.weights;
        let is_near =
            |friend: &&Piece| self.view.grid().distance(friend.unit.tile, unit.tile) <= COMPANY_DISTANCE;
        let is_at_home = self.view.land(unit.tile).owner == unit.owner;
        self.ours.iter().filter(is_near).count() as i64 * i64::from(weights.company_worth)
            + i64::from(is_at_home) * i64::from(weights.home_worth)
            - self.risk_in_a_stack(unit)
    }

    /// From enemies that are out of sight, and so not in the reply.
    fn risk_in_a_stack(&self, unit: &Unit) -> i64 {
        if !self.view.dies_together(unit.tile) {
            return 0;
        }
        let others = self.ours.iter().filter(|piece| piece.unit.tile == unit.tile).count() as i64;
        self.values.harm(unit, unit.health) * others * i64::from(self.values.weights.unseen_stack_percent)
            / 100
    }

    /// Nothing if none is left on `tile`. A blow to the soldiers of a `city` is also a share of taking it.
    fn strike_units(&mut self, actor: usize, tile: Tile, city: Option<usize>) -> Option<Attacks> {
        let attacker = &mut self.ours[actor];
        let index = defender_among(self.view, &self.enemies, &attacker.unit, tile)?;
        let victim = &mut self.enemies[index];
        let is_unhurt = victim.unit.health == self.battle.enemies[index].unit.health;
        let forecast =
            forecast(self.view, self.preview, &attacker.unit, Target::Unit(&victim.unit), is_unhurt);
        let mut value = self.values.attack(&attacker.unit, Target::Unit(&victim.unit), &forecast);
        if let Some(city) = city.filter(|&city| self.reckless || self.battle.enemy_cities[city].wanted) {
            value.assault =
                self.values.attack(&attacker.unit, Target::City(&self.enemy_cities[city]), &forecast).assault;
        }
        let percent = self.values.prey_percent(&victim.unit) * self.values.place_percent(&victim.unit) / 100;
        let value = value.with_chance(attacker.attack(victim, &forecast));
        share_fate(self.view, &mut self.enemies, index);
        let damage = (value.wound + value.kill) * i64::from(percent) / 100;
        Some(Attacks { damage, assault: value.assault, capture: 0, retaliation: value.retaliation })
    }

    /// An attack on a city with no health: it walks in if the attacks before it have left no soldier, or else fights one.
    fn storm(&mut self, actor: usize, index: usize) -> Attacks {
        let EnemyCity { city, has_other_soldiers, .. } = &self.battle.enemy_cities[index];
        let mut open_percent = 0;
        if self.view.can(&self.ours[actor].unit, Ability::Capture) && !has_other_soldiers {
            open_percent = empty_percent(self.view, &self.enemies, city.tile) - self.taken_percent[index];
        }
        let fight = self.strike_units(actor, city.tile, Some(index)).unwrap_or_default();
        self.taken_percent[index] += open_percent;
        if open_percent >= 50 {
            self.ours[actor].unit.tile = city.tile;
        }
        Attacks { capture: self.values.city_in_battle() * open_percent / 100, ..fight }
    }

    fn strike_city(&mut self, actor: usize, index: usize) -> Attacks {
        let (piece, city) = (&mut self.ours[actor], &mut self.enemy_cities[index]);
        let is_unhurt = city.health == self.battle.enemy_cities[index].city.health;
        let forecast = forecast(self.view, self.preview, &piece.unit, Target::City(city), is_unhurt);
        let (value, effect) =
            (self.values.attack(&piece.unit, Target::City(city), &forecast), forecast.likeliest());
        let assault = if self.reckless || self.battle.enemy_cities[index].wanted { value.assault } else { 0 };
        let mut attack =
            Attacks { damage: 0, assault, capture: value.capture, retaliation: value.retaliation };
        effect.apply_to(&mut piece.unit, city.tile, &mut city.health);
        if effect.loses_attacker {
            piece.alive_percent = 0;
        }
        if effect.captures {
            self.taken_percent[index] = 100;
            for garrison in self.enemies.iter_mut().filter(|enemy| enemy.unit.tile == city.tile) {
                attack.damage += self.values.harm(&garrison.unit, garrison.unit.health);
                (garrison.unit.health, garrison.alive_percent) = (0, 0);
            }
        }
        attack
    }
}

/// A host's `preview` overrules the ruleset. Against a target that has been hurt since, it does the same damage.
#[inline]
fn forecast(
    view: &View,
    preview: Option<&Forecast>,
    attacker: &Unit,
    target: Target<'_>,
    is_unhurt: bool,
) -> Forecast {
    let Some(preview) = preview else { return view.forecast(attacker, target) };
    if is_unhurt {
        return preview.clone();
    }
    let by_rules = view.forecast(attacker, target);
    // The ruleset knows what else follows once the target falls.
    if preview.likeliest().damage >= target.health() && by_rules.likeliest().damage >= target.health() {
        return by_rules;
    }
    let outcomes = preview.outcomes().iter().map(|outcome| {
        let damage = outcome.effect.damage.min(target.health());
        let destroys_target = matches!(target, Target::Unit(_)) && damage == target.health();
        WeightedEffect { effect: Effect { damage, destroys_target, ..outcome.effect }, ..*outcome }
    });
    Forecast::of(outcomes).unwrap_or(by_rules)
}
