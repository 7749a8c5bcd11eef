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

/// One row of the table.
struct Row<'a> {
    tier: &'a str,
    explain: Explain,
    samples: &'a [Sample],
    /// By sample, and then by pass.
    micros: Vec<[f64; PASSES]>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::standard()?;
    let tiers = &game.opponents.tiers;
    let samples = tiers.iter().map(|tier| collect(&game, &tier.name)).collect::<Result<Vec<_>, _>>()?;
    let mut rows = Vec::new();
    for (tier, samples) in tiers.iter().zip(&samples) {
        for explain in [Explain::Summary, Explain::Full] {
            rows.push(Row { tier: &tier.name, explain, samples, micros: vec![[0.0; PASSES]; samples.len()] });
        }
    }
    // A pass goes through every row, so no request has a warm cache and a slow spell falls on all rows alike.
    for pass in 0..PASSES {
        rows.iter_mut().for_each(|row| row.time(pass));
    }
    println!("| Tier | Explanation | Requests | Mean, µs | p50 | p99 | Max |\n|---|---|---|---|---|---|---|");
    rows.into_iter().for_each(Row::print);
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

impl Row<'_> {
    fn time(&mut self, pass: usize) {
        for (sample, micros) in self.samples.iter().zip(&mut self.micros) {
            let mut request = Request::new(&sample.view, &sample.profile, sample.seed);
            (request.memory, request.explain) = (&sample.memory, self.explain);
            let start = Instant::now();
            drop(black_box(plan(black_box(&request))));
            micros[pass] = start.elapsed().as_secs_f64() * 1e6;
        }
    }

    fn print(self) {
        let Self { tier, explain, micros, .. } = self;
        let median = |mut passes: [f64; PASSES]| {
            passes.sort_by(f64::total_cmp);
            passes[PASSES / 2]
        };
        let mut micros: Vec<f64> = micros.into_iter().map(median).collect();
        micros.sort_by(f64::total_cmp);
        let (count, mean) = (micros.len(), micros.iter().sum::<f64>() / micros.len() as f64);
        let (p50, p99, max) = (micros[count / 2], micros[count * 99 / 100], micros[count - 1]);
        println!("| {tier} | {explain:?} | {count} | {mean:.0} | {p50:.0} | {p99:.0} | {max:.0} |");
    }
}
