//! What seats said of their chances, beside how their matches ended.

use std::error::Error;
use std::ops::Range;

use rakip_arena::Match;
use rakip_engine::Seat;
use rakip_planner::{Explain, Game};
use rayon::prelude::*;

use crate::variety::varied_match;

pub type Failure = Box<dyn Error + Send + Sync>;

/// The turns on which a seat gave a chance within one tenth.
#[derive(Clone, Copy, Default, Debug)]
pub struct Tenth {
    pub turns: u32,
    percent_sum: i64,
    wins: u32,
}

impl Tenth {
    pub fn said_percent(&self) -> f64 {
        self.percent_sum as f64 / f64::from(self.turns)
    }

    pub fn won_percent(&self) -> f64 {
        100.0 * f64::from(self.wins) / f64::from(self.turns)
    }
}

/// Over every turn of every seat, in varied matches.
pub fn tenths(game: &Game, seeds: Range<u64>) -> Result<[Tenth; 10], Failure> {
    let matches: Vec<_> =
        seeds.into_par_iter().map(|seed| forecasts(game, seed)).collect::<Result<_, _>>()?;
    let mut tenths = [Tenth::default(); 10];
    for (percent, won) in matches.into_iter().flatten() {
        let tenth = &mut tenths[(percent as usize / 10).min(9)];
        tenth.turns += 1;
        tenth.percent_sum += percent;
        tenth.wins += u32::from(won);
    }
    Ok(tenths)
}

/// Each turn's chance, and whether its seat went on to win.
fn forecasts(game: &Game, seed: u64) -> Result<Vec<(i64, bool)>, Failure> {
    let mut running = Match::of_planners(game, &varied_match(game, seed), Explain::Summary)?;
    let mut said: Vec<(i64, Seat)> = Vec::new();
    while let Some(turn) = running.step()? {
        let chance =
            turn.decided.plan.and_then(|plan| plan.explanation?.win_percent).ok_or("no win_percent")?;
        said.push((chance.total(), turn.before.seat));
    }
    let winners = running.world().winners();
    Ok(said.into_iter().map(|(percent, seat)| (percent, winners.contains(&seat))).collect())
}
