//! Defenders for threatened cities, the tier's reserve, and posts for whoever is left.

use std::cmp::Reverse;

use rakip_engine::rules::Role;
use rakip_engine::{Tile, Unit};

use super::guards::post_guards;
use super::{Desk, Muster};
use crate::Task;
use crate::duties::Duty;
use crate::perceive::Home;

/// Gives the number of defenders.
pub(super) fn defend(desk: &mut Desk<'_>, muster: &mut Muster<'_>) -> i32 {
    let (brief, facts) = (desk.brief, desk.facts);
    let before = muster.free.len();
    let mut defended: Vec<Tile> =
        muster.free.iter().filter_map(|soldier| brief.memory.goal(soldier, Task::Defend)).collect();
    defended.sort_unstable();
    // An alarm lasts until the threat has halved, or the defenders would be let go and called back by turns.
    let alarmed = |home: &Home| {
        home.threatened
            || home.threat_percent >= (brief.weights.defend_percent + 1) / 2
                && defended.binary_search(&home.tile).is_ok()
    };
    let mut alarms: Vec<&Home> = facts.homes.iter().filter(|home| alarmed(home)).collect();
    alarms.sort_by_key(|home| (Reverse(home.threat_percent), !home.capital));
    // A garrison stays if its city would be threatened without it.
    for home in facts.homes.iter().filter(|home| home.needs_garrison) {
        if let Some(garrison) = brief.start.unit_at(home.tile).filter(|unit| muster.is_free(unit)) {
            muster.enlist(desk, garrison, Duty::at(Task::Defend, home.tile, 0));
        }
    }
    if !alarms.is_empty() {
        let mut soldiers = muster.free.clone();
        soldiers.sort_unstable_by_key(|soldier| soldier.tile);
        alarms.into_iter().for_each(|home| recall(desk, muster, &soldiers, home));
    }
    (before - muster.free.len()) as i32
}

/// `soldiers` are in reading order.
fn recall(desk: &mut Desk<'_>, muster: &mut Muster<'_>, soldiers: &[&Unit], home: &Home) {
    let (brief, view) = (desk.brief, desk.brief.start);
    let attack: i64 = desk.facts.enemies_near(brief, home.tile).map(|enemy| view.attack_centi(enemy)).sum();
    let (grid, radius) = (view.grid(), brief.weights.recall_distance);
    let rows = grid.in_rows_near(soldiers, |soldier| soldier.tile, home.tile, radius);
    brief.work.spend(rows.len());
    let in_range = rows.iter().filter(|soldier| grid.distance(soldier.tile, home.tile) <= radius);
    let mut near: Vec<&Unit> = in_range.copied().filter(|soldier| muster.is_free(soldier)).collect();
    near.sort_unstable_by_key(|soldier| Reverse((grid.distance(soldier.tile, home.tile), soldier.id)));
    let (mut strength, mut manned) = (0, home.needs_garrison);
    while strength * 100 <= attack * i64::from(brief.weights.recall_percent)
        && let Some(soldier) = near.pop()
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
