//! How many soldiers each city should keep, for a personality that keeps garrisons.

use rakip_engine::rules::UnitKind;
use rakip_engine::{City, Seat, View};

use crate::knowledge::input::TurnInput;

/// A defender and an attacker.
const PAIR: i32 = 2;
/// Every doubling at once. No city is given that many: the capital moves away instead.
const TOO_MANY: i32 = 32;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Garrison {
    /// The full count, of which the seat keeps `garrison_percent`.
    pub soldiers: i32,
    /// It is the capital, and should not stay so.
    pub untenable: bool,
}

impl Garrison {
    pub fn of(input: &TurnInput<'_>, view: &View, city: &City) -> Self {
        if input.weights.garrison_percent == 0 {
            return Self::default();
        }
        let (mut own_border, mut enemy_border) = (false, false);
        for span in view.grid().spans(city.tile, view.rules().city.territory + 1) {
            input.work.spend(span.len());
            let foreign = view.layout().land[span]
                .iter()
                .filter(|land| !view.standing(input.seat, land.owner).gives_passage());
            for land in foreign.filter(|land| view.rules().is_land(land.terrain)) {
                own_border = true;
                enemy_border |= land.owner != Seat::NEUTRAL && view.at_war(input.seat, land.owner);
            }
        }
        let wonder = city.buildings.iter().any(|id| view.rules().buildings[id.index()].wonder);
        let soldiers = PAIR
            << [own_border, city.capital, wonder, enemy_border].into_iter().filter(|&holds| holds).count();
        let untenable = soldiers == TOO_MANY;
        Self { soldiers: if untenable { soldiers / 2 } else { soldiers }, untenable }
    }
}

/// Whether a soldier of this kind counts as a garrison's defender, and not as its attacker.
pub(crate) fn is_defender(kind: &UnitKind) -> bool {
    kind.defence >= kind.attack
}
