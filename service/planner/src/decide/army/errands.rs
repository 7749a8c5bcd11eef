//! Work for soldiers outside a campaign: raids, escorts and exploring.

use rakip_engine::rules::{Effects, Role};
use rakip_engine::{Item, Seat, Site, Tile, Unit, UnitId, View};

use super::{Desk, Muster};
use crate::Task;
use crate::duties::Duty;
use crate::perceive::{Origin, Way};

/// Sends a party to each village, camp and ruin that nearby soldiers are strong enough for.
pub(super) fn raid(desk: &mut Desk<'_>, muster: &mut Muster<'_>) {
    let (brief, view) = (desk.brief, desk.brief.start);
    if muster.free.is_empty() {
        return;
    }
    // A village counts against the quota, so it waits rather than take the place of a settler that is on its way.
    let settling = desk
        .units_of_role(Role::Settler)
        .filter(|settler| brief.memory.goal(settler, Task::Settle).is_some());
    let is_settler =
        |item: &&Item| matches!(**item, Item::Unit(kind) if view.rules().unit(kind).role == Role::Settler);
    let queued = view.cities_of(brief.seat).filter_map(|city| city.queue.first()).filter(is_settler);
    let crowds_out = (1..=settling.count() + queued.count()).contains(&view.foundings_left(brief.seat));
    let villages = view.cities_of(Seat::NEUTRAL).map(|village| village.tile).filter(|_| !crowds_out);
    let sites = view.layout().land.iter().enumerate().filter(|(_, land)| land.site.is_some());
    let mut prizes: Vec<Tile> = villages.chain(sites.map(|(index, _)| Tile(index as u16))).collect();
    // Raids under way keep their parties.
    let under_way: Vec<Tile> =
        muster.free.iter().filter_map(|soldier| brief.memory.goal(soldier, Task::Raid)).collect();
    prizes.sort_by_key(|prize| !under_way.contains(prize));
    for prize in prizes {
        if !brief.work.affords(muster.free.len() + under_way.len()) {
            return;
        }
        for soldier in party_for(desk, muster, prize) {
            let radius = if view.city_at(prize).is_some() { view.kind(soldier).range } else { 0 };
            muster.enlist(desk, soldier, Duty::at(Task::Raid, prize, radius));
        }
    }
}

/// The fewest nearby soldiers that have the advantage; nobody if all of them together lack it.
fn party_for<'a>(desk: &mut Desk<'_>, muster: &Muster<'a>, prize: Tile) -> Vec<&'a Unit> {
    let (brief, view) = (desk.brief, desk.brief.start);
    let ruin = view.land(prize).site == Some(Site::Ruin);
    // Ruins are mostly the scouts' work.
    let range = brief.weights.raid_distance / if ruin { 2 } else { 1 };
    let near = |soldier: &&Unit| view.grid().distance(soldier.tile, prize) <= range;
    let mut party: Vec<&Unit> = muster.free.iter().copied().filter(near).collect();
    // A prize in the rivals' land would draw the army away piecemeal.
    let ours = |(_, home): (usize, i32)| {
        desk.facts.frontier(brief, prize).is_none_or(|rival| home <= rival + 1)
            && home <= brief.weights.raid_distance
    };
    if party.is_empty() || !desk.facts.nearest_home(brief, prize).is_some_and(ours) {
        return Vec::new();
    }
    let mut distances = desk.routes.from(brief, Origin::Tile(prize), Way::Direct);
    party.retain(|soldier| distances.to(soldier.tile).is_some_and(|steps| steps <= 2 * range));
    party.sort_by_key(|soldier| {
        (brief.memory.goal(soldier, Task::Raid) != Some(prize), view.grid().distance(soldier.tile, prize))
    });
    let needed = opposition_centi(view, prize) * i64::from(brief.weights.raid_advantage_percent) / 100;
    let village = view.city_at(prize).is_some();
    let (mut strength, mut captor) = (0, !village);
    let enough = party.iter().position(|soldier| {
        strength += if village { view.city_attack_centi(soldier) } else { view.attack_centi(soldier) };
        captor |= view.kind(soldier).role == Role::Melee;
        captor && strength >= needed
    });
    party.truncate(enough.map_or(0, |last| last + 1));
    party
}

fn opposition_centi(view: &View, prize: Tile) -> i64 {
    if let Some(village) = view.city_at(prize) {
        return view.city_defence_centi(village) * i64::from(village.health) / i64::from(village.max_health);
    }
    let camp = view.land(prize).site == Some(Site::Camp);
    let Some(rules) = view.rules().bandits.as_ref().filter(|_| camp) else { return 0 };
    if view.sees(prize) {
        let band = view.grid().within(prize, rules.leash).filter_map(|tile| view.unit_at(tile));
        return band.filter(|unit| unit.owner == Seat::NEUTRAL).map(|bandit| view.attack_centi(bandit)).sum();
    }
    let unseen = Unit::new(view.rules(), &Effects::default(), UnitId(0), Seat::NEUTRAL, rules.unit, prize);
    view.attack_centi(&unseen) * rules.per_camp as i64
}

/// A soldier walks with each settler that stands in danger, or is bound for it.
pub(super) fn escort(desk: &mut Desk<'_>, muster: &mut Muster<'_>) {
    let (brief, view, facts) = (desk.brief, desk.brief.start, desk.facts);
    if brief.knobs.escorts == 0 || view.foundings_left(brief.seat) == 0 {
        return;
    }
    for settler in desk.units_of_role(Role::Settler) {
        // It makes for the far end of the walk, and leaves the site itself free.
        let goal = brief.memory.goal(settler, Task::Settle).unwrap_or(settler.tile);
        let risky = |tile: Tile| {
            facts.danger.near_camp(tile)
                || facts.danger.covers(tile)
                || facts.enemies_near(brief, tile).next().is_some()
        };
        if !risky(goal) && !risky(settler.tile) {
            continue;
        }
        let cost = |soldier: &Unit| {
            Some(view.grid().distance(soldier.tile, settler.tile))
                .filter(|&distance| distance <= brief.weights.enemy_near_distance)
        };
        if let Some(soldier) = muster.nearest(desk, cost) {
            muster.enlist(desk, soldier, Duty::at(Task::Escort, goal, 1));
        }
    }
}

/// While no rival's city is known, one soldier helps to find one.
pub(super) fn explore(desk: &mut Desk<'_>, muster: &mut Muster<'_>) {
    let memory = desk.brief.memory;
    if desk.facts.rival_cities.is_empty()
        && let Some(soldier) =
            muster.nearest(desk, |soldier| Some((memory.duty(soldier).0 != Task::Explore).into()))
    {
        muster.enlist(desk, soldier, Duty::here(Task::Explore));
    }
}
