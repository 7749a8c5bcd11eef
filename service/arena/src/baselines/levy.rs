//! Cities up to the quota, and then soldiers, for which it spends every yield that the planner would leave idle.

use std::cmp::Reverse;

use rakip_engine::{Command, Invalid, View, YieldId, Yields};
use rakip_planner::{Explain, Game};

use super::draft::Draft;
use super::{frozen, research};
use crate::{Decided, Planner, Player, PlayerError};

/// How citizens rank tiles while the pool holds more than the cities may draw.
const WHILE_THE_POOL_IS_FULL: Yields = Yields::new(3, 0, 4);

/// The planner moves its units and fills its queues, by frozen weights that favour settlers and soldiers.
pub struct Levy {
    planner: Planner,
}

impl Levy {
    pub fn new(game: &Game, seed: u64) -> Result<Self, Invalid> {
        let profile = frozen::profile(&frozen::LEVY, game, "master", seed)?;
        Ok(Self { planner: Planner::new(profile, seed, Explain::None) })
    }
}

impl Player for Levy {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut draft = Draft::new(view.clone());
        let planned = self.planner.decide(view)?.commands;
        let ends_turn = planned.last() == Some(&Command::EndTurn);
        for command in planned {
            if !matches!(command, Command::EndTurn | Command::Rush { .. }) {
                draft.give(command);
            }
        }
        if !ends_turn {
            return Ok(Decided::new(draft.pause(), Vec::new()));
        }
        research::choose_cheapest(&mut draft);
        if !view.rules().economy.local {
            assign_citizens(&mut draft);
        }
        rush(&mut draft);
        Ok(Decided::new(draft.end_turn(), Vec::new()))
    }
}

fn assign_citizens(draft: &mut Draft) {
    let (view, seat) = (&draft.view, draft.seat);
    let draw: i64 = view.cities_of(seat).map(|city| i64::from(view.draw_limit(city))).sum();
    let is_full = i64::from(view.holdings(seat).stock[YieldId::PRODUCTION]) > draw;
    let weights = if is_full { WHILE_THE_POOL_IS_FULL } else { view.rules().economy.work_weights };
    let mut commands = Vec::new();
    for city in view.cities_of(seat) {
        let mut tiles = view.workable_tiles(city);
        tiles.sort_by_key(|&tile| Reverse(view.tile_income(tile).weighed(weights)));
        tiles.truncate(city.population as usize);
        commands.push(Command::AssignTiles { city: city.tile, tiles });
    }
    for command in commands {
        draft.give(command);
    }
}

/// Buys whatever is not due this turn, for as long as the gold lasts.
fn rush(draft: &mut Draft) {
    for tile in draft.city_tiles() {
        let view = &draft.view;
        if view.city_at(tile).is_some_and(|city| view.head_needs(city) > view.draw_limit(city)) {
            draft.give(Command::Rush { city: tile });
        }
    }
}
