//! Rolling-horizon evolution. A plan is a style for each of the next turns, and the engine plays it out.

mod sample;

use rakip_engine::rules::Role;
use rakip_engine::{Dice, Position, Seat, View, World, YieldId};

use super::script::Style;
use super::worth;
use crate::{Decided, Player, PlayerError};

/// The default budget for a turn. A step is one seat's answer, applied to a sampled world.
const STEPS: usize = 230;
/// How many turns a plan covers.
const HORIZON: usize = 8;
/// A turn's budget buys one more sampled world for each so many plans that it could try in one.
const PLANS_A_WORLD: usize = 7;
const MOST_WORLDS: usize = 6;
/// A change must gain this in each world on average, or the plan would drift with the noise.
const LEAST_GAIN: i64 = 60;
const VICTORY: i64 = 1_000_000;

type Plan = [Style; HORIZON];

pub struct Search {
    seed: u64,
    steps: usize,
    plan: Plan,
    /// The turn that the plan starts with.
    turn: u16,
}

impl Search {
    pub fn new(seed: u64, budget_percent: u16) -> Self {
        Self {
            seed,
            steps: STEPS * usize::from(budget_percent) / 100,
            plan: [Style::BALANCED; HORIZON],
            turn: 0,
        }
    }

    /// Tries changes to the best plan so far, all in the same worlds, until the budget is spent.
    fn evolve(&mut self, view: &View) -> Result<(), PlayerError> {
        let mut dice = Dice::new(self.seed, view.seat(), view.turn(), "search baseline", 0);
        let seats = view.seats().filter(|&seat| view.lives(seat)).count();
        // A small budget looks less far, so that it can still compare a few plans.
        let turns = (self.steps / (3 * seats)).clamp(1, HORIZON);
        let worlds = (self.steps / (turns * seats * PLANS_A_WORLD)).clamp(1, MOST_WORLDS);
        let worlds: Vec<World> =
            (0..worlds).map(|_| sample::sample(view, &mut dice)).collect::<Result<_, _>>()?;
        let mut trial = Trial { worlds: &worlds, seat: view.seat(), seed: self.seed, turns, steps: 0 };
        let mut best = trial.fitness(&self.plan)?;
        let cost = trial.steps;
        // The plain plan always gets a hearing, so that an old change lasts only while it pays.
        let mut plain = Some([Style::BALANCED; HORIZON]).filter(|plain| *plain != self.plan);
        while trial.steps + cost <= self.steps {
            let margin = if plain.is_some() { -LEAST_GAIN } else { LEAST_GAIN };
            let plan = plain.take().unwrap_or_else(|| mutated(self.plan, &mut dice));
            let fitness = trial.fitness(&plan)?;
            if fitness > best + margin {
                (self.plan, best) = (plan, fitness);
            }
        }
        Ok(())
    }
}

impl Player for Search {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        if std::mem::replace(&mut self.turn, view.turn()) != view.turn() {
            self.plan.copy_within(1.., 0);
            self.evolve(view)?;
        }
        Ok(Decided::new(self.plan[0].play(view.clone(), self.seed), Vec::new()))
    }
}

/// `plan` with one part of its style changed, from now until a random turn.
fn mutated(mut plan: Plan, dice: &mut Dice) -> Plan {
    let turns = if dice.chance(50) { HORIZON } else { 1 + dice.below(HORIZON) };
    let (part, roll, first) = (dice.below(8), dice.below(5), plan[0]);
    let whim = dice.bits();
    for style in &mut plan[..turns] {
        match part {
            0 => style.soldiers_per_city_percent = [100, 150, 200, 250, 350][roll],
            1 => style.strike_force = [None, Some(2), Some(3), Some(5), Some(8)][roll],
            2 => style.storms_villages = !first.storms_villages,
            3 => style.saves_gold = !first.saves_gold,
            4 => style.caution_percent = [0, 5, 20, 35, 60][roll],
            _ => style.whim = whim,
        }
    }
    plan
}

struct Trial<'a> {
    worlds: &'a [World],
    seat: Seat,
    seed: u64,
    turns: usize,
    /// Spent so far.
    steps: usize,
}

impl Trial<'_> {
    /// The mean lead of the seat's team over the best other after `plan`.
    fn fitness(&mut self, plan: &Plan) -> Result<i64, PlayerError> {
        let sum: Result<i64, _> = self.worlds.iter().map(|world| self.play_out(world.clone(), plan)).sum();
        Ok(sum? / self.worlds.len() as i64)
    }

    fn play_out(&mut self, mut world: World, plan: &Plan) -> Result<i64, PlayerError> {
        let start = world.status().turn;
        loop {
            let status = world.status();
            let Some(own) = plan[..self.turns].get(usize::from(status.turn - start)) else { break };
            let Some(view) = world.view(status.seat).filter(|_| status.outcome.is_none()) else { break };
            let style = if status.seat == self.seat { own } else { &Style::BALANCED };
            world.apply(status.seat, &style.play(view, self.seed))?;
            self.steps += 1;
        }
        let position = world.position();
        let of_team = |seat| position.team_of(seat).map(|member| prospects(position, member)).sum::<i64>();
        let rivals = position.seats().filter(|&rival| position.is_rival(self.seat, rival));
        Ok(of_team(self.seat) - rivals.map(of_team).max().unwrap_or(0))
    }
}

/// The score of `seat`, and what its income, stores and units are yet to add.
fn prospects(position: &Position, seat: Seat) -> i64 {
    if !position.lives(seat) {
        return -VICTORY;
    }
    let (turns, production) = (worth::paying_turns(position), i64::from(worth::YIELDS[YieldId::PRODUCTION]));
    // A city turns no more production into things than it can draw, and food matters only through growth.
    let draw: i32 = position.cities_of(seat).map(|city| position.draw_limit(city)).sum();
    let mut income = position.income(seat);
    (income[YieldId::PRODUCTION], income[YieldId::FOOD]) =
        (income[YieldId::PRODUCTION].min(draw), income[YieldId::FOOD].min(draw) / 2);
    let income = income.weighed(worth::YIELDS);
    let units = position.units_of(seat).iter().map(|unit| {
        let kind = position.kind(unit);
        let price = i64::from(kind.cost.unwrap_or(0)) * production;
        let whole =
            if kind.role == Role::Settler { i64::from(position.rules().score.city) * 200 } else { 2 * price };
        whole * i64::from(kind.health + unit.health) / i64::from(2 * kind.health)
    });
    let begun: i64 = position.cities_of(seat).map(|city| i64::from(city.progress) * production).sum();
    let stores = position.holdings(seat).stock.weighed(worth::yields(position, seat));
    let assets = units.sum::<i64>() + begun + stores;
    // Assets turn into points only while there is time.
    let time = worth::turns_left(position).min(HORIZON as i64);
    i64::from(position.seat_state(seat).score) * 100 + income * turns + assets * time / HORIZON as i64
}
