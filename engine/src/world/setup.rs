use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Journal, Knowledge, World};
use crate::rules::LengthId;
use crate::{Cancel, City, Dice, Invalid, Layout, Map, Position, Relation, Rules, Seat, SeatState, Yields};

/// How a match starts, apart from its map.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    /// Decides what ruins hold, and every roll of the dice.
    pub seed: u64,
    /// The match's length.
    pub length: LengthId,
    /// What each seat gets beyond the ruleset's start, by [`Seat::index`]. Missing entries are nothing.
    pub start_bonuses: Vec<Yields>,
    /// Each seat's team, by [`Seat::index`]. Seats with the same one are allies; 0 and missing entries are alone.
    pub teams: Vec<u32>,
    /// What every view carries, to tell this match from others.
    pub match_token: String,
}

impl Setup {
    /// A start with no bonuses.
    pub fn new(seed: u64, length: LengthId) -> Self {
        Self {
            seed,
            length,
            start_bonuses: Vec::new(),
            teams: Vec::new(),
            match_token: Self::token_for(seed, ""),
        }
    }

    /// A token for the match of `seed` between these `players`.
    ///
    /// It is 32 bits of a cipher's stream under the seed as its key. Billions of seeds share it, so it hides a
    /// random seed. A small seed can be found by trying each, as it can from the map.
    pub fn token_for(seed: u64, players: &str) -> String {
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "match token", xxh3_64(players.as_bytes()));
        format!("{:08x}", dice.bits() as u32)
    }

    /// Each seat's team as the number of its first seat, or 0 if it has no ally. So the caller's numbers change nothing.
    fn numbered_teams(&self, seats: usize) -> Result<Vec<u8>, Invalid> {
        let team = |index: usize| self.teams.get(index).copied().unwrap_or(0);
        let mut numbers = vec![0; seats];
        for (index, number) in numbers.iter_mut().enumerate() {
            let members: Vec<usize> =
                (0..seats).filter(|&other| team(index) != 0 && team(other) == team(index)).collect();
            Invalid::check(
                members.len() < seats,
                "seats",
                "are all on one team, which leaves nobody to play against",
            )?;
            if let [first, _, ..] = members[..] {
                *number = Seat::from_index(first).0;
            }
        }
        Ok(numbers)
    }
}

impl World {
    /// A match on its first turn, with one seat for each start of `map`.
    pub fn new(rules: Arc<Rules>, map: Map, setup: &Setup) -> Result<Self, Invalid> {
        map.check(&rules).map_err(|fault| fault.under("map"))?;
        if rules.lengths.get(setup.length.index()).is_some_and(|length| length.conquest)
            && !rules.features.crossings
        {
            map.check_conquest(&rules).map_err(|fault| fault.under("map"))?;
        }
        let (seats, area) = (map.starts.len(), map.grid.area());
        let teams = setup.numbered_teams(seats)?;
        let seat = |index: usize| {
            let start_bonus = setup.start_bonuses.get(index).copied().unwrap_or_default();
            let mut state = SeatState {
                start_bonus,
                team: teams[index],
                relations: vec![Relation::default(); seats],
                ..SeatState::default()
            };
            state.holdings.stock = rules.start.stock + start_bonus;
            state.holdings.research = vec![0; rules.research.len()];
            state
        };
        let layout = Layout {
            wonders: Vec::new(),
            match_token: setup.match_token.clone(),
            turn: 1,
            length: setup.length,
            land: map.land,
            units: Vec::new(),
            cities: map.villages.iter().filter_map(|&tile| City::village(&rules, tile)).collect(),
            seats: (0..seats).map(seat).collect(),
        };
        let mut world = Self {
            position: Position::checked(rules.clone(), map.grid, layout)?,
            knowledge: vec![Knowledge::blank(area); seats],
            last_ids: vec![0; seats + 1],
            seed: setup.seed,
            first_revision: crate::REVISION,
            to_move: Seat(1),
            step: 0,
            outcome: None,
            journal: Journal::default(),
        };
        if rules.start.city {
            for (index, &start) in map.starts.iter().enumerate() {
                world.position.found(Seat::from_index(index), start);
            }
        }
        for &kind in &rules.start.units {
            for (index, &start) in map.starts.iter().enumerate() {
                let crowded = || {
                    Invalid::new(format_args!("map.starts[{index}]"), "has no room for the starting units")
                };
                world.raise_unit(Seat::from_index(index), kind, start, 2).ok_or_else(crowded)?;
            }
        }
        if let Some(bandits) = &rules.bandits {
            world.man_camps(bandits);
        }
        for seat in world.position.seats() {
            world.refresh_sight(seat);
        }
        world.make_contacts(Cancel::NEVER);
        world.update_scores();
        Ok(world)
    }
}
