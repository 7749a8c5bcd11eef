use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use rakip_engine::{Event, Invalid, Outcome, Rejected, Seat, Status, Tile, View, World};
use rakip_planner::{Explain, Game};

use crate::cheats::Allowance;
use crate::{Decided, Happened, MatchSpec, Planner, Player, PlayerError};

/// A player that has not ended its turn after this many answers never will.
const MOST_CALLS_A_TURN: u32 = 10_000;

/// A match in progress: a world, and a player for each seat.
pub struct Match {
    world: World,
    players: Vec<Box<dyn Player>>,
    /// By [`Seat::index`], for the players who cheat.
    allowances: Vec<Option<Allowance>>,
    spent: Vec<Spent>,
    calls_this_turn: u32,
}

/// What one seat's decisions have cost.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spent {
    /// The turns in which it was asked.
    pub turns: u32,
    /// How often it was asked.
    pub calls: u32,
    /// CPU time of the thread that asked.
    pub cpu: Duration,
    /// Time on the clock.
    pub wall: Duration,
}

/// One answer of one player, after it was applied.
#[derive(Debug)]
pub struct Turn {
    /// Where the match stood when the player was asked.
    pub before: Status,
    /// What the player was shown.
    pub view: View,
    /// What it answered.
    pub decided: Decided,
    /// What its seat saw happen.
    pub events: Vec<Event>,
}

impl Turn {
    /// What each of its commands did.
    pub fn happened(&self) -> Vec<Happened> {
        Happened::list(&self.view, &self.decided.commands, &self.events)
    }
}

/// Why a match could not go on.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// The engine refused a player's commands.
    #[error("turn {turn}, seat {seat}: {rejected}")]
    Rejected {
        /// The turn.
        turn: u16,
        /// The seat.
        seat: Seat,
        /// The command and the reason.
        rejected: Rejected,
    },
    /// A player gave no answer, or never ended its turn.
    #[error("turn {turn}, seat {seat}: {cause}")]
    Player {
        /// The turn.
        turn: u16,
        /// The seat.
        seat: Seat,
        /// What went wrong.
        cause: PlayerError,
    },
}

impl Match {
    /// A match of `players`, by [`Seat::index`].
    pub fn new(world: World, mut players: Vec<Box<dyn Player>>) -> Self {
        for (index, player) in players.iter_mut().enumerate() {
            player.leak_starts(&rival_starts(&world, Seat::from_index(index)));
        }
        let allowances = players.iter().map(|player| player.cheats().map(Allowance::new)).collect();
        let spent = vec![Spent::default(); players.len()];
        Self { world, players, allowances, spent, calls_this_turn: 0 }
    }

    /// A match in which the planner plays every seat, with the match's seed.
    pub fn of_planners(game: &Game, spec: &MatchSpec, explain: Explain) -> Result<Self, Invalid> {
        let (world, roster) = spec.start(game)?;
        Invalid::check(roster.entries.len() == spec.seats.len(), "seats", "an external seat has no player")?;
        let mut players: Vec<Box<dyn Player>> = Vec::new();
        for entry in &roster.entries {
            let profile = game.opponents.profile(&entry.personality, &entry.difficulty)?;
            players.push(Box::new(Planner::new(profile, spec.seed, explain)));
        }
        Ok(Self::new(world, players))
    }

    /// The match as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What each seat's decisions have cost so far, by [`Seat::index`].
    pub fn spent(&self) -> &[Spent] {
        &self.spent
    }

    /// Asks the seat to move and applies its answer. Gives nothing once the match is over.
    pub fn step(&mut self) -> Result<Option<Turn>, MatchError> {
        let before = self.world.status();
        if before.outcome.is_some() {
            return Ok(None);
        }
        let (turn, seat) = (before.turn, before.seat);
        let failed = |cause: PlayerError| MatchError::Player { turn, seat, cause };
        if let Some(Some(allowance)) = self.allowances.get_mut(seat.index())
            && self.calls_this_turn == 0
        {
            self.world = allowance.grant(&self.world, seat).map_err(|fault| failed(fault.into()))?;
        }
        let seated = self.players.get_mut(seat.index()).zip(self.world.view(seat));
        let (player, view) = seated.ok_or_else(|| failed("the seat has no player".into()))?;
        let (spent, wall, cpu) = (&mut self.spent[seat.index()], Instant::now(), ThreadTime::now());
        let decided = player.decide(&view);
        spent.cpu += cpu.elapsed();
        spent.wall += wall.elapsed();
        spent.calls += 1;
        spent.turns += u32::from(self.calls_this_turn == 0);
        let decided = decided.map_err(failed)?;
        let applied = self.world.apply_watched(seat, &decided.commands, &[seat]);
        let mut seen = applied.map_err(|rejected| MatchError::Rejected { turn, seat, rejected })?;
        let events = seen.pop().unwrap_or_default();
        player.witness(&events);
        let after = self.world.status();
        self.calls_this_turn =
            if (after.turn, after.seat) == (turn, seat) { self.calls_this_turn + 1 } else { 0 };
        if self.calls_this_turn > MOST_CALLS_A_TURN {
            return Err(failed("the player does not end its turn".into()));
        }
        Ok(Some(Turn { before, view, decided, events }))
    }

    /// Plays to the end. With teams, [`World::winners`] of [`Match::world`] then lists all who won.
    pub fn finish(&mut self) -> Result<Outcome, MatchError> {
        loop {
            if let Some(outcome) = self.world.status().outcome {
                return Ok(outcome);
            }
            self.step()?;
        }
    }
}

/// Each rival's capital, or its first unit while it has none.
fn rival_starts(world: &World, seat: Seat) -> Vec<Tile> {
    let position = world.position();
    let start = |rival: Seat| {
        let capital = position.cities_of(rival).find(|city| city.capital).map(|city| city.tile);
        capital.or(position.units_of(rival).first().map(|unit| unit.tile))
    };
    position.rivals(seat).filter_map(start).collect()
}
