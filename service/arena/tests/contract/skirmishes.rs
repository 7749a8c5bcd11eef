//! On crowded boards, a view takes and refuses each command as every world does, whatever the fog and the dice.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rakip_engine::*;
use rakip_planner::Game;
use rakip_wire::Library;

use crate::advice::check_advice;
use crate::battlefield::battlefield;
use crate::case::Case;
use crate::games::dice;
use crate::generate;
use crate::mask::Mask;
use crate::moments::{Moment, planners};
use crate::random::guess;
use crate::sturdiness::sent;
use crate::whole::{RULESETS_IN_CI, seeds_of_rulesets};

const BOARDS_FOR_EACH_RULESET: u64 = 4;
const BOARDS_OF_EMPIRES: u64 = 60;
const TURNS_ON_A_BOARD: usize = 5;
const GUESSES_IN_A_TURN: usize = 160;
/// Each refusal that is checked costs a whole list in each world.
const CHECKED_REFUSALS_PERCENT: i32 = 25;

/// What the lists came to, in words.
type Reached = BTreeSet<&'static str>;

/// What the lists of both tests must come to.
const WANTED: [&str; 20] = [
    "a fight with dice",
    "a lost attacker",
    "an advance",
    "an attack that leaves moves",
    "a halt",
    "a move in doubt",
    "a city walked into",
    "a boarding",
    "a landing",
    "a ship with cargo moved",
    "the dice decided",
    "the fog decided",
    "set_aboard",
    "set_research",
    "UNSETTLED",
    "AFLOAT",
    "NO_BERTH",
    "NEEDS_BUILDING",
    "EVICTED",
    "DISBANDED",
];

fn skirmish(game: &Game, seed: u64, reached: &mut Reached) {
    let mut dice = dice(seed, "skirmish");
    let mut world = battlefield(&game.rules, &mut dice);
    let seats: Vec<Seat> = world.position().seats().collect();
    let mut library = Library::default();
    library.add(game.clone());
    for _ in 0..TURNS_ON_A_BOARD {
        let Status { seat, turn, outcome: None, .. } = world.status() else { return };
        let case = case(
            game,
            &world,
            format!("{} board {seed}, turn {turn}, seat {seat}", game.rules.name),
            &mut dice,
        );
        case.check_view();
        let commands = probe(&case, &mut dice, reached);
        case.check_list(&commands);
        note_what_decided(&case, &commands, reached);

        let closing = if dice.chance(12) { Command::Resign } else { Command::EndTurn };
        for list in [&commands[..], &[closing]] {
            let events = world.apply_watched(seat, list, &seats).expect(&case.real.name);
            reached.extend(events.iter().flatten().map(|event| event.kind.code()));
            check_the_wire(&library, &world, &case.real.name);
        }
    }
}

fn case(game: &Game, world: &World, name: String, dice: &mut Dice) -> Case {
    let seat = world.status().seat;
    let mask = Mask::at_start_of_turn(world.position(), seat);
    let planner = planners(game, 1, dice.bits() % 64).remove(0);
    Case::new(Moment { world: world.clone(), seat, mask, planner, name }, dice.bits())
}

/// Guesses that the view accepts, in order. The worlds must refuse the others as it does.
fn probe(case: &Case, dice: &mut Dice, reached: &mut Reached) -> Vec<Command> {
    let (seat, mut view, mut commands) = (case.real.seat, case.view.clone(), Vec::new());
    for _ in 0..GUESSES_IN_A_TURN {
        // The view that the list began with still has the units which it may have lost.
        let command = guess(if dice.chance(85) { &view } else { &case.view }, seat, dice);
        let unit = command.unit().and_then(|id| view.unit(seat, id)).copied();
        match view.apply(&command) {
            Ok(effect) => {
                note_effect(&view, &command, unit, effect, reached);
                commands.push(command);
            }
            Err(reason) if reason == Rejection::Unsettled || dice.chance(CHECKED_REFUSALS_PERCENT) => {
                let list = [&commands[..], &[command]].concat();
                for world in case.worlds() {
                    let expected = Err(Rejected { index: commands.len(), reason });
                    assert_eq!(world.clone().apply(seat, &list), expected, "{}: {list:?}", case.real.name);
                }
                reached.insert(reason.code());
            }
            Err(_) => {}
        }
    }
    commands
}

/// `before` is the command's unit as it was.
fn note_effect(view: &View, command: &Command, before: Option<Unit>, effect: Effect, reached: &mut Reached) {
    reached.insert(command.kind().code());
    let Some(before) = before else { return };
    let (after, is_move) = (view.unit(before.owner, before.id), command.kind() == CommandKind::Move);
    let is_aboard = after.is_some_and(|unit| unit.aboard);
    let carries = after.is_some_and(|unit| !view.cargo_of(unit).is_empty());
    for (what, happened) in [
        ("a fight with dice", effect.win_percent.is_some()),
        ("a lost attacker", effect.loses_attacker),
        ("an advance", effect.advances),
        ("an attack that leaves moves", !is_move && effect.moves_left > 0),
        ("a halt", effect.halted_at.is_some()),
        ("a move in doubt", is_move && view.is_in_doubt(before.id)),
        ("a city walked into", is_move && effect.captures),
        ("a boarding", is_move && is_aboard),
        ("a landing", is_move && before.aboard && !is_aboard),
        ("a ship with cargo moved", is_move && carries),
    ] {
        if happened {
            reached.insert(what);
        }
    }
}

/// Worlds in which everything went the same way would prove nothing.
fn note_what_decided(case: &Case, commands: &[Command], reached: &mut Reached) {
    let [real, forged, rerolled] = case.worlds().map(|world| {
        let mut world = world.clone();
        world.apply(case.real.seat, commands).unwrap();
        world.position().units_of(case.real.seat).to_vec()
    });
    if real != rerolled {
        reached.insert("the dice decided");
    }
    // The forged and the rerolled world share their dice.
    if forged != rerolled {
        reached.insert("the fog decided");
    }
}

/// The state and every view read back as they were written.
fn check_the_wire(library: &Library, world: &World, name: &str) {
    let state = rakip_wire::write_state(world).expect(name);
    assert!(
        rakip_wire::read_state(library, &state.bytes).expect(name).to_parts() == world.to_parts(),
        "{name}"
    );
    for seat in world.position().seats() {
        let view = sent(world, seat);
        let (_, back) = rakip_wire::read_view(library, Some(&rakip_wire::write_view(&view))).expect(name);
        assert_eq!((back.units(), back.cities()), (view.units(), view.cities()), "{name}");
        assert!(back.layout() == view.layout(), "{name}");
    }
}

#[track_caller]
fn assert_reached(reached: &Reached, wanted: &[&str]) {
    let missing = Vec::from_iter(wanted.iter().filter(|&what| !reached.contains(what)));
    assert!(missing.is_empty(), "never reached: {missing:?}");
}

#[test]
fn lists_under_empires_are_judged_alike_whatever_the_fog_and_the_dice() {
    let (game, mut reached) = (Game::empires().unwrap(), Reached::new());
    for seed in 0..BOARDS_OF_EMPIRES {
        skirmish(&game, seed, &mut reached);
    }
    assert_reached(&reached, &WANTED);
}

#[test]
fn lists_under_random_rulesets_are_judged_alike_whatever_the_fog_and_the_dice() {
    let (seeds, mut reached, mut broken) = (seeds_of_rulesets(), Reached::new(), Vec::new());
    for seed in seeds.clone() {
        let game = generate::game(seed);
        let boards = seed * BOARDS_FOR_EACH_RULESET..(seed + 1) * BOARDS_FOR_EACH_RULESET;
        let play = || boards.for_each(|board| skirmish(&game, board, &mut reached));
        if catch_unwind(AssertUnwindSafe(play)).is_err() {
            broken.push(seed);
        }
    }
    assert!(broken.is_empty(), "the rulesets of these seeds break it: {broken:?}");
    if seeds.count() as u64 >= RULESETS_IN_CI {
        assert_reached(&reached, &WANTED);
        assert_reached(&reached, &["NOT_IN_RULES"]);
    }
}

#[test]
fn plans_on_crowded_boards_are_accepted_whatever_the_fog_and_the_dice() {
    let empires = Game::empires().unwrap();
    let mut broken = Vec::new();
    for seed in seeds_of_rulesets() {
        for game in [&empires, &generate::game(seed)] {
            let (mut dice, name) = (dice(seed, "crowded plan"), format!("{} {seed}", game.rules.name));
            let case = case(game, &battlefield(&game.rules, &mut dice), name.clone(), &mut dice);
            let check = || {
                case.check_plan();
                check_advice(game, &case, &mut dice);
            };
            if catch_unwind(AssertUnwindSafe(check)).is_err() {
                broken.push(name);
            }
        }
    }
    assert!(broken.is_empty(), "these break it: {broken:?}");
}
