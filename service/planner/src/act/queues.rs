//! Fills empty queues with the item that gives the most worth for its cost, and changes those that no longer pay.

use std::cell::Cell;

use rakip_engine::rules::{Ability, Role};
use rakip_engine::{Catalogue, City, Command, CommandKind, Item, Rejection, Tile, YieldId};

use crate::act::orders::{self, carry_out, give};
use crate::knowledge::census::Census;
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::host::menu::{Entry, Menu};
use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::routes::Origin;
use crate::options::builds::{BuildChoice, defends, is_coinage, is_idle, is_settler, unit_kind};
use crate::options::hosted::admit;
use crate::ranking::Ranking;
use crate::strategy::expansion::knows_a_site;
use crate::strategy::fleet::FleetPlan;
use crate::strategy::needs::Needs;
use crate::turn::Turn;
use crate::value::purchase::score_for_cost;
use crate::{Actor, Choice, Obstacle, Reason, ReasonCode, Score, Skip, Subject, Task, TermName, Topic};

/// A city that may choose.
pub(super) struct Chooser<'a> {
    pub tile: Tile,
    pub needs: &'a Needs,
    pub site_known: bool,
}

pub(crate) fn fill_queues(turn: &mut Turn<'_>) {
    let input = turn.input;
    let has_orders = |menu: &Menu<'_>| menu.entries.iter().any(|entry| entry.purpose == Purpose::Order);
    if input.menu_for(CommandKind::SetQueue).is_some_and(|menu| !has_orders(menu)) {
        return;
    }
    let mut census = Census::take(input, &turn.facts, &turn.now);
    let (mut any_site_known, mut fleet) = (None, None);
    for (tile, alarm) in cities_that_choose(turn, &census) {
        if !input.work.affords(turn.now.rules().items().count() + 2 * turn.now.cities().len()) {
            break;
        }
        // The city's own queue is left out, as it is about to be judged.
        census.count_queue(&turn.now, tile, -1);
        let fleet = *fleet.get_or_insert_with(|| FleetPlan::of(turn));
        let needs = Needs::count(input, &turn.facts, &turn.now, &census, fleet);
        let site_known = needs.settler_wanted
            && *any_site_known.get_or_insert_with(|| knows_a_site(turn, Origin::OwnCities))
            && knows_a_site(turn, Origin::Tile(tile));
        choose(turn, &Chooser { tile, needs: &needs, site_known }, alarm);
        census.count_queue(&turn.now, tile, 1);
    }
    if turn.now.holdings(input.seat).idle_default_off && turn.now.rules().economy.idle_research.is_some() {
        give(
            turn,
            Command::SetIdleDefault { on: true },
            Reason::new(ReasonCode::RestoreIdleDefault, Score::default()),
        );
    }
}

/// Each with why it needs a defence that it does not build, if it does. Those come first, for the first claim on the
/// army's room.
fn cities_that_choose(turn: &Turn<'_>, census: &Census) -> Vec<(Tile, Option<ReasonCode>)> {
    let (input, now, rules) = (turn.input, &turn.now, turn.now.rules());
    let soldiers = census.count(rules, |kind| kind.fights_on_land());
    let upkeep_is_unpaid = now.holdings(input.seat).stock[YieldId::GOLD] < census.due_upkeep[YieldId::GOLD];
    let mut cities = Vec::new();
    for city in
        now.cities_of(input.seat).filter(|city| city.taken_from.is_none() && !city.ordered && !city.rushed)
    {
        let head = city.queue.first().copied();
        let facts = turn.facts.city(city.tile);
        let alarm = if head.is_some_and(|head| defends(rules, head)) {
            None
        } else if facts.is_some_and(|facts| facts.threatened) {
            Some(ReasonCode::BuildDefence)
        } else if facts.is_some_and(|facts| facts.outmatched_by > 0) {
            Some(ReasonCode::BuildAgainstArmy)
        } else if city.capital && head.is_none() && soldiers < turn.facts.home_guard {
            Some(ReasonCode::BuildHomeGuard)
        } else if head.is_none()
            && facts.is_some_and(|facts| facts.lies_open)
            && is_left_unguarded(turn, city)
        {
            Some(ReasonCode::BuildGarrison)
        } else {
            None
        };
        if alarm.is_some() || is_idle(now, city) || upkeep_is_unpaid || may_be_stale(turn, city) {
            cities.push((city.tile, alarm));
        }
    }
    // With prices, the cities that build fastest have the first pick of what the seat needs only a few of.
    let speed =
        |tile| now.city_at(tile).map_or(0, |city| input.knobs.prices * now.economy_of(city).draw_limit);
    cities.sort_by_key(|&(tile, alarm)| (alarm.is_none(), -speed(tile)));
    cities
}

/// Whether no soldier is in `city`, or on its way to guard it.
fn is_left_unguarded(turn: &Turn<'_>, city: &City) -> bool {
    let guards = |(_, duty): (_, Duty)| {
        matches!(duty.task, Task::Guard | Task::Defend) && duty.goal == Some(city.tile)
    };
    turn.input.knobs.replies == 1
        && turn.input.weights.open_city_percent > 0
        && city.health == 0
        && turn.input.work.affords(turn.at_start.units_of(city.owner).len() / 4)
        && !turn.duties.iter().any(guards)
}

/// Whether the head of the queue is of a kind that can lose its use while it is built.
fn may_be_stale(turn: &Turn<'_>, city: &City) -> bool {
    let now = &turn.now;
    match city.queue.first() {
        Some(&Item::Unit(kind)) => {
            let kind = now.rules().unit(kind);
            kind.can(Ability::FoundCity)
                || kind.role == Role::Worker
                || kind.needs_node.is_some_and(|node| !now.owns(node))
                || kind.obsolete_with.is_some_and(|node| now.holdings(city.owner).level(node) > 0)
        }
        Some(&Item::Building(id)) => {
            now.layout().wonders.contains(&id) || now.supplied(city.owner).contains(&id)
        }
        Some(Item::Research(_)) | None => false,
    }
}

fn choose(turn: &mut Turn<'_>, chooser: &Chooser<'_>, alarm: Option<ReasonCode>) {
    let (input, now) = (turn.input, &turn.now);
    let Some(city) = now.city_at(chooser.tile) else { return };
    let can_coin = now.rules().items().any(|item| is_coinage(now.rules(), item));
    let must_coin = can_coin && chooser.needs.needs_coinage();
    let code = match city.queue.first() {
        Some(&head) if !is_coinage(now.rules(), head) => {
            let choice = build_choice(turn, chooser, city, false);
            let is_locked = Catalogue::new(now, city).check(head).is_err_and(|it| it != Rejection::UnitCap)
                && input
                    .menu_for(CommandKind::SetQueue)
                    .is_none_or(|menu| !menu.offers(Actor::City(city.tile), head));
            input.work.spend(now.cities().len());
            if is_locked || choice.check_use(head).is_err() {
                Some(ReasonCode::BuildInstead)
            } else {
                must_coin.then_some(ReasonCode::BuildForUpkeep)
            }
        }
        Some(_) | None => Some(ReasonCode::Build),
    };
    // Soldiers that cannot be paid are lost sooner than a new one is built.
    let alarm = alarm.filter(|&alarm| alarm == ReasonCode::BuildDefence || !must_coin);
    if alarm.is_some_and(|alarm| queue_defender(turn, chooser, alarm)) {
        return;
    }
    if let Some(code) = code {
        queue_best_item(turn, chooser, code);
    }
}

/// Puts a defence ahead of whatever the city builds. Says whether it did.
fn queue_defender(turn: &mut Turn<'_>, city: &Chooser<'_>, code: ReasonCode) -> bool {
    let Some(Ranked { ranking, winner, .. }) = rank_items(turn, city, true) else { return false };
    match winner {
        Some(winner) => set_queue(turn, city.tile, ranking, winner, code),
        None => {
            turn.log.note(ranking, false);
            false
        }
    }
}

fn queue_best_item(turn: &mut Turn<'_>, city: &Chooser<'_>, code: ReasonCode) {
    let head = turn.now.city_at(city.tile).and_then(|it| it.queue.first().copied());
    let Some(Ranked { ranking, winner, needs_scout }) = rank_items(turn, city, false) else { return };
    let rules = turn.now.rules();
    let winner = winner.filter(|winner| {
        code != ReasonCode::BuildForUpkeep || winner.item.is_some_and(|item| is_coinage(rules, item))
    });
    let Some(winner) = winner else { return turn.log.note(ranking, false) };
    let is_scout =
        winner.item.and_then(|item| unit_kind(rules, item)).is_some_and(|kind| kind.role == Role::Scout);
    let is_critical = needs_scout && is_scout || code == ReasonCode::BuildForUpkeep;
    if head.is_some() && head == winner.item {
        // It stays on coinage.
        turn.log.note(ranking, true);
    } else if is_critical || turn.passes_roll(Chance::Build, Subject::Seat) {
        set_queue(turn, city.tile, ranking, winner, code);
    } else {
        turn.log.note(ranking, false);
    }
}

pub(super) fn build_choice<'a>(
    turn: &'a Turn<'a>,
    chooser: &Chooser<'a>,
    city: &'a City,
    defence: bool,
) -> BuildChoice<'a> {
    let (input, view, needs) = (turn.input, &turn.now, chooser.needs);
    let situations = needs.situations(input, view, city, &turn.facts.of_any_city(input, view, city));
    let situations = situations.with(TermName::RoomToExpand, chooser.site_known || needs.is_expanding);
    let on_the_sea = turn.facts.seas.is_on_the_sea(view, city.tile);
    BuildChoice { input, view, city, needs, situations, site_known: chooser.site_known, on_the_sea, defence }
}

struct Ranked<'a> {
    ranking: Ranking,
    winner: Option<Winner<'a>>,
    needs_scout: bool,
}

struct Winner<'a> {
    /// Nothing for a host's option that the ruleset lacks.
    item: Option<Item>,
    score: Score,
    /// The queue that it leads.
    queue: Vec<Item>,
    entry: Option<&'a Entry<'a>>,
}

/// With `defence`, only what defends the city counts.
fn rank_items<'a>(turn: &mut Turn<'a>, chooser: &Chooser<'_>, defence: bool) -> Option<Ranked<'a>> {
    let (input, now, subject) = (turn.input, &turn.now, Subject::City(chooser.tile));
    let city = now.city_at(chooser.tile)?;
    let choice = build_choice(turn, chooser, city, defence);
    let situations = choice.situations;
    let (catalogue, menu) = (Catalogue::new(now, city), input.menu_for(CommandKind::SetQueue));
    let orders = menu.map_or(&[][..], |menu| menu.with(Actor::City(city.tile), Purpose::Order));
    let check = |item: Item| match menu {
        Some(_) if orders.iter().any(|entry| entry.preview.item() == Some(item) && entry.is_legal()) => {
            Ok(())
        }
        Some(_) => Err(Obstacle::NotOffered),
        None => catalogue.check(item).map_err(Obstacle::Rules),
    };
    let list = input.profile.worklists().of(now, city);
    let next_on_list = list.iter().copied().find(|&item| choice.admit(check, item).is_ok());
    let (may_expand, best_skipped) = (input.passes(Chance::Expansion, subject), Cell::new(0));
    let weigh = |item: Item| {
        choice.admit(check, item)?;
        let score = choice.score(item, next_on_list == Some(item))?;
        if !may_expand && is_settler(now.rules(), item) {
            best_skipped.set(score.total().max(best_skipped.get()));
            return Err(Obstacle::Skipped);
        }
        Ok(score)
    };
    let mut ranking = turn.log.ranking(Topic::Build, subject);
    for item in now.rules().items().filter(|_| menu.is_none()) {
        ranking.weigh(Choice::Item(item), weigh(item));
    }
    for entry in orders.iter().take_while(|_| input.work.affords(1 + orders.len() / 16)) {
        let is_useless = defence && entry.preview.item().is_none();
        let verdict = if is_useless { Err(Obstacle::NotDefensive) } else { admit(turn, entry) };
        ranking.weigh(
            Choice::Option(entry.option.id),
            verdict.and_then(|()| score_for_cost(turn, entry, weigh)),
        );
    }
    let winner = ranking.worthwhile().map(|(best, score)| {
        let entry = orders.iter().find(|entry| best == Choice::Option(entry.option.id));
        let item =
            if let Choice::Item(item) = best { Some(item) } else { entry.and_then(|it| it.preview.item()) };
        let queue =
            item.filter(|_| entry.is_none()).map(|item| choice.queue_led_by(item)).unwrap_or_default();
        Winner { item, score: score.clone(), queue, entry }
    });
    // The dice cost it something only if the settler would have won.
    if best_skipped.get() > ranking.best().map_or(0, |(_, score)| score.total()) {
        turn.log.note_skip(Skip { subject, knob: Chance::Expansion.knob() });
    }
    Some(Ranked { ranking, winner, needs_scout: situations.has(TermName::NeedsScout) })
}

fn set_queue(
    turn: &mut Turn<'_>,
    city: Tile,
    ranking: Ranking,
    winner: Winner<'_>,
    code: ReasonCode,
) -> bool {
    let reason = match winner.item {
        Some(item) => Reason::new(code, winner.score).at(city).about(item),
        None => Reason::new(ReasonCode::BestOption, winner.score).at(city),
    };
    let Some(entry) = winner.entry else {
        return carry_out(turn, ranking, Command::SetQueue { city, items: winner.queue }, reason);
    };
    orders::choose(turn, entry, reason, Some(ranking));
    true
}
