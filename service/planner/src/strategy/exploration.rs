//! Picks where explorers go.

use rakip_engine::{City, Sight, Site, Tile, Unit};

use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::turn::Turn;
use crate::value::tile::exploration_score;
use crate::{Choice, Subject, Task, Topic};

/// An explorer weighs this many of the nearest tiles at the edge of the known land.
const TILES_WEIGHED: usize = 20;

/// A ruin, or a tile at the edge of the known land, that is not near one of the `claimed`.
pub(crate) fn choose_tile_to_explore(turn: &mut Turn<'_>, explorer: &Unit, claimed: &[Tile]) -> Option<Tile> {
    let (input, at_start, danger) = (turn.input, turn.at_start, &turn.facts.danger);
    let (grid, sight) = (at_start.grid(), at_start.kind(explorer).sight);
    let is_unseen = |tile: &Tile| at_start.sight()[tile.index()] == Sight::Unseen;
    let draws = |tile: Tile| match at_start.land(tile).site {
        Some(Site::Ruin) => true,
        Some(Site::Camp) => false,
        None => tile != explorer.tile && !is_unseen(&tile) && grid.neighbours(tile).iter().any(is_unseen),
    };
    let mut ranking = turn.log.ranking(Topic::Exploration, Subject::Unit(explorer.id));
    let mut distances = turn.routes.from(Origin::Tile(explorer.tile), Way::Wary, explorer.kind);
    let (mut cursor, mut weighed) = (0, 0);
    while weighed < TILES_WEIGHED
        && let Some((tile, steps)) = distances.next_out(&mut cursor)
    {
        if !draws(tile) || danger.covers(tile) {
            continue;
        }
        if !input.work.affords(claimed.len() / 4) {
            break;
        }
        if claimed.iter().all(|&other| grid.distance(other, tile) > sight) {
            ranking.weigh(Choice::Tile(tile), Ok(exploration_score(input, danger, explorer, tile, steps)));
            weighed += 1;
        }
    }
    let best = ranking.best_tile();
    turn.log.note(ranking, best.is_some());
    best.map(|(tile, _)| tile)
}

/// With nothing left to explore, the rival's city whose snapshot is oldest; or else where it stands.
pub(crate) fn lookout(turn: &Turn<'_>, explorer: &Unit) -> Duty {
    let (input, at_start) = (turn.input, turn.at_start);
    let stale = |city: &&City| {
        city.last_seen
            .is_some_and(|turn| i32::from(at_start.turn().saturating_sub(turn)) >= input.weights.watch_turns)
    };
    let cities = turn.facts.rival_cities.iter().filter_map(|&tile| at_start.city_at(tile)).filter(stale);
    let kept = input.memory.goal(explorer, Task::Watch);
    let oldest = cities.min_by_key(|city| (kept != Some(city.tile), city.last_seen));
    Duty::at(Task::Watch, oldest.map_or(explorer.tile, |city| city.tile), at_start.kind(explorer).sight)
}
