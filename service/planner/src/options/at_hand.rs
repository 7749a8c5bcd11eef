//! Finds the soldiers near a tile, without a look at every soldier of a large army.

use rakip_engine::rules::Ability;
use rakip_engine::{Tile, Unit, UnitId};

use crate::turn::Turn;

/// Where the seat's soldiers stand now. It stays right while they move on their own feet.
pub(crate) struct SoldiersAtHand {
    /// In reading order.
    places: Vec<(Tile, UnitId)>,
    /// No soldier can move and strike further than this.
    radius: i32,
}

impl SoldiersAtHand {
    pub fn of(turn: &Turn<'_>) -> Self {
        let (mut places, mut radius) = (Vec::new(), 0);
        for soldier in turn.units_that_can(Ability::Attack).filter_map(|soldier| turn.unit(soldier.id)) {
            places.push((soldier.tile, soldier.id));
            // A winner may advance one tile more.
            radius = radius.max(turn.steps_left(&soldier) + turn.now.kind(&soldier).range + 1);
        }
        places.sort_unstable();
        Self { places, radius }
    }

    /// By id: all that could reach or strike `tile` this turn, and some that could not.
    pub fn near(&self, turn: &Turn<'_>, tile: Tile) -> Vec<Unit> {
        let grid = turn.at_start.grid();
        let rows = grid.in_rows_near(&self.places, |&(place, _)| place, tile, self.radius);
        let near = rows.iter().filter(|&&(place, _)| grid.distance(place, tile) <= self.radius);
        let mut soldiers: Vec<Unit> = near.filter_map(|&(_, id)| turn.unit(id)).collect();
        soldiers.sort_unstable_by_key(|soldier| soldier.id);
        soldiers
    }
}
