//! Classes of unit: what terrain costs them, their bonuses, and how moves and attacks go together.

use rakip_engine::Command::EndTurn;
use rakip_engine::Rejection::*;
use rakip_engine::{EventKind, Reach};

use crate::game::{ADVANCES, Game};

fn blows(attacker: &str, defender: &str) -> (i32, i32) {
    let game = Game::at_sea(&[], &format!("1C . . {attacker} {defender} . . 2C"));
    let effect = game.preview(&game.attack((3, 0), (4, 0)));
    (effect.damage, effect.counter_damage)
}

#[test]
fn a_class_has_its_own_costs_and_its_own_closed_terrain() {
    let moves_left = |unit: &str, terrain: &str| {
        let game = Game::at_sea(&[], &format!("1C . 1{unit} {terrain} . . 2C"));
        game.view(1).apply(&game.walk((2, 0), &[(3, 0)])).map(|effect| effect.moves_left)
    };
    assert_eq!(["s", "e", "r"].map(|unit| moves_left(unit, "f")), [Ok(1), Ok(2), Err(Blocked)]);
    assert_eq!(["s", "e"].map(|unit| moves_left(unit, "^")), [Err(Blocked), Ok(1)]);
}

#[test]
fn research_opens_terrain() {
    let mut game = Game::at_sea(&[], "1C ~1t o . . 2C");
    let sail = game.walk((1, 0), &[(2, 0)]);
    assert_eq!(game.last_refusal(std::slice::from_ref(&sail)), Blocked);
    game.learn(1, "stars");
    game.play(1, &[sail]);
    assert_eq!(game.signs((2, 0)), "t");
}

#[test]
fn a_road_may_cost_a_fraction_of_a_move() {
    let thirds = ("turns = 1, move_cost = 1", "turns = 1, move_cost = \"1/3\"");
    let mut game = Game::at_sea(&[thirds], "1C 1s . f . . . . 2C");
    for x in [2, 3] {
        game.edit_land((x, 0), |land| land.road = true);
    }
    assert_eq!((game.rules().move_parts, game.unit((1, 0)).moves_left), (3, 9));
    assert_eq!(game.preview(&game.walk((1, 0), &[(2, 0), (3, 0), (4, 0)])).moves_left, 4);
}

#[test]
fn a_unit_can_reach_every_tile_of_the_largest_board() {
    let changes = [
        ("symbol = \".\", move_cost = 1", "symbol = \".\", move_cost = \"1/12\""),
        ("moves = 3", "moves = 12"),
    ];
    let mut rows = vec![". ".repeat(256); 256];
    rows[128] = format!("{}1s {}", ". ".repeat(128), ". ".repeat(127));
    rows[0] = format!("2. {}", ". ".repeat(255));
    let mut game = Game::at_sea(&changes, &rows.join("\n"));
    game.edit(|parts| parts.knowledge[0].sight.fill(rakip_engine::Sight::Visible));
    let mut reach = Reach::default();
    game.view(1).reach(&game.unit((128, 128)), &mut reach);
    assert_eq!(reach.steps().len(), 256 * 256);
    assert_eq!(reach.path_to(reach.steps().last().unwrap().tile).len(), 128);
}

#[test]
fn a_unit_is_raised_beside_a_city_on_terrain_that_is_closed_to_it() {
    let mut game = Game::at_sea(&[], "f1C . . . 2C");
    game.play(1, &[game.queue((0, 0), &["rider"]), EndTurn]);
    assert_eq!([(0, 0), (1, 0)].map(|at| game.signs(at)), ["", "r"]);
}

#[test]
fn a_melee_unit_strikes_only_where_it_could_stand() {
    let game = Game::at_sea(&[], "1C 1a 1r f2s . . 2C");
    assert_eq!(game.last_refusal(&[game.attack((2, 0), (3, 0))]), OutOfRange);
    assert_eq!(game.preview(&game.attack((1, 0), (3, 0))).damage, 20);
}

#[test]
fn bonuses_count_only_against_their_classes() {
    assert_eq!(blows("1r", "2r"), (60, 10));
    assert_eq!(blows("1r", "2c"), (90, 6));
    assert_eq!(blows("1r", "2s"), (30, 20));
    assert_eq!(blows("1r", "2e"), (30, 20));
    assert_eq!(blows("1s", "2c"), (30, 20));
}

#[test]
fn a_building_defends_against_its_classes_and_rivals_see_it() {
    let mut game = Game::at_sea(&[], "1C . 1r 2C 1s");
    game.play(1, &[EndTurn]);
    game.play(2, &[game.queue((3, 0), &["stakes"]), EndTurn]);
    assert_eq!([2, 4].map(|x| game.preview(&game.attack((x, 0), (3, 0))).damage), [30, 30]);
    let seen = game.view(1).city_at(game.tile((3, 0))).unwrap().clone();
    assert_eq!((seen.fortifications.len(), seen.buildings.len()), (1, 0));
}

#[test]
fn a_wonder_fortifies_a_city_from_the_day_it_is_founded() {
    let mut game = Game::at_sea(&[], "1C . . 1p . . . 2C");
    game.play(1, &[game.queue((0, 0), &["great_fence"])]);
    game.finish_round();
    game.play(1, &[game.found((3, 0))]);
    assert_eq!(game.city((3, 0)).fortifications, [game.rules().find_building("stakes").unwrap()]);
}

#[test]
fn some_units_move_after_they_attack_but_do_not_attack_again() {
    let mut game = Game::at_sea(&[], "1C . . 1r 2s . . 2C");
    let attack = game.attack((3, 0), (4, 0));
    assert_eq!(game.last_refusal(&[attack.clone(), attack.clone()]), AlreadyActed);
    assert_eq!(
        game.last_refusal(&[attack.clone(), game.walk((3, 0), &[(2, 0), (1, 0), (0, 0)])]),
        NoMovesLeft
    );
    game.play(1, &[attack, game.walk((3, 0), &[(2, 0), (1, 0)])]);
    assert_eq!(game.signs((1, 0)), "r");
}

#[test]
fn some_units_either_move_or_attack() {
    let game = Game::at_sea(&[], "1C . 1c . 2s . . 2C");
    let attack = game.attack((2, 0), (4, 0));
    assert_eq!(game.preview(&attack).damage, 30);
    assert_eq!(game.last_refusal(&[game.walk((2, 0), &[(3, 0)]), attack]), AlreadyActed);
}

#[test]
fn a_melee_victor_advances_unless_it_holds_a_city() {
    let advances = |attacker: &str| {
        let mut game = Game::at_sea(&[ADVANCES], &format!("1C . . {attacker} 2w . . . . 2C"));
        game.play(1, &[game.attack((3, 0), (4, 0))]);
        assert_eq!(game.seen(2, EventKind::UnitLost).len(), 1);
        assert_eq!(game.seen(1, EventKind::Moved).len(), game.signs((4, 0)).len());
        !game.is_empty((4, 0))
    };
    assert_eq!(["1s", "1a", "1Cs"].map(advances), [true, false, false]);
}
