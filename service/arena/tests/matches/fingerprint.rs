//! Plans change only on purpose.

use std::ops::Range;

use rakip_arena::Match;
use rakip_planner::{Explain, Game, REVISION};
use rakip_wire::prost::Message;
use rakip_wire::{v1, write_plan};
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::variety::varied_match;

/// The planner revision, and the digest of its plans. New plans for the same data need a new revision.
const EXPECTED: (u32, &str) = (3, "2a95cf84656e10f5");
const EXPECTED_IN_CLASSIC: &str = "7a78392b44c3a148";
const EXPECTED_IN_EMPIRES: &str = "7721b1c5caf24129";

#[test]
fn plans_have_the_fingerprint_of_this_revision() {
    assert_eq!((REVISION, fingerprint(&Game::standard().unwrap(), 100..108).as_str()), EXPECTED);
}

#[test]
fn so_do_plans_with_workers_and_governors() {
    assert_eq!(fingerprint(&Game::classic().unwrap(), 100..104), EXPECTED_IN_CLASSIC);
}

#[test]
fn and_plans_with_ships_teams_and_dice() {
    assert_eq!(fingerprint(&Game::empires().unwrap(), 100..103), EXPECTED_IN_EMPIRES);
}

fn fingerprint(game: &Game, seeds: Range<u64>) -> String {
    let digests: Vec<u8> =
        seeds.into_par_iter().flat_map_iter(|seed| digest(game, seed).to_le_bytes()).collect();
    format!("{:016x}", xxh3_64(&digests))
}

/// Of the answers as PlanTurn sends them, with every candidate, and without what is opaque or names a version.
fn digest(game: &Game, seed: u64) -> u64 {
    let mut running = Match::of_planners(game, &varied_match(game, seed), Explain::Full).unwrap();
    let mut hasher = Xxh3::new();
    while let Some(turn) = running.step().unwrap() {
        let answer = v1::PlanTurnResponse {
            memory: Vec::new(),
            planner_revision: 0,
            opponents_fingerprint: String::new(),
            ..write_plan(game, &turn.view, turn.decided.plan.unwrap())
        };
        hasher.update(&answer.encode_to_vec());
    }
    hasher.digest()
}
