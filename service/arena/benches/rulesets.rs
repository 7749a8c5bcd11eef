//! Hard's time for a turn of `empires`, all its calls together, beside a turn of `classic` with as many units.
//!
//! `cargo bench -p rakip-arena --bench rulesets`

use std::error::Error;
use std::time::Duration;

use rakip_arena::{Board, Landform, Match, MatchSpec};
use rakip_planner::{Explain, Game, MIXED, SeatChoice};

/// As in the `rakip` binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const MATCHES: u64 = 30;
/// The least units of the seat's own in each row.
const ROWS: [usize; 5] = [0, 10, 20, 40, 80];

/// The turns of one row under one ruleset.
#[derive(Clone, Copy, Default)]
struct Turns {
    count: u32,
    calls: u32,
    units: usize,
    cpu: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = [Game::classic()?, Game::empires()?];
    let mut table = [[Turns::default(); ROWS.len()]; 2];
    // The rulesets take turns, so that a slow spell of the machine falls on both.
    for seed in 0..MATCHES {
        for (game, rows) in games.iter().zip(&mut table) {
            play(game, seed, rows)?;
        }
    }
    println!("| Own units | `classic`: turns | Units | µs | `empires`: turns | Units | Calls | µs | Ratio |");
    println!("{}|", "|---".repeat(9));
    for ((least, classic), empires) in ROWS.iter().zip(table[0]).zip(table[1]) {
        println!(
            "| From {least} | {} | {:.0} | {:.0} | {} | {:.0} | {:.1} | {:.0} | {:.1} |",
            classic.count,
            classic.mean(classic.units as f64),
            classic.micros(),
            empires.count,
            empires.mean(empires.units as f64),
            empires.mean(empires.calls.into()),
            empires.micros(),
            empires.micros() / classic.micros(),
        );
    }
    Ok(())
}

fn play(game: &Game, seed: u64, rows: &mut [Turns]) -> Result<(), Box<dyn Error>> {
    let mut spec = MatchSpec::new(seed, vec![SeatChoice::computer(MIXED, "hard"); 2]);
    let landform = game.rules.features.ships.then_some(Landform::ALL[seed as usize % Landform::ALL.len()]);
    spec.board = Board::generated(landform, Some((28, 26)));
    let mut running = Match::of_planners(game, &spec, Explain::None)?;
    let (mut current, mut row, mut cpu_before) = (None, 0, Duration::ZERO);
    while let Some(turn) = running.step()? {
        let this = Some((turn.before.turn, turn.before.seat));
        if std::mem::replace(&mut current, this) != this {
            let units = turn.view.units_of(turn.before.seat).len();
            row = ROWS.partition_point(|&least| least <= units) - 1;
            rows[row].count += 1;
            rows[row].units += units;
        }
        let cpu: Duration = running.spent().iter().map(|spent| spent.cpu).sum();
        rows[row].calls += 1;
        rows[row].cpu += cpu - std::mem::replace(&mut cpu_before, cpu);
    }
    Ok(())
}

impl Turns {
    fn mean(&self, sum: f64) -> f64 {
        sum / f64::from(self.count)
    }

    fn micros(&self) -> f64 {
        self.mean(self.cpu.as_secs_f64() * 1e6)
    }
}
