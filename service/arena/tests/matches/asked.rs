//! Requests as real matches make them, each with the world that must accept its plan.

use std::sync::LazyLock;

use rakip_arena::Match;
use rakip_engine::{Command, Dice, Seat, View, World};
use rakip_planner::{Explain, Game, Plan, Profile, Request, plan};
use rayon::prelude::*;

use crate::variety::{shipped_games, varied_match};

const LAST_TURN: u16 = 70;
const SAMPLED_PERCENT: i32 = 30;

pub static GAME: LazyLock<Game> = LazyLock::new(|| Game::standard().unwrap());
/// Those of `standard`.
pub static ASKED: LazyLock<Vec<Asked>> =
    LazyLock::new(|| (0..12).flat_map(|seed| sample(&GAME, seed)).collect());
static IN_OTHER_RULESETS: LazyLock<Vec<Asked>> = LazyLock::new(|| {
    shipped_games()[1..].iter().flat_map(|game| (0..4).flat_map(|seed| sample(game, seed))).collect()
});

pub struct Asked {
    pub game: Game,
    pub world: World,
    pub view: View,
    pub profile: Profile,
    /// Also the number of the match.
    pub seed: u64,
    pub memory: Vec<u8>,
    /// Enough to find the request again.
    pub name: String,
}

impl Asked {
    pub fn request(&self) -> Request<'_> {
        let mut request = Request::new(&self.view, &self.profile, self.seed);
        request.memory = &self.memory;
        request
    }

    /// Plans the request after `change`. The real engine must accept the plan, and the match must move on.
    pub fn plan<'a>(&'a self, change: impl FnOnce(&mut Request<'a>)) -> Plan {
        let mut request = self.request();
        change(&mut request);
        let (plan, mut world) = (plan(&request), self.world.clone());
        let applied = world.apply(self.view.seat(), &plan.commands());
        assert!(applied.is_ok(), "{}: {applied:?}", self.name);
        assert_ne!(world.status(), self.world.status(), "{}", self.name);
        assert_ne!(plan.commands().last() == Some(&Command::EndTurn), plan.ask_again, "{}", self.name);
        plan
    }

    pub fn dice(&self) -> Dice {
        Dice::new(self.seed, self.view.seat(), self.view.turn(), "test", 0)
    }
}

/// What `check` finds in every request, under every ruleset.
pub fn gather<T: Send>(check: impl Fn(&Asked) -> Vec<T> + Send + Sync) -> Vec<T> {
    ASKED.par_iter().chain(&*IN_OTHER_RULESETS).flat_map_iter(check).collect()
}

fn sample(game: &Game, seed: u64) -> Vec<Asked> {
    let spec = varied_match(game, seed);
    let (_, roster) = spec.start(game).unwrap();
    let mut running = Match::of_planners(game, &spec, Explain::None).unwrap();
    let (mut dice, mut asked) = (Dice::new(seed, Seat::NEUTRAL, 0, "asked", 0), Vec::new());
    loop {
        let world = running.world().clone();
        let Some(turn) = running.step().unwrap().filter(|turn| turn.before.turn <= LAST_TURN) else {
            return asked;
        };
        // Sampling would miss the dealings between seats.
        let seat = turn.before.seat;
        let rare = turn.view.seats().any(|rival| turn.view.relation(seat, rival).offer_received.is_some());
        if dice.chance(SAMPLED_PERCENT) || rare {
            let entry = roster.entry(seat).unwrap();
            let profile = game.opponents.profile(&entry.personality, &entry.difficulty).unwrap();
            let name = format!("{} {seed}, turn {}, seat {seat}", game.rules.name, turn.before.turn);
            asked.push(Asked {
                game: game.clone(),
                world,
                view: turn.view,
                profile,
                seed,
                memory: turn.decided.incoming_memory,
                name,
            });
        }
    }
}
