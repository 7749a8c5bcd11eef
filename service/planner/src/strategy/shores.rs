//! Where a transport meets the shore: to take units aboard, and to land them.

use rakip_engine::{Sight, Tile, Unit};

use crate::knowledge::routes::{Origin, Way};
use crate::turn::Turn;
use crate::{Choice, Score, Subject, Task, TermName, Topic};

/// So many of the tiles of the sea that are nearest by land are weighed.
const MOST_WEIGHED: usize = 40;
/// Where a stack dies together, no more than these should share a tile of a beach.
const MOST_ON_A_BEACH_TILE: usize = 2;
/// A way by sea is looked for up to this many times the straight line, and a little more.
const LONGEST_DETOUR: i64 = 6;

/// A land unit that needs a ship.
#[derive(Clone, Copy)]
pub(crate) struct Passenger {
    pub unit: Unit,
    pub goal: Tile,
}

/// A tile of the sea beside the shore.
struct Berth {
    tile: Tile,
    /// The hundredths of a turn that it takes to walk and to sail there.
    walk: i64,
    sail: i64,
}

/// Where `ferry` and `passenger` meet soonest, other than on the tiles that are `taken`.
pub(crate) fn choose_pickup(
    turn: &mut Turn<'_>,
    ferry: &Unit,
    passenger: &Unit,
    taken: &[Tile],
) -> Option<Tile> {
    let mut ranking = turn.log.ranking(Topic::Pickup, Subject::Unit(ferry.id));
    for Berth { tile, walk, sail } in berths(turn, ferry, passenger, passenger.tile) {
        if !taken.contains(&tile) {
            // The one that is later decides, and the other should still not go far.
            let [walk, sail] = if walk > sail { [walk, sail / 4] } else { [walk / 4, sail] };
            ranking.weigh(Choice::Tile(tile), Ok(score(turn, ferry, &Berth { tile, walk, sail })));
        }
    }
    let best = ranking.best_tile();
    turn.log.note(ranking, best.is_some());
    best.map(|(tile, _)| tile)
}

/// From where `ferry` gets its `cargo` to the goal of the first soonest, all at once and unharmed.
pub(crate) fn choose_beach(turn: &mut Turn<'_>, ferry: &Unit, cargo: &[Passenger]) -> Option<Tile> {
    let Passenger { unit: leader, goal } = cargo.first()?;
    let mut ranking = turn.log.ranking(Topic::Beach, Subject::Unit(ferry.id));
    for berth in berths(turn, ferry, leader, *goal) {
        let left_aboard = cargo.len().saturating_sub(room_ashore(turn, leader, berth.tile, *goal));
        let cramped = left_aboard as i64 * i64::from(turn.input.weights.cramped_cost);
        ranking.weigh(
            Choice::Tile(berth.tile),
            Ok(score(turn, ferry, &berth).minus(TermName::Cramped, cramped)),
        );
    }
    let best = ranking.best_tile();
    turn.log.note(ranking, best.is_some());
    best.map(|(tile, _)| tile)
}

fn score(turn: &Turn<'_>, ferry: &Unit, berth: &Berth) -> Score {
    let (input, now) = (turn.input, &turn.now);
    // A turn is worth as much as the steps that most units go in one.
    let worth = |centiturns: i64| centiturns * i64::from(4 * input.weights.step_worth) / 100;
    let is_kept = input.memory.goal(ferry, Task::Ferry) == Some(berth.tile) || ferry.tile == berth.tile;
    let damage = turn.facts.danger.to_defender(input, now, &ferry.on_tile(berth.tile), None);
    Score::default()
        .minus(TermName::Distance, worth(berth.walk))
        .minus(TermName::Sailing, worth(berth.sail))
        .minus(TermName::Danger, worth(i64::from(damage) * 300 / i64::from(ferry.health)))
        .plus(TermName::Loyalty, if is_kept { worth(75) } else { 0 })
}

/// How many like `unit` could step from `berth` onto the land of `goal`. A city with no defence has room for all.
fn room_ashore(turn: &Turn<'_>, unit: &Unit, berth: Tile, goal: Tile) -> usize {
    let now = &turn.now;
    let most = if now.rules().stacks.dies_together { MOST_ON_A_BEACH_TILE } else { usize::MAX };
    let mut room = 0;
    for &tile in now.grid().neighbours(berth) {
        if tile == goal && now.city_at(tile).is_some_and(|city| city.health == 0) {
            return usize::MAX;
        }
        if turn.facts.seas.are_joined(tile, goal) && now.can_enter(unit.mover(), tile) {
            room += now.room_at(unit.mover(), tile).min(most);
        }
    }
    room
}

/// The tiles that `ferry` could sail to, beside the land that `walker` could cover from `origin`.
fn berths(turn: &mut Turn<'_>, ferry: &Unit, walker: &Unit, origin: Tile) -> Vec<Berth> {
    let (input, now, grid) = (turn.input, &turn.now, turn.at_start.grid());
    let is_free = |tile: Tile| {
        let has_other_ferry =
            now.units_at(tile).any(|other| other.key() != ferry.key() && now.kind(other).capacity > 0);
        now.rules().is_water(now.land(tile).terrain) && now.can_enter(ferry.mover(), tile) && !has_other_ferry
    };
    let mut shores: Vec<(Tile, i32)> = Vec::new();
    let mut by_land = turn.routes.from(Origin::Tile(origin), Way::Direct, walker.kind);
    let (mut cursor, mut nearest) = (0, i32::MAX);
    while let Some((tile, steps)) = by_land.next_out(&mut cursor) {
        let is_too_far = steps.saturating_sub(nearest) > input.weights.settle_distance;
        if shores.len() >= MOST_WEIGHED || is_too_far || !input.work.affords(8 + shores.len() / 4) {
            break;
        }
        for &beside in grid.neighbours(tile).iter().filter(|_| now.sight()[tile.index()] != Sight::Unseen) {
            if is_free(beside)
                && turn.facts.seas.leads_away(beside)
                && shores.iter().all(|&(other, _)| other != beside)
            {
                shores.push((beside, steps));
                nearest = nearest.min(steps);
            }
        }
    }
    let mut by_sea = turn.routes.from(Origin::Tile(ferry.tile), Way::Wary, ferry.kind);
    let centiturns =
        |steps: i32, unit: &Unit| i64::from(steps) * 100 / i64::from(input.steps_a_turn(unit.kind));
    let mut berths = Vec::new();
    for (tile, steps) in shores {
        let longest =
            LONGEST_DETOUR * i64::from(grid.distance(ferry.tile, tile) + input.weights.loading_distance);
        if let Some(sail) = by_sea.steps_within(tile, longest) {
            berths.push(Berth { tile, walk: centiturns(steps, walker), sail: centiturns(sail, ferry) });
        }
    }
    berths
}
