//! A tournament in numbers: the shape of its report.

use serde::Serialize;

use crate::{Elo, Rate, SprtReport};

/// All that a tournament found.
#[derive(Debug, Clone, Serialize)]
pub struct TournamentReport {
    /// The same on every run.
    pub results: Results,
    /// For each entrant. It differs from run to run.
    pub timing: Vec<Timing>,
}

/// What the entrants, the conditions and the seeds decide.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Results {
    /// What was played.
    pub venue: Venue,
    /// Whether both sides played the same personality.
    pub same_personality: bool,
    /// In the order given.
    pub entrants: Vec<Placing>,
    /// Each entrant against each later one.
    pub duels: Vec<Duel>,
}

/// What was played.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Venue {
    /// The ruleset's name.
    pub ruleset: String,
    /// The program that played the matches, if it was not Rakip's engine. The next four are then empty.
    pub host: Option<String>,
    /// The length's name.
    pub length: String,
    /// The maps' width.
    pub width: usize,
    /// Their height.
    pub height: usize,
    /// How the maps' land lay. Nothing for a ruleset with no sea, or for a supplied map.
    pub landform: Option<String>,
    /// The allied seats of each side.
    pub team_size: usize,
    /// Whether start bonuses were given.
    pub start_bonus: bool,
    /// The seed of the first pair.
    pub first_seed: u64,
}

/// One side's results in some matches.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Record {
    /// How many were played.
    pub matches: usize,
    /// How many it won.
    pub wins: usize,
    /// How many it lost, with its forfeits.
    pub losses: usize,
    /// How many it lost by a rejected command or a turn that never ended.
    pub forfeits: usize,
    /// The share that it won.
    pub win_rate: Rate,
    /// The same, with an unresolved match as half a win.
    pub points: Rate,
}

/// One entrant over all its duels.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Placing {
    /// Its name.
    pub name: String,
    /// Its rating. The entrants' mean is 0.
    pub elo: f64,
    /// Its results.
    #[serde(flatten)]
    pub record: Record,
    /// How it played.
    pub play: Option<Play>,
}

/// Two entrants against each other. Lengths and gaps leave forfeited matches out.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Duel {
    /// The two entrants.
    pub sides: [Side; 2],
    /// By how much the first is stronger.
    pub elo: Elo,
    /// The share of matches that nobody won.
    pub unresolved: f64,
    /// The mean last turn.
    pub mean_turns: Option<f64>,
    /// The mean of the first's final score less the second's.
    pub mean_score_gap: Option<f64>,
    /// The mean size of that gap.
    pub mean_absolute_score_gap: Option<f64>,
    /// The sequential test, if there was one.
    pub sprt: Option<SprtReport>,
    /// The first ten forfeits.
    pub forfeits: Vec<Forfeit>,
}

/// One entrant in one duel.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Side {
    /// Its name.
    pub name: String,
    /// Its results.
    #[serde(flatten)]
    pub record: Record,
    /// The median last turn of the matches that it won in play.
    pub median_win_turn: Option<f64>,
    /// Its results by the personality that it played.
    pub personalities: Vec<PersonalityRecord>,
    /// How it played.
    pub play: Option<Play>,
}

/// An entrant's results with one personality.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PersonalityRecord {
    /// The personality.
    pub name: String,
    /// The results.
    #[serde(flatten)]
    pub record: Record,
}

/// Means over the matches that were played to the end. The seats of a team are summed. A host may not tell some.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Play {
    /// The final score.
    pub score: Option<f64>,
    /// Cities held at the end.
    pub cities: Option<f64>,
    /// Cities taken from the rival.
    pub captures: Option<f64>,
    /// Villages taken.
    pub villages: Option<f64>,
    /// Units destroyed.
    pub kills: Option<f64>,
    /// Truces made, whoever offered them.
    pub truces: Option<f64>,
}

/// A match that an entrant could not finish.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Forfeit {
    /// The entrant.
    pub entrant: String,
    /// The match's seed.
    pub seed: u64,
    /// The turn, the seat and what went wrong.
    pub cause: String,
}

/// What an entrant's decisions cost.
#[derive(Debug, Clone, Serialize)]
pub struct Timing {
    /// The entrant.
    pub name: String,
    /// The turns that it played.
    pub turns: u64,
    /// The mean number of calls in a turn.
    pub calls_per_turn: Option<f64>,
    /// Mean CPU time. Unknown for an entrant outside this process.
    pub cpu_ms_per_turn: Option<f64>,
    /// Mean time on the clock.
    pub wall_ms_per_turn: Option<f64>,
}
