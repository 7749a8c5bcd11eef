//! Random delegations, and what they allow.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, Dice, Tile, View, Yields};
use rakip_planner::{Delegation, Governor, Patrol};

pub fn is_delegated(delegation: &Delegation, command: &Command) -> bool {
    let patrols = |unit| delegation.patrols.iter().any(|patrol| patrol.unit == unit);
    match *command {
        Command::Move { unit, .. } => patrols(unit) || delegation.workers.contains(&unit),
        Command::Attack { unit, .. } => patrols(unit),
        Command::Improve { unit, .. } => delegation.workers.contains(&unit),
        Command::AssignTiles { city, .. } => {
            delegation.governors.iter().any(|governor| governor.city == city)
        }
        Command::SetQueue { city, .. } => delegation.worklists.cities.contains(&city),
        _ => false,
    }
}

pub fn random_delegation(view: &View, dice: &mut Dice) -> Delegation {
    let mut delegation = Delegation::default();
    for unit in view.units_of(view.seat()) {
        if view.can(unit, Ability::Improve) && dice.chance(60) {
            delegation.workers.push(unit.id);
        } else if view.kind(unit).fights() && dice.chance(40) {
            let route: Vec<_> =
                (0..=dice.below(4)).map(|_| Tile(dice.below(view.grid().area()) as u16)).collect();
            let next = dice.below(route.len());
            delegation.patrols.push(Patrol::new(unit.id, route).with_next(next));
        }
    }
    // Rivals' cities too, which must be left alone.
    for city in view.cities().iter().map(|city| city.tile) {
        let [food, production, gold] = [(); 3].map(|()| dice.below(201) as i32 - 100);
        let weights = dice.chance(70).then_some(Yields::new(food, production, gold));
        let governor = Governor::new(city, weights, dice.chance(30));
        delegation.governors.extend(dice.chance(50).then_some(governor));
        delegation.worklists.cities.extend(dice.chance(50).then_some(city));
    }
    let items: Vec<_> = view.rules().items().collect();
    let mut list = || (0..dice.below(6)).map(|_| items[dice.below(items.len())]).collect();
    (delegation.worklists.overriding, delegation.worklists.normal) = (list(), list());
    delegation
}
