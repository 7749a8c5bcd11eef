//! Generated maps with a sea.

use std::collections::BTreeSet;
use std::sync::Arc;

use rakip_engine::*;

use crate::game::{RULES, sea_rules};

const SEEDS: u64 = 2;

/// Runs `check` on maps of the default size for every seat count: on squares, a hex cylinder, a hex torus, and the
/// smallest boards.
fn each_map(landform: Landform, check: impl Fn(&Arc<Rules>, &Map, &str)) {
    let (square, roomy) = ("shape = \"square\"", ("tiles_per_seat = 100", "tiles_per_seat = 300"));
    let variants = [
        sea_rules(&[roomy]),
        sea_rules(&[roomy, (square, "shape = \"hex\", wrap = true")]),
        sea_rules(&[roomy, (square, "shape = \"hex\", wrap = true, wrap_y = true")]),
        sea_rules(&[("tiles_per_seat = 100", "tiles_per_seat = 1")]),
    ];
    for (variant, text) in variants.iter().enumerate() {
        let rules = Rules::parse(text).unwrap();
        for (seats, seed) in (2..=limits::SEATS).flat_map(|seats| (0..SEEDS).map(move |seed| (seats, seed))) {
            let case = format!("variant {variant}, {seats} seats, seed {seed}");
            let map = Board::Formed(landform, None).map(&rules, seed, seats, Cancel::NEVER).expect(&case);
            let setup = Setup::new(seed, rules.find_length("conquest").unwrap());
            World::new(rules.clone(), map.clone(), &setup).expect(&case);
            check(&rules, &map, &case);
        }
    }
}

/// By tile, the first tile of its land mass, or nothing for water.
fn masses(rules: &Rules, map: &Map) -> Vec<Option<Tile>> {
    let mut masses = vec![None; map.grid.area()];
    for first in map.grid.tiles() {
        let mut open = vec![first];
        while let Some(tile) = open.pop() {
            if masses[tile.index()].is_none() && !rules.is_water(map.land[tile.index()].terrain) {
                masses[tile.index()] = Some(first);
                open.extend(map.grid.neighbours(tile));
            }
        }
    }
    masses
}

/// How many seats start on each land mass that has any.
fn seats_by_mass(rules: &Rules, map: &Map) -> Vec<usize> {
    let masses = masses(rules, map);
    let mut homes: Vec<Tile> = map.starts.iter().map(|start| masses[start.index()].unwrap()).collect();
    homes.sort_unstable();
    homes.chunk_by(|one, other| one == other).map(<[Tile]>::len).collect()
}

#[test]
fn one_mass_joins_every_start_and_has_a_sea() {
    each_map(Landform::OneMass, |rules, map, case| {
        assert_eq!(seats_by_mass(rules, map), [map.starts.len()], "{case}");
        assert!(masses(rules, map).contains(&None), "{case}");
    });
}

#[test]
fn continents_part_the_seats_in_two_halves() {
    each_map(Landform::Continents, |rules, map, case| {
        let (mut found, seats) = (seats_by_mass(rules, map), map.starts.len());
        found.sort_unstable();
        assert_eq!(found, [seats / 2, seats.div_ceil(2)], "{case}");
    });
}

#[test]
fn no_two_starts_share_an_island_and_some_islands_are_empty() {
    each_map(Landform::Islands, |rules, map, case| {
        assert_eq!(seats_by_mass(rules, map), vec![1; map.starts.len()], "{case}");
        let islands: BTreeSet<Tile> = masses(rules, map).into_iter().flatten().collect();
        assert!(islands.len() > map.starts.len(), "{case}");
    });
}

#[test]
fn the_deep_sea_lies_more_than_two_tiles_from_land() {
    let rules = Rules::parse(&sea_rules(&[("tiles_per_seat = 100", "tiles_per_seat = 600")])).unwrap();
    let map = Board::Formed(Landform::Continents, None).map(&rules, 1, 2, Cancel::NEVER).unwrap();
    let is_deep = |tile: Tile| Some(map.land[tile.index()].terrain) == rules.map.deep_sea;
    let is_offshore =
        |tile| map.grid.within(tile, 2).all(|near| rules.is_water(map.land[near.index()].terrain));
    assert!(map.grid.tiles().any(is_deep) && map.grid.tiles().all(|tile| is_deep(tile) == is_offshore(tile)));
}

#[test]
fn a_ruleset_with_no_sea_has_only_one_mass() {
    let rules = Rules::parse(RULES).unwrap();
    let fault = Board::Formed(Landform::Islands, None).map(&rules, 1, 2, Cancel::NEVER).unwrap_err();
    assert!(fault.field == "landform" && fault.cause.contains("map.sea"), "{fault}");
}

#[test]
fn the_tiles_beside_a_start_are_open_to_its_units() {
    let riders = ("units = [\"settler\", \"spear\"]", "units = [\"settler\", \"rider\"]");
    let rules = Rules::parse(&sea_rules(&[riders, ("map_percent = 10", "map_percent = 90")])).unwrap();
    for seed in 0..20 {
        let map = Map::generate(&rules, seed, 2, (20, 20)).unwrap();
        World::new(rules.clone(), map, &Setup::default()).unwrap();
    }
}
