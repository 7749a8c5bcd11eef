//! Matches of `empires` in which no two starts share land.

use std::collections::BTreeSet;

use rakip_arena::{Board, Landform, Match, MatchSpec};
use rakip_engine::{Command, Position, Seat, Tile};
use rakip_planner::{Explain, Game, MIXED, SeatChoice};
use rayon::prelude::*;

const FIRST_SEED: u64 = 10_001;

fn island_of(position: &Position, start: Tile) -> BTreeSet<Tile> {
    let (mut island, mut edge) = (BTreeSet::from([start]), vec![start]);
    while let Some(tile) = edge.pop() {
        for &beside in position.grid().neighbours(tile) {
            if !position.rules().is_water(position.land(beside).terrain) && island.insert(beside) {
                edge.push(beside);
            }
        }
    }
    island
}

/// Whether seat 1 founds a city off its first island, in a Long duel at Hard.
fn settles_overseas(game: &Game, seed: u64) -> bool {
    let mut spec = MatchSpec::new(seed, vec![SeatChoice::computer(MIXED, "hard"); 2]);
    spec.length = Some(game.rules.find_length("long").unwrap());
    spec.board = Board::generated(Some(Landform::Islands), None);
    let mut running = Match::of_planners(game, &spec, Explain::None).unwrap();
    let position = running.world().position();
    let home = island_of(position, position.units_of(Seat(1))[0].tile);
    while let Some(turn) = running.step().unwrap() {
        let orders = turn.decided.plan.unwrap().orders;
        let mut foundings = orders.iter().filter(|order| matches!(order.command, Command::FoundCity { .. }));
        if turn.before.seat == Seat(1) && foundings.any(|order| !home.contains(&order.reason.tile.unwrap())) {
            return true;
        }
    }
    false
}

#[test]
fn hard_settles_overseas() {
    let matches: u64 = std::env::var("RAKIP_MATCHES").map_or(6, |count| count.parse().unwrap());
    let game = Game::empires().unwrap();
    let seeds = (FIRST_SEED..FIRST_SEED + matches).into_par_iter();
    let settled = seeds.filter(|&seed| settles_overseas(&game, seed)).count() as u64;
    println!("{settled} of {matches}");
    assert!(settled * 100 >= matches * 80);
}
