//! How a match stands, in words and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use rakip_engine::{Ending, Item, Position, Seat, World, YieldId};
use rakip_proto::v1;
use rakip_wire::state_hash;
use serde::Serialize;

use crate::words::{in_a_row, table};

/// The result of a match, or of as much of it as was played.
#[derive(Debug, Serialize)]
pub struct Standings {
    /// Of a team, its best seat.
    winner: Option<u8>,
    /// That seat and its allies.
    winners: Vec<u8>,
    turns: u16,
    /// Nothing while the match is not over.
    ending: Option<&'static str>,
    ruleset: String,
    length: String,
    width: usize,
    height: usize,
    state_hash: String,
    seats: Vec<Line>,
}

/// One seat. An external one has no personality and no difficulty.
#[derive(Debug, Serialize)]
struct Line {
    seat: u8,
    /// The first seat of its team. Nothing if it has no ally.
    team: Option<u8>,
    personality: Option<String>,
    difficulty: Option<String>,
    out: bool,
    score: i32,
    cities: usize,
    citizens: i32,
    units: usize,
    research: u32,
    gold: i32,
    /// Its stores of the ruleset's own yields.
    yields: BTreeMap<String, i32>,
    /// The node that its research yield pays for next.
    researching: Option<String>,
}

impl Standings {
    /// The standings in `world`, whose computer seats are in `roster`.
    pub fn new(world: &World, roster: &[v1::RosterEntry]) -> Result<Self> {
        let (position, status) = (world.position(), world.status());
        let ending = status.outcome.map(|outcome| match outcome.ending {
            Ending::Score => "score",
            Ending::LastStanding => "last_standing",
            Ending::Unresolved => "unresolved",
        });
        Ok(Self {
            winner: status.outcome.and_then(|outcome| outcome.winner).map(|seat| seat.0),
            winners: world.winners().iter().map(|seat| seat.0).collect(),
            turns: status.turn,
            ending,
            ruleset: position.rules().name.clone(),
            length: position.length().name.clone(),
            width: position.grid().width(),
            height: position.grid().height(),
            state_hash: state_hash(world)?.to_string(),
            seats: position.seats().map(|seat| Line::new(position, seat, roster)).collect(),
        })
    }

    /// Who won, and how, in one sentence.
    pub fn result(&self) -> String {
        let turns = self.turns;
        if self.winners.len() > 1 {
            let seats = in_a_row(&self.winners);
            return match self.ending {
                Some("score") => format!("Seats {seats} win on their team's score after {turns} turns."),
                _ => format!("Seats {seats} win on turn {turns}, as the last team standing."),
            };
        }
        match (self.winner, self.ending) {
            (_, None) => format!("The match is not over: it stands at turn {turns}."),
            (None, _) => format!("Nobody has won after {turns} turns."),
            (Some(seat), Some("score")) => format!("Seat {seat} wins on score after {turns} turns."),
            (Some(seat), _) => format!("Seat {seat} wins on turn {turns}, as the last one standing."),
        }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ruleset, length, width, height, state_hash, .. } = self;
        writeln!(out, "{}", self.result())?;
        for first in self.seats.iter().filter(|line| line.team == Some(line.seat)) {
            let members = || self.seats.iter().filter(|line| line.team == first.team);
            let seats: Vec<u8> = members().map(|line| line.seat).collect();
            let score: i64 = members().map(|line| i64::from(line.score)).sum();
            writeln!(out, "Seats {} are a team, with a score of {score}.", in_a_row(&seats))?;
        }
        let header = [
            "Seat",
            "Personality",
            "Difficulty",
            "Score",
            "Cities",
            "Citizens",
            "Units",
            "Research",
            "Gold",
            "Result",
        ];
        let seats = table(header, self.seats.iter().map(|line| line.cells(&self.winners)));
        write!(out, "\n{seats}\n\n")?;
        let stores: Vec<String> = self.seats.iter().filter_map(Line::stores).collect();
        if !stores.is_empty() {
            write!(out, "{}\n\n", stores.join("\n"))?;
        }
        write!(out, "Ruleset {ruleset}, length {length}, map {width}x{height}, state {state_hash}")
    }
}

impl Line {
    fn new(position: &Position, seat: Seat, roster: &[v1::RosterEntry]) -> Self {
        let (entry, state) =
            (roster.iter().find(|entry| entry.seat == u32::from(seat.0)), position.seat_state(seat));
        let rules = position.rules();
        let own_yields = rules.yields().skip(YieldId::BASIC.len());
        Self {
            seat: seat.0,
            team: (state.team != 0).then_some(state.team),
            personality: entry.map(|entry| entry.personality.clone()),
            difficulty: entry.map(|entry| entry.difficulty.clone()),
            out: state.out,
            score: state.score,
            cities: position.city_count(seat),
            citizens: position.cities_of(seat).map(|city| city.population).sum(),
            units: position.units_of(seat).len(),
            research: state.holdings.research.iter().copied().map(u32::from).sum(),
            gold: state.holdings.stock[YieldId::GOLD],
            yields: own_yields.map(|(id, name)| (name.to_owned(), state.holdings.stock[id])).collect(),
            researching: state
                .holdings
                .researching
                .map(|node| rules.item_name(Item::Research(node)).to_owned()),
        }
    }

    /// Its own yields and its research in a sentence, if the ruleset has either.
    fn stores(&self) -> Option<String> {
        let amounts: Vec<String> =
            self.yields.iter().map(|(name, amount)| format!("{amount} {name}")).collect();
        let has = (!amounts.is_empty()).then(|| format!("has {}", in_a_row(&amounts)));
        let research = self.researching.as_ref().map(|node| format!("is researching {node}"));
        let parts: Vec<String> = has.into_iter().chain(research).collect();
        (!parts.is_empty() && !self.out).then(|| format!("Seat {} {}.", self.seat, parts.join(", and ")))
    }

    fn cells(&self, winners: &[u8]) -> [String; 10] {
        let lost = if self.out { "out" } else { "" };
        let cells: [&dyn fmt::Display; 10] = [
            &self.seat,
            &self.personality.as_deref().unwrap_or("external"),
            &self.difficulty.as_deref().unwrap_or_default(),
            &self.score,
            &self.cities,
            &self.citizens,
            &self.units,
            &self.research,
            &self.gold,
            &if winners.contains(&self.seat) { "wins" } else { lost },
        ];
        cells.map(ToString::to_string)
    }
}
