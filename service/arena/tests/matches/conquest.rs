//! The ladder in conquest duels, on small, medium and large maps.

use rakip_arena::{Board, Decided, Match, MatchSpec, Planner, Player, PlayerError};
use rakip_engine::{Command, Seat, View};
use rakip_planner::{Explain, SeatChoice};

use crate::asked::GAME;

const SIZES: [usize; 3] = [16, 24, 32];
const SEEDS: u64 = 18;

/// Founds its capital, and then only ends its turns.
struct Passive(Planner);

impl Player for Passive {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        if view.cities_of(view.seat()).next().is_none() {
            return self.0.decide(view);
        }
        Ok(Decided::new(vec![Command::EndTurn], Vec::new()))
    }
}

fn planner(tier: &str, seed: u64) -> Planner {
    let personality = ["expansionist", "defensive", "opportunist"][seed as usize % 3];
    Planner::new(GAME.opponents.profile(personality, tier).unwrap(), seed, Explain::None)
}

/// The winner and the last turn of each duel of `tier`, in seat 1, against `rival`.
fn duels(tier: &str, size: usize, rival: fn(u64) -> Box<dyn Player>) -> Vec<(Option<Seat>, u16)> {
    let duel = |seed| {
        let mut spec = MatchSpec::new(seed, vec![SeatChoice::External; 2]);
        (spec.length, spec.board) = (GAME.rules.find_length("conquest").ok(), Board::Sized(size, size));
        let players: Vec<Box<dyn Player>> = vec![Box::new(planner(tier, seed)), rival(seed)];
        let mut running = Match::new(spec.start(&GAME).unwrap().0, players);
        (running.finish().unwrap().winner, running.world().status().turn)
    };
    (0..SEEDS).map(duel).collect()
}

#[test]
fn a_higher_tier_conquers_a_passive_seat_sooner() {
    for size in SIZES {
        let turns = ["easy", "normal", "hard"].map(|tier| {
            let ends = duels(tier, size, |seed| Box::new(Passive(planner("hard", seed))));
            // Below Hard an army can jam in a long pass, and Easy's guards can block its own army.
            let least = match tier {
                "easy" => ends.len() / 2,
                "normal" => ends.len() - 1,
                _ => ends.len(),
            };
            let won = ends.iter().filter(|end| end.0 == Some(Seat(1))).count();
            assert!(won >= least, "{tier} on {size}: {ends:?}");
            ends.iter().filter(|end| end.0.is_some()).map(|end| usize::from(end.1)).sum::<usize>() / won
        });
        assert!(turns.is_sorted_by(|lower, higher| lower > higher), "{size}: {turns:?}");
    }
}

#[test]
fn duels_between_tiers_resolve_and_the_higher_wins_more() {
    for size in SIZES {
        let wins = ["easy", "hard"].map(|tier| {
            let ends = duels(tier, size, |seed| Box::new(planner("normal", seed)));
            let unresolved = ends.iter().filter(|end| end.0.is_none()).count();
            // Even armies can hold a pass against each other to the end.
            assert!(unresolved <= 1, "{tier} on {size}: {ends:?}");
            ends.iter().filter(|end| end.0 == Some(Seat(1))).count()
        });
        assert!(wins[0] < wins[1], "{size}: {wins:?}");
    }
}
