//! The families into which items fall by what they do, so that a preference needs no item's name.

use rakip_engine::rules::{Building, Role};
use rakip_engine::{Item, Rules};

/// The keys of `[roles]`.
pub(super) const NAMES: [&str; 13] = [
    "scout",
    "settler",
    "worker",
    "support",
    "melee",
    "ranged",
    "siege",
    "transport",
    "warship",
    "building",
    "fortification",
    "wonder",
    "research",
];

/// The index of the item's role in [`NAMES`].
pub(super) fn of(rules: &Rules, item: Item) -> usize {
    let name = match item {
        Item::Unit(kind) if rules.unit(kind).ship && rules.unit(kind).fights() => "warship",
        Item::Unit(kind) => Role::name(rules.unit(kind).role),
        Item::Building(id) if rules.buildings[id.index()].wonder => "wonder",
        Item::Building(id) if only_fortifies(&rules.buildings[id.index()]) => "fortification",
        Item::Building(_) => "building",
        Item::Research(_) => "research",
    };
    named(name)
}

pub(super) fn named(name: &str) -> usize {
    NAMES.iter().position(|&known| known == name).unwrap_or(0)
}

/// Whether it makes its city harder to take, and brings in nothing.
pub(crate) fn only_fortifies(building: &Building) -> bool {
    let effects = &building.effects;
    let gains =
        effects.income_percent.total() + i64::from(effects.population_cap + effects.draw + effects.score);
    let fortifies =
        effects.city_defence_percent + effects.city_health > 0 || !building.defence_against.0.is_empty();
    fortifies && gains + building.middle_income_centi() == 0
}

/// What `item` costs a seat with one city and no research. Nothing if it is never finished.
pub(super) fn list_price(rules: &Rules, item: Item) -> Option<i32> {
    match item {
        Item::Unit(kind) => rules.unit(kind).cost.map(|cost| cost + rules.unit(kind).cost_per_city),
        Item::Building(id) => Some(&rules.buildings[id.index()]).filter(|it| it.stands()).map(|it| it.cost),
        Item::Research(node) => Some(rules.research[node.index()].cost),
    }
}
