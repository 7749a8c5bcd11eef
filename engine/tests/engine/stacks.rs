//! Several units on a tile.

use rakip_engine::Rejection::Occupied;
use rakip_engine::{EventKind, Seat};

use crate::game::{ADVANCES, Change, DYING_STACKS, Game, OPEN_CITIES, STACKS};

/// What is left on the defenders' tile after a zealot has destroyed the first of them.
fn after_a_kill(changes: &[Change], defenders: &str) -> String {
    let mut game = Game::at_sea(changes, &format!("1C . 1z {defenders} . . 2C"));
    game.play(1, &[game.attack((2, 0), (3, 0))]);
    game.signs((3, 0))
}

#[test]
fn a_tile_holds_so_many_land_units_and_as_many_ships() {
    let mut game = Game::at_sea(&[STACKS], "~1t 1Cns 1s 1a . . 2C");
    let (spear, archer) = (game.walk((2, 0), &[(1, 0)]), game.walk((3, 0), &[(2, 0), (1, 0)]));
    assert_eq!(game.last_refusal(&[spear.clone(), archer]), Occupied);
    game.play(1, &[spear, game.walk((0, 0), &[(1, 0)])]);
    assert_eq!(game.signs((1, 0)), "nsst");
}

#[test]
fn the_one_that_would_last_longest_against_the_attacker_defends() {
    let wounded = |attacker: &str, defenders: &str, first_health: i32| {
        let mut game = Game::at_sea(&[STACKS], &format!("1C . {attacker} {defenders} . . 2C"));
        game.edit_unit((3, 0), |unit| unit.health = first_health);
        let before: Vec<_> = game.position().units_of(Seat(2)).to_vec();
        game.play(1, &[game.attack((2, 0), (3, 0))]);
        let hurt = before.iter().find(|&unit| game.position().unit(Seat(2), unit.id) != Some(unit)).unwrap();
        game.position().kind(hurt).name.clone()
    };
    assert_eq!(wounded("1s", "2sa", 100), "spear");
    assert_eq!(wounded("1s", "2sa", 40), "archer");
    assert_eq!(wounded("1s", "2ca", 100), "catapult");
    assert_eq!(wounded("1r", "2ca", 100), "archer");
    assert_eq!(wounded("1s", "2aw", 1), "archer");
}

#[test]
fn a_stack_dies_with_its_defender_if_the_rules_say_so_but_not_in_a_city() {
    assert_eq!(after_a_kill(&[STACKS], "2sa"), "a");
    assert_eq!(after_a_kill(&[DYING_STACKS], "2sa"), "");
    assert_eq!(after_a_kill(&[DYING_STACKS, OPEN_CITIES], "2Csa"), "a");
}

#[test]
fn each_loss_of_a_stack_is_told() {
    let mut game = Game::at_sea(&[DYING_STACKS], "1C . 1z 2sa . . 2C");
    game.play(1, &[game.attack((2, 0), (3, 0))]);
    assert_eq!([1, 2].map(|seat| game.seen(seat, EventKind::UnitLost).len()), [2, 2]);
}

#[test]
fn a_victor_advances_only_onto_a_tile_that_it_has_cleared() {
    assert_eq!(after_a_kill(&[STACKS, ADVANCES], "2sa"), "a");
    assert_eq!(after_a_kill(&[DYING_STACKS, ADVANCES], "2sa"), "z");
}

#[test]
fn a_view_does_not_tell_which_unit_of_a_stack_is_the_older() {
    let [one, other] =
        ["2sa", "2as"].map(|stack| Game::at_sea(&[STACKS], &format!("1C . 1s {stack} . . 2C")));
    assert_eq!(one.view(1).layout(), other.view(1).layout());
}
