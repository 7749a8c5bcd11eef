//! The baselines play legally, repeat themselves and try to win. The cheater gets what it is promised.

use rakip_arena::{Baseline, Cheats, Decided, Match, MatchSpec, Player, PlayerError};
use rakip_engine::{Command, Seat, Sight, View, YieldId, Yields};
use rakip_planner::{Game, SeatChoice};

/// A small budget keeps the search quick.
const TRIERS: [&str; 5] = ["greedy", "rusher", "economist", "search+20", "cheater+25"];

fn player(game: &Game, name: &str, seed: u64) -> Box<dyn Player> {
    Baseline::parse(name).unwrap().unwrap().player(game, seed).unwrap()
}

fn seated(game: &Game, players: Vec<Box<dyn Player>>, seed: u64) -> Match {
    let (world, _) = MatchSpec::new(seed, vec![SeatChoice::External; players.len()]).start(game).unwrap();
    Match::new(world, players)
}

fn started(game: &Game, names: &[&str], seed: u64) -> Match {
    seated(game, names.iter().map(|name| player(game, name, seed)).collect(), seed)
}

#[test]
fn names_round_trip_and_bad_percents_are_explained() {
    for name in Baseline::NAMES.iter().chain(&["search+250", "cheater+0"]) {
        assert_eq!(Baseline::parse(&name.to_uppercase()).unwrap().unwrap().to_string(), *name);
    }
    assert_eq!(Baseline::parse("hard").unwrap(), None);
    for name in ["cheater", "cheater+", "cheater+-5", "cheater+10001", "search+0", "search+2.5", "greedy+5"] {
        assert!(Baseline::parse(name).unwrap_err().cause.contains("percent"), "{name}");
    }
}

#[test]
fn each_beats_random_from_either_seat() {
    let game = Game::standard().unwrap();
    for (seed, name) in (1..).zip(TRIERS) {
        assert_eq!(started(&game, &[name, "random"], seed).finish().unwrap().winner, Some(Seat(1)), "{name}");
        assert_eq!(started(&game, &["random", name], seed).finish().unwrap().winner, Some(Seat(2)), "{name}");
    }
}

#[test]
fn the_seed_decides_every_command() {
    let game = Game::standard().unwrap();
    for name in TRIERS.into_iter().chain(["random"]) {
        let commands = |seed| {
            let mut running = seated(&game, vec![player(&game, name, seed), player(&game, "rusher", 0)], 7);
            (0..60)
                .filter_map(|_| running.step().unwrap())
                .flat_map(|turn| turn.decided.commands)
                .collect::<Vec<_>>()
        };
        let first = commands(1);
        assert_eq!(first, commands(1), "{name}");
        assert!((2..8).any(|seed| commands(seed) != first), "{name} ignores its seed");
    }
}

#[test]
fn all_finish_a_crowded_match_under_other_rules() {
    let square =
        rakip_engine::rules::STANDARD.replace("\"hex\"", "\"square\"").replace("wrap = false", "wrap = true");
    for rules in [&square, include_str!("../../../../engine/tests/engine/rules.toml")] {
        let game = Game::parse(rules, None).unwrap();
        let names: Vec<_> = TRIERS.into_iter().chain(["random"]).collect();
        let report = started(&game, &names, 3).report(|_, _| {}).unwrap();
        assert!(report.seats.iter().all(|seat| seat.standing.iter().any(|then| then.cities > 0)));
    }
}

#[test]
fn only_the_cheater_sees_everything() {
    let mut running = started(&Game::standard().unwrap(), &["cheater+0", "economist"], 5);
    for _ in 0..20 {
        let truth = running.world().position().clone();
        let view = running.step().unwrap().unwrap().view;
        let sees_all = view.sight().iter().all(|&sight| sight == Sight::Visible)
            && view.layout().land == truth.layout().land
            && (view.units().len(), view.cities().len()) == (truth.units().len(), truth.cities().len());
        assert_eq!(sees_all, view.seat() == Seat(1));
    }
}

/// Takes two answers for each turn, so that a bonus for each answer would show.
struct Dawdler {
    inner: Box<dyn Player>,
    waited: bool,
}

impl Player for Dawdler {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        self.waited = !self.waited;
        if self.waited {
            Ok(Decided::new(Vec::<Command>::new(), Vec::new()))
        } else {
            self.inner.decide(view)
        }
    }

    fn cheats(&self) -> Option<Cheats> {
        self.inner.cheats()
    }
}

#[test]
fn the_cheater_gets_exactly_its_share_of_even_a_small_income() {
    let game = Game::standard().unwrap();
    let cheater = Dawdler { inner: player(&game, "cheater+7", 5), waited: false };
    let mut running = seated(&game, vec![Box::new(cheater), player(&game, "economist", 5)], 5);
    let amounts =
        |yields: Yields| [yields[YieldId::FOOD], yields[YieldId::PRODUCTION], yields[YieldId::GOLD]];
    let (mut earned, mut granted, mut last_turn) = (Yields::default(), [0; 3], 0);
    while running.world().status().turn <= 25 {
        let before = running.world().position().clone();
        let view = running.step().unwrap().unwrap().view;
        let seat = view.seat();
        if seat == Seat(1) && std::mem::replace(&mut last_turn, view.turn()) != view.turn() {
            earned += before.income(seat);
        }
        let (had, has) = (amounts(before.holdings(seat).stock), amounts(view.holdings(seat).stock));
        assert!(seat == Seat(1) || had == has);
        granted = [0, 1, 2].map(|index| granted[index] + has[index] - had[index]);
        assert_eq!(granted, amounts(earned).map(|amount| amount * 7 / 100));
    }
    assert!(granted.iter().all(|&amount| amount > 0));
}
