use prost::Message;
use rakip_engine::{Seat, Sight, Tile, UnitId, View, World, YieldId};
use rakip_proto::v1;
use rakip_wire::{from_json, get_view, plan_turn, read_view, write_state, write_view};
use serde_json::{Value, json};

use crate::matches::worlds;
use crate::support::{LIBRARY, game, message, with, written_request};

fn read(view: &Value) -> View {
    read_view(&LIBRARY, Some(&message(view))).unwrap().1
}

#[test]
fn views_of_real_matches_survive_the_wire() {
    let (mut remembered_cities, mut foreign_units, mut moved) = (0, 0, 0);
    for world in worlds() {
        for seat in world.position().seats() {
            let view = world.view(seat).unwrap();
            let sent = v1::View::decode(write_view(&view).encode_to_vec().as_slice()).unwrap();
            let (_, back) = read_view(&LIBRARY, Some(&sent)).unwrap();
            assert_eq!((back.seat(), back.layout(), back.sight()), (seat, view.layout(), view.sight()));
            assert!(sent.units.iter().all(|unit| unit.id.is_some() == (unit.owner == Some(sent.seat))));
            remembered_cities += sent.cities.iter().filter(|city| city.last_seen.is_some()).count();
            foreign_units += sent.units.iter().filter(|unit| unit.id.is_none()).count();
            moved += sent.units.iter().filter(|unit| unit.moved).count();
        }
    }
    assert!(
        remembered_cities > 0 && foreign_units > 0 && moved > 0,
        "the matches are too dull to prove much"
    );
}

#[test]
fn what_is_left_out_is_derived() {
    let view = read(&written_request()["view"]);
    let (rules, tile) = (&game().rules, |x, y| view.grid().tile(x, y).unwrap());
    assert_eq!((view.seats().count(), view.length().name.as_str()), (3, "standard"));
    assert_eq!((view.sight()[7], view.sight()[8]), (Sight::Visible, Sight::Unseen));
    assert_eq!(write_view(&view).owner, ["1111..33..", "1111.333..", "1111..33..", "111...33.."]);
    assert!(view.relation(Seat(1), Seat(3)).met && !view.relation(Seat(1), Seat(2)).met);

    let spearman = view.unit(Seat(1), UnitId(7)).unwrap();
    let kind = view.kind(spearman);
    assert_eq!(
        (spearman.health, spearman.attack, spearman.moves_left),
        (kind.health, kind.attack, kind.moves)
    );
    assert_eq!(view.unit(Seat(1), UnitId(0)).unwrap().tile, tile(2, 2));
    assert_eq!(view.defender(tile(5, 3)).unwrap().owner, Seat::NEUTRAL);

    let (home, rival) = (view.city_at(tile(1, 1)).unwrap(), view.city_at(tile(7, 1)).unwrap());
    assert_eq!((home.owner, home.population, home.health), (Seat(1), 1, rules.city.health.unwrap()));
    assert!(home.production > 0 && home.production == view.city_income(home)[YieldId::PRODUCTION]);
    assert_eq!(rival.garrison, view.defender(rival.tile).unwrap().defence);
}

#[test]
fn derived_strengths_follow_research_buildings_and_villages() {
    let rules = &game().rules;
    let drill = rules.research.iter().find(|node| node.effects.attack_percent >= 10).unwrap();
    let plain = written_request()["view"].clone();
    let view = with(plain.clone(), "/holdings/research", json!({&drill.name: 1}));
    let view = with(view, "/cities/0/buildings", json!(["walls"]));
    let (plain, view) = (read(&plain), read(&with(view, "/cities/1", json!({"x": 7, "y": 3, "owner": 0}))));
    assert!(view.defender(Tile(0)).unwrap().attack > plain.defender(Tile(0)).unwrap().attack);
    assert_eq!(view.units_of(Seat(3)), plain.units_of(Seat(3)));
    assert!(view.cities()[0].defence > plain.cities()[0].defence);
    assert_eq!(view.cities()[1].health, rules.villages.as_ref().unwrap().health);
}

#[test]
fn sixteen_seats_have_a_character_each() {
    let view = read(&json!({"seat": 16, "turn": 1, "terrain": ["...."], "owner": ["9a.g"]}));
    let owners: Vec<_> = view.layout().land.iter().map(|land| land.owner.0).collect();
    assert_eq!((owners, view.seats().count()), (vec![9, 10, 0, 16], 16));
    assert_eq!(write_view(&view).owner, ["9a.g"]);
}

#[test]
fn a_views_bytes_do_not_depend_on_what_is_hidden() {
    let bytes = |world: &World, seat: Seat| {
        let request = v1::GetViewRequest { state: write_state(world).unwrap().bytes, seat: seat.0.into() };
        get_view(&LIBRARY, &request).unwrap().encode_to_vec()
    };
    let (viewer, rival, rules) = (Seat(1), Seat(2), &game().rules);
    let (forest, hills) = (rules.find_terrain("forest").unwrap(), rules.find_terrain("hills").unwrap());
    for world in worlds().step_by(17).filter(|world| world.position().lives(rival)) {
        let mut parts = world.to_parts();
        let sight = parts.knowledge[viewer.index()].sight.clone();
        let hidden = |index: usize| sight[index] != Sight::Visible;
        for (_, land) in parts.layout.land.iter_mut().enumerate().filter(|&(index, _)| hidden(index)) {
            (land.terrain, land.node) = (if land.terrain == forest { hills } else { forest }, None);
        }
        parts.layout.units.retain(|unit| !hidden(unit.tile.index()));
        for city in parts.layout.cities.iter_mut().filter(|city| city.owner != viewer) {
            city.progress += 1;
            city.population += i32::from(hidden(city.tile.index()));
        }
        let holdings = &mut parts.layout.seats[rival.index()].holdings;
        holdings.stock[YieldId::GOLD] += 99;
        holdings.research[0] ^= 1;
        parts.seed ^= 1;
        let other = World::from_parts(rules.clone(), parts).unwrap();
        assert_eq!(bytes(world, viewer), bytes(&other, viewer));
        assert_ne!(bytes(world, rival), bytes(&other, rival));
    }
}

#[test]
fn the_requests_in_the_manual_are_planned() {
    let manual = include_str!("../../../../docs/api.md");
    for index in [1, 2, 3] {
        let example = manual.split("```json").nth(index).and_then(|rest| rest.split("```").next()).unwrap();
        let plan = plan_turn(&LIBRARY, &from_json(example).unwrap()).unwrap();
        assert_eq!(plan.indicator.unwrap().personality, "expansionist");
    }
}
