//! Worlds and views that come from outside.

use rakip_engine::rules::{BuildingId, TerrainId, UnitKindId};
use rakip_engine::*;

use crate::game::Game;

const BOARD: &str = "1Cs 1a ~ 2s . . . 2C";

type Damage<T> = (&'static str, fn(&mut T));

#[test]
fn a_damaged_world_is_refused_by_field() {
    let game = Game::new(BOARD);
    let cases: &[Damage<WorldParts>] = &[
        ("width", |parts| parts.width = u32::MAX),
        ("terrain", |parts| parts.layout.land.truncate(3)),
        ("terrain", |parts| parts.layout.land[5] = Land::UNKNOWN),
        ("owner", |parts| parts.layout.land[5].owner = Seat(3)),
        ("turn", |parts| parts.layout.turn = 0),
        ("seats[0].gold", |parts| parts.layout.seats[0].holdings.stock[YieldId::GOLD] = i32::MAX),
        ("seats[1].research", |parts| parts.layout.seats[1].holdings.research = vec![2]),
        ("cities[0].population", |parts| parts.layout.cities[0].population = 0),
        ("cities[1].buildings", |parts| parts.layout.cities[1].buildings = vec![BuildingId(9)]),
        ("cities[0].taken_from", |parts| parts.layout.cities[0].taken_from = Some(Seat(1))),
        ("units[1]", |parts| parts.layout.units[1].tile = Tile(0)),
        ("units[1]", |parts| parts.layout.units[1].tile = Tile(2)),
        ("units[1]", |parts| parts.layout.units[1].tile = Tile(8)),
        ("units[1].owner", |parts| parts.layout.units[1].tile = Tile(7)),
        ("units[1].id", |parts| parts.layout.units[1].id = UnitId(1)),
        ("units[2].kind", |parts| parts.layout.units[2].kind = UnitKindId(99)),
        ("last_ids", |parts| parts.last_ids[1] = 0),
        ("to_move", |parts| parts.to_move = Seat::NEUTRAL),
        ("units[0].owner", |parts| parts.layout.seats[0].out = true),
        ("to_move", |parts| {
            parts.layout.seats[0].out = true;
            parts.layout.units.retain(|unit| unit.owner != Seat(1))
        }),
        ("knowledge[0].sight", |parts| parts.knowledge[0].sight.clear()),
        ("knowledge[0].sight", |parts| parts.knowledge[0].sight[5] = Sight::Remembered),
        ("knowledge[0].sight", |parts| parts.knowledge[0].sight[1] = Sight::Unseen),
        ("knowledge", |parts| parts.layout.land[5].owner = Seat(1)),
    ];
    for (field, damage) in cases {
        let mut parts = game.world.to_parts();
        damage(&mut parts);
        assert_eq!(World::from_parts(game.rules(), parts).map(drop).unwrap_err().field, *field);
    }
}

#[test]
fn a_damaged_memory_of_a_city_is_refused_by_field() {
    let game = Game::new(BOARD);
    let remembering = |damage: fn(&mut City)| {
        let mut parts = game.world.to_parts();
        let mut city = parts.layout.cities[1].clone();
        city.last_seen = Some(1);
        damage(&mut city);
        parts.layout.seats[0].relations[1].met = true;
        let knowledge = &mut parts.knowledge[0];
        knowledge.sight[7] = Sight::Remembered;
        (knowledge.land, knowledge.cities) = (vec![parts.layout.land[7]], vec![city]);
        World::from_parts(game.rules(), parts).map(drop).map_err(|fault| fault.field)
    };
    assert_eq!(remembering(|_| ()), Ok(()));
    let cases: &[Damage<City>] = &[
        ("knowledge[0].cities[0].owner", |city| city.owner = Seat(200)),
        ("knowledge[0].cities[0].buildings", |city| city.buildings = vec![BuildingId(200)]),
        ("knowledge[0].cities", |city| city.owner = Seat(1)),
    ];
    for &(field, damage) in cases {
        assert_eq!(remembering(damage).unwrap_err(), field);
    }
}

fn rebuild(game: &Game, change: fn(&mut (Layout, Vec<Sight>))) -> Result<View, Invalid> {
    let view = game.view(1);
    let mut parts = (view.layout().clone(), view.sight().to_vec());
    change(&mut parts);
    View::new(game.rules(), view.grid().clone(), parts.0, Seat(1), parts.1)
}

#[test]
fn a_view_that_contradicts_its_sight_is_refused() {
    let game = Game::new(BOARD);
    let cases: &[Damage<(Layout, Vec<Sight>)>] = &[
        ("sight", |(_, sight)| sight.truncate(2)),
        ("sight", |(_, sight)| sight[6] = Sight::Visible),
        ("sight", |(layout, _)| layout.land[6].terrain = TerrainId(0)),
        ("units[2]", |(_, sight)| sight[3] = Sight::Remembered),
    ];
    for &(field, damage) in cases {
        assert_eq!(rebuild(&game, damage).map(drop).unwrap_err().field, field);
    }
}

#[test]
fn a_view_forgets_the_order_of_its_lists_and_a_rivals_secrets() {
    let game = Game::new(BOARD);
    let told_too_much = rebuild(&game, |(layout, _)| {
        layout.units[2].id = UnitId(77);
        layout.units.reverse();
        layout.seats[1].holdings.stock[YieldId::GOLD] = 500;
    });
    assert_eq!(told_too_much.unwrap().layout(), game.view(1).layout());
}
