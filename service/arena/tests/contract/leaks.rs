//! No answer of the referee tells a seat what the fog hides: no refusal, error, event or list of commands.

use std::collections::BTreeSet;

use rakip_engine::*;
use rakip_wire::v1::list_commands_request::Selection;
use rakip_wire::{Library, v1};

use crate::case::Case;
use crate::games::{dice, named};
use crate::invariant::GAMES;
use crate::random::{guess, legal_commands};

/// Commands that `source` takes one at a time, so that later ones use what earlier ones revealed, and then a guess.
fn probing_list(source: &World, seat: Seat, dice: &mut Dice) -> Vec<Command> {
    let (mut world, mut commands) = (source.clone(), Vec::new());
    for _ in 0..dice.below(40) {
        let command = guess(world.position(), seat, dice);
        if world.view(seat).unwrap().apply(&command).is_ok() {
            world.apply(seat, std::slice::from_ref(&command)).unwrap();
            commands.push(command);
        }
    }
    commands.push(guess(world.position(), seat, dice));
    if dice.chance(10) {
        commands.insert(dice.below(commands.len() + 1), Command::EndTurn);
    }
    commands
}

fn verdict_of_view(view: &View, commands: &[Command]) -> Result<(), (usize, Rejection)> {
    let mut view = view.clone();
    for (index, command) in commands.iter().enumerate() {
        view.apply(command).map_err(|reason| (index, reason))?;
    }
    Ok(())
}

#[test]
fn whether_a_list_is_taken_and_why_not_depends_only_on_the_view_at_its_start() {
    for cases in &*GAMES {
        let (mut dice, mut reasons, mut looks) = (dice(0, "probes"), BTreeSet::new(), 0);
        for Case { real, forged, view, .. } in cases {
            for source in [&real.world, forged].repeat(6) {
                let commands = probing_list(source, real.seat, &mut dice);
                let expected = verdict_of_view(view, &commands);
                for world in [&real.world, forged] {
                    let verdict =
                        world.clone().apply(real.seat, &commands).map_err(|it| (it.index, it.reason));
                    assert_eq!(verdict, expected, "{}: {commands:?}", real.name);
                }
                let with_a_look = source.clone().apply_recorded(real.seat, &commands);
                looks += usize::from(with_a_look.map_err(|it| (it.index, it.reason)) != expected);
                reasons.extend(expected.err().map(|(_, reason)| reason.code()));
            }
        }
        assert!(looks > 0, "no list used what its own moves revealed");
        let about_the_board = ["NOT_VISIBLE", "BLOCKED", "NO_TARGET", "NO_SUCH_UNIT", "NO_SUCH_CITY"];
        assert!(about_the_board.iter().all(|code| reasons.contains(code)), "{reasons:?}");
    }
}

/// Every fifth case, with a library that holds its ruleset.
fn sampled_cases() -> impl Iterator<Item = (Library, &'static Case)> {
    named().into_iter().zip(&*GAMES).flat_map(|(game, cases)| {
        let mut library = Library::default();
        library.add(game);
        cases.iter().step_by(5).map(move |case| (library.clone(), case))
    })
}

fn state(world: &World) -> Vec<u8> {
    rakip_wire::write_state(world).unwrap().bytes
}

#[test]
fn a_failed_call_is_answered_alike_whatever_the_fog_hides() {
    let (mut dice, mut errors, mut rejections) = (dice(0, "calls"), BTreeSet::new(), 0);
    for (library, Case { real, forged, view, .. }) in sampled_cases() {
        let commands = probing_list(forged, real.seat, &mut dice);
        let mut request = v1::ApplyCommandsRequest {
            seat: real.seat.0.into(),
            step: Some(real.world.status().step),
            commands: commands.iter().map(|it| rakip_wire::write_command(view, it, None)).collect(),
            viewers: vec![real.seat.0.into()],
            ..Default::default()
        };
        match dice.below(8) {
            0 => request.step = Some(u64::MAX),
            1 => request.seat = 1 + request.seat % view.seats().count() as u32,
            2 => request.commands.push(v1::Command::default()),
            _ if verdict_of_view(view, &commands).is_ok() => continue,
            _ => {}
        }
        let [answer, other] = [&real.world, forged].map(|world| {
            let request = v1::ApplyCommandsRequest { state: state(world), ..request.clone() };
            rakip_wire::apply_commands(&library, &request).map(|it| (it.rejection, it.viewers, it.status))
        });
        assert_eq!(answer, other, "{}: {commands:?}", real.name);
        rejections += usize::from(answer.is_ok());
        errors.extend(answer.err().map(|error| error.reason.name()));
    }
    assert!(rejections > 0 && errors.len() >= 3, "{rejections} rejections, and the errors {errors:?}");
}

#[test]
fn a_seats_own_events_add_only_meetings_with_rivals_that_its_new_view_shows() {
    let (mut dice, mut meetings) = (dice(0, "events"), 0);
    for Case { real, forged, view, .. } in GAMES.iter().flatten() {
        let (seat, mut commands) = (real.seat, legal_commands(view, &mut dice));
        // What the dice or a hidden zone did is told once the list has been taken.
        let mut after = view.clone();
        commands.truncate(commands.iter().take_while(|it| !after.apply(it).unwrap().unsettled).count());
        let [events, other] = [&real.world, forged].map(|world| {
            let mut world = world.clone();
            let mut events = world.apply_watched(seat, &commands, &[seat]).unwrap().remove(0);
            let after = world.view(seat).unwrap();
            for met in events.extract_if(.., |event| event.kind == EventKind::Met) {
                let rival = met.other.unwrap();
                let shown = !after.units_of(rival).is_empty()
                    || after.city_count(rival) > 0
                    || after.layout().land.iter().any(|land| land.owner == rival);
                let in_sight_before = !view.units_of(rival).is_empty() || view.city_count(rival) > 0;
                assert!(shown || in_sight_before, "{}: met seat {rival} unseen", real.name);
                meetings += 1;
            }
            events
        });
        assert_eq!(events, other, "{}: {commands:?}", real.name);
    }
    assert!(meetings > 0);
}

#[test]
fn a_rivals_commands_are_told_only_where_the_seat_sees_them() {
    let (mut dice, mut told) = (dice(0, "rivals"), 0);
    for Case { real, forged, .. } in GAMES.iter().flatten() {
        let (mut world, seat) = (forged.clone(), real.seat);
        world.apply(seat, &[Command::EndTurn]).unwrap();
        let rival = world.status().seat;
        if world.status().outcome.is_some() || !world.position().is_rival(seat, rival) {
            continue;
        }
        let before = world.view(seat).unwrap();
        let commands = legal_commands(&world.view(rival).unwrap(), &mut dice);
        for event in world.apply_watched(rival, &commands, &[seat]).unwrap().remove(0) {
            let mut tiles = event.path.iter().chain(&event.origin).chain(&event.at);
            assert!(tiles.all(|&tile| before.sees(tile)), "{}: {event:?}", real.name);
            assert!(event.unit.is_none() || event.seat == Some(seat), "{}: {event:?}", real.name);
            let placed = !event.path.is_empty() || event.origin.or(event.at).is_some();
            let is_party =
                before.team_of(seat).any(|member| [event.seat, event.other].contains(&Some(member)));
            assert!(placed || is_party, "{}: {event:?}", real.name);
            told += 1;
        }
    }
    assert!(told > 0);
}

#[test]
fn the_listed_commands_are_the_same_and_legal_whatever_the_fog_hides() {
    let (mut dice, mut listed) = (dice(0, "listed"), 0);
    for (library, Case { real, forged, view, .. }) in sampled_cases() {
        let unit = dice.pick(view.units_of(real.seat)).map(|unit| Selection::Unit(unit.id.0));
        let city = view.cities_of(real.seat).next().map(|city| view.grid().xy(city.tile));
        let city = city.map(|(x, y)| Selection::City(v1::Tile { x: Some(x), y: Some(y) }));
        for selection in [unit, city, None] {
            let [answer, other] = [&real.world, forged].map(|world| {
                let view = Some(rakip_wire::write_view(&world.view(real.seat).unwrap()));
                rakip_wire::list_commands(&library, &v1::ListCommandsRequest { view, selection }).unwrap()
            });
            assert_eq!(answer, other, "{}", real.name);
            for command in rakip_wire::read_commands(view, &answer.commands).unwrap() {
                assert_eq!(forged.clone().apply(real.seat, &[command]), Ok(()), "{}", real.name);
                listed += 1;
            }
        }
    }
    assert!(listed > 0);
}
