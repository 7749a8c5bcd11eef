//! Ports, ferries and soldiers that take to the water.

use rakip_engine::Command::{EndTurn, Fortify, FoundCity};
use rakip_engine::EventKind;
use rakip_engine::Rejection::*;

use crate::game::{ADVANCES, Game, OPEN_CITIES, STACKS};

#[test]
fn a_ship_is_built_only_beside_water_that_it_can_sail() {
    let mut game = Game::at_sea(&[], "~ 1C . . 1C . . 1C o . . 2C");
    for inland in [(4, 0), (7, 0)] {
        assert_eq!(game.last_refusal(&[game.queue(inland, &["ferry"])]), NeedsPort);
    }
    game.play(1, &[game.queue((1, 0), &["ferry"]), EndTurn]);
    assert_eq!(game.signs((1, 0)), "t");
}

#[test]
fn a_ship_enters_its_own_ports_and_no_other_land() {
    let mut game = Game::at_sea(&[], "1C ~1t 2C\n. ~ .");
    for closed in [(0, 1), (2, 0)] {
        assert_eq!(game.last_refusal(&[game.walk((1, 0), &[closed])]), Blocked);
    }
    game.play(1, &[game.walk((1, 0), &[(0, 0)])]);
    assert_eq!(game.signs((0, 0)), "t");
}

#[test]
fn a_soldier_boards_is_carried_and_lands() {
    let mut game = Game::at_sea(&[], "1C 1s ~1t ~ ~ . . . . 2C");
    game.play(1, &[game.walk((1, 0), &[(2, 0)]), game.walk((2, 0), &[(3, 0), (4, 0)])]);
    assert_eq!((game.signs((4, 0)), game.one('s', (4, 0)).aboard), ("st".into(), true));
    assert!(game.view(1).sees(game.tile((7, 0))), "the soldier sees further than its ferry");
    assert_eq!(game.seen(1, EventKind::Moved).len(), 2);
    let land = game.send('s', (4, 0), &[(5, 0)]);
    assert_eq!(game.last_refusal(std::slice::from_ref(&land)), NoMovesLeft);
    game.finish_round();
    game.play(1, &[land]);
    assert_eq!((game.signs((4, 0)), game.one('s', (5, 0)).aboard), ("t".into(), false));
}

#[test]
fn boarding_needs_a_friendly_berth_and_ends_the_move() {
    let refusal = |water: &str, path: &[(i64, i64)]| {
        let game = Game::at_sea(&[], &format!("1C 1s {water} . . . 2C"));
        game.last_refusal(&[game.walk((1, 0), path)])
    };
    assert_eq!(
        ["~", "~1n", "~2t", "~1tww"].map(|it| refusal(it, &[(2, 0)])),
        [Blocked, Blocked, Blocked, NoBerth]
    );
    assert_eq!(refusal("~1t", &[(2, 0), (3, 0)]), Blocked);
}

#[test]
fn in_port_a_ship_takes_only_those_who_went_aboard() {
    let mut game = Game::at_sea(&[STACKS], "1Ctsa ~ ~ . . 2C");
    let aboard = game.set_aboard('s', (0, 0), true);
    assert_eq!(game.last_refusal(&[aboard.clone(), aboard.clone()]), AlreadyHave);
    assert_eq!(game.last_refusal(&[game.set_aboard('t', (0, 0), true)]), WrongRole);
    game.play(1, &[aboard, game.send('t', (0, 0), &[(1, 0)])]);
    assert_eq!([(0, 0), (1, 0)].map(|at| game.signs(at)), ["a", "st"]);
    assert_eq!(game.last_refusal(&[game.set_aboard('s', (1, 0), false)]), Blocked);
    assert_eq!(game.last_refusal(&[game.set_aboard('a', (0, 0), true)]), NoBerth);
}

#[test]
fn cargo_leaves_a_ship_in_port_only_if_the_city_has_room() {
    let game = Game::at_sea(&[], "1Ca ~1ts . . . 2C");
    let unit = game.one('s', (1, 0)).id;
    let leave = rakip_engine::Command::SetAboard { unit, aboard: false };
    assert_eq!(game.last_refusal(&[game.walk((1, 0), &[(0, 0)]), leave]), Occupied);
}

#[test]
fn of_two_ships_the_one_that_leaves_takes_what_it_has_room_for() {
    let mut game = Game::at_sea(&[STACKS], "1C ~1tksaw ~ . . 2C");
    game.play(1, &[game.send('k', (1, 0), &[(2, 0)])]);
    assert_eq!([(1, 0), (2, 0)].map(|at| game.signs(at)), ["atw", "ks"]);
}

#[test]
fn cargo_neither_digs_in_nor_settles_nor_works() {
    let game = Game::at_sea(&[STACKS], "1C . . . ~1ttspw . . . 2C");
    let [spear, settler, worker] = ['s', 'p', 'w'].map(|sign| game.one(sign, (4, 0)).id);
    let work = rakip_engine::Command::Improve { unit: worker, work: rakip_engine::rules::Work::Road };
    for command in [Fortify { unit: spear }, FoundCity { unit: settler }, work] {
        assert_eq!(game.last_refusal(&[command]), Afloat);
    }
}

#[test]
fn cargo_strikes_only_the_shore_beside_it_and_weakly() {
    let game = Game::at_sea(&[], "1C ~2n ~1tsa 2s 2s . 2C");
    assert_eq!(game.preview(&game.strike('s', (2, 0), (3, 0))).damage, 15);
    for target in [(1, 0), (4, 0)] {
        assert_eq!(game.last_refusal(&[game.strike('a', (2, 0), target)]), OutOfRange);
    }
}

#[test]
fn cargo_drowns_unless_another_ship_has_room() {
    let left = |fleet: &str| {
        let mut game = Game::at_sea(&[STACKS], &format!("1C ~1n ~2{fleet} . . 2C"));
        game.play(1, &[game.attack((1, 0), (2, 0))]);
        assert_eq!(game.seen(2, EventKind::UnitLost).len(), fleet.len() - game.signs((2, 0)).len());
        game.signs((2, 0))
    };
    assert_eq!(["tss", "ttsss"].map(left), ["", "sst"]);
}

#[test]
fn an_armed_carrier_advances_with_its_cargo() {
    let mut game = Game::at_sea(&[ADVANCES], "1C ~1ks ~2t . . 2C");
    game.play(1, &[game.strike('k', (1, 0), (2, 0))]);
    assert_eq!([(1, 0), (2, 0)].map(|at| game.signs(at)), ["", "ks"]);
}

#[test]
fn a_soldier_that_embarks_by_itself_is_weak_and_cannot_answer() {
    let mut game = Game::at_sea(&[], "1C 1e ~ ~2n . . 2C");
    game.learn(1, "swimming");
    game.play(1, &[game.walk((1, 0), &[(2, 0)]), EndTurn]);
    assert!(!game.unit((2, 0)).aboard && game.position().is_afloat(&game.unit((2, 0))));
    game.play(2, &[game.attack((3, 0), (2, 0))]);
    assert_eq!([2, 3].map(|x| game.unit((x, 0)).health), [40, 100]);
}

#[test]
fn ships_in_a_port_that_is_taken_are_sunk_with_their_cargo() {
    for changes in [&[][..], &[OPEN_CITIES]] {
        let mut game = Game::at_sea(changes, "1C . 1z 2Ck ~ . . 2C");
        let port = game.tile((3, 0));
        game.edit(|parts| {
            let ship = *parts.layout.units.iter().find(|unit| unit.tile == port).unwrap();
            let soldier = parts.layout.units[0];
            parts.last_ids[2] += 1;
            let id = rakip_engine::UnitId(parts.last_ids[2]);
            parts.layout.units.push(rakip_engine::Unit {
                id,
                owner: ship.owner,
                tile: port,
                aboard: true,
                ..soldier
            });
        });
        assert_eq!(game.position().garrison(port), 0, "neither a ship nor its cargo is a garrison");
        game.play(1, &[game.attack((2, 0), (3, 0))]);
        assert_eq!((game.city((3, 0)).owner.0, game.signs((3, 0))), (1, "z".into()));
        assert_eq!(game.seen(2, EventKind::UnitLost).len(), 2);
    }
}

#[test]
fn a_ship_shells_a_city_but_never_takes_it() {
    let mut game = Game::at_sea(&[], "1C ~1n 2C ~1k");
    game.edit_city((2, 0), |city| city.health = 10);
    assert_eq!(game.last_refusal(&[game.attack((3, 0), (2, 0))]), OutOfRange);
    game.play(1, &[game.attack((1, 0), (2, 0))]);
    assert_eq!((game.city((2, 0)).owner.0, game.city((2, 0)).health), (2, 0));
}
