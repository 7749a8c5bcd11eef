//! The auto-worklist: the overriding list, then the city's own queue, then the normal list, then coinage.

use rakip_engine::rules::BuildingId;
use rakip_engine::{Catalogue, Command, CommandKind, Item, Tile};

use crate::act::orders::{choose, give};
use crate::knowledge::host::menu::Menu;
use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::work::work_of_income;
use crate::options::builds;
use crate::options::hosted::admit;
use crate::turn::Turn;
use crate::{Actor, NoticeCode, Reason, ReasonCode, Score, Worklists};

/// Brings the queue of the city on `tile` in line with `lists`, and says what the player should be told.
pub(crate) fn follow(turn: &mut Turn<'_>, tile: Tile, lists: &Worklists) -> Option<NoticeCode> {
    let now = &turn.now;
    let (rules, city) = (now.rules(), now.city_at(tile).filter(|city| !city.rushed)?);
    if !turn.input.work.affords(1) {
        return None;
    }
    let queued: usize = now.cities_of(city.owner).map(|other| 1 + other.queue.len()).sum();
    let looks = queued + lists.overriding.len() + lists.normal.len() + work_of_income(now, city);
    if !turn.input.work.affords(looks) {
        return None;
    }
    if let Some(menu) = turn.input.menu_for(CommandKind::SetQueue) {
        return follow_by_options(turn, menu, tile, lists);
    }
    let is_coinage = |item: &Item| builds::is_coinage(rules, *item);
    let mut catalogue = Catalogue::new(now, city);
    let open = |item: &Item| catalogue.check(*item).is_ok();
    let mut own: Vec<Item> = city.queue.iter().copied().filter(open).skip_while(is_coinage).collect();

    // What is under way is finished first. What a city carries over from its last item is less than a turn's work.
    let least_progress = if rules.economy.local { now.draw_limit(city).max(1) } else { 1 };
    let begun = own
        .first()
        .copied()
        .filter(|head| city.progress >= least_progress && city.queue.first() == Some(head));
    if let Some(head) = begun {
        catalogue.reserve(head);
    }
    let open = |item: &Item| catalogue.check(*item).is_ok();
    let supplied: Vec<Item> = now.supplied(city.owner).iter().copied().map(Item::Building).collect();
    let overriding = lists.overriding.iter().copied().find(|item| open(item) && Some(*item) != begun);
    let normal = || lists.normal.iter().copied().find(|item| open(item) && !supplied.contains(item));
    let buildings = (0..rules.buildings.len()).map(|id| Item::Building(BuildingId(id as u8)));
    let (item, code, notice) = match (overriding, own.first()) {
        (Some(item), _) => (item, ReasonCode::BuildOverriding, None),
        (None, Some(&item)) => (item, ReasonCode::BuildOwn, None),
        (None, None) => match (normal(), buildings.filter(is_coinage).find(open)) {
            (Some(item), _) => (item, ReasonCode::BuildNormal, None),
            (None, Some(item)) => (item, ReasonCode::BuildCoinage, Some(NoticeCode::Coinage)),
            (None, None) => return Some(NoticeCode::NothingToBuild),
        },
    };
    if code != ReasonCode::BuildOwn {
        if let Some(index) = own.iter().position(|&queued| queued == item) {
            own.remove(index);
        }
        own.insert(begun.is_some().into(), item);
    }
    if own.len() > rules.economy.queue_length {
        return Some(NoticeCode::QueueFull);
    }
    if own != city.queue {
        let reason = Reason::new(code, Score::default()).at(tile).about(item);
        // The engine has the last word: the entries behind may need the slot or the unit that this would take.
        if !give(turn, Command::SetQueue { city: tile, items: own }, reason) {
            return Some(NoticeCode::QueueFull);
        }
    }
    notice
}

/// With a host, the city starts on or buys the first item of the lists that it is offered.
fn follow_by_options(
    turn: &mut Turn<'_>,
    menu: &Menu<'_>,
    tile: Tile,
    lists: &Worklists,
) -> Option<NoticeCode> {
    let (city, entries) = (turn.now.city_at(tile)?, menu.of(Actor::City(tile)));
    let overriding = lists.overriding.iter().map(|&item| (item, ReasonCode::BuildOverriding));
    let is_idle = builds::is_idle(&turn.now, city);
    let normal = lists.normal.iter().filter(|_| is_idle).map(|&item| (item, ReasonCode::BuildNormal));
    for (item, code) in overriding.chain(normal).take_while(|_| turn.input.work.affords(entries.len())) {
        if city.queue.first() == Some(&item) {
            return None;
        }
        let mut offers = entries
            .iter()
            .filter(|entry| entry.preview.item() == Some(item) && entry.purpose != Purpose::Rush);
        if let Some(entry) = offers.clone().find(|entry| admit(turn, entry).is_ok()) {
            choose(turn, entry, Reason::new(code, Score::default()).at(tile).about(item), None);
            return None;
        }
        // It waits until it can have this one.
        if offers.next().is_some() {
            return None;
        }
    }
    is_idle.then_some(NoticeCode::NothingToBuild)
}
