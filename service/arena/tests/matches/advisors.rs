//! The advisors in whole matches of `classic`.

use std::collections::BTreeSet;

use rakip_engine::rules::Role;
use rakip_engine::{Command, CommandKind, Dice, Map, Seat, Setup, View, World, YieldId, Yields};
use rakip_planner::{Advice, AdviceRequest, Delegation, Game, Governor, Request, advise, plan};

use crate::delegation::{is_delegated, random_delegation};

fn start(game: &Game, seed: u64) -> World {
    let map = Map::generate(&game.rules, seed, 2, Map::default_size(&game.rules, 2)).unwrap();
    World::new(game.rules.clone(), map, &Setup::new(seed, game.rules.default_length())).unwrap()
}

fn ask(game: &Game, view: &View, seed: u64, delegation: &Delegation) -> Advice {
    advise(&AdviceRequest::new(view, &game.opponents.advisor_profile().unwrap(), seed, delegation)).unwrap()
}

#[test]
fn advice_commands_only_what_is_delegated_never_ends_the_turn_and_is_never_rejected() {
    let game = Game::classic().unwrap();
    let profile = game.opponents.profile("opportunist", "hard").unwrap();
    let mut kinds = BTreeSet::new();
    for seed in 0..3 {
        let mut world = start(&game, seed);
        while world.status().outcome.is_none() {
            let seat = world.status().seat;
            let view = world.view(seat).unwrap();
            let delegation = random_delegation(&view, &mut Dice::new(seed, seat, view.turn(), "delegate", 0));
            let advice = ask(&game, &view, seed, &delegation);
            assert_eq!(advice, ask(&game, &view, seed, &delegation));
            for command in advice.commands() {
                assert!(is_delegated(&delegation, &command), "seed {seed}: {command:?}");
                kinds.insert(command.kind().code());
            }
            let mut advised = world.clone();
            advised.apply(seat, &advice.commands()).unwrap();
            assert_eq!(advised.status().seat, seat);
            world.apply(seat, &plan(&Request::new(&view, &profile, seed)).commands()).unwrap();
        }
    }
    assert_eq!(kinds, ["assign_tiles", "attack", "improve", "move", "set_queue"].into());
}

/// All that seat 1's cities yield in a match. It is played alike either way, but for its workers and citizens.
fn output(game: &Game, seed: u64, advisors: bool) -> Yields {
    let profile = game.opponents.profile("defensive", "normal").unwrap();
    let (mut world, mut total, mut memory) = (start(game, seed), Yields::default(), Vec::new());
    while world.status().outcome.is_none() {
        if world.status().seat != Seat(1) {
            // The rival founds its capital and rests, so that no war blurs the comparison.
            let view = world.view(Seat(2)).unwrap();
            let opening = (view.turn() == 1).then(|| plan(&Request::new(&view, &profile, seed)).commands());
            world.apply(Seat(2), &opening.unwrap_or(vec![Command::EndTurn])).unwrap();
            continue;
        }
        let view = world.view(Seat(1)).unwrap();
        let mut delegation = Delegation::default();
        let workers = view.units_of(Seat(1)).iter().filter(|unit| view.kind(unit).role == Role::Worker);
        delegation.workers = workers.map(|unit| unit.id).collect();
        let governor = |city| Governor::new(city, None, false);
        delegation.governors = view.cities_of(Seat(1)).map(|city| governor(city.tile)).collect();
        if advisors {
            world.apply(Seat(1), &ask(game, &view, seed, &delegation).commands()).unwrap();
        }
        let view = world.view(Seat(1)).unwrap();
        total += view.income(Seat(1));
        let mut request = Request::new(&view, &profile, seed);
        request.memory = &memory;
        request.exclusions.kinds = vec![CommandKind::Improve, CommandKind::AssignTiles, CommandKind::Attack];
        let plan = plan(&request);
        // The player's own orders leave the workers alone. One that needed a worker out of its way lapses.
        for command in plan.commands() {
            if !matches!(command, Command::Move { unit, .. } if delegation.workers.contains(&unit)) {
                let ends = command == Command::EndTurn;
                assert!(world.apply(Seat(1), &[command]).is_ok() || !ends);
            }
        }
        memory = plan.memory;
    }
    total
}

#[test]
fn a_seat_with_the_advisors_on_out_produces_the_same_seat_with_them_off() {
    let game = Game::classic().unwrap();
    let (mut on, mut off, mut ahead) = (Yields::default(), Yields::default(), 0);
    for seed in 0..10 {
        let (with, without) = (output(&game, seed, true), output(&game, seed, false));
        (on, off, ahead) = (
            on + with,
            off + without,
            ahead + usize::from(with[YieldId::PRODUCTION] > without[YieldId::PRODUCTION]),
        );
    }
    println!("on: {on:?}\noff: {off:?}\nmore production in {ahead} of 10 matches");
    assert!(on[YieldId::PRODUCTION] > off[YieldId::PRODUCTION] && on.total() > off.total() && ahead >= 8);
}
