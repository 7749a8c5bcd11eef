//! What comes of one joint plan: the seat's blows in order, and then the enemy's best reply. All arithmetic is the engine's.

use rakip_engine::rules::Role;
use rakip_engine::{City, Seat, Tile, Unit, View};

use super::field::{Cover, Field, Target};
use crate::brief::Brief;
use crate::{Score, TermName};

/// A play for each actor, and the order in which they strike.
#[derive(Clone)]
pub(super) struct Line {
    pub picks: Vec<usize>,
    pub order: Vec<usize>,
}

/// The worth of a line, for the whole battle.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    damage: i64,
    assault: i64,
    capture: i64,
    retaliation: i64,
    reply: i64,
    distance: i64,
    /// The actors whose target was gone before their turn came, as bits.
    pub void: u32,
}

impl Outcome {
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
pub(super) struct Sandbox<'a> {
    brief: &'a Brief<'a>,
    view: &'a View,
    field: &'a Field,
    cover: &'a Cover,
    /// Ignores the reply, and wants every city: how a joint attack is found whose first blow alone looks bad.
    pub reckless: bool,
    city_worth: i64,
    ours: Vec<Unit>,
    foes: Vec<Unit>,
    towns: Vec<City>,
    homes: Vec<City>,
    /// Tiles on which no more foes can stand.
    taken: Vec<Tile>,
    victims: Vec<Victim>,
}

struct Victim {
    actor: usize,
    foes: u32,
    defence_centi: i64,
    full: Unit,
}

impl<'a> Sandbox<'a> {
    pub fn new(brief: &'a Brief<'a>, view: &'a View, field: &'a Field, cover: &'a Cover) -> Self {
        let (towns, homes) =
            (field.towns.iter().map(|town| town.city.clone()).collect(), field.homes.clone());
        let city_worth =
            i64::from(brief.weights.capture_worth) * i64::from(brief.weights.battle_city_percent) / 100;
        let (ours, foes, taken, victims) = Default::default();
        Self {
            brief,
            view,
            field,
            cover,
            reckless: false,
            city_worth,
            ours,
            foes,
            towns,
            homes,
            taken,
            victims,
        }
    }

    /// Whether `actor` could take its pick: nobody else stands there, and whoever is there now leaves first.
    pub fn is_possible(&self, line: &Line, actor: usize) -> bool {
        let play = |actor: usize| &self.field.actors[actor].plays[line.picks[actor]];
        let alone =
            (0..line.picks.len()).all(|other| other == actor || play(other).stand != play(actor).stand);
        alone
            && std::iter::successors(play(actor).after, |&ahead| play(ahead).after)
                .all(|ahead| ahead != actor)
    }

    pub fn play(&mut self, line: &Line) -> Outcome {
        let mut outcome = Outcome::default();
        self.set_up(line, &mut outcome);
        for &actor in &line.order {
            match self.field.actors[actor].plays[line.picks[actor]].target {
                Some(Target::Foe(foe)) if self.foes[foe].health > 0 => {
                    self.strike_foe(actor, foe, &mut outcome)
                }
                Some(Target::Town(town)) if self.towns[town].owner != self.brief.seat => {
                    self.strike_town(actor, town, &mut outcome)
                }
                Some(_) => {
                    (outcome.void, outcome.distance) = (outcome.void | 1 << actor, outcome.distance + 1)
                }
                None => {}
            }
        }
        let weights = self.brief.weights;

        outcome.damage = outcome.damage
            * self.brief.appetite_percent(weights.attack_appetite).min(weights.most_search_appetite.into())
            / 100;
        outcome.retaliation = outcome.retaliation * i64::from(weights.retaliation_percent) / 100;
        if !self.reckless {
            outcome.reply = self.reply() * i64::from(weights.reply_percent) / 100;
        }
        outcome
    }

    fn set_up(&mut self, line: &Line, outcome: &mut Outcome) {
        self.ours.clear();
        for (actor, &pick) in self.field.actors.iter().zip(&line.picks) {
            let (play, mut unit) = (&actor.plays[pick], actor.unit);
            let digs_in = actor.digs_in && self.view.land(play.stand).owner == unit.owner;
            unit.fortified = play.target.is_none() && (digs_in || unit.fortified && play.stand == unit.tile);
            unit.tile = play.stand;
            outcome.distance += play.detour;
            self.ours.push(unit);
        }
        self.foes.clear();
        self.foes.extend(self.field.foes.iter().map(|foe| foe.unit));
        for (copy, town) in self.towns.iter_mut().zip(&self.field.towns) {
            (copy.health, copy.owner) = (town.city.health, town.city.owner);
        }
    }

    fn strike_foe(&mut self, actor: usize, foe: usize, outcome: &mut Outcome) {
        let (unit, victim) = (&mut self.ours[actor], &mut self.foes[foe]);
        let effect = self.view.strike_unit(unit, victim);
        let prey_percent =
            if self.view.kind(victim).role.fights() { 100 } else { self.brief.weights.civilian_percent };
        outcome.damage += self.brief.harm(victim, effect.damage) * i64::from(prey_percent) / 100;
        outcome.retaliation += self.brief.harm(unit, effect.counter_damage);
        victim.health -= effect.damage;
        unit.health -= effect.counter_damage;
    }

    fn strike_town(&mut self, actor: usize, town: usize, outcome: &mut Outcome) {
        let (unit, city) = (&mut self.ours[actor], &mut self.towns[town]);
        let effect = self.view.strike_city(unit, city);
        if self.reckless || self.field.towns[town].wanted {
            outcome.assault += self.city_worth * i64::from(effect.damage) / i64::from(city.max_health);
        }
        outcome.retaliation += self.brief.harm(unit, effect.counter_damage);
        city.health -= effect.damage;
        unit.health -= effect.counter_damage;
        if effect.captures {
            (city.owner, unit.tile) = (self.brief.seat, city.tile);
            outcome.capture += self.city_worth;
            for garrison in self.foes.iter_mut().filter(|foe| foe.tile == city.tile) {
                outcome.damage += self.brief.harm(garrison, garrison.health);
                garrison.health = 0;
            }
        }
    }
}

/// Each foe in turn strikes where it does the most harm, so that they gang up on whoever is hurt.
impl Sandbox<'_> {
    fn reply(&mut self) -> i64 {
        let view = self.view;
        self.taken.clear();
        self.victims.clear();
        for (actor, unit) in self.ours.iter().enumerate().filter(|(_, unit)| unit.health > 0) {
            self.taken.push(unit.tile);
            let foes = self.cover.strike[unit.tile.index()];
            if foes != 0 && view.city_at(unit.tile).is_none() {
                self.victims.push(Victim {
                    actor,
                    foes,
                    defence_centi: view.defence_centi(unit),
                    full: *unit,
                });
            }
        }
        for (copy, home) in self.homes.iter_mut().zip(&self.field.homes) {
            let garrison = self.ours.iter().find(|unit| unit.tile == home.tile && unit.health > 0);
            (copy.health, copy.garrison) = (home.health, garrison.map_or(0, |unit| unit.defence));
        }
        let mut harm = 0;
        for foe in 0..self.foes.len() {
            let percent =
                if self.field.foes[foe].hidden { self.brief.weights.hidden_reply_percent } else { 100 };
            if self.foes[foe].health > 0 {
                harm += self.reply_of(foe) * i64::from(percent) / 100;
            }
        }
        harm
    }

    fn reply_of(&mut self, foe: usize) -> i64 {
        let (brief, view, unit) = (self.brief, self.view, self.foes[foe]);
        let (attack_centi, mut best) = (view.attack_centi(&unit), None::<(i64, usize, Tile)>);
        for (index, victim) in
            self.victims.iter().enumerate().filter(|(_, victim)| victim.foes >> foe & 1 == 1)
        {
            let now = &self.ours[victim.actor];
            let damage = view.damage_between(attack_centi, victim.defence_centi);
            let appeal =
                brief.harm(now, damage) + brief.wound(&victim.full, victim.full.health - now.health) / 2;
            if now.health > 0
                && best.is_none_or(|(most, ..)| appeal > most)
                && let Some(stand) = self.stand_beside(foe, now.tile)
            {
                best = Some((appeal, index, stand));
            }
        }
        if let Some(harm) = self.besiege(foe, best.map_or(0, |(appeal, ..)| appeal)) {
            return harm;
        }
        let Some((_, index, stand)) = best else { return 0 };
        let (mut attacker, victim) = (unit, &mut self.ours[self.victims[index].actor]);
        attacker.tile = stand;
        self.taken.push(stand);
        let effect = view.strike_unit(&attacker, victim);
        let harm = brief.harm(victim, effect.damage) - brief.harm(&attacker, effect.counter_damage);
        victim.health -= effect.damage;
        harm.max(0)
    }

    /// The harm of the foe's blow on one of the seat's cities, if that is more than it could do `elsewhere`.
    fn besiege(&mut self, foe: usize, elsewhere: i64) -> Option<i64> {
        let (unit, worth) = (self.foes[foe], self.city_worth);
        for home in 0..self.homes.len() {
            let city = &self.homes[home];
            let open = unit.owner != Seat::NEUTRAL
                && city.health >= 0
                && self.cover.strike[city.tile.index()] >> foe & 1 == 1;
            let Some(stand) = open.then(|| self.stand_beside(foe, city.tile)).flatten() else { continue };
            let effect = self.view.strike_city(&unit, city);
            let harm = worth * i64::from(effect.damage) / i64::from(city.max_health) / 2
                + if effect.captures { worth * 2 } else { 0 };
            if harm > elsewhere {
                self.homes[home].health -= effect.damage + i32::from(effect.captures);
                self.taken.push(stand);
                return Some(harm);
            }
        }
        None
    }

    /// Where the foe could strike `tile` from. One with a longer range is taken to find a place, out of harm's way.
    fn stand_beside(&self, foe: usize, tile: Tile) -> Option<Tile> {
        let unit = &self.foes[foe];
        if self.view.kind(unit).role != Role::Melee && self.view.kind(unit).range > 1 {
            return Some(unit.tile);
        }
        let free =
            |beside: &Tile| self.cover.stand[beside.index()] >> foe & 1 == 1 && !self.taken.contains(beside);
        self.view.grid().neighbours(tile).iter().copied().find(free)
    }
}
