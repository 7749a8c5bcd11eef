use rakip_engine::rules::LengthId;
use rakip_engine::{Board, Cancel, Invalid, Setup, World, Yields};
use rakip_planner::{Game, Roster, SeatChoice};

/// Everything that decides how a match starts.
#[derive(Debug, Clone)]
pub struct MatchSpec {
    /// Decides the map, the deal of mixed seats, what ruins hold and every roll of the dice.
    pub seed: u64,
    /// Who sits where.
    pub seats: Vec<SeatChoice>,
    /// Each seat's team, in the order of `seats`. Seats with the same one are allies; 0 and missing entries are alone.
    pub teams: Vec<u32>,
    /// Without one, the ruleset's default.
    pub length: Option<LengthId>,
    /// Where it is played.
    pub board: Board,
    /// Whether tiers get their start bonus.
    pub start_bonus: bool,
}

impl MatchSpec {
    /// A match of the default length on a generated map, with start bonuses and no teams.
    pub fn new(seed: u64, seats: Vec<SeatChoice>) -> Self {
        Self { seed, seats, teams: Vec::new(), length: None, board: Board::Default, start_bonus: true }
    }

    /// Deals the roster and sets the world up. An error's field is under `seats`, `teams`, `landform`, `map`, `width` or `height`.
    pub fn start(&self, game: &Game) -> Result<(World, Roster), Invalid> {
        Board::check_seats(self.seats.len())?;
        let roster = Roster::deal(&game.opponents, self.seed, &self.seats)?;
        let setup = roster.setup(
            &game.opponents,
            self.seed,
            self.length(game),
            self.seats.len(),
            self.start_bonus,
        )?;
        Ok((self.set_up(game, setup)?, roster))
    }

    /// The world at the start, with a start bonus for each seat.
    pub(crate) fn world(&self, game: &Game, bonuses: Vec<Yields>) -> Result<World, Invalid> {
        self.set_up(game, Setup { start_bonuses: bonuses, ..Setup::new(self.seed, self.length(game)) })
    }

    fn length(&self, game: &Game) -> LengthId {
        self.length.unwrap_or(game.rules.default_length())
    }

    fn set_up(&self, game: &Game, mut setup: Setup) -> Result<World, Invalid> {
        let (teams, seats) = (self.teams.len(), self.seats.len());
        Invalid::check(teams <= seats, "teams", format_args!("has {teams} entries for {seats} seats"))?;
        setup.teams.clone_from(&self.teams);
        let map = self.board.map(&game.rules, self.seed, self.seats.len(), Cancel::NEVER)?;
        World::new(game.rules.clone(), map, &setup)
    }
}
