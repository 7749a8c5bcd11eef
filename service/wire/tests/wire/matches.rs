//! Whole matches for the other tests. Odd seats are planned; even ones give random legal commands, which
//! reach what the planner never tries.

use std::sync::LazyLock;

use rakip_arena::{Board, MatchSpec};
use rakip_engine::{Command, Dice, Item, Landform, Reach, Seat, View, World};
use rakip_planner::{Game, SeatChoice};
use rakip_proto::v1;
use rakip_wire::{Recorder, plan_turn, read_commands, write_view};

use crate::support::{LIBRARY, game};

pub struct Played {
    /// The world before each call, and the last one.
    pub worlds: Vec<World>,
    /// The commands of each call.
    pub commands: Vec<Vec<Command>>,
    pub requests: Vec<v1::PlanTurnRequest>,
    pub record: v1::Record,
}

pub static MATCHES: LazyLock<[Played; 2]> = LazyLock::new(|| {
    [play(game(), spec(game(), 3, 4, "standard")), play(game(), spec(game(), u64::MAX, 2, "short"))]
});

/// Two teams, each of a planned seat and a random one, on a board so small that they fight.
pub static EMPIRES_MATCH: LazyLock<Played> = LazyLock::new(|| {
    let game = LIBRARY.find("empires", "").unwrap();
    let board = Board::Formed(Landform::OneMass, Some((20, 18)));
    play(game, MatchSpec { teams: vec![1, 1, 2, 2], board, ..spec(game, 3, 4, "standard") })
});

pub fn worlds() -> impl Iterator<Item = &'static World> {
    MATCHES.iter().flat_map(|played| &played.worlds)
}

pub fn requests() -> impl Iterator<Item = &'static v1::PlanTurnRequest> {
    MATCHES.iter().flat_map(|played| &played.requests)
}

fn spec(game: &Game, seed: u64, seats: usize, length: &str) -> MatchSpec {
    let choice = |index| if index % 2 == 0 { SeatChoice::computer("", "hard") } else { SeatChoice::External };
    let mut spec = MatchSpec::new(seed, (0..seats).map(choice).collect());
    spec.length = Some(game.rules.find_length(length).unwrap());
    spec
}

fn play(game: &Game, spec: MatchSpec) -> Played {
    let (seed, seats) = (spec.seed, spec.seats.len());
    let (mut world, roster) = spec.start(game).unwrap();
    let mut recorder = Recorder::new(game, &world, &roster).unwrap();
    let (mut worlds, mut lists, mut requests) = (vec![world.clone()], Vec::new(), Vec::new());
    let mut memories = vec![Vec::new(); seats];
    while world.status().outcome.is_none() {
        let seat = world.status().seat;
        let view = world.view(seat).unwrap();
        let Some(entry) = roster.entry(seat) else {
            let commands = random_commands(view, Dice::new(seed, seat, 0, "test", world.status().step));
            world.apply(seat, &commands).unwrap();
            recorder.push(seat, &commands, &world).unwrap();
            worlds.push(world.clone());
            lists.push(commands);
            continue;
        };
        let request = v1::PlanTurnRequest {
            view: Some(write_view(&view)),
            seed: Some(seed),
            personality: entry.personality.clone(),
            difficulty: entry.difficulty.clone(),
            memory: memories[seat.index()].clone(),
            knobs: [("skip_chance".to_owned(), 1)].into(),
            ..Default::default()
        };
        let plan = plan_turn(&LIBRARY, &request).unwrap();
        let commands = read_commands(&view, &plan.commands).unwrap();
        world.apply(seat, &commands).unwrap();
        recorder.push_planned(seat, &commands, &world, request.clone(), plan.planner_revision).unwrap();
        memories[seat.index()] = plan.memory;
        worlds.push(world.clone());
        lists.push(commands);
        requests.push(request);
    }
    Played { worlds, commands: lists, requests, record: recorder.record().clone() }
}

/// One list in three leaves the turn open, so that views are also taken in mid-turn.
fn random_commands(mut view: View, mut dice: Dice) -> Vec<Command> {
    let seat = view.seat();
    let items: Vec<_> = view.rules().items().collect();
    let mut wishes = Vec::new();
    let mut reach = Reach::default();
    for soldier in view.units_of(seat) {
        let unit = soldier.id;
        wishes.push(Command::FoundCity { unit });
        for &target in view.grid().neighbours(soldier.tile) {
            wishes.extend([Command::Attack { unit, target }, Command::Annex { village: target }]);
        }
        view.reach(soldier, &mut reach);
        let step = dice.pick(reach.steps()).filter(|_| dice.chance(90));
        wishes.push(step.map_or(Command::Fortify { unit }, |step| Command::Move {
            unit,
            path: reach.path_to(step.tile),
        }));
    }
    for town in view.cities_of(seat) {
        let city = town.tile;
        let tiles = dice.pick(&view.workable_tiles(town)).copied().into_iter().collect();
        wishes.extend([Command::AssignTiles { city, tiles }, Command::Rush { city }]);
        wishes.push(Command::SetFocus { city: dice.chance(50).then_some(city) });
        for _ in 0..if town.queue.is_empty() { 8 } else { 0 } {
            wishes.push(Command::SetQueue { city, items: dice.pick(&items).copied().into_iter().collect() });
        }
    }
    let rival = Seat::from_index(dice.below(view.seats().count()));
    wishes.push(Command::SetIdleDefault { on: dice.chance(80) });
    wishes.push(if dice.chance(50) {
        Command::AcceptTruce { from: rival }
    } else {
        Command::DeclineTruce { from: rival }
    });
    wishes.push(Command::OfferTruce { to: rival, gold: dice.below(3) as i32 });
    for &item in &items {
        if let Item::Research(research) = item {
            wishes.push(Command::SetResearch { research });
        }
    }
    wishes.extend(dice.chance(67).then_some(Command::EndTurn));
    wishes.retain(|command| view.apply(command).is_ok());
    wishes
}
