//! The costliest requests that could be devised for a position.

use rakip_engine::rules::Role;
use rakip_engine::{Command, Dice, Grid, Item, Reach, Tile, View, World};
use rakip_proto::v1;
use rakip_wire::{write_command, write_state, write_view};

use super::boards::SEAT;
use super::rules::one_of;

/// The limits of docs/api.md.
const COMMANDS: usize = 32_768;
const QUEUE_ORDERS: usize = 2_048;
const LIST: usize = 256;
const PATROLS: usize = 1_024;
const STOPS: usize = 64;

/// The view as a host would write it, which leaves the cities' figures to be worked out.
pub fn written_view(view: &View) -> v1::View {
    let mut message = write_view(view);
    for city in &mut message.cities {
        (city.production, city.garrison, city.defence, city.max_health) = (None, None, None, None);
    }
    message
}

pub fn plan_turn(view: &View, dice: &mut Dice) -> v1::PlanTurnRequest {
    v1::PlanTurnRequest {
        view: Some(written_view(view)),
        seed: Some(1),
        personality: one_of(dice, ["expansionist", "defensive", "opportunist"]).into(),
        difficulty: one_of(dice, ["easy", "hard", "master"]).into(),
        explain: one_of(dice, [v1::Explain::Summary, v1::Explain::Full]).into(),
        ..Default::default()
    }
}

/// Delegates all that can be, with worklists of the last kind of unit.
pub fn advise(view: &View, dice: &mut Dice) -> v1::AdviseRequest {
    let (grid, rules) = (view.grid(), view.rules());
    let mut request =
        v1::AdviseRequest { view: Some(written_view(view)), seed: Some(1), ..Default::default() };
    for unit in view.units_of(SEAT) {
        if view.kind(unit).role == Role::Worker {
            request.workers.push(unit.id.0);
        } else if view.kind(unit).fights() && request.patrols.len() < PATROLS {
            let route = (0..STOPS).map(|_| tile(grid, Tile(dice.below(grid.area()) as u16))).collect();
            request.patrols.push(v1::Patrol { unit: Some(unit.id.0), route, next: 0 });
        }
    }
    let cities: Vec<v1::Tile> = view.cities_of(SEAT).map(|city| tile(grid, city.tile)).collect();
    let governor = |&city| v1::Governor { city: Some(city), avoid_growth: true, weights: None };
    request.governors = cities.iter().map(governor).collect();
    let list: Vec<String> = rules.units.last().map_or_else(Vec::new, |kind| vec![kind.name.clone(); LIST]);
    request.worklists = Some(v1::Worklists { cities, overriding: list.clone(), normal: list });
    request
}

pub fn list_commands(view: &View, dice: &mut Dice) -> v1::ListCommandsRequest {
    use v1::list_commands_request::Selection;
    let unit = view.units_of(SEAT).first().map(|unit| Selection::Unit(unit.id.0));
    let city = view.cities_of(SEAT).next().map(|city| Selection::City(tile(view.grid(), city.tile)));
    v1::ListCommandsRequest {
        view: Some(written_view(view)),
        selection: if dice.chance(50) { unit } else { city },
    }
}

pub fn new_match(side: usize, seats: usize) -> v1::NewMatchRequest {
    // A smaller board has no room for so many capitals.
    let side = side.max(8 * seats);
    v1::NewMatchRequest {
        ruleset: "extreme".into(),
        seed: Some(1),
        seats: vec![v1::SeatRequest { external: true, ..Default::default() }; seats],
        width: Some(side as u32),
        height: Some(side as u32),
        viewers: (1..=seats as u32).collect(),
        ..Default::default()
    }
}

/// A whole turn that every seat watches: each unit walks and strikes, and each city gets orders.
pub fn apply_commands(world: &World) -> v1::ApplyCommandsRequest {
    let mut view = world.view(SEAT).expect("the seat is in the match");
    let (start, mut commands, mut reach) = (view.clone(), Vec::new(), Reach::default());
    let mut give = |view: &mut View, command: Command| {
        if commands.len() + 1 < COMMANDS && view.apply(&command).is_ok() {
            commands.push(write_command(view, &command, None));
        }
    };
    for unit in start.units_of(SEAT) {
        for target in start.grid().within(unit.tile, start.kind(unit).range) {
            give(&mut view, Command::Attack { unit: unit.id, target });
        }
        view.reach(unit, &mut reach);
        for step in reach.steps().last().map(|last| reach.path_to(last.tile)).unwrap_or_default() {
            give(&mut view, Command::Move { unit: unit.id, path: vec![step] });
        }
        give(&mut view, Command::FoundCity { unit: unit.id });
    }
    let soldier = start.rules().items().next().into_iter();
    let items: Vec<Item> = soldier.cycle().take(start.rules().economy.queue_length).collect();
    for city in start.cities_of(SEAT).cycle().take(QUEUE_ORDERS) {
        give(&mut view, Command::SetQueue { city: city.tile, items: items.clone() });
        give(&mut view, Command::AssignTiles { city: city.tile, tiles: Vec::new() });
    }
    commands.push(write_command(&view, &Command::EndTurn, None));
    v1::ApplyCommandsRequest {
        state: write_state(world).expect("a world can be written").bytes,
        seat: SEAT.0.into(),
        step: Some(0),
        commands,
        viewers: start.seats().map(|seat| seat.0.into()).collect(),
    }
}

fn tile(grid: &Grid, tile: Tile) -> v1::Tile {
    let (x, y) = grid.xy(tile);
    v1::Tile { x: Some(x), y: Some(y) }
}
