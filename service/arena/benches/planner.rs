//! Planner time per turn, over every request of whole four-seat matches on 32x32.
//!
//! `cargo bench -p rakip-arena --bench planner`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use rakip_arena::{Board, Match, MatchSpec};
use rakip_engine::View;
use rakip_planner::{Explain, Game, MIXED, Profile, Request, SeatChoice, plan};

/// As in the `rakip` binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const MATCHES: u64 = 12;
const PASSES: usize = 5;

struct Sample {
    view: View,
    profile: Profile,
    seed: u64,
    memory: Vec<u8>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::standard()?;
    println!("| Tier | Explanation | Requests | Mean, µs | p50 | p99 | Max |\n|---|---|---|---|---|---|---|");
    for tier in &game.opponents.tiers {
        let samples = collect(&game, &tier.name)?;
        for explain in [Explain::Summary, Explain::Full] {
            let mut micros = time(&samples, explain);
            micros.sort_by(f64::total_cmp);
            let (count, mean) = (micros.len(), micros.iter().sum::<f64>() / micros.len() as f64);
            let (p50, p99, max) = (micros[count / 2], micros[count * 99 / 100], micros[count - 1]);
            println!(
                "| {} | {explain:?} | {count} | {mean:.0} | {p50:.0} | {p99:.0} | {max:.0} |",
                tier.name
            );
        }
    }
    Ok(())
}

fn collect(game: &Game, tier: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut samples = Vec::new();
    for seed in 0..MATCHES {
        let mut spec = MatchSpec::new(seed, vec![SeatChoice::computer(MIXED, tier); 4]);
        spec.board = Board::Sized(32, 32);
        let (_, roster) = spec.start(game)?;
        let mut running = Match::of_planners(game, &spec, Explain::None)?;
        while let Some(turn) = running.step()? {
            let profile =
                game.opponents.profile(&roster.entries[turn.before.seat.index()].personality, tier)?;
            samples.push(Sample { view: turn.view, profile, seed, memory: turn.decided.incoming_memory });
        }
    }
    Ok(samples)
}

/// Each request's median over the passes. A pass goes through all of them, so none is timed with a warm cache.
fn time(samples: &[Sample], explain: Explain) -> Vec<f64> {
    let mut times = vec![[0.0; PASSES]; samples.len()];
    for pass in 0..PASSES {
        for (sample, times) in samples.iter().zip(&mut times) {
            let mut request = Request::new(&sample.view, &sample.profile, sample.seed);
            (request.memory, request.explain) = (&sample.memory, explain);
            let start = Instant::now();
            drop(black_box(plan(black_box(&request))));
            times[pass] = start.elapsed().as_secs_f64() * 1e6;
        }
    }
    let median = |mut times: [f64; PASSES]| {
        times.sort_by(f64::total_cmp);
        times[PASSES / 2]
    };
    times.into_iter().map(median).collect()
}
