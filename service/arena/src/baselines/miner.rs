//! Workers from the first turns, who improve tiles and build no roads between cities.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, Invalid, Item, Tile, View};
use rakip_planner::{Explain, Game};

use super::draft::Draft;
use super::{frozen, worth};
use crate::{Decided, Planner, Player, PlayerError};

const WORKERS_PER_CITY_PERCENT: usize = 70;

/// The planner plays it by frozen weights with no garrisons, no links and no bias to food, but for its workers' number.
pub struct Miner {
    planner: Planner,
}

impl Miner {
    pub fn new(game: &Game, seed: u64) -> Result<Self, Invalid> {
        let profile = frozen::profile(&frozen::MINER, game, "master", seed)?;
        Ok(Self { planner: Planner::new(profile, seed, Explain::None) })
    }
}

impl Player for Miner {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut draft = Draft::new(view.clone());
        for tile in draft.city_tiles() {
            if let Some(worker) = wanted_worker(&draft, tile) {
                draft.give(Command::SetQueue { city: tile, items: vec![worker] });
            }
        }
        let mut planned = self.planner.decide(&draft.view)?.commands;
        let mut commands = draft.pause();
        commands.append(&mut planned);
        Ok(Decided::new(commands, Vec::new()))
    }
}

/// The worker that the city on `tile` should start, if it is idle and the seat has too few.
fn wanted_worker(draft: &Draft, tile: Tile) -> Option<Item> {
    let (view, seat) = (&draft.view, draft.seat);
    let city = view.city_at(tile).filter(|city| city.queue.is_empty())?;
    let workers = worth::count_with_queued(view, seat, |kind| kind.can(Ability::Improve));
    if workers * 100 >= view.city_count(seat) * WORKERS_PER_CITY_PERCENT {
        return None;
    }
    let is_worker =
        |item: &Item| matches!(*item, Item::Unit(kind) if view.rules().unit(kind).can(Ability::Improve));
    draft.buildable(city).into_iter().find(is_worker)
}
