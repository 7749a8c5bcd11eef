//! A command that depends on dice or on the fog, through an earlier one of its list, is refused whatever happened.

use rakip_engine::Rejection::{self, *};
use rakip_engine::{Command, Land, Sight};

use crate::game::{DICE, Game, OPEN_CITIES, STACKS, ZONES};

/// Why the last of `commands` is refused, for each of many rolls.
#[track_caller]
fn refusal(game: &Game, commands: &[Command]) -> Rejection {
    let reason = game.last_refusal(commands);
    assert!((0..20).all(|seed| game.rerolled(seed).last_refusal(commands) == reason));
    reason
}

/// Seat 1's spear sees three tiles along the top row, and not what is `hidden` behind them. Its archer is beside it.
fn at_the_fog(hidden: &str) -> Game {
    let mut game = Game::at_sea(
        &[ZONES],
        &format!(
            "1C 1s . .        . . . . 2C
             .  1a . {hidden} . . . . ."
        ),
    );
    let tile = game.tile((3, 1));
    game.edit(|parts| {
        parts.knowledge[0].sight[tile.index()] = Sight::Remembered;
        parts.knowledge[0].land = vec![Land::bare(rakip_engine::rules::TerrainId(0))];
    });
    game
}

#[test]
fn after_a_fight_with_dice_neither_side_nor_its_tile_may_be_used() {
    let game = Game::at_sea(&[DICE], "1C 1s 1r 2s 1s . . 2C");
    let fight = game.attack((2, 0), (3, 0));
    for next in [
        game.walk((2, 0), &[(1, 0), (0, 0)]),
        game.attack((4, 0), (3, 0)),
        game.walk((4, 0), &[(3, 0)]),
        game.walk((1, 0), &[(2, 0)]),
    ] {
        assert_eq!(refusal(&game, &[fight.clone(), next]), Unsettled);
    }
}

#[test]
fn fights_that_do_not_touch_each_other_go_in_one_list() {
    let game = Game::at_sea(&[DICE, STACKS], "1C 1s 1s 2s . 2s 1s . . 2C");
    let list = [game.attack((2, 0), (3, 0)), game.attack((6, 0), (5, 0)), game.walk((1, 0), &[(2, 0)])];
    for seed in 0..20 {
        let mut game = game.rerolled(seed);
        game.play(1, &list);
        assert!(game.is_empty((1, 0)) && game.position().units().len() == 3);
    }
}

#[test]
fn doubts_end_with_their_list() {
    let mut game = Game::at_sea(&[DICE], "1C . 1a . 2s 1s . . 2C");
    let (volley, charge) = (game.attack((2, 0), (4, 0)), game.attack((5, 0), (4, 0)));
    assert_eq!(refusal(&game, &[volley.clone(), charge.clone()]), Unsettled);
    game.play(1, &[volley]);
    game.play(1, &[charge]);
}

#[test]
fn a_unit_that_may_have_fallen_still_counts_against_the_cap() {
    let capped = ("queue_length = 3", "queue_length = 3\nunit_cap = 1");
    let game = Game::at_sea(&[DICE, capped], "1C . 1s 2s . . 2C");
    assert_eq!(refusal(&game, &[game.attack((2, 0), (3, 0)), game.queue((0, 0), &["spear"])]), UnitCap);
}

#[test]
fn the_cargo_and_the_berths_of_a_ship_that_fought_are_in_doubt() {
    let game = Game::at_sea(&[DICE, STACKS], "1C . ~1kts ~2n . . 2C\n. 1a ~ ~ . . .");
    let fight = game.strike('k', (2, 0), (3, 0));
    for next in
        [game.send('s', (2, 0), &[(1, 0)]), game.walk((1, 1), &[(2, 0)]), game.send('t', (2, 0), &[(2, 1)])]
    {
        assert_eq!(refusal(&game, &[fight.clone(), next]), Unsettled);
    }
}

#[test]
fn a_hidden_zone_halts_a_move_and_refuses_nothing() {
    let [mut clear, mut held] = [".", "2s"].map(at_the_fog);
    let walk = clear.walk((1, 0), &[(2, 0), (3, 0)]);
    assert_eq!(clear.preview(&walk), held.preview(&walk));
    assert!(clear.preview(&walk).unsettled);
    for game in [&mut clear, &mut held] {
        for next in [game.fortify((1, 0)), game.walk((1, 1), &[(2, 0)])] {
            assert_eq!(refusal(game, &[walk.clone(), next]), Unsettled);
        }
        game.play(1, std::slice::from_ref(&walk));
    }
    assert_eq!((clear.signs((3, 0)), held.signs((2, 0))), ("s".into(), "s".into()));
}

#[test]
fn a_unit_that_surely_arrives_may_act_but_not_move_on_whatever_terrain_the_fog_hides() {
    for hidden in [".", "2s", "~", "^"] {
        let mut game = at_the_fog(hidden);
        let step = game.walk((1, 0), &[(2, 0)]);
        assert_eq!(refusal(&game, &[step.clone(), game.walk((1, 0), &[(1, 0)])]), Unsettled, "{hidden}");
        game.play(1, &[step, game.fortify((1, 0))]);
    }
}

#[test]
fn no_city_is_walked_into_by_a_way_that_may_be_held() {
    let game = Game::at_sea(&[DICE, ZONES, OPEN_CITIES], "1C 1s . 2C . . 2C\n1a . 2s . . . .");
    let walk = game.walk((1, 0), &[(2, 0), (3, 0)]);
    assert!(game.preview(&walk).halted_at.is_some());
    assert_eq!(refusal(&game, &[game.attack((0, 1), (2, 1)), walk]), Unsettled);
}
