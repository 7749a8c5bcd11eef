//! Whatever a match comes to can be stored and sent, and no accepted number breaks it.

use std::sync::Arc;

use rakip_engine::*;

use crate::games::named;
use crate::moments::start;
use crate::random::legal_commands;

/// Plays random half turns, and now and then a resignation by any seat. A twin is stored and loaded between lists.
fn play_beside_a_stored_twin(mut world: World, last_turn: u16, dice: &mut Dice) {
    let rules = world.position().rules().clone();
    let seats: Vec<Seat> = world.position().seats().collect();
    while world.status().outcome.is_none() && world.status().turn <= last_turn {
        let mut seat = world.status().seat;
        let mut commands = legal_commands(&sent(&world, seat), dice);
        commands.extend(dice.chance(70).then_some(Command::EndTurn));
        let unsettled = world.position().cities().iter().find_map(|city| city.taken_from);
        let quitter =
            unsettled.filter(|&loser| loser != Seat::NEUTRAL).or(dice.pick(&seats).copied()).unwrap();
        if world.position().lives(quitter) && dice.below(if unsettled.is_some() { 3 } else { 300 }) == 0 {
            (seat, commands) = (quitter, vec![Command::Resign]);
        }
        let mut twin = World::from_parts(rules.clone(), world.to_parts()).unwrap();
        let events = world.apply_watched(seat, &commands, &seats).unwrap();
        assert_eq!(twin.apply_watched(seat, &commands, &seats).unwrap(), events);
        assert!(twin.to_parts() == world.to_parts(), "{:?}", world.status());
    }
    World::from_parts(rules, world.to_parts()).unwrap();
}

/// The view of `seat`, after the check that one from outside gets.
pub fn sent(world: &World, seat: Seat) -> View {
    let view = world.view(seat).unwrap();
    let (rules, grid) = (view.rules().clone(), view.grid().clone());
    let sent = View::new(rules, grid, view.layout().clone(), seat, view.sight().to_vec()).unwrap();
    assert!(sent.layout() == view.layout(), "{:?}", world.status());
    sent
}

#[test]
fn a_stored_world_plays_on_as_if_it_had_never_been_stored() {
    for (seed, game) in (0..10).zip(named().iter().cycle()) {
        let world =
            start(&game.rules, seed, 4 + seed as usize % 2, if seed < 5 { "conquest" } else { "standard" });
        play_beside_a_stored_twin(world, 70, &mut Dice::new(seed, Seat::NEUTRAL, 0, "stored", 0));
    }
}

/// `base`, with the numbers of one key after another pushed to an end that the engine still accepts.
fn extreme_rules(base: &Arc<Rules>, dice: &mut Dice) -> Arc<Rules> {
    let pieces: Vec<&str> = base.text.split(" = ").collect();
    let digits = |piece: &str| piece.bytes().take_while(u8::is_ascii_digit).count();
    let key = |index: usize| pieces[index - 1].split_whitespace().last().unwrap();
    // These size the board and the match, which the caller chooses.
    let free = |&index: &usize| {
        digits(pieces[index]) > 0 && !["turns", "spacing", "territory"].contains(&key(index))
    };
    let numbers: Vec<usize> = (1..pieces.len()).filter(free).collect();
    let (mut edited, mut rules) =
        (pieces.iter().map(|piece| piece.to_string()).collect::<Vec<_>>(), base.clone());
    for _ in 0..25 {
        let (chosen, mut trial) = (key(*dice.pick(&numbers).unwrap()), edited.clone());
        let value = dice.pick(&[0, 1, limits::RADIUS, limits::RULE_NUMBER, limits::RULE_NUMBER]).unwrap();
        for &index in numbers.iter().filter(|&&index| key(index) == chosen) {
            trial[index] = format!("{value}{}", &pieces[index][digits(pieces[index])..]);
        }
        if let Ok(accepted) = Rules::parse(&trial.join(" = ")) {
            (edited, rules) = (trial, accepted);
        }
    }
    assert_ne!(rules.fingerprint, base.fingerprint);
    rules
}

pub fn at_the_limits(world: &World) -> World {
    let (rules, mut parts) = (world.position().rules().clone(), world.to_parts());
    let (most, strongest) = (limits::STOCK, limits::STRENGTH);
    for holdings in parts.layout.seats.iter_mut().map(|seat| &mut seat.holdings) {
        for (id, _) in rules.yields() {
            holdings.stock[id] = most;
        }
        (holdings.granary, holdings.idle_progress) = (most, most);
        let level = |repeats| if repeats { limits::RULE_NUMBER as u16 - 1 } else { 1 };
        holdings.research = rules.research.iter().map(|node| level(node.repeats)).collect();
    }
    for (city, owner) in parts.layout.cities.iter_mut().zip(world.position().seats()) {
        // Villages are all the cities that a match starts with, unless it starts with capitals.
        city.owner = if city.owner == Seat::NEUTRAL { owner } else { city.owner };
        (city.population, city.progress, city.food) = (limits::RULE_NUMBER, most, most);
        (city.health, city.max_health, city.defence) = (strongest, strongest, strongest);
    }
    for knowledge in &mut parts.knowledge {
        knowledge.sight.fill(Sight::Visible);
        knowledge.land.clear();
        knowledge.cities.clear();
    }
    let mut world = World::from_parts(rules, parts).unwrap();
    // An empty list lets the seats meet whom they now see.
    world.apply(Seat(1), &[]).unwrap();
    world
}

#[test]
fn extreme_rules_and_stocks_overflow_nothing() {
    for (seed, game) in (0..15).zip(named().iter().cycle()) {
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "extremes", 0);
        let world = start(&extreme_rules(&game.rules, &mut dice), seed, 3, "conquest");
        play_beside_a_stored_twin(at_the_limits(&world), 15, &mut dice);
        play_beside_a_stored_twin(world, 15, &mut dice);
    }
}
