use std::collections::BTreeMap;

use rakip_engine::{Command, Reach, Seat, Tile, Unit, View};

use crate::game::Game;

/// Tries every path, and keeps the most moves that a legal one leaves on each tile.
fn try_paths(view: &View, unit: &Unit, path: &mut Vec<Tile>, best: &mut BTreeMap<Tile, u8>) {
    if let Ok(effect) = view.clone().apply(&Command::Move { unit: unit.id, path: path.clone() }) {
        let left = best.entry(*path.last().unwrap()).or_default();
        *left = effect.moves_left.max(*left);
    }
    if path.len() > usize::from(unit.moves_left) {
        return;
    }
    for &next in view.grid().neighbours(*path.last().unwrap_or(&unit.tile)) {
        path.push(next);
        try_paths(view, unit, path, best);
        path.pop();
    }
}

#[test]
fn listing_moves_agrees_with_checking_them() {
    let mut game = Game::new(
        "1C .  f  .  ~  . . . . .
         .  1s 1p f  2s . . . . .
         ~  f  1r 1m .  f . . . 2C
         .  V  ~  1c f  . . . . .
         .  .  .  f  b  . . . . .",
    );
    game.edit_unit((2, 2), |rider| rider.moves_left = 3);
    let (view, mut reach) = (game.view(1), Reach::default());
    for unit in view.units_of(Seat(1)) {
        let mut legal = BTreeMap::new();
        try_paths(&view, unit, &mut Vec::new(), &mut legal);
        view.reach(unit, &mut reach);
        let stops = reach.steps().iter().filter(|step| view.defender(step.tile).is_none());
        let listed: BTreeMap<Tile, u8> = stops.map(|step| (step.tile, step.moves_left)).collect();
        assert!(!legal.is_empty());
        assert_eq!(listed, legal, "{unit:?}");
        for (tile, left) in listed {
            let walk = Command::Move { unit: unit.id, path: reach.path_to(tile) };
            assert_eq!(view.clone().apply(&walk).unwrap().moves_left, left);
        }
    }
}

#[test]
fn a_unit_passes_friends_and_its_last_move_buys_any_step() {
    let mut game = Game::new("1Cs 1a f . . . 2C");
    game.play(1, &[game.walk((0, 0), &[(1, 0), (2, 0)])]);
    assert!(game.is_empty((0, 0)));
    assert_eq!((game.unit((2, 0)).moves_left, game.unit((2, 0)).moved), (0, true));
    game.finish_round();
    assert_eq!((game.unit((2, 0)).moves_left, game.unit((2, 0)).moved), (2, false));
}

#[test]
fn a_city_is_founded_where_the_settler_stands_and_claims_free_land() {
    let mut game = Game::new("1p . . 1p . . . . 2C");
    game.play(1, &[game.found((3, 0)), game.found((0, 0))]);
    assert!(game.is_empty((3, 0)));
    assert_eq!((game.city((3, 0)).capital, game.city((0, 0)).capital), (true, false));
    assert_eq!([4, 5].map(|x| game.land((x, 0)).owner), [Seat(1), Seat::NEUTRAL]);
}
