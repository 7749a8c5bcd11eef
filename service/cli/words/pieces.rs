//! Units and cities in lists, for what a map's cell has no room for.

use rakip_engine::{Position, Seat, Unit, View};

use super::{listed, table};

/// A line for each tile whose cell does not show all its units: a stack, a ship with cargo, or a ship in port.
pub fn stacks(position: &Position, viewer: Option<Seat>) -> Vec<String> {
    let mut lines = Vec::new();
    for tile in position.grid().tiles() {
        let units: Vec<&Unit> = position.units_at(tile).collect();
        if units.len() <= usize::from(position.defender(tile).is_some()) {
            continue;
        }
        let named = |aboard: bool| {
            listed(units.iter().filter(|unit| unit.aboard == aboard).map(|unit| name(position, unit, viewer)))
        };
        let cargo = named(true);
        let cargo = if cargo.is_empty() { cargo } else { format!("; aboard: {cargo}") };
        lines.push(format!("{:?} holds {}{cargo}", position.grid().xy(tile), named(false)));
    }
    lines
}

/// Every unit that the seat sees, its own first. Empty if there is none.
pub fn units(view: &View) -> String {
    let mut units: Vec<&Unit> = view.units().iter().collect();
    units.sort_by_key(|unit| unit.owner != view.seat());
    if units.is_empty() {
        return String::new();
    }
    let rows = units.into_iter().map(|unit| {
        let moves = if unit.owner == view.seat() { moves(view, unit.moves_left) } else { String::new() };
        let job = unit.job.map(|job| view.rules().work_name(job.work));
        let state = [unit.aboard.then_some("aboard"), unit.fortified.then_some("dug in"), job];
        [
            name(view, unit, Some(view.seat())),
            format!("{:?}", view.grid().xy(unit.tile)),
            unit.health.to_string(),
            moves,
            listed(state.into_iter().flatten()),
        ]
    });
    table(["Unit", "At", "Health", "Moves", "State"], rows)
}

/// The seat's own cities. Empty if it has none.
pub fn cities(view: &View) -> String {
    if view.city_count(view.seat()) == 0 {
        return String::new();
    }
    let rows = view.cities_of(view.seat()).map(|city| {
        [
            format!("{:?}", view.grid().xy(city.tile)),
            city.population.to_string(),
            city.production.to_string(),
            listed(city.queue.iter().map(|&item| view.rules().item_name(item))),
            listed(city.buildings.iter().map(|id| &view.rules().buildings[id.index()].name)),
        ]
    });
    table(["City", "Size", "Production", "Queue", "Buildings"], rows)
}

/// A `viewer` knows the ids of its own units only.
fn name(position: &Position, unit: &Unit, viewer: Option<Seat>) -> String {
    let (kind, id, owner) = (&position.kind(unit).name, unit.id.0, unit.owner);
    match viewer {
        _ if owner == Seat::NEUTRAL => format!("{kind} of the bandits"),
        Some(seat) if seat == owner => format!("{kind} {id}"),
        Some(_) => format!("{kind} of seat {owner}"),
        None => format!("{kind} {id} of seat {owner}"),
    }
}

/// Such as "2", or "5/3" where a move has parts.
fn moves(position: &Position, parts: u8) -> String {
    let whole = position.rules().move_parts.max(1);
    if parts.is_multiple_of(whole) { (parts / whole).to_string() } else { format!("{parts}/{whole}") }
}
