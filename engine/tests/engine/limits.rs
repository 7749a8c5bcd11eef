//! Upkeep, evictions and shared sight at the engine's limits, where work that grew with the square of the pieces would take minutes.

use rakip_engine::rules::{BuildingId, Effects, TerrainId};
use rakip_engine::*;

use crate::game::{Change, sea_rules};

const SIDE: usize = 256;

/// The largest board, all of one terrain and all in sight, with the pieces that `place` puts on it.
fn largest(changes: &[Change], terrain: &str, teams: &[u8], place: impl Fn(&Rules, &mut Layout)) -> World {
    let rules = Rules::parse(&sea_rules(changes)).unwrap();
    let mut layout = Layout { turn: 1, ..Layout::default() };
    layout.land = vec![Land::bare(rules.find_terrain(terrain).unwrap()); SIDE * SIDE];
    layout.seats = teams.iter().map(|&team| SeatState { team, ..SeatState::default() }).collect();
    place(&rules, &mut layout);
    let all_seeing = KnowledgeParts { sight: vec![Sight::Visible; SIDE * SIDE], ..Default::default() };
    let parts = WorldParts {
        width: SIDE as u32,
        height: SIDE as u32,
        layout,
        knowledge: vec![all_seeing; teams.len()],
        last_ids: vec![limits::UNITS as u64; teams.len() + 1],
        to_move: Seat(1),
        ..Default::default()
    };
    World::from_parts(rules, parts).unwrap()
}

fn add_unit(rules: &Rules, layout: &mut Layout, seat: u8, kind: &str, tile: usize, aboard: bool) {
    let (id, kind) = (UnitId(layout.units.len() as u64), rules.find_unit(kind).unwrap());
    let unit = Unit::new(rules, &Effects::default(), id, Seat(seat), kind, Tile(tile as u16));
    layout.units.push(Unit { aboard, ..unit });
}

fn add_city(rules: &Rules, layout: &mut Layout, seat: u8, tile: usize) {
    layout.land[tile].terrain = TerrainId(0);
    layout.cities.push(City::new(rules, &Effects::default(), Seat(seat), Tile(tile as u16)));
}

#[test]
fn a_thousand_cities_lose_all_that_they_cannot_pay_for() {
    const SHRINES: u8 = 240;
    let shrines: String = (0..SHRINES)
        .map(|id| format!("{{ name = \"shrine{id}\", cost = 1, upkeep = {{ culture = 1 }} }},"))
        .collect();
    let changes = [
        ("buildings = [", &*format!("buildings = [{shrines}")),
        ("[economy]", "[economy]\nlocal = true"),
        ("name = \"spear\",", "name = \"spear\", upkeep = { production = 400 },"),
    ];
    let mut world = largest(&changes, "plains", &[0, 0], |rules, layout| {
        for index in 0..1000 {
            add_city(rules, layout, 1, 60 * index);
            layout.cities[index].buildings = (0..SHRINES).map(BuildingId).collect();
        }
        add_city(rules, layout, 2, SIDE * SIDE - 1);
        (0..1792).for_each(|tile| add_unit(rules, layout, 1, "spear", tile, false));
    });
    world.apply(Seat(1), &[Command::EndTurn]).unwrap();
    // Each city makes 4 production.
    assert_eq!(world.position().units().len(), 10);
    assert!(world.position().cities().iter().all(|city| city.buildings.is_empty()));
}

#[test]
fn thousands_of_guests_are_moved_out_at_once() {
    let changes = [("# stacks", "stacks = { size = 64 }"), ("capacity = 2", "capacity = 64")];
    let teams = [[1; 15].as_slice(), &[0]].concat();
    let mut world = largest(&changes, "water", &teams, |rules, layout| {
        // The shore is as far from the fleet as a guest goes.
        layout.land[..SIDE].fill(Land::bare(TerrainId(0)));
        (1..=16).for_each(|seat| add_city(rules, layout, seat, SIDE * SIDE - 3 * usize::from(seat)));
        for index in 0..49 {
            let tile = 16 * SIDE + 100 + index;
            add_unit(rules, layout, 1, "ferry", tile, false);
            (0..64).for_each(|berth| add_unit(rules, layout, 2 + berth % 14, "spear", tile, true));
        }
    });
    let seats: Vec<Seat> = world.position().seats().collect();
    let events = world.apply_watched(Seat(1), &[Command::Resign], &seats).unwrap();
    assert_eq!(events[1].iter().filter(|event| event.kind == EventKind::Evicted).count(), 49 * 64);
}

#[test]
fn each_of_hundreds_of_kills_narrows_the_sight_of_fifteen_allies() {
    let teams = [[0].as_slice(), &[2; 15]].concat();
    let mut world = largest(&[], "plains", &teams, |rules, layout| {
        (0..224).for_each(|tile| add_unit(rules, layout, 1, "zealot", tile, false));
        (0..15 * 224)
            .for_each(|index| add_unit(rules, layout, 2 + (index % 15) as u8, "worker", SIDE + index, false));
        (0..1000).for_each(|index| add_city(rules, layout, 1 + (index % 16) as u8, 20 * SIDE + 60 * index));
    });
    let attack = |id: u16| Command::Attack { unit: UnitId(id.into()), target: Tile(SIDE as u16 + id) };
    world.apply(Seat(1), &Vec::from_iter((0..224).map(attack))).unwrap();
    let [one, other] = [2, 16].map(|seat| world.view(Seat(seat)).unwrap());
    assert!(one.sight() == other.sight() && !one.sees(Tile(100)));
}
