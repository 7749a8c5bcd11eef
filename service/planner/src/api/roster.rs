use rakip_engine::rules::LengthId;
use rakip_engine::{Dice, Invalid, Seat, Setup, Yields, limits, names};

use crate::Opponents;

/// The personality of a seat that leaves the choice to the seed.
pub const MIXED: &str = "mixed";

/// Who should sit in a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SeatChoice {
    /// A human, or anything else that Rakip does not plan for.
    External,
    /// An opponent.
    Computer {
        /// Its personality, or [`MIXED`].
        personality: String,
        /// Its tier.
        difficulty: String,
    },
}

impl SeatChoice {
    /// An opponent. An empty `personality` is [`MIXED`].
    pub fn computer(personality: &str, difficulty: &str) -> Self {
        let personality = if personality.is_empty() { MIXED } else { personality };
        Self::Computer { personality: personality.to_owned(), difficulty: difficulty.to_owned() }
    }
}

/// One computer seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RosterEntry {
    /// The seat.
    pub seat: Seat,
    /// Its personality.
    pub personality: String,
    /// Its tier.
    pub difficulty: String,
}

impl RosterEntry {
    /// An entry whose names are not checked yet.
    pub fn new(seat: Seat, personality: &str, difficulty: &str) -> Self {
        Self { seat, personality: personality.to_owned(), difficulty: difficulty.to_owned() }
    }
}

/// The computer seats of a match.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Roster {
    /// External seats have no entry.
    pub entries: Vec<RosterEntry>,
    /// The hardest tier at the table, under which the match is recorded. One that slides counts as a fixed one.
    pub tier: Option<String>,
}

impl Roster {
    /// A roster that was dealt earlier.
    pub fn from_entries(entries: Vec<RosterEntry>) -> Self {
        Self { entries, tier: None }
    }

    /// Deals the personalities, shuffled by `seed`, to the mixed seats in order. None repeats until all are dealt.
    pub fn deal(opponents: &Opponents, seed: u64, seats: &[SeatChoice]) -> Result<Self, Invalid> {
        let cause = format_args!("has {} entries; 1 to {} are allowed", seats.len(), limits::SEATS);
        Invalid::check((1..=limits::SEATS).contains(&seats.len()), "seats", cause)?;
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "roster", 0);
        let mut pool: Vec<&str> = Vec::new();
        let (mut entries, mut hardest) = (Vec::new(), None);
        for (index, choice) in seats.iter().enumerate() {
            let SeatChoice::Computer { personality, difficulty } = choice else { continue };
            let mixed = names::same(personality, MIXED);
            if mixed && pool.is_empty() {
                pool.extend(opponents.personalities.iter().map(|personality| personality.name.as_str()));
                dice.shuffle(&mut pool);
            }
            let personality = if mixed { pool.pop().unwrap_or_default() } else { personality };
            let profile = opponents.profile(personality, difficulty);
            let profile = profile.map_err(|fault| fault.under(format_args!("seats[{index}]")))?;
            hardest = hardest.max(Some(opponents.tier(difficulty)?.rank));
            entries.push(RosterEntry::new(
                Seat::from_index(index),
                &profile.personality,
                &profile.difficulty,
            ));
        }
        Ok(Self { entries, tier: hardest.map(|rank| opponents.tiers[rank].name.clone()) })
    }

    /// How a match of `seats` seats with this roster starts. With `start_bonus`, each tier gets its own.
    pub fn setup(
        &self,
        opponents: &Opponents,
        seed: u64,
        length: LengthId,
        seats: usize,
        start_bonus: bool,
    ) -> Result<Setup, Invalid> {
        let mut start_bonuses = vec![Yields::default(); seats];
        let mut players = format!("{seats} {start_bonus}");
        for RosterEntry { seat, personality, difficulty } in &self.entries {
            players += &format!(",{seat} {personality} {difficulty}");
            if let Some(bonus) = start_bonuses.get_mut(seat.index())
                && start_bonus
            {
                *bonus = opponents.tier(difficulty)?.start_bonus;
            }
        }
        Ok(Setup { start_bonuses, match_token: Setup::token_for(seed, &players), ..Setup::new(seed, length) })
    }

    /// The entry of `seat`, unless it is external.
    pub fn entry(&self, seat: Seat) -> Option<&RosterEntry> {
        self.entries.iter().find(|entry| entry.seat == seat)
    }
}
