//! Sums the pairs that were played into a report.

use std::collections::BTreeMap;
use std::time::Duration;

use rakip_engine::Invalid;

use super::pair::{End, Tally};
use super::results::{
    Duel, Forfeit, PersonalityRecord, Placing, Play, Record, Results, Side, Timing, TournamentReport, Venue,
};
use super::{Conditions, Entrant, Pair, Tournament, points};
use crate::statistics::{mean, median, ratings};
use crate::{Board, Rate, Spent};

const MOST_FORFEITS_LISTED: usize = 10;

/// Pairs, each with the side that is looked at.
type Seen<'a> = [(&'a Pair, usize)];

impl TournamentReport {
    pub(super) fn new(
        tournament: &Tournament,
        venue: Venue,
        entrants: &[Entrant],
        duels: &[([usize; 2], Vec<Pair>)],
    ) -> Self {
        let mut scored = vec![vec![0.0; entrants.len()]; entrants.len()];
        let mut seen = vec![Vec::new(); entrants.len()];
        for (places, pairs) in duels {
            for (side, &place) in places.iter().enumerate() {
                scored[place][places[1 - side]] = pairs.iter().map(|pair| 2.0 * pair.points(side)).sum();
                seen[place].extend(pairs.iter().map(|pair| (pair, side)));
            }
        }
        let each = || entrants.iter().zip(&seen);
        let placings = each().zip(ratings(&scored)).map(|((entrant, seen), elo)| Placing {
            name: entrant.name.clone(),
            elo,
            record: Record::new(seen),
            play: Play::new(seen),
        });
        let duels = duels
            .iter()
            .map(|(places, pairs)| Duel::new(tournament, places.map(|place| &entrants[place]), pairs));
        let results = Results {
            venue,
            same_personality: tournament.same_personality,
            entrants: placings.collect(),
            duels: duels.collect(),
        };
        Self {
            results,
            timing: each()
                .map(|(entrant, seen)| Timing::new(entrant, seen, tournament.conditions.host.is_none()))
                .collect(),
        }
    }
}

impl Venue {
    /// Sets up the first match, so that conditions that cannot be played fail at once.
    pub(crate) fn new(conditions: &Conditions, first_seed: u64) -> Result<Self, Invalid> {
        if let Some(host) = &conditions.host {
            return Ok(Self {
                ruleset: conditions.game.rules.name.clone(),
                host: Some(host.name().to_owned()),
                team_size: conditions.team_size,
                first_seed,
                ..Self::default()
            });
        }
        let (world, _) = conditions.spec(first_seed)?.start(&conditions.game)?;
        let position = world.position();
        let rules = position.rules();
        let landform = match conditions.board {
            Board::Default | Board::Sized(..) => Some(rules.map.landform),
            Board::Formed(landform, _) => Some(landform),
            Board::Supplied(_) => None,
        };
        Ok(Self {
            ruleset: rules.name.clone(),
            host: None,
            length: position.length().name.clone(),
            width: position.grid().width(),
            height: position.grid().height(),
            landform: landform.filter(|_| rules.map.sea.is_some()).map(|landform| landform.name().to_owned()),
            team_size: conditions.team_size,
            start_bonus: conditions.start_bonus,
            first_seed,
        })
    }
}

impl Record {
    pub(crate) fn new(seen: &Seen<'_>) -> Self {
        // An entrant meets all its rivals on the same maps, so a seed is one sample however many played it.
        let mut seeds: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        seen.iter().for_each(|&(pair, side)| seeds.entry(pair.seed).or_default().push((pair, side)));
        let rate = |share: fn(&Pair, usize) -> f64| {
            let samples =
                seeds.values().filter_map(|seed| mean(seed.iter().map(|&(pair, side)| share(pair, side))));
            Rate::of(&samples.collect::<Vec<_>>())
        };
        let matches =
            || seen.iter().flat_map(|&(pair, side)| pair.matches.iter().map(move |played| (played, side)));
        let lost = || matches().filter(|&(played, side)| played.winner == Some(1 - side));
        Self {
            matches: 2 * seen.len(),
            wins: matches().filter(|&(played, side)| played.winner == Some(side)).count(),
            losses: lost().count(),
            forfeits: lost().filter(|(played, _)| played.end.is_err()).count(),
            win_rate: rate(Pair::wins),
            points: rate(Pair::points),
        }
    }
}

impl Duel {
    fn new(tournament: &Tournament, entrants: [&Entrant; 2], pairs: &[Pair]) -> Self {
        let sides = [0, 1].map(|side| Side::new(entrants[side], pairs, side));
        let ends = || pairs.iter().flat_map(ends);
        let gaps = || ends().filter_map(End::scores).map(|[first, second]| first - second);
        let forfeits = pairs.iter().flat_map(|pair| {
            pair.matches.iter().filter_map(move |played| {
                let cause = played.end.as_ref().err()?.clone();
                Some(Forfeit { entrant: entrants[1 - played.winner?].name.clone(), seed: pair.seed, cause })
            })
        });
        let first = &sides[0].record;
        Self {
            elo: first.points.elo(),
            unresolved: (first.matches - first.wins - first.losses) as f64 / first.matches as f64,
            mean_turns: mean(ends().filter_map(|end| end.turns.map(f64::from))),
            mean_score_gap: mean(gaps()),
            mean_absolute_score_gap: mean(gaps().map(f64::abs)),
            sprt: tournament.sprt.map(|test| test.judge(&points(pairs))),
            forfeits: forfeits.take(MOST_FORFEITS_LISTED).collect(),
            sides,
        }
    }
}

impl Side {
    fn new(entrant: &Entrant, pairs: &[Pair], side: usize) -> Self {
        let seen: Vec<_> = pairs.iter().map(|pair| (pair, side)).collect();
        let won = pairs.iter().flat_map(|pair| &pair.matches).filter(|played| played.winner == Some(side));
        let personalities = entrant.personalities().into_iter().enumerate().filter_map(|(role, name)| {
            let seen: Vec<_> = seen.iter().copied().filter(|(pair, _)| pair.roles[side] == role).collect();
            (!seen.is_empty())
                .then(|| PersonalityRecord { name: name.to_owned(), record: Record::new(&seen) })
        });
        Self {
            name: entrant.name.clone(),
            record: Record::new(&seen),
            median_win_turn: median(won.filter_map(|played| Some(played.end.as_ref().ok()?.turns?.into()))),
            personalities: personalities.collect(),
            play: Play::new(&seen),
        }
    }
}

impl Play {
    fn new(seen: &Seen<'_>) -> Option<Self> {
        let tallies = || seen.iter().flat_map(|&(pair, side)| ends(pair).map(move |end| &end.sides[side]));
        let of = |figure: fn(&Tally) -> Option<u32>| mean(tallies().filter_map(figure).map(f64::from));
        tallies().next().map(|_| Self {
            score: mean(tallies().filter_map(|tally| tally.score.map(f64::from))),
            cities: of(|tally| tally.cities),
            captures: of(|tally| tally.captures),
            villages: of(|tally| tally.villages),
            kills: of(|tally| tally.kills),
            truces: of(|tally| tally.truces),
        })
    }
}

impl Timing {
    /// A host's matches are not timed.
    fn new(entrant: &Entrant, seen: &Seen<'_>, is_timed: bool) -> Self {
        let spent = || {
            seen.iter().flat_map(|&(pair, side)| pair.matches.iter().map(move |played| played.spent[side]))
        };
        let turns: u64 = spent().map(|spent| u64::from(spent.turns)).sum();
        let per_turn = |time: fn(Spent) -> Duration| {
            (turns > 0 && is_timed)
                .then(|| spent().map(time).sum::<Duration>().as_secs_f64() * 1e3 / turns as f64)
        };
        Self {
            name: entrant.name.clone(),
            turns,
            calls_per_turn: (turns > 0)
                .then(|| spent().map(|spent| f64::from(spent.calls)).sum::<f64>() / turns as f64),
            cpu_ms_per_turn: per_turn(|spent| spent.cpu).filter(|_| !entrant.is_foreign()),
            wall_ms_per_turn: per_turn(|spent| spent.wall),
        }
    }
}

fn ends(pair: &Pair) -> impl Iterator<Item = &End> {
    pair.matches.iter().filter_map(|played| played.end.as_ref().ok())
}
