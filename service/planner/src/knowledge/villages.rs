//! Villages that are taken by walking in, and how many soldiers should look for more.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Seat, Sight, Tile, View};

use crate::knowledge::input::TurnInput;

pub(crate) fn is_open_village(view: &View, city: &City) -> bool {
    city.owner == Seat::NEUTRAL
        && !view.rules().cities_have_health()
        && view.garrison_at(city.tile).next().is_none()
}

/// Those that none of the seat's soldiers stands on yet, in reading order.
pub(crate) fn open_villages(view: &View) -> Vec<Tile> {
    let is_being_taken = |city: &City| view.units_at(city.tile).any(|unit| unit.owner == view.seat());
    let villages =
        view.cities_of(Seat::NEUTRAL).filter(|city| is_open_village(view, city) && !is_being_taken(city));
    villages.map(|city| city.tile).collect()
}

/// Whether the game has no settlers, and may have such villages.
pub(crate) fn grows_by_villages(input: &TurnInput<'_>) -> bool {
    let rules = input.at_start.rules();
    !rules.cities_have_health()
        && (rules.villages.is_some() || input.menu.is_some())
        && !rules.units.iter().any(|kind| kind.can(Ability::FoundCity))
}

/// More, the more land is unseen.
pub(crate) fn searchers(input: &TurnInput<'_>, view: &View) -> i32 {
    if !grows_by_villages(input) {
        return 0;
    }
    input.work.spend(view.grid().area() / 16);
    let unseen = view.sight().iter().filter(|&&sight| sight == Sight::Unseen).count() as i32;
    (unseen / input.weights.tiles_per_village_searcher).min(1 + view.city_count(input.seat) as i32)
}
