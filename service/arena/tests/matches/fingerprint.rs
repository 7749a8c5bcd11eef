//! Plans change only on purpose.

use std::fmt::Write;
use std::ops::Range;

use rakip_arena::Match;
use rakip_planner::{Explain, Game, REVISION};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::variety::varied_match;

/// The planner revision, and the digest of its plans. New plans for the same data need a new revision.
const EXPECTED: (u32, &str) = (2, "df8229547a93adbe");
const EXPECTED_IN_CLASSIC: &str = "9c5dc88650f03044";

#[test]
fn plans_have_the_fingerprint_of_this_revision() {
    assert_eq!((REVISION, fingerprint(&Game::standard().unwrap(), 100..108).as_str()), EXPECTED);
}

#[test]
fn so_do_plans_with_workers_and_governors() {
    assert_eq!(fingerprint(&Game::classic().unwrap(), 100..104), EXPECTED_IN_CLASSIC);
}

fn fingerprint(game: &Game, seeds: Range<u64>) -> String {
    let digests: Vec<u8> =
        seeds.into_par_iter().flat_map_iter(|seed| digest(game, seed).to_le_bytes()).collect();
    format!("{:016x}", xxh3_64(&digests))
}

fn digest(game: &Game, seed: u64) -> u64 {
    let mut running = Match::of_planners(game, &varied_match(game, seed), Explain::Summary).unwrap();
    let mut text = String::new();
    while let Some(turn) = running.step().unwrap() {
        let plan = turn.decided.plan.unwrap();
        for order in &plan.orders {
            write!(text, "{:?} {} {};", order.command, order.reason.code.code(), order.reason.score.total())
                .unwrap();
        }
        write!(text, "{}", xxh3_64(&plan.memory)).unwrap();
    }
    xxh3_64(text.as_bytes())
}
