//! Zones of control.

use rakip_engine::Command::{AcceptTruce, EndTurn, OfferTruce};
use rakip_engine::{EventKind, Reach, Seat};

use crate::game::{Game, ZONES};

/// A row of three tiles before the `mover`, with the `holder` beside the second and the third.
fn lane(mover: &str, second: &str, holder: &str) -> Game {
    Game::at_sea(
        &[ZONES],
        &format!(
            "{mover} . {second} .        1C . . . 2C
             .       . .        {holder} .  . . . ."
        ),
    )
}

/// The column in which the mover ends, when it is sent down the whole lane.
fn stop(mut game: Game) -> i32 {
    let (command, id) = (game.walk((0, 0), &[(1, 0), (2, 0), (3, 0)]), game.unit((0, 0)).id);
    let expected = game.preview(&command);
    game.play(1, &[command]);
    let unit = *game.position().unit(Seat(1), id).unwrap();
    assert!(!expected.unsettled && expected.halted_at.is_none_or(|tile| tile == unit.tile));
    assert_eq!(game.seen(1, EventKind::Moved)[0].path.last(), Some(&unit.tile));
    game.position().grid().xy(unit.tile).0
}

#[test]
fn a_step_beside_an_enemy_soldier_ends_the_move() {
    assert_eq!(stop(lane("1s", ".", "2s")), 2);
    assert_eq!(stop(lane("1s", ".", ".")), 3);
}

#[test]
fn only_soldiers_of_a_class_with_zones_hold_them_and_only_where_they_could_go() {
    for holder in ["2w", "2c", "~2n"] {
        assert_eq!(stop(lane("1s", ".", holder)), 3, "{holder}");
    }
    assert_eq!(["2s", "2r"].map(|holder| stop(lane("1e", "f", holder))), [2, 3]);
}

#[test]
fn a_friend_on_the_tile_lifts_the_zone_and_some_units_ignore_it() {
    assert_eq!(stop(lane("1s", "1w", "2s")), 3);
    assert_eq!(stop(lane("1z", ".", "2s")), 3);
}

#[test]
fn a_truce_lifts_the_zone() {
    let mut game = lane("1s", ".", "2s");
    game.play(1, &[OfferTruce { to: Seat(2), gold: 0 }, EndTurn]);
    game.play(2, &[AcceptTruce { from: Seat(1) }, EndTurn]);
    assert_eq!(stop(game), 3);
}

#[test]
fn a_halted_soldier_still_attacks() {
    let mut game = lane("1s", ".", "2s");
    game.play(1, &[game.walk((0, 0), &[(1, 0), (2, 0), (3, 0)]), game.attack((0, 0), (3, 1))]);
    assert_eq!(game.unit((3, 1)).health, 70);
}

#[test]
fn a_units_reach_ends_in_a_zone() {
    let (game, mut reach) = (lane("1s", ".", "2s"), Reach::default());
    game.view(1).reach(&game.unit((0, 0)), &mut reach);
    let moves_left =
        |at| reach.steps().iter().find(|step| step.tile == game.tile(at)).map(|step| step.moves_left);
    assert_eq!([(1, 0), (2, 0), (3, 0)].map(moves_left), [Some(2), Some(0), None]);
}

#[test]
fn warships_halt_ships() {
    let mut game = Game::at_sea(&[ZONES], "~1n ~ ~ ~ 1C . . 2C\n~ ~ ~ ~2n . . . .");
    game.play(1, &[game.walk((0, 0), &[(1, 0), (2, 0), (3, 0)])]);
    assert_eq!(game.signs((2, 0)), "n");
}
