use rakip_engine::{City, Seat, Unit, View};

use crate::knowledge::input::TurnInput;

/// The rivals that the seat is really fighting, as a set of seats.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Fronts {
    /// Those whose soldiers are near one of its cities.
    pressing: u32,
    /// The one whose city its army is after.
    targeted: u32,
}

impl Fronts {
    pub fn survey(input: &TurnInput<'_>, view: &View) -> Self {
        let at_war = |rival: Seat| view.lives(rival) && view.at_war(input.seat, rival);
        let presses = |unit: &Unit| {
            let (grid, radius) = (view.grid(), input.weights.enemy_near_distance);
            let rows = grid.in_rows_near(view.cities(), |city| city.tile, unit.tile, radius);
            input.work.spend(rows.len());
            let near =
                |city: &City| city.owner == input.seat && grid.distance(city.tile, unit.tile) <= radius;
            view.kind(unit).fights() && rows.iter().any(near)
        };
        let pressing =
            view.seats().filter(|&rival| at_war(rival) && view.units_of(rival).iter().any(presses));
        let target = input.memory.campaign.and_then(|campaign| view.city_at(campaign.target));
        Self {
            pressing: pressing.fold(0, |set, rival| set | 1 << rival.0),
            targeted: target.filter(|city| at_war(city.owner)).map_or(0, |city| 1 << city.owner.0),
        }
    }

    pub fn count(self) -> i32 {
        (self.pressing | self.targeted).count_ones() as i32
    }

    pub fn count_without(self, rival: Seat) -> i32 {
        ((self.pressing | self.targeted) & !(1 << rival.0)).count_ones() as i32
    }

    /// Whether attacking `rival` would start a new war while another presses.
    pub fn would_be_second(self, rival: Seat) -> bool {
        self.pressing != 0 && self.pressing >> rival.0 & 1 == 0
    }
}
