use std::sync::Arc;

use rakip_engine::rules::{NodeId, STANDARD, TerrainId};
use rakip_engine::*;

use crate::game::RULES;

const SEEDS: u64 = 5;

/// Runs `check` on default-sized maps of every seat count, on hexes and on a square cylinder.
fn each_map(check: impl Fn(&Arc<Rules>, &Map, &str)) {
    let cylinder = STANDARD.replace("\"hex\"", "\"square\"").replace("wrap = false", "wrap = true");
    for rules in [STANDARD, &cylinder].map(|text| Rules::parse(text).unwrap()) {
        for (seats, seed) in (2..=limits::SEATS).flat_map(|seats| (0..SEEDS).map(move |seed| (seats, seed))) {
            let case = format!("{:?}, {seats} seats, seed {seed}", rules.grid.shape);
            let map = Map::generate(&rules, seed, seats, Map::default_size(&rules, seats)).expect(&case);
            assert_eq!(map.starts.len(), seats, "{case}");
            check(&rules, &map, &case);
        }
    }
}

fn walkable_from(rules: &Rules, map: &Map, from: Tile) -> Vec<bool> {
    let (mut reached, mut open) = (vec![false; map.grid.area()], vec![from]);
    while let Some(tile) = open.pop() {
        let passable = rules.is_land(map.land[tile.index()].terrain) && !map.villages.contains(&tile);
        if passable && !std::mem::replace(&mut reached[tile.index()], true) {
            open.extend(map.grid.neighbours(tile));
        }
    }
    reached
}

/// The least of `values` as a percentage of the greatest.
fn evenness(values: impl Iterator<Item = i64> + Clone) -> i64 {
    100 * values.clone().min().unwrap() / values.max().unwrap()
}

#[test]
fn starts_are_joined_by_land_and_every_seat_can_settle_at_once() {
    each_map(|rules, map, case| {
        let reached = walkable_from(rules, map, map.starts[0]);
        assert!(map.starts.iter().all(|start| reached[start.index()]), "{case}");
        let world = World::new(rules.clone(), map.clone(), &Setup::default()).expect(case);
        for (seat, &start) in world.position().seats().zip(&map.starts) {
            assert_eq!(world.position().units_of(seat).len(), rules.start.units.len(), "{case}");
            assert_eq!(world.position().check_site(seat, start), Ok(()), "{case}");
        }
    });
}

#[test]
fn no_start_is_twice_as_far_from_a_rival_as_another() {
    each_map(|_, map, case| {
        let nearest_rival = |&start: &Tile| {
            let rivals = map.starts.iter().filter(|&&other| other != start);
            i64::from(rivals.map(|&other| map.grid.distance(start, other)).min().unwrap())
        };
        let evenness = evenness(map.starts.iter().map(nearest_rival));
        assert!(evenness >= 50, "{case}: {evenness}");
    });
}

#[test]
fn starts_are_of_similar_worth() {
    each_map(|rules, map, case| {
        let world = World::new(rules.clone(), map.clone(), &Setup::default()).unwrap();
        let worth = |radius: i32| {
            let income = |tile| world.position().tile_income(tile).weighed(rules.economy.work_weights);
            let mean = |&start: &Tile| {
                let tiles = || map.grid.within(start, radius);
                100 * tiles().map(income).sum::<i64>() / tiles().count() as i64
            };
            evenness(map.starts.iter().map(mean))
        };
        let (home, region) = (worth(rules.city.territory), worth(3 * rules.city.territory));
        assert!(home >= 90 && region >= 70, "{case}: {home} and {region}");
    });
}

#[test]
fn every_start_has_each_strategic_node_a_short_walk_away() {
    each_map(|rules, map, case| {
        let reached = walkable_from(rules, map, map.starts[0]);
        for (id, node) in rules.nodes.iter().enumerate().filter(|(_, node)| node.strategic) {
            let holds =
                |tile: Tile| reached[tile.index()] && map.land[tile.index()].node == Some(NodeId(id as u8));
            let near = |&start: &Tile| map.grid.within(start, rules.city.territory + 2).any(holds);
            assert!(map.starts.iter().all(near), "{case}: {}", node.name);
        }
    });
}

#[test]
fn a_seed_gives_one_map_and_a_cramped_board_is_refused() {
    let rules = Rules::standard().unwrap();
    let map = |seed| Map::generate(&rules, seed, 4, (32, 24)).unwrap();
    assert_eq!(map(1), map(1));
    assert_ne!(map(1).land, map(2).land);
    assert!(Map::generate(&rules, 1, 8, (6, 6)).unwrap_err().cause.contains("too small for 8 seats"));
    assert_eq!(Map::generate(&rules, 1, 17, (99, 99)).unwrap_err().field, "seats");
}

#[test]
fn every_size_is_refused_or_gives_a_match() {
    let rules = Rules::standard().unwrap();
    let sides = [1, 2, 3, 5, 8, 13, 21, 60];
    let sizes = sides.into_iter().flat_map(|width| sides.map(|height| (width, height)));
    let maps = sizes.flat_map(|size| [2, 3, 9].map(|seats| Map::generate(&rules, 5, seats, size))).flatten();
    let start = |map| World::new(rules.clone(), map, &Setup::default()).unwrap();
    let worlds: Vec<World> = maps.map(start).collect();
    assert!(worlds.len() > 40, "{}", worlds.len());
}

fn supplied(change: fn(&mut Map)) -> Result<World, Invalid> {
    let rules = Rules::parse(RULES).unwrap();
    let mut land = vec![Land::bare(TerrainId(0)); 12];
    land[8].site = Some(Site::Camp);
    let mut map = Map::new(rules.board(12, 1).unwrap(), land, vec![Tile(0), Tile(11)], vec![Tile(5)]);
    change(&mut map);
    let setup = Setup { start_bonuses: vec![Yields::new(0, 0, 9)], ..Setup::default() };
    World::new(rules, map, &setup)
}

#[test]
fn a_match_starts_on_a_supplied_map() {
    let world = supplied(|_| {}).unwrap();
    let units: Vec<_> = world.position().units().iter().map(|unit| (unit.owner.0, unit.tile.0)).collect();
    assert_eq!(units, [(0, 8), (1, 0), (1, 1), (2, 11), (2, 10)]);
    assert_eq!(world.position().city_at(Tile(5)).unwrap().owner, Seat::NEUTRAL);
    assert_eq!(world.position().holdings(Seat(1)).stock[YieldId::GOLD], 9);
    assert_eq!(world.view(Seat(2)).unwrap().seat_state(Seat(1)).start_bonus[YieldId::GOLD], 9);
}

#[test]
fn a_faulty_supplied_map_is_refused_by_field() {
    const WATER: TerrainId = TerrainId(3);
    let field = |change| supplied(change).map(drop).unwrap_err().field;
    assert_eq!(field(|map| map.starts.truncate(1)), "map.starts");
    assert_eq!(field(|map| map.starts[1] = Tile(12)), "map.starts[1]");
    assert_eq!(field(|map| map.starts[1] = Tile(2)), "map.starts[1]");
    assert_eq!(field(|map| map.land[0].terrain = WATER), "map.starts[0]");
    assert_eq!(field(|map| map.land[1].terrain = WATER), "map.starts[0]");
    assert_eq!(field(|map| map.land[8].terrain = WATER), "map.camps");
    assert_eq!(field(|map| map.villages[0] = Tile(2)), "map.villages[0]");
    assert_eq!(field(|map| map.land[3] = Land::UNKNOWN), "map.terrain");
    assert_eq!(field(|map| map.land.truncate(5)), "map.terrain");
}
