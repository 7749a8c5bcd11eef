//! Work for soldiers outside a campaign: raids, escorts and exploring.

use rakip_engine::rules::{Ability, Effects};
use rakip_engine::{Item, Seat, Site, Tile, Unit, UnitId, View};

use crate::Task;
use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;

/// Sends a party to each village, camp and ruin that nearby soldiers are strong enough for.
pub(crate) fn raid(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start) = (turn.input, turn.at_start);
    if soldiers.free.is_empty() {
        return;
    }
    let villages = at_start.cities_of(Seat::NEUTRAL).map(|village| village.tile);
    let villages = villages.take(if village_would_displace_a_settler(turn) { 0 } else { usize::MAX });
    let sites = at_start.layout().land.iter().enumerate().filter(|(_, land)| land.site.is_some());
    let mut prizes: Vec<Tile> = villages.chain(sites.map(|(index, _)| Tile(index as u16))).collect();
    // Raids under way keep their parties.
    let under_way: Vec<Tile> =
        soldiers.free.iter().filter_map(|soldier| input.memory.goal(soldier, Task::Raid)).collect();
    prizes.sort_by_key(|prize| !under_way.contains(prize));
    for prize in prizes {
        if !input.work.affords(soldiers.free.len() + under_way.len()) {
            return;
        }
        for soldier in party_for(turn, soldiers, prize) {
            let radius = if at_start.city_at(prize).is_some() { at_start.kind(soldier).range } else { 0 };
            soldiers.assign(turn, soldier, Duty::at(Task::Raid, prize, radius));
        }
    }
}

/// A village counts against the quota, so it waits for the settlers that are on their way.
fn village_would_displace_a_settler(turn: &Turn<'_>) -> bool {
    let (input, at_start) = (turn.input, turn.at_start);
    let has_site = |settler: &&Unit| input.memory.goal(settler, Task::Settle).is_some();
    let mut settlers = turn.units_that_can(Ability::FoundCity).filter(has_site).count();
    for city in at_start.cities_of(input.seat) {
        if let Some(&Item::Unit(kind)) = city.queue.first()
            && at_start.rules().unit(kind).can(Ability::FoundCity)
        {
            settlers += 1;
        }
    }
    (1..=settlers).contains(&at_start.foundings_left(input.seat))
}

/// The fewest nearby soldiers that have the advantage; nobody if all of them together lack it.
fn party_for<'a>(turn: &mut Turn<'_>, soldiers: &Soldiers<'a>, prize: Tile) -> Vec<&'a Unit> {
    let (input, at_start) = (turn.input, turn.at_start);
    let ruin = at_start.land(prize).site == Some(Site::Ruin);
    // Ruins are mostly the scouts' work.
    let range = input.weights.raid_distance / if ruin { 2 } else { 1 };
    let near = |soldier: &&Unit| at_start.grid().distance(soldier.tile, prize) <= range;
    let mut party: Vec<&Unit> = soldiers.free.iter().copied().filter(near).collect();
    // A prize in the rivals' land would draw the army away piecemeal.
    let ours = |(_, home): (usize, i32)| {
        turn.facts.frontier(input, prize).is_none_or(|rival| home <= rival + 1)
            && home <= input.weights.raid_distance
    };
    if party.is_empty() || !turn.facts.nearest_city(input, prize).is_some_and(ours) {
        return Vec::new();
    }
    party.retain(|soldier| {
        let steps = turn.routes.from(Origin::Tile(prize), Way::Direct, soldier.kind).to(soldier.tile);
        steps.is_some_and(|steps| steps <= 2 * range)
    });
    party.sort_by_key(|soldier| {
        (input.memory.goal(soldier, Task::Raid) != Some(prize), at_start.grid().distance(soldier.tile, prize))
    });
    let needed = opposition_centi(at_start, prize) * i64::from(input.weights.raid_advantage_percent) / 100;
    let village = at_start.city_at(prize).is_some();
    let (mut strength, mut captor) = (0, !village);
    for (index, soldier) in party.iter().enumerate() {
        strength +=
            if village { at_start.city_attack_centi(soldier) } else { at_start.attack_centi(soldier) };
        captor |= at_start.can(soldier, Ability::Capture);
        if captor && strength >= needed {
            return party[..=index].to_vec();
        }
    }
    Vec::new()
}

fn opposition_centi(at_start: &View, prize: Tile) -> i64 {
    if let Some(village) = at_start.city_at(prize) {
        return at_start.city_defence_centi(village) * i64::from(village.health)
            / i64::from(village.max_health);
    }
    let (Some(Site::Camp), Some(rules)) = (at_start.land(prize).site, &at_start.rules().bandits) else {
        return 0;
    };
    if at_start.sees(prize) {
        let band = at_start.grid().within(prize, rules.leash).flat_map(|tile| at_start.units_at(tile));
        return band
            .filter(|unit| unit.owner == Seat::NEUTRAL)
            .map(|bandit| at_start.attack_centi(bandit))
            .sum();
    }
    let unseen =
        Unit::new(at_start.rules(), &Effects::default(), UnitId(0), Seat::NEUTRAL, rules.unit, prize);
    at_start.attack_centi(&unseen) * rules.per_camp as i64
}

/// A soldier walks with each settler that stands in danger, or is bound for it.
pub(crate) fn escort(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    if input.knobs.escorts == 0 || at_start.foundings_left(input.seat) == 0 {
        return;
    }
    for settler in turn.units_that_can(Ability::FoundCity) {
        // It makes for the far end of the walk, and leaves the site itself free.
        let goal = input.memory.goal(settler, Task::Settle).unwrap_or(settler.tile);
        let risky =
            |tile: Tile| facts.danger.is_risky(tile) || facts.enemies_near(input, tile).next().is_some();
        if !risky(goal) && !risky(settler.tile) {
            continue;
        }
        let cost = |soldier: &Unit| {
            let distance = at_start.grid().distance(soldier.tile, settler.tile);
            (distance <= input.weights.enemy_near_distance).then_some(distance)
        };
        if let Some(soldier) = soldiers.cheapest(turn.input, cost) {
            soldiers.assign(turn, soldier, Duty::at(Task::Escort, goal, 1));
        }
    }
}

/// While no rival's city is known, one soldier helps to find one.
pub(crate) fn explore(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let memory = turn.input.memory;
    if turn.facts.rival_cities.is_empty()
        && let Some(soldier) =
            soldiers.cheapest(turn.input, |soldier| Some((memory.task(soldier) != Task::Explore).into()))
    {
        soldiers.assign(turn, soldier, Duty::here(Task::Explore));
    }
}
