//! Teams in matches and tournaments, and the baselines and the report under the rules of `empires`.

use std::sync::{Arc, Mutex};

use rakip_arena::{
    Baseline, Board, Conditions, Decided, Entrant, Landform, Match, MatchSpec, Passive, Planner, Player,
    PlayerError, Tournament,
};
use rakip_engine::{Command, CommandKind, Seat, Trial, View};
use rakip_planner::{Explain, Game, SeatChoice};

/// Seats 1 and 3 against 2 and 4, on a small map so that they soon meet.
fn two_against_two(game: &Game, seed: u64, players: Vec<Box<dyn Player>>) -> Match {
    let mut spec = MatchSpec::new(seed, vec![SeatChoice::External; 4]);
    spec.teams = vec![7, 9, 7, 9];
    spec.length = Some(game.rules.find_length("short").unwrap());
    spec.board = Board::generated(Some(Landform::OneMass), Some((26, 22)));
    Match::new(spec.start(game).unwrap().0, players)
}

fn baseline(game: &Game, name: &str, seed: u64) -> Box<dyn Player> {
    Baseline::parse(name).unwrap().unwrap().player(game, seed).unwrap()
}

#[test]
fn an_external_player_shares_the_sight_and_the_victory_of_a_computer_seat() {
    let game = Game::standard().unwrap();
    let ally = Planner::new(game.opponents.profile("expansionist", "hard").unwrap(), 1, Explain::None);
    let players: Vec<Box<dyn Player>> =
        vec![Box::new(Passive), baseline(&game, "random", 1), Box::new(ally), baseline(&game, "random", 1)];
    let mut running = two_against_two(&game, 1, players);
    let report = running.report(|_, _| {}).unwrap();
    assert_eq!((report.outcome.winner, report.winners), (Some(Seat(3)), vec![Seat(1), Seat(3)]));
    let world = running.world();
    assert_eq!(
        world.view(Seat(1)).unwrap().units_of(Seat(3)).len(),
        world.position().units_of(Seat(3)).len()
    );
}

#[test]
fn teams_that_do_not_fit_the_seats_are_refused() {
    let game = Game::standard().unwrap();
    for (teams, field) in [(vec![1, 2, 1], "teams"), (vec![4, 4], "seats")] {
        let spec = MatchSpec { teams, ..MatchSpec::new(1, vec![SeatChoice::External; 2]) };
        assert_eq!(spec.start(&game).unwrap_err().field, field);
    }
}

type Allies = Vec<Seat>;

/// Notes its seat and its allies on its first turn.
struct Guest(Arc<Mutex<Vec<(Seat, Allies)>>>);

impl Player for Guest {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        if view.turn() == 1 {
            self.0.lock().unwrap().push((view.seat(), view.allies(view.seat()).collect()));
        }
        Passive.decide(view)
    }
}

#[test]
fn a_mixed_team_takes_every_other_seat_and_wins_as_one() {
    let game = Game::standard().unwrap();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let notes = seen.clone();
    let guest = Entrant::external("guest", move |_| Box::new(Guest(notes.clone())));
    let hard = Entrant::profile("hard", &game.opponents, "mixed", "hard").unwrap();
    let entrants = [Entrant::team("both", vec![guest, hard]).unwrap(), Entrant::passive("passive")];
    let mut conditions = Conditions::new(game.clone());
    conditions.length = Some(game.rules.find_length("short").unwrap());

    let refusal = Tournament::new(conditions.clone(), 2, 1).run(&entrants, &|_| {}).unwrap_err();
    assert!(refusal.to_string().contains("has 2 members, and team_size is 1"), "{refusal}");

    conditions.team_size = 2;
    let results = Tournament::new(conditions, 2, 1).run(&entrants, &|_| {}).unwrap().results;
    let [both, passive] = &results.duels[0].sides;
    assert_eq!((both.record.wins, passive.record.losses, passive.record.forfeits), (2, 2, 0));
    let mut seen = seen.lock().unwrap().clone();
    seen.sort();
    assert_eq!(seen, [(Seat(1), vec![Seat(3)]), (Seat(2), vec![Seat(4)])]);
}

#[test]
fn every_baseline_plays_empires_on_a_team_and_researches() {
    let game = Game::empires().unwrap();
    let tables = [
        ["random", "greedy", "rusher", "economist"],
        ["spears", "search+5", "rusher", "greedy"],
        ["levy", "miner", "cheater+25", "search+5"],
    ];
    for (seed, names) in (1..).zip(tables) {
        let players = names.iter().map(|name| baseline(&game, name, seed)).collect();
        let report = two_against_two(&game, seed, players).report(|_, _| {}).unwrap();
        for (name, seat) in names.iter().zip(&report.seats) {
            assert!(seat.gave(CommandKind::SetResearch) > 0 && !seat.researched.is_empty(), "{name}");
        }
    }
}

/// Ends its turn in a call of its own, so that no upkeep hides what the other calls did. It takes an empty
/// city by walking in, where the inner player would attack it.
struct EndsApart {
    inner: Box<dyn Player>,
    is_done: bool,
}

impl Player for EndsApart {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        if std::mem::take(&mut self.is_done) {
            return Ok(Decided::new(vec![Command::EndTurn], Vec::new()));
        }
        let mut decided = self.inner.decide(view)?;
        let mut now = view.clone();
        for command in &mut decided.commands {
            if let Command::Attack { unit, target } = *command {
                let walk = Command::Move { unit, path: vec![target] };
                if Trial::new(&now).effect_of(&walk).is_ok_and(|effect| effect.captures) {
                    *command = walk;
                }
            }
            now.apply(command)?;
        }
        self.is_done = decided.commands.pop_if(|last| *last == Command::EndTurn).is_some();
        Ok(decided)
    }
}

#[test]
fn the_report_counts_what_the_dice_did_and_not_what_was_likeliest() {
    let game = Game::empires().unwrap();
    let (mut upsets, mut walks_in, mut halts) = (0, 0, 0);
    for seed in 1..=2 {
        let hard = || {
            Box::new(Planner::new(
                game.opponents.profile("opportunist", "hard").unwrap(),
                seed,
                Explain::None,
            ))
        };
        let inner: [Box<dyn Player>; 4] =
            [hard(), baseline(&game, "rusher", seed), hard(), baseline(&game, "random", seed)];
        let players = inner.map(|inner| Box::new(EndsApart { inner, is_done: false }) as Box<dyn Player>);
        let mut running = two_against_two(&game, seed, players.into());
        let (mut before, mut kills, mut taken) = (running.world().position().clone(), [0; 4], [0; 4]);
        let report = running.report(|turn, after| {
            let seat = turn.before.seat;
            if turn.decided.commands != [Command::EndTurn] {
                let is_taken = |tile| {
                    before.owner_at(tile) != Some(seat)
                        && after.city_at(tile).is_some_and(|city| city.owner == seat)
                };
                let gone = before.units().iter().filter(|unit| after.unit(unit.owner, unit.id).is_none());
                // Whoever is left in a city when it is taken was not killed in a fight.
                let foes: Vec<_> = gone.filter(|unit| before.is_rival(seat, unit.owner)).collect();
                let captives =
                    foes.iter().filter(|unit| is_taken(unit.tile) && before.city_at(unit.tile).is_some());
                kills[seat.index()] += (foes.len() - captives.count()) as u32;
                taken[seat.index()] +=
                    before.cities().iter().filter(|city| is_taken(city.tile)).count() as u32;
            }
            for (command, happened) in turn.decided.commands.iter().zip(turn.happened()) {
                upsets += u32::from(happened.real.destroys_target != happened.expected.destroys_target);
                walks_in += u32::from(happened.real.captures && command.kind() == CommandKind::Move);
                halts += u32::from(happened.real.halted_at.is_some());
            }
            before = after.clone();
        });
        let seats = report.unwrap().seats;
        assert_eq!(seats.iter().map(|seat| seat.kills).collect::<Vec<_>>(), kills);
        assert_eq!(seats.iter().map(|seat| seat.cities_taken).collect::<Vec<_>>(), taken);
    }
    assert!(upsets > 0 && walks_in > 0 && halts > 0, "{upsets} upsets, {walks_in} walks in, {halts} halts");
}
