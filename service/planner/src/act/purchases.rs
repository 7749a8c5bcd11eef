//! Spends the seat's stores on a host's options, those that give the most for their cost first.
//!
//! A blocked option has its place in that order too: the seat saves up for it, or clears its tile.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rakip_engine::{City, Command, CommandKind, Item, Tile, Unit, YieldId, Yields};

use crate::act::movement::{step_aside, travel};
use crate::act::orders::choose;
use crate::act::queues::{Chooser, build_choice};
use crate::knowledge::census::Census;
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::host::menu::{Entry, Menu};
use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::routes::Origin;
use crate::options::builds::{defends, is_settler};
use crate::options::hosted::{admit_if_legal, shortfall};
use crate::options::stops::may_move;
use crate::strategy::expansion::knows_a_site;
use crate::strategy::fleet::FleetPlan;
use crate::strategy::needs::Needs;
use crate::turn::Turn;
use crate::value::purchase::score_for_cost;
use crate::value::tile::Journey;
use crate::{Actor, Choice, Obstacle, Reason, ReasonCode, Score, Subject, TermName, Topic};

/// Any more are left to the next call.
const MOST_IN_A_PLAN: usize = 64;
const WAITING_PERCENT: i32 = 80;

/// Whether a unit that stands in the way of a purchase is moved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InTheWay {
    /// It may have something to attack first. The price is kept meanwhile.
    Stays,
    StepsAside,
}

struct Shopper<'a> {
    menu: &'a Menu<'a>,
    fleet: FleetPlan,
    site_known: bool,
    /// These two hold until the next purchase.
    needs: Needs,
    item_scores: BTreeMap<(Actor, Tile, Item), Result<Score, Obstacle>>,
    /// What is kept for better options.
    kept: Yields,
    is_saving: bool,
}

/// Says whether some purchase waits for a unit to step aside.
pub(crate) fn buy(turn: &mut Turn<'_>, in_the_way: InTheWay) -> bool {
    let Some(menu) = turn.input.menu else { return false };
    let entries: Vec<&Entry<'_>> =
        menu.entries.iter().filter(|entry| entry.purpose == Purpose::Purchase).collect();
    if entries.is_empty() || !turn.input.work.affords(entries.len()) {
        return false;
    }
    let mut shopper = Shopper::new(turn, menu);
    let mut passed_over = turn.log.ranking(Topic::Purchase, Subject::Seat);
    // A score only falls as the seat gets what it needs, so one that is out of date is brought up when its turn comes.
    let mut waiting: BinaryHeap<_> = (0..entries.len()).map(|index| (i64::MAX, Reverse(index))).collect();
    let (mut bought, mut waits_for_a_tile) = (0, false);
    while let Some((listed, Reverse(index))) = waiting.pop()
        && bought < MOST_IN_A_PLAN
        && turn.input.work.affords(8)
    {
        let (entry, choice) = (entries[index], Choice::Option(entries[index].option.id));
        // Once it is saving up, nothing else that it cannot afford matters.
        if shopper.is_saving && !passed_over.keeps_all() && lacking(turn, entry) != Yields::default() {
            continue;
        }
        let verdict = match shopper.score(turn, entry) {
            Ok(score) if score.total() < listed => {
                waiting.push((score.total(), Reverse(index)));
                continue;
            }
            Ok(score) => shopper.settle(turn, entry).map(|blocker| (score, blocker)),
            Err(obstacle) => Err(obstacle),
        };
        match verdict {
            Ok((_, Some(_))) if in_the_way == InTheWay::Stays => {
                shopper.kept += entry.preview.cost;
                waits_for_a_tile = true;
            }
            Ok((score, blocker)) if pay_for(turn, entry, &score, blocker) => {
                bought += 1;
                shopper.needs = count_needs(turn, shopper.fleet);
                shopper.item_scores.clear();
            }
            Ok(_) => passed_over
                .weigh(choice, Err(if entry.is_legal() { Obstacle::Skipped } else { Obstacle::Blocked })),
            Err(obstacle) => passed_over.weigh(choice, Err(obstacle)),
        }
    }
    turn.log.note(passed_over, false);
    waits_for_a_tile
}

fn pay_for(turn: &mut Turn<'_>, entry: &Entry<'_>, score: &Score, blocker: Option<Unit>) -> bool {
    if !turn.passes_roll(Chance::Build, Subject::Seat) {
        return false;
    }
    if let Some(unit) = blocker
        && !clear_tile(turn, &unit, score)
    {
        return false;
    }
    let mut ranking = turn.log.ranking(Topic::Purchase, entry.option.actor.into());
    ranking.weigh(Choice::Option(entry.option.id), Ok(score.clone()));
    let mut reason = match entry.preview.item() {
        Some(item) => Reason::new(ReasonCode::Buy, score.clone()).about(item),
        None => Reason::new(ReasonCode::BestOption, score.clone()),
    };
    reason.tile = entry.place(&turn.now);
    choose(turn, entry, reason, Some(ranking));
    true
}

/// Moves `unit` off its tile, for an option with this `score`. One that has no goal elsewhere steps toward the enemy.
pub(super) fn clear_tile(turn: &mut Turn<'_>, unit: &Unit, score: &Score) -> bool {
    let (input, duty, first_order) = (turn.input, turn.duties.of(unit.id), turn.orders.len());
    let front = turn
        .facts
        .hostile_cities
        .iter()
        .copied()
        .min_by_key(|&city| turn.now.grid().distance(unit.tile, city));
    let goal = duty.goal.filter(|&goal| goal != unit.tile).or(front.filter(|_| turn.now.kind(unit).fights()));
    if let Some(journey) = Journey::new(input, unit, Duty { goal, ..duty }) {
        let has_one_step = goal != duty.goal;
        travel(
            turn,
            &Journey { must_leave: true, fears_death: journey.fears_death || has_one_step, ..journey },
            ReasonCode::ClearTile,
        );
    }
    let reason = Reason::new(ReasonCode::ClearTile, score.clone()).at(unit.tile);
    match turn.orders.get_mut(first_order..) {
        Some([.., order]) => order.reason = reason,
        Some([]) | None => return step_aside(turn, unit, reason),
    }
    true
}

/// The seat's own unit that keeps `entry` from being chosen, or why nothing can be done about it.
pub(super) fn unit_in_the_way(turn: &Turn<'_>, entry: &Entry<'_>) -> Result<Option<Unit>, Obstacle> {
    let now = &turn.now;
    let places_a_unit = matches!(entry.preview.item(), Some(Item::Unit(_))) && entry.preview.turns == 0;
    let filled = entry.place(now).filter(|&tile| {
        places_a_unit
            && turn.at_start.units_at(tile).next().is_none()
            && now.units_at(tile).count() >= now.stack_size()
    });
    let Some(tile) = entry.option.blocked.map_or(filled, |blocked| blocked.occupied) else {
        return if entry.is_legal() { Ok(None) } else { Err(Obstacle::Blocked) };
    };
    let Some(unit) = now.units_at(tile).next() else { return Ok(None) };
    let takes_its_post = entry.preview.item().is_some_and(|item| places_a_unit && defends(now.rules(), item));
    let can_leave = unit.owner == turn.input.seat
        && may_move(unit)
        && entry.option.actor != Actor::Unit(unit.id)
        && (takes_its_post || !turn.facts.holds_post(unit));
    if can_leave { Ok(Some(*unit)) } else { Err(Obstacle::Blocked) }
}

fn count_needs(turn: &Turn<'_>, fleet: FleetPlan) -> Needs {
    Needs::count(turn.input, &turn.facts, &turn.now, &Census::take(turn.input, &turn.facts, &turn.now), fleet)
}

impl<'a> Shopper<'a> {
    fn new(turn: &mut Turn<'_>, menu: &'a Menu<'a>) -> Self {
        let fleet = FleetPlan::of(turn);
        let needs = count_needs(turn, fleet);
        let site_known = needs.settler_wanted && knows_a_site(turn, Origin::OwnCities);
        Self {
            menu,
            fleet,
            site_known,
            needs,
            item_scores: BTreeMap::new(),
            kept: Yields::default(),
            is_saving: false,
        }
    }

    fn score(&mut self, turn: &Turn<'_>, entry: &Entry<'_>) -> Result<Score, Obstacle> {
        let (input, weights) = (turn.input, turn.input.weights);
        admit_if_legal(turn, entry)?;
        if let Some(village) = entry.preview.takes {
            input.permit(CommandKind::Annex, || Command::Annex { village })?;
        }
        let score = score_for_cost(turn, entry, |item| self.score_of_item(turn, entry, item))?;
        let wait = turns_to_save(turn, lacking(turn, entry));
        if wait > input.turns_left() {
            return Err(if entry.is_legal() { Obstacle::Unaffordable } else { Obstacle::Blocked });
        }
        let score =
            score.percent(TermName::Wait, 100 * 100 / (100 + wait * i64::from(weights.saving_percent)));
        // Of near equals, one that can go in this plan saves a call.
        let would_wait = turn
            .choices()
            .is_some_and(|it| it.menu.host.is_independent() && it.has_order(entry.option.actor));
        let score = score.percent(TermName::Wait, if would_wait { WAITING_PERCENT } else { 100 });
        if score.total() > 0 { Ok(score) } else { Err(Obstacle::NotWorthwhile) }
    }

    fn score_of_item(&mut self, turn: &Turn<'_>, entry: &Entry<'_>, item: Item) -> Result<Score, Obstacle> {
        let (input, actor) = (turn.input, entry.option.actor);
        let city = city_for(turn, entry).ok_or(Obstacle::NoWeight)?;
        let score = || {
            input.work.spend(self.menu.of(actor).len());
            let chooser = Chooser { tile: city.tile, needs: &self.needs, site_known: self.site_known };
            let choice = build_choice(turn, &chooser, city, false);
            choice.admit(
                |other| if self.menu.offers(actor, other) { Ok(()) } else { Err(Obstacle::NotOffered) },
                item,
            )?;
            if is_settler(turn.now.rules(), item)
                && !input.passes(Chance::Expansion, Subject::City(city.tile))
            {
                return Err(Obstacle::Skipped);
            }
            let is_urgent = turn.facts.is_threatened(city.tile) && defends(turn.now.rules(), item);
            let score = choice.score(item, false)?;
            Ok(score
                .percent(TermName::Urgency, if is_urgent { input.weights.urgent_rush_percent } else { 100 }))
        };
        self.item_scores.entry((actor, city.tile, item)).or_insert_with(score).clone()
    }

    /// For the best option that is left: why it is not paid for now, or else the unit that must step aside first.
    fn settle(&mut self, turn: &Turn<'_>, entry: &Entry<'_>) -> Result<Option<Unit>, Obstacle> {
        let (cost, lacking) = (entry.preview.cost, lacking(turn, entry));
        let spent = turn.choices().map(|choices| choices.spent).unwrap_or_default();
        let left = turn.at_start.holdings(turn.input.seat).stock - spent;
        if lacking != Yields::default() {
            let is_threatened = turn.facts.cities.iter().any(|city| city.threatened);
            if self.is_saving || is_threatened {
                return Err(if entry.is_legal() { Obstacle::Unaffordable } else { Obstacle::Blocked });
            }
            // What will have come in by then need not be kept.
            let (wait, income) = (turns_to_save(turn, lacking), income(turn));
            let coming = |id| (i64::from(income[id]) * wait).min(i32::MAX.into()) as i32;
            self.kept += Yields::from_fn(|id| cost[id].saturating_sub(coming(id)).max(0));
            self.is_saving = true;
            return Err(Obstacle::SavingUp);
        }
        let spare = left - self.kept;
        if YieldId::ALL.iter().any(|&id| cost[id] > 0 && self.kept[id] > 0 && cost[id] > spare[id]) {
            return Err(Obstacle::KeptForBetter);
        }
        unit_in_the_way(turn, entry)
    }
}

/// The city by whose needs an item is judged: the one that buys it, or else the nearest.
fn city_for<'t>(turn: &'t Turn<'_>, entry: &Entry<'_>) -> Option<&'t City> {
    if let Actor::City(tile) = entry.option.actor {
        return turn.now.city_at(tile);
    }
    let nearest = entry.place(&turn.now).and_then(|tile| turn.facts.nearest_city(turn.input, tile));
    turn.now.city_at(turn.facts.cities.get(nearest.map_or(0, |(index, _)| index))?.tile)
}

/// What the seat lacks to pay for `entry`, as well as for its orders so far.
fn lacking(turn: &Turn<'_>, entry: &Entry<'_>) -> Yields {
    let by_host = entry.option.blocked.map(|blocked| blocked.short_by).unwrap_or_default();
    let by_plan = shortfall(turn, entry.preview.cost);
    Yields::from_fn(|id| by_host[id].max(by_plan[id]))
}

fn turns_to_save(turn: &Turn<'_>, lacking: Yields) -> i64 {
    if lacking == Yields::default() {
        return 0;
    }
    let income = income(turn);
    YieldId::ALL
        .iter()
        .map(|&id| (i64::from(lacking[id]) + i64::from(income[id]) - 1) / i64::from(income[id]))
        .fold(0, i64::max)
}

/// As the stores last grew, or else as the ruleset has it. At least 1 of each yield.
fn income(turn: &Turn<'_>) -> Yields {
    let noted = turn.input.memory.host.as_ref().and_then(|notes| notes.income);
    let income = noted.unwrap_or_else(|| turn.now.own_income());
    Yields::from_fn(|id| income[id].max(1))
}
