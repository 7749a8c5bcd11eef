use rakip_engine::{Fingerprint, Invalid, Yields, names};
use rakip_planner::{Explain, Game, MIXED, Opponents, Profile};

use super::host::Seated;
use crate::{Baseline, Passive, Planner, Player};

/// Makes a player from a personality's name and a seed.
type Hire = Box<dyn Fn(&str, u64) -> Box<dyn Player> + Send + Sync>;

/// One side of a tournament: it makes a fresh player for each match.
pub struct Entrant {
    /// Its name in the report.
    pub name: String,
    /// What it starts with if start bonuses are on.
    pub start_bonus: Yields,
    kind: Kind,
}

enum Kind {
    /// With the fingerprint of their opponents.
    Profiles(Vec<Profile>, Fingerprint),
    /// A player of the [`crate::MatchHost`].
    Bot(String),
    Baseline(Baseline),
    Passive,
    Foreign(Vec<String>, Hire),
    /// Never empty, and no member is a team.
    Team(Vec<Entrant>),
}

impl Entrant {
    /// The planner at a tier of `opponents`. The personality [`MIXED`] is each of them in turn.
    pub fn profile(
        name: &str,
        opponents: &Opponents,
        personality: &str,
        tier: &str,
    ) -> Result<Self, Invalid> {
        let profiles =
            personalities(opponents, personality).into_iter().map(|one| opponents.profile(&one, tier));
        let kind = Kind::Profiles(profiles.collect::<Result<_, _>>()?, opponents.fingerprint);
        Ok(Self { start_bonus: opponents.tier(tier)?.start_bonus, ..Self::new(name, kind) })
    }

    /// A baseline.
    pub fn baseline(name: &str, baseline: Baseline) -> Self {
        Self::new(name, Kind::Baseline(baseline))
    }

    /// The [`Passive`] player.
    pub fn passive(name: &str) -> Self {
        Self::new(name, Kind::Passive)
    }

    /// One of a host's own players, which it knows as `bot`.
    pub fn bot(name: &str, bot: &str) -> Self {
        Self::new(name, Kind::Bot(bot.to_owned()))
    }

    /// Players that decide outside this process. `hire` is given a personality and a seed. Only [`MIXED`] is
    /// looked up in `opponents`, since such a player may know other names.
    pub fn foreign(
        name: &str,
        opponents: &Opponents,
        personality: &str,
        hire: impl Fn(&str, u64) -> Box<dyn Player> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, Kind::Foreign(personalities(opponents, personality), Box::new(hire)))
    }

    /// A player of the caller's own, such as a person, which has no personality. `hire` is given the match's seed.
    pub fn external(name: &str, hire: impl Fn(u64) -> Box<dyn Player> + Send + Sync + 'static) -> Self {
        Self::new(name, Kind::Foreign(Vec::new(), Box::new(move |_, seed| hire(seed))))
    }

    /// Different entrants on one side, a seat for each. There must be as many as the tournament's `team_size`.
    pub fn team(name: &str, members: Vec<Self>) -> Result<Self, Invalid> {
        Invalid::check(!members.is_empty(), "members", "a team needs at least one")?;
        let nested = members.iter().any(|member| member.team_size().is_some());
        Invalid::check(!nested, "members", "a team cannot be a member of another")?;
        Ok(Self::new(name, Kind::Team(members)))
    }

    /// Its profiles, to change. Only an entrant made by [`Entrant::profile`] has any.
    pub fn profiles_mut(&mut self) -> &mut [Profile] {
        match &mut self.kind {
            Kind::Profiles(profiles, _) => profiles,
            Kind::Bot(_) | Kind::Baseline(_) | Kind::Passive | Kind::Foreign(..) | Kind::Team(_) => &mut [],
        }
    }

    fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.to_owned(), start_bonus: Yields::default(), kind }
    }

    pub(super) fn is_foreign(&self) -> bool {
        match &self.kind {
            Kind::Foreign(..) => true,
            Kind::Team(members) => members.iter().any(Self::is_foreign),
            Kind::Profiles(..) | Kind::Bot(_) | Kind::Baseline(_) | Kind::Passive => false,
        }
    }

    /// The number of its members, if it is a team. Any other entrant fills as many seats as its side has.
    pub(super) fn team_size(&self) -> Option<usize> {
        if let Kind::Team(members) = &self.kind { Some(members.len()) } else { None }
    }

    /// Who plays the seat at `place` among those of its side.
    pub(super) fn member(&self, place: usize) -> &Self {
        if let Kind::Team(members) = &self.kind { &members[place % members.len()] } else { self }
    }

    /// Those that it plays in turn. A team has those of its first member with the most.
    pub(super) fn personalities(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Profiles(profiles, _) => {
                profiles.iter().map(|profile| profile.personality.as_str()).collect()
            }
            Kind::Foreign(personalities, _) => personalities.iter().map(String::as_str).collect(),
            Kind::Bot(_) | Kind::Baseline(_) | Kind::Passive => Vec::new(),
            Kind::Team(members) => {
                members.iter().rev().map(Self::personalities).max_by_key(Vec::len).unwrap_or_default()
            }
        }
    }

    /// The same as [`Self::player`], for a match that a host plays.
    pub(super) fn seated(&self, role: usize) -> Result<Seated<'_>, Invalid> {
        match &self.kind {
            Kind::Profiles(profiles, opponents) => {
                Ok(Seated::Planner(&profiles[role % profiles.len()], *opponents))
            }
            Kind::Bot(bot) => Ok(Seated::Bot(bot)),
            Kind::Baseline(_) | Kind::Passive | Kind::Foreign(..) | Kind::Team(_) => Err(Invalid::new(
                "entrants",
                format_args!("{:?} plays only in Rakip's own engine", self.name),
            )),
        }
    }

    /// `role` is a place in [`Self::personalities`], if there are any. A member with fewer goes round its own.
    pub(super) fn player(&self, game: &Game, role: usize, seed: u64) -> Result<Box<dyn Player>, Invalid> {
        let role = role % self.personalities().len().max(1);
        Ok(match &self.kind {
            Kind::Profiles(profiles, _) => {
                Box::new(Planner::new(profiles[role].clone(), seed, Explain::None))
            }
            Kind::Baseline(baseline) => baseline.player(game, seed)?,
            Kind::Passive => Box::new(Passive),
            Kind::Bot(bot) => {
                return Err(Invalid::new("entrants", format_args!("only a host can play {bot:?}")));
            }
            Kind::Foreign(personalities, hire) => {
                hire(personalities.get(role).map_or("", String::as_str), seed)
            }
            Kind::Team(members) => members[0].player(game, role, seed)?,
        })
    }
}

/// The names that `personality` stands for.
pub(crate) fn personalities(opponents: &Opponents, personality: &str) -> Vec<String> {
    if names::same(personality, MIXED) {
        opponents.personalities.iter().map(|personality| personality.name.clone()).collect()
    } else {
        vec![personality.to_owned()]
    }
}
