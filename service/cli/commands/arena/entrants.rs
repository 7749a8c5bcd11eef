//! Entrants as they are typed: `WHO[@URL][,OPTION=VALUE]...`, or several of those with ` + ` between them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rakip_arena::{Baseline, Entrant};
use rakip_engine::{Invalid, names};
use rakip_planner::{Game, MIXED, Opponents};
use rakip_proto::v1;

use super::Args;
use crate::host_program::HostProgram;
use crate::input;
use crate::person::Person;
use crate::remote::Service;
use crate::setup::PERSON;

const PASSIVE: &str = "passive";
/// The spaces tell it from the plus of `cheater+25`.
const BETWEEN_MEMBERS: &str = " + ";
/// What a service is asked to play if only its URL is given.
const SERVICE_TIER: &str = "hard";

#[derive(Default)]
struct Typed<'a> {
    name: &'a str,
    who: &'a str,
    url: Option<&'a str>,
    opponents: Option<&'a Path>,
    numbers: Vec<(&'a str, i32)>,
}

/// The entrants of the command line. Those of one name are numbered.
pub fn read(args: &Args, game: &Game, host: Option<&HostProgram>) -> Result<Vec<Entrant>> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for text in &args.entrants {
        let mut entrant = side(text, args, game, host).with_context(|| format!("entrant {text:?}"))?;
        if entrants.iter().any(|earlier| earlier.name == entrant.name) {
            entrant.name += &format!(" #{}", entrants.len() + 1);
        }
        entrants.push(entrant);
    }
    Ok(entrants)
}

/// Whether any seat is played from standard input.
pub fn has_person(args: &Args, game: &Game) -> bool {
    let members = args.entrants.iter().flat_map(|text| members_of(text, args));
    let mut typed = members.filter_map(|text| Typed::parse(text).ok());
    // A ruleset's own difficulty of that name comes first, as it does before a baseline.
    game.opponents.tier(PERSON).is_err()
        && typed.any(|typed| typed.url.is_none() && names::same(typed.who, PERSON))
}

/// One entrant, or a team of several.
fn side(text: &str, args: &Args, game: &Game, host: Option<&HostProgram>) -> Result<Entrant> {
    let mut members = Vec::new();
    for member in members_of(text, args) {
        members.push(Typed::parse(member)?.entrant(args, game, host)?);
    }
    if members.len() == 1 {
        return Ok(members.remove(0));
    }
    let (count, seats) = (members.len(), usize::from(args.contest.team_size));
    ensure!(count == seats, "it has {count} members, and --team-size is {seats}");
    let names: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
    Ok(Entrant::team(&names.join(BETWEEN_MEMBERS), members)?)
}

/// Without teams, a plus may be part of a name or a path.
fn members_of<'a>(text: &'a str, args: &Args) -> Vec<&'a str> {
    if args.contest.team_size > 1 { text.split(BETWEEN_MEMBERS).collect() } else { vec![text] }
}

/// The files that the entrants name. An entrant that cannot be parsed is left for [`read`] to report.
pub fn files(args: &Args) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for text in args.entrants.iter().flat_map(|text| members_of(text, args)) {
        if let Ok(Typed { opponents: Some(file), .. }) = Typed::parse(text) {
            files.push(file.to_owned());
        }
    }
    files
}

impl<'a> Typed<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let mut parts = text.split(',').map(str::trim);
        let head = parts.next().unwrap_or_default();
        let (who, url) = match head.split_once('@') {
            Some((who, url)) => (who, Some(url)),
            None if head.contains("://") => (SERVICE_TIER, Some(head)),
            None => (head, None),
        };
        let mut typed = Self { name: text.trim(), who, url, ..Self::default() };
        for option in parts.filter(|option| !option.is_empty()) {
            let (key, value) =
                option.split_once('=').with_context(|| format!("{option:?} is not NAME=VALUE"))?;
            let (key, value) = (key.trim(), value.trim());
            ensure!(!value.is_empty(), "{key} has no value");
            match key.to_lowercase().as_str() {
                "name" => typed.name = value,
                "opponents" => typed.opponents = Some(Path::new(value)),
                _ => {
                    let number =
                        value.parse().map_err(|_| anyhow!("{key}: {value:?} is not a whole number"))?;
                    typed.numbers.push((key, number));
                }
            }
        }
        Ok(typed)
    }

    fn entrant(&self, args: &Args, game: &Game, host: Option<&HostProgram>) -> Result<Entrant> {
        let parse =
            |bytes: &[u8]| Ok(Arc::new(Opponents::parse(game.rules.clone(), str::from_utf8(bytes)?)?));
        let opponents = self.opponents.map_or(Ok(game.opponents.clone()), |file| input::read(file, parse))?;
        let named = self.who.split_once(':').map(|(personality, tier)| (personality.trim(), tier.trim()));
        let (personality, tier) = named.unwrap_or((MIXED, self.who));
        let (weights, knobs) = self.weights_and_knobs(&opponents);
        if let Some(host) = host.filter(|_| self.opponents.is_some()) {
            host.serve(opponents.clone())?;
        }
        if let Some(url) = self.url {
            ensure!(host.is_none(), "with --host, the profiles are served by this command");
            ensure!(self.opponents.is_none(), "a service plays by its own opponents.toml");
            let service =
                Service::connect(url, &args.connection, args.patience, game, false)?.with_any_opponents();
            let request = v1::PlanTurnRequest {
                difficulty: tier.to_owned(),
                weights: weights.into_iter().collect(),
                knobs: knobs.into_iter().collect(),
                ..Default::default()
            };
            let mut entrant =
                Entrant::foreign(self.name, &opponents, personality, move |personality, seed| {
                    let (personality, seed) = (personality.to_owned(), Some(seed));
                    Box::new(service.player_asking(v1::PlanTurnRequest {
                        personality,
                        seed,
                        ..request.clone()
                    }))
                });
            entrant.start_bonus = opponents.tier(tier).map(|tier| tier.start_bonus).unwrap_or_default();
            return Ok(entrant);
        }
        if named.is_none() && opponents.tier(tier).is_err() {
            return self.yardstick(&opponents, host.is_some());
        }
        let mut entrant = Entrant::profile(self.name, &opponents, personality, tier)?;
        for profile in entrant.profiles_mut() {
            for (name, value) in &weights {
                profile.set_weight(name, *value).map_err(|fault| fault.under(name))?;
            }
            for (name, value) in &knobs {
                profile.set_knob(name, *value).map_err(|fault| fault.under(name))?;
            }
        }
        Ok(entrant)
    }

    /// A baseline, the passive player, a person or a host's bot.
    fn yardstick(&self, opponents: &Opponents, has_host: bool) -> Result<Entrant> {
        let entrant = match if has_host { None } else { Baseline::parse(self.who)? } {
            None if has_host => Entrant::bot(self.name, self.who),
            Some(baseline) => Entrant::baseline(self.name, baseline),
            None if names::same(self.who, PASSIVE) => Entrant::passive(self.name),
            None if names::same(self.who, PERSON) => {
                Entrant::external(self.name, |_| Box::new(Person::default()))
            }
            None => {
                ensure!(!self.who.contains(BETWEEN_MEMBERS), "a team of different players needs --team-size");
                let tiers = opponents.all_tiers().map(|tier| tier.name.as_str());
                let known = tiers.chain(Baseline::NAMES.iter().copied()).chain([PASSIVE, PERSON]);
                let hint = names::find("name", self.who, known).err().map(|fault: Invalid| fault.cause);
                anyhow::bail!("{}; or PERSONALITY:DIFFICULTY, or a URL", hint.unwrap_or_default());
            }
        };
        ensure!(
            self.numbers.is_empty() && self.opponents.is_none(),
            "only a profile has weights, knobs or opponents"
        );
        Ok(entrant)
    }

    fn weights_and_knobs(&self, opponents: &Opponents) -> (Numbers, Numbers) {
        let known: Vec<_> = opponents.tiers.iter().take(1).flat_map(|tier| tier.knobs()).collect();
        let (mut weights, mut knobs) = (Vec::new(), Vec::new());
        for &(key, value) in &self.numbers {
            let knob = key
                .strip_prefix("knobs.")
                .or(known.iter().any(|knob| names::same(&knob.name, key)).then_some(key));
            match knob {
                Some(name) => knobs.push((name.to_owned(), value)),
                None => weights.push((key.strip_prefix("weights.").unwrap_or(key).to_owned(), value)),
            }
        }
        (weights, knobs)
    }
}

type Numbers = Vec<(String, i32)>;
