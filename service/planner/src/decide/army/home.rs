//! Defenders for threatened cities, the tier's reserve, and posts for whoever is left.

use std::cmp::Reverse;

use rakip_engine::rules::Role;
use rakip_engine::{Tile, Unit};

use super::{Desk, Muster};
use crate::Task;
use crate::duties::Duty;
use crate::perceive::{Home, is_defender};

/// Gives the number of defenders.
pub(super) fn defend(desk: &mut Desk<'_>, muster: &mut Muster<'_>) -> i32 {
    let (brief, facts) = (desk.brief, desk.facts);
    let before = muster.free.len();
    // An alarm lasts until the threat has halved, or the defenders would be let go and called back by turns.
    let alarmed = |home: &Home| {
        home.threatened
            || home.threat_percent >= (brief.weights.defend_percent + 1) / 2 && {
                brief.spend(muster.free.len());
                muster.free.iter().any(|soldier| brief.memory.goal(soldier, Task::Defend) == Some(home.tile))
            }
    };
    let mut alarms: Vec<&Home> = facts.homes.iter().filter(|home| alarmed(home)).collect();
    alarms.sort_by_key(|home| (Reverse(home.threat_percent), !home.capital));
    // A garrison stays if its city would be threatened without it.
    for home in facts.homes.iter().filter(|home| home.needs_garrison) {
        if let Some(garrison) = brief.start.unit_at(home.tile).filter(|unit| muster.free.contains(unit)) {
            muster.enlist(desk, garrison, Duty::at(Task::Defend, home.tile, 0));
        }
    }
    for home in alarms {
        recall(desk, muster, home);
    }
    (before - muster.free.len()) as i32
}

fn recall(desk: &mut Desk<'_>, muster: &mut Muster<'_>, home: &Home) {
    let (brief, view) = (desk.brief, desk.brief.start);
    let attack: i64 = desk.facts.enemies_near(brief, home.tile).map(|enemy| view.attack_centi(enemy)).sum();
    let distance = |soldier: &Unit| Some(view.grid().distance(soldier.tile, home.tile));
    let in_range =
        |soldier: &Unit| distance(soldier).filter(|&distance| distance <= brief.weights.recall_distance);
    let (mut strength, mut manned) = (0, home.needs_garrison);
    while strength * 100 <= attack * i64::from(brief.weights.recall_percent)
        && let Some(soldier) = muster.nearest(desk, in_range)
    {
        muster.enlist(
            desk,
            soldier,
            Duty::at(Task::Defend, home.tile, std::mem::replace(&mut manned, true).into()),
        );
        strength += view.attack_centi(soldier);
    }
}

/// Keeps the garrisons home, or the tier's share of the army if that is more. Defenders count toward it.
pub(super) fn keep_reserve(desk: &mut Desk<'_>, muster: &mut Muster<'_>, defenders: i32) {
    let reserve = (muster.size * desk.brief.knobs.reserve_percent + 50) / 100;
    let reserve = reserve.max(desk.facts.garrisons(desk.brief).min(muster.size));
    // Only taking a capital wins a conquest match, so the last soldier that could is never kept home.
    let view = desk.brief.start;
    let mut captors =
        muster.free.iter().enumerate().filter(|(_, soldier)| view.kind(soldier).role == Role::Melee);
    let captor =
        captors.next_back().filter(|_| view.length().conquest && muster.size > 1).map(|(place, _)| place);
    let captor = captor.map(|place| muster.free.remove(place));
    post_guards(desk, muster, (reserve - defenders).max(0) as usize);
    muster.free.extend(captor);
    muster.free.sort_by_key(|soldier| soldier.id);
}

pub(super) fn man_the_border(desk: &mut Desk<'_>, muster: &mut Muster<'_>) {
    post_guards(desk, muster, muster.free.len());
    // With no city to guard, soldiers hold their ground.
    for soldier in std::mem::take(&mut muster.free) {
        desk.duties.assign(soldier.id, Duty::here(Task::Guard));
    }
}

/// Every post, as its city and how many that city has before it. Each city gets a first, and then the garrisons
/// fill in step with each other. Beyond those the posts go round all cities without end.
fn posts<'a>(homes: &'a [&Home]) -> impl Iterator<Item = (Tile, i32)> + 'a {
    let of = |home: &&Home| {
        let Home { tile, garrison, .. } = **home;
        (0..garrison.soldiers).map(move |round| (round * 100 / garrison.soldiers, tile, round))
    };
    let mut garrisons: Vec<(i32, Tile, i32)> = homes.iter().flat_map(of).collect();
    garrisons.sort_by_key(|&(filled_percent, ..)| filled_percent);
    let beyond = (0..)
        .flat_map(move |round| homes.iter().map(move |home| (home.tile, home.garrison.soldiers + round)));
    garrisons.into_iter().map(|(_, tile, round)| (tile, round)).chain(beyond)
}

/// Fills `count` more posts, those of the most exposed cities first.
fn post_guards(desk: &mut Desk<'_>, muster: &mut Muster<'_>, count: usize) {
    let (brief, view) = (desk.brief, desk.brief.start);
    if count == 0 || desk.facts.homes.is_empty() {
        return;
    }
    let mut homes: Vec<&Home> = desk.facts.homes.iter().collect();
    homes.sort_by_key(|home| (home.frontier, !home.capital));
    let posted = desk.duties.iter().filter(|(_, duty)| duty.task == Task::Guard).count();
    let mut posts: Vec<(Tile, i32)> = posts(&homes).skip(posted).take(count).collect();
    let garrisoned = brief.weights.garrison_percent > 0;
    let cost = |soldier: &Unit, city: Tile| {
        let unsuited = view.kind(soldier).role == Role::Siege || brief.memory.duty(soldier).0 == Task::Attack;
        let busy = matches!(brief.memory.duty(soldier).0, Task::Gather | Task::Raid);
        view.grid().distance(soldier.tile, city)
            + (i32::from(unsuited) * 4 + i32::from(busy)) * brief.weights.recall_distance
    };
    // Guards keep their posts before any is handed out afresh.
    for keeps in [true, false] {
        posts.retain(|&(city, round)| {
            let radius = round.min(view.rules().city.territory);
            // A garrison's posts go to defenders and to attackers by turns.
            let miscast = |soldier: &Unit| garrisoned && is_defender(view.kind(soldier)) != (round % 2 == 0);
            let cost = |soldier: &Unit, city| {
                cost(soldier, city) + i32::from(miscast(soldier)) * brief.weights.rally_distance
            };
            let qualifies = |soldier: &Unit| !keeps || brief.memory.goal(soldier, Task::Guard) == Some(city);
            let guard = muster.nearest(desk, |soldier| qualifies(soldier).then(|| cost(soldier, city)));
            let guard = guard.filter(|_| brief.affords(1));
            guard.inspect(|guard| muster.enlist(desk, guard, Duty::at(Task::Guard, city, radius))).is_none()
        });
    }
}
