//! The flags that say how a match starts.

use anyhow::Result;
use rakip_arena::{Board, Landform, MatchSpec};
use rakip_engine::names;
use rakip_engine::rules::LengthId;
use rakip_planner::{Game, SeatChoice};
use rakip_proto::v1;

use crate::rulesets::Rulesets;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Setup {
    /// Decides the map, the mixed seats and every seat's dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// 2 to 16 seats, separated by commas. The personality "mixed" is dealt by the seed. Seats that end in the
    /// same @NUMBER are a team. In `rakip match`, the seat "person" is played from standard input
    #[arg(long, value_name = "PERSONALITY:DIFFICULTY[@TEAM]", value_delimiter = ',', value_parser = seat)]
    #[arg(default_value = "mixed:normal,mixed:normal,mixed:normal")]
    seats: Vec<TypedSeat>,
    /// The match's length, such as short, standard, long or conquest [default: the ruleset's]
    #[arg(long, value_name = "NAME")]
    length: Option<String>,
    /// The ruleset to play [default: the one that --rules gives, or else standard]
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    #[command(flatten)]
    pub rulesets: Rulesets,
    /// The map's width and height [default: enough for the seats]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// How the map's land lies: one_mass, continents or islands [default: the ruleset's]
    #[arg(long, value_name = "NAME", value_parser = landform)]
    landform: Option<Landform>,
    /// Give no seat its difficulty's start bonus
    #[arg(long)]
    no_start_bonus: bool,
}

/// The word for a seat or an entrant that is played from standard input.
pub const PERSON: &str = "person";

/// One entry of `--seats`.
#[derive(Debug, Clone)]
struct TypedSeat {
    choice: SeatChoice,
    /// 0 is alone.
    team: u32,
}

impl Setup {
    pub fn has_person(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat.choice, SeatChoice::External))
    }

    pub fn game(&self) -> Result<Game> {
        Ok(self.rulesets.read()?.choose(self.ruleset.as_deref())?.clone())
    }

    pub fn spec(&self, game: &Game, seed: u64) -> Result<MatchSpec> {
        let mut spec = MatchSpec::new(seed, self.seats.iter().map(|seat| seat.choice.clone()).collect());
        spec.teams = self.seats.iter().map(|seat| seat.team).collect();
        spec.length = length(game, self.length.as_deref())?;
        spec.board = Board::generated(self.landform, self.size);
        spec.start_bonus = !self.no_start_bonus;
        Ok(spec)
    }

    /// The same for a service's referee, without the seed.
    pub fn new_match(&self) -> Result<v1::NewMatchRequest> {
        let seat = |seat: &TypedSeat| match seat.choice.clone() {
            SeatChoice::Computer { personality, difficulty, .. } => {
                v1::SeatRequest { personality, difficulty, team: seat.team, ..Default::default() }
            }
            SeatChoice::External => v1::SeatRequest { external: true, team: seat.team, ..Default::default() },
        };
        // The service may know a name that this process does not.
        let ruleset = match &self.ruleset {
            Some(name) => name.clone(),
            None => self.game()?.rules.name.clone(),
        };
        Ok(v1::NewMatchRequest {
            seats: self.seats.iter().map(seat).collect(),
            ruleset,
            length: self.length.clone().unwrap_or_default(),
            landform: self.landform.map(Landform::name).unwrap_or_default().to_owned(),
            no_start_bonus: self.no_start_bonus,
            width: self.size.map(|(width, _)| width.try_into()).transpose()?,
            height: self.size.map(|(_, height)| height.try_into()).transpose()?,
            ..Default::default()
        })
    }
}

pub fn length(game: &Game, name: Option<&str>) -> Result<Option<LengthId>> {
    Ok(name.map(|name| game.rules.find_length(name)).transpose().map_err(|fault| fault.under("length"))?)
}

pub fn landform(text: &str) -> Result<Landform, String> {
    Landform::find(text.trim()).map_err(|fault| fault.cause)
}

fn seat(text: &str) -> Result<TypedSeat, &'static str> {
    let (who, team) = match text.rsplit_once('@') {
        // Before a colon, an @ is part of a personality's name.
        Some((who, team)) if !team.contains(':') => {
            (who, team.trim().parse().map_err(|_| "expected a team's number after @, as in mixed:hard@1")?)
        }
        Some(_) | None => (text, 0),
    };
    if names::same(who.trim(), PERSON) {
        return Ok(TypedSeat { choice: SeatChoice::External, team });
    }
    let (personality, difficulty) = who
        .split_once(':')
        .ok_or("expected a personality and a difficulty, as in expansionist:hard, or the word person")?;
    Ok(TypedSeat { choice: SeatChoice::computer(personality.trim(), difficulty.trim()), team })
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let read = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    read().ok_or("expected a width and a height, as in 32x24")
}
