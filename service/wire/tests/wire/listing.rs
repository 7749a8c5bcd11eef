//! ListCommands against the referee itself: what is listed applies, and what applies is listed.

use std::collections::BTreeSet;

use rakip_arena::{Board, MatchSpec};
use rakip_engine::rules::ResearchId;
use rakip_engine::{Command, CommandKind, Tile, Unit, View, World};
use rakip_planner::SeatChoice;
use rakip_proto::v1::{self, list_commands_request::Selection};
use rakip_wire::{list_commands, plan_turn, read_commands, write_command, write_view};
use serde_json::{Value, json};

use crate::matches::EMPIRES_MATCH;
use crate::mutation::seeds::EMPIRES_MOMENTS;
use crate::support::{LIBRARY, assert_invalid, message, with, written_request};

/// Every fifth position of a crowded three-seat match.
fn planned_worlds(ruleset: &str) -> Vec<World> {
    let mut spec = MatchSpec::new(5, vec![SeatChoice::computer("", "hard"); 3]);
    spec.board = Board::Sized(20, 16);
    let (mut world, roster) = spec.start(LIBRARY.find(ruleset, "").unwrap()).unwrap();
    let mut worlds = Vec::new();
    while world.status().outcome.is_none() {
        let seat = world.status().seat;
        worlds.extend(world.status().step.is_multiple_of(5).then(|| world.clone()));
        let view = world.view(seat).unwrap();
        let request = v1::PlanTurnRequest {
            view: Some(write_view(&view)),
            personality: roster.entry(seat).unwrap().personality.clone(),
            ..message(&json!({"seed": 5, "difficulty": "hard"}))
        };
        let plan = plan_turn(&LIBRARY, &request).unwrap();
        world.apply(seat, &read_commands(&view, &plan.commands).unwrap()).unwrap();
    }
    worlds
}

/// Every walk that the view allows, found a step at a time and without `Reach`.
fn walks(view: &View, unit: &Unit, path: &[Tile], found: &mut Vec<Command>) {
    for &next in view.grid().neighbours(*path.last().unwrap_or(&unit.tile)) {
        if next != unit.tile && !path.contains(&next) {
            let path = [path, &[next]].concat();
            let spent: Option<u8> = path.iter().map(|&tile| view.step(unit.mover(), tile, tile)).sum();
            if spent.is_some_and(|spent| spent < unit.moves_left) {
                walks(view, unit, &path, found);
            }
            found.push(Command::Move { unit: unit.id, path });
        }
    }
}

/// Each selection of the seat, with far more commands than are legal.
fn wishes(view: &View) -> Vec<(Option<Selection>, Vec<Command>)> {
    let (seat, grid, rules) = (view.seat(), view.grid(), view.rules());
    let mut own = vec![Command::Resign, Command::EndTurn];
    for from in view.seats() {
        own.push(Command::OfferTruce { to: from, gold: 0 });
        own.extend([Command::AcceptTruce { from }, Command::DeclineTruce { from }]);
    }
    let nodes = (0..rules.research.len() as u8).map(ResearchId);
    let others = nodes.filter(|&node| view.holdings(seat).researching != Some(node));
    own.extend(others.map(|research| Command::SetResearch { research }));
    let mut all = vec![(None, own)];
    for piece in view.units_of(seat) {
        let unit = piece.id;
        let mut commands = vec![Command::Fortify { unit }, Command::FoundCity { unit }];
        commands.extend([true, false].map(|aboard| Command::SetAboard { unit, aboard }));
        walks(view, piece, &[], &mut commands);
        commands.extend(grid.tiles().map(|target| Command::Attack { unit, target }));
        commands.extend(grid.neighbours(piece.tile).iter().map(|&village| Command::Annex { village }));
        commands.extend(rules.works().map(|work| Command::Improve { unit, work }));
        all.push((Some(Selection::Unit(unit.0)), commands));
    }
    for town in view.cities_of(seat) {
        let (city, (x, y)) = (town.tile, grid.xy(town.tile));
        let mut commands = vec![Command::Rush { city }];
        let longer = rules.items().map(|item| [&town.queue[..], &[item]].concat());
        let shorter = town.queue.split_first().map(|(_, rest)| rest.to_vec());
        commands.extend(longer.chain(shorter).map(|items| Command::SetQueue { city, items }));
        for tile in grid.tiles() {
            let mut tiles = [&town.assigned[..], &[tile]].concat();
            tiles.sort_unstable();
            commands.push(Command::AssignTiles { city, tiles });
        }
        all.push((Some(Selection::City(v1::Tile { x: Some(x), y: Some(y) })), commands));
    }
    all
}

fn assert_agreement(world: &World, kinds: &mut BTreeSet<CommandKind>) {
    let seat = world.status().seat;
    let view = world.view(seat).unwrap();
    for (selection, wishes) in wishes(&view) {
        let request = v1::ListCommandsRequest { view: Some(write_view(&view)), selection };
        let response = list_commands(&LIBRARY, &request).unwrap();
        let listed = read_commands(&view, &response.commands).unwrap();
        for (index, (command, sent)) in listed.iter().zip(&response.commands).enumerate() {
            world.clone().apply(seat, std::slice::from_ref(command)).unwrap();
            assert_eq!(*sent, write_command(&view, command, view.clone().apply(command).ok()));
            assert!(!listed[..index].contains(command), "{command:?} is listed twice");
            kinds.insert(command.kind());
        }
        let mut copy = view.clone();
        for wish in wishes {
            let Ok(effect) = copy.apply(&wish) else { continue };
            copy = view.clone();
            let covers = |(command, sent): (&Command, &v1::Command)| match (command, &wish) {
                (Command::Move { path, .. }, Command::Move { path: wished, .. }) => {
                    path.last() == effect.halted_at.as_ref().or(wished.last())
                        && sent.expected.unwrap().moves_left() >= u32::from(effect.moves_left)
                }
                _ => *command == wish,
            };
            assert!(listed.iter().zip(&response.commands).any(covers), "{wish:?} is legal and not listed");
        }
    }
}

#[test]
fn listing_and_applying_agree_in_every_ruleset() {
    let mut kinds = BTreeSet::new();
    let planned = [planned_worlds("standard"), planned_worlds("classic")].concat();
    let offered = |world: &&World| {
        let (position, seat) = (world.position(), world.status().seat);
        position.seats().any(|rival| position.relation(seat, rival).offer_received.is_some())
    };
    let random = || crate::matches::worlds().filter(|world| world.status().outcome.is_none());
    let sampled = random().step_by(11).chain(random().filter(offered).take(3));
    planned.iter().for_each(|world| assert_agreement(world, &mut kinds));
    sampled.for_each(|world| assert_agreement(world, &mut kinds));
    let at_sea = EMPIRES_MOMENTS.iter().step_by(2).map(|moment| &moment.world);
    for world in EMPIRES_MATCH.worlds.iter().step_by(41).chain(at_sea) {
        if world.status().outcome.is_none() {
            assert_agreement(world, &mut kinds);
        }
    }
    // A ship in port with a soldier has a test of its own.
    kinds.insert(CommandKind::SetAboard);
    // A village with an envoy beside it and the gold in hand is rare, and has a test of its own.
    kinds.insert(CommandKind::Annex);
    // Only a host lists these.
    kinds.insert(CommandKind::Choose);
    assert_eq!(kinds, CommandKind::ALL.iter().copied().collect());
}

fn list(view: Value, mut request: Value) -> Result<v1::ListCommandsResponse, rakip_wire::Error> {
    request["view"] = view;
    list_commands(&LIBRARY, &message(&request))
}

fn written() -> Value {
    written_request()["view"].clone()
}

#[test]
fn a_village_is_listed_with_its_price_once_the_seat_can_pay() {
    let view = with(written(), "/cities/1", json!({"x": 4, "y": 3, "owner": 0}));
    let view = with(view, "/units/0", json!({"id": 7, "kind": "spearman", "x": 3, "y": 3}));
    let prices = |gold: i32| -> Vec<i32> {
        let listed = list(with(view.clone(), "/holdings/gold", json!(gold)), json!({"unit": 7})).unwrap();
        let annexes =
            listed.commands.iter().filter(|it| matches!(it.kind, Some(v1::command::Kind::Annex(_))));
        annexes.map(|command| command.expected.unwrap().gold).collect()
    };
    let price = crate::support::game().rules.villages.as_ref().unwrap().annex_gold;
    assert_eq!((prices(price - 1), prices(price)), (vec![], vec![-price]));
}

#[test]
fn a_city_is_told_each_cost_and_what_stands_in_the_way() {
    let rules = &crate::support::game().rules;
    let builds = list(written(), json!({"city": {"x": 1, "y": 1}})).unwrap().builds;
    assert_eq!(builds.len(), rules.items().count());
    let option = |name: &str| builds.iter().find(|option| option.item == name).unwrap();
    let spearman = rules.units.iter().find(|kind| kind.name == "spearman").unwrap();
    assert_eq!((Some(option("spearman").cost), option("spearman").refusal), (spearman.cost, None));
    assert_eq!(option("bandit").refusal(), v1::RejectionReason::NotBuildable);
    assert_eq!(option("kanun").refusal(), v1::RejectionReason::NeedsResearch);

    let taken = with(written(), "/cities/0", json!({"x": 1, "y": 1, "taken_from": 3}));
    let taken = list(taken, json!({"city": {"x": 1, "y": 1}})).unwrap();
    assert_eq!((taken.commands.len(), taken.builds[0].refusal()), (0, v1::RejectionReason::JustCaptured));
}

#[test]
fn what_a_piece_is_for_and_cannot_do_now_is_listed_with_the_reason() {
    let view = json!({
        "seat": 1, "turn": 3, "terrain": ["........", "........", "........"],
        "units": [{"id": 1, "kind": "pioneer", "x": 2, "y": 1}, {"id": 2, "kind": "spearman", "x": 5, "y": 1, "acted": true}],
        "cities": [{"x": 1, "y": 1, "taken_from": 2}, {"x": 6, "y": 1, "owner": 0}],
    });
    let reasons = |selection| {
        let unavailable = list(view.clone(), selection).unwrap().unavailable;
        let names = unavailable.iter().map(|it| it.reason().as_str_name().replace("REJECTION_REASON_", ""));
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(reasons(json!({"unit": 1})), "TOO_CLOSE");
    assert_eq!(reasons(json!({"unit": 2})), "ALREADY_ACTED ALREADY_ACTED NOT_ENOUGH_GOLD");
    assert_eq!(reasons(json!({"city": {"x": 1, "y": 1}})), "JUST_CAPTURED");
    assert_eq!(reasons(json!({})), "NOT_MET");
}

#[test]
fn a_selection_must_be_the_seats_own() {
    assert_invalid(list_commands(&LIBRARY, &Default::default()), "view", "missing");
    assert_invalid(list(written(), json!({"unit": 8})), "unit", "seat 1 has no unit 8");
    assert_invalid(list(written(), json!({"city": {"x": 7, "y": 1}})), "city", "no city at (7, 1)");
    assert_invalid(list(written(), json!({"city": {"x": 40, "y": 1}})), "city.x", "off the map");
    assert_invalid(list(written(), json!({"city": {"x": 1}})), "city.y", "missing");
    let pioneer = list(written(), json!({"unit": 0})).unwrap();
    assert!(matches!(pioneer.commands[0].kind, Some(v1::command::Kind::Move(_))), "0 is an id");
}
