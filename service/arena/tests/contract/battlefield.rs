//! Small boards crowded with stacks, ships and cities, where a turn holds more fights than a whole match.

use std::sync::Arc;

use rakip_engine::rules::{BuildingId, Effects, LengthId, TerrainId};
use rakip_engine::*;

use crate::mask::Mask;
use crate::stacks::{Spot, random_stack};

const WIDTH: usize = 16;
const HEIGHT: usize = 8;
/// By seat. Half of the tables have teams.
const TEAMS: [&[u8]; 4] = [&[0, 0], &[0, 0, 0], &[1, 0, 1], &[1, 2, 1, 2]];

pub fn battlefield(rules: &Arc<Rules>, dice: &mut Dice) -> World {
    let grid = rules.board(WIDTH, HEIGHT).unwrap();
    let teams = *dice.pick(&TEAMS).unwrap();
    let length = LengthId(dice.below(rules.lengths.len()) as u8);
    let mut layout = Layout { turn: 1, length, ..Layout::default() };
    layout.seats = teams.iter().map(|&team| seat(rules, team, teams.len(), dice)).collect();
    layout.land = land(rules, &grid, dice);
    people(rules, &grid, &mut layout, dice);
    layout.derive_territory(rules, &grid);
    let mut last_ids = vec![0; teams.len() + 1];
    dice.shuffle(&mut layout.units);
    for unit in &mut layout.units {
        last_ids[usize::from(unit.owner.0)] += 1;
        unit.id = UnitId(last_ids[usize::from(unit.owner.0)]);
    }
    let all_seeing = KnowledgeParts { sight: vec![Sight::Visible; grid.area()], ..Default::default() };
    let parts = WorldParts {
        width: WIDTH as u32,
        height: HEIGHT as u32,
        layout,
        knowledge: vec![all_seeing; teams.len()],
        last_ids,
        seed: dice.bits(),
        to_move: Seat(1),
        ..Default::default()
    };
    let mut world = fogged(&World::from_parts(rules.clone(), parts).unwrap(), dice);
    // An empty list lets the seats meet whom they see.
    world.apply(Seat(1), &[]).unwrap();
    world
}

fn seat(rules: &Rules, team: u8, seats: usize, dice: &mut Dice) -> SeatState {
    let mut state = SeatState { team, relations: vec![Relation::default(); seats], ..SeatState::default() };
    state.holdings.research = rules.research.iter().map(|_| dice.chance(60).into()).collect();
    let most = if dice.chance(25) { 5 } else { 900 };
    for (id, _) in rules.yields() {
        state.holdings.stock[id] = dice.below(most) as i32;
    }
    state
}

/// A tile is mostly like the one before it or above it, so there are shores and open water.
fn land(rules: &Rules, grid: &Grid, dice: &mut Dice) -> Vec<Land> {
    let all = (0..rules.terrain.len() as u8).map(TerrainId);
    let (water, dry): (Vec<_>, Vec<_>) = all.partition(|&terrain| rules.is_water(terrain));
    let mut land: Vec<Land> = Vec::new();
    for index in 0..grid.area() {
        let like = index.checked_sub(if dice.chance(50) { 1 } else { WIDTH });
        let terrain = match like {
            Some(like) if dice.chance(55) => land[like].terrain,
            _ if !water.is_empty() && dice.chance(40) => water[dice.below(2) * dice.below(water.len())],
            _ => dry[dice.below(2) * dice.below(dry.len())],
        };
        let road = rules.roads.is_some() && rules.is_land(terrain) && dice.chance(40);
        land.push(Land { road, ..Land::bare(terrain) });
    }
    land
}

/// Each seat has most or all of its pieces in its own columns, so that there is fog too.
fn people(rules: &Rules, grid: &Grid, layout: &mut Layout, dice: &mut Dice) {
    let (seats, crowding) = (layout.seats.len(), 8 + dice.below(35) as i32);
    let has_strays = dice.chance(50);
    for tile in grid.tiles() {
        let owner = match dice.below(20) {
            0 => Seat::NEUTRAL,
            1..5 if has_strays => Seat::from_index(dice.below(seats)),
            _ => Seat::from_index(tile.index() % WIDTH * seats / WIDTH),
        };
        let terrain = layout.land[tile.index()].terrain;
        let has_city = rules.is_land(terrain) && dice.chance(12);
        if has_city {
            let mut city = city(rules, owner, tile, dice);
            city.capital = owner != Seat::NEUTRAL && layout.cities.iter().all(|other| other.owner != owner);
            layout.cities.push(city);
        }
        if dice.chance(if has_city { 60 } else { crowding }) {
            let team = layout.seats.get(owner.index()).map_or(0, |state| state.team);
            let mut side = vec![owner; 2];
            side.extend(
                (0..seats).filter(|&it| team != 0 && layout.seats[it].team == team).map(Seat::from_index),
            );
            layout.units.extend(random_stack(rules, &Spot { tile, terrain, has_city }, &side, dice));
        }
    }
}

fn city(rules: &Rules, owner: Seat, tile: Tile, dice: &mut Dice) -> City {
    let mut city = City::new(rules, &Effects::default(), owner, tile);
    city.population = 1 + dice.below(4) as i32;
    city.health = dice.below(city.max_health as usize + 1) as i32;
    let standing = (0..rules.buildings.len() as u8).map(BuildingId).filter(|id| {
        let building = &rules.buildings[id.index()];
        building.stands() && !building.wonder
    });
    city.buildings = standing.filter(|_| dice.chance(30)).collect();
    city.refresh_fortifications(rules, &[]);
    city
}

/// `world`, where each seat sees only what its team's pieces show, and remembers half of the rest.
fn fogged(world: &World, dice: &mut Dice) -> World {
    let (position, mut parts) = (world.position(), world.to_parts());
    for (seat, knowledge) in position.seats().zip(&mut parts.knowledge) {
        let mask = Mask::at_start_of_turn(position, seat);
        for tile in position.grid().tiles().filter(|&tile| !mask.shows(tile)) {
            knowledge.sight[tile.index()] = Sight::Unseen;
            if dice.chance(50) {
                knowledge.sight[tile.index()] = Sight::Remembered;
                knowledge.land.push(*position.land(tile));
            }
        }
    }
    World::from_parts(position.rules().clone(), parts).unwrap()
}
