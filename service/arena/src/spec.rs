use rakip_engine::rules::LengthId;
use rakip_engine::{Cancel, Invalid, Map, Seat, Setup, World, Yields, limits};
use rakip_planner::{Game, Roster, SeatChoice};

/// Everything that decides how a match starts.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MatchSpec {
    /// Decides the map, the deal of mixed seats and what ruins hold.
    pub seed: u64,
    /// Who sits where.
    pub seats: Vec<SeatChoice>,
    /// Without one, the ruleset's default.
    pub length: Option<LengthId>,
    /// Where it is played.
    pub board: Board,
    /// Whether tiers get their start bonus.
    pub start_bonus: bool,
}

/// Where a match is played.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum Board {
    /// A generated map of the ruleset's size for this many seats.
    #[default]
    Default,
    /// A generated map of this width and height.
    Sized(usize, usize),
    /// The caller's map.
    Supplied(Map),
}

impl MatchSpec {
    /// A match of the default length on a generated map, with start bonuses.
    pub fn new(seed: u64, seats: Vec<SeatChoice>) -> Self {
        Self { seed, seats, length: None, board: Board::Default, start_bonus: true }
    }

    /// Deals the roster and sets the world up. An error's field is under `seats`, `map`, `width` or `height`.
    pub fn start(&self, game: &Game) -> Result<(World, Roster), Invalid> {
        self.start_cancellable(game, Cancel::NEVER)
    }

    /// As [`MatchSpec::start`], unless `cancel` is set.
    pub fn start_cancellable(&self, game: &Game, cancel: Cancel<'_>) -> Result<(World, Roster), Invalid> {
        let seats = self.seats.len();
        let cause = format_args!("has {seats} entries; 2 to {} are allowed", limits::SEATS);
        Invalid::check((2..=limits::SEATS).contains(&seats), "seats", cause)?;
        let roster = Roster::deal(&game.opponents, self.seed, &self.seats)?;
        let mut bonuses = Vec::new();
        for seat in (0..seats).map(Seat::from_index) {
            let entry = roster.entry(seat).filter(|_| self.start_bonus);
            let tier = entry.map(|entry| game.opponents.tier(&entry.difficulty)).transpose()?;
            bonuses.push(tier.map(|tier| tier.start_bonus).unwrap_or_default());
        }
        Ok((self.world_cancellable(game, bonuses, cancel)?, roster))
    }

    /// The world at the start, with a start bonus for each seat.
    pub(crate) fn world(&self, game: &Game, bonuses: Vec<Yields>) -> Result<World, Invalid> {
        self.world_cancellable(game, bonuses, Cancel::NEVER)
    }

    fn world_cancellable(
        &self,
        game: &Game,
        bonuses: Vec<Yields>,
        cancel: Cancel<'_>,
    ) -> Result<World, Invalid> {
        let (rules, seats) = (&game.rules, self.seats.len());
        let generate = |size| Map::generate_cancellable(rules, self.seed, seats, size, cancel);
        let map = match self.board {
            Board::Default => generate(Map::default_size(rules, seats))?,
            Board::Sized(width, height) => generate((width, height))?,
            Board::Supplied(ref map) => map.clone(),
        };
        let starts = map.starts.len();
        Invalid::check(
            starts == seats,
            "map.starts",
            format_args!("has {starts} entries for {seats} seats"),
        )?;
        let mut setup = Setup::new(self.seed, self.length.unwrap_or(rules.default_length()));
        setup.start_bonuses = bonuses;
        World::new(rules.clone(), map, &setup)
    }
}
