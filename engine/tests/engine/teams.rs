//! Seats 1 and 2 are allies, unless a test says otherwise.

use rakip_engine::Command::*;
use rakip_engine::Rejection::*;
use rakip_engine::{Ending, EventKind, Map, Rules, Seat, Setup, Standing, World};

use crate::game::{Change, Game, STACKS, ZONES, sea_rules};

fn allied(changes: &[Change], text: &str) -> Game {
    Game::in_teams(&sea_rules(changes), &[1, 1], text)
}

#[test]
fn allies_see_the_same_but_not_each_others_affairs() {
    let mut game = allied(&[], "1C 1s . . . . . . . 3w . . . . . 2C . . . . . 3C");
    game.play(1, &[game.walk((1, 0), &[(2, 0), (3, 0), (4, 0)]), game.queue((0, 0), &["library"])]);
    assert!(game.view(2).sees(game.tile((7, 0))) && game.view(1).sees(game.tile((17, 0))));
    assert_eq!(game.seen(2, EventKind::Moved).len(), 1);
    assert!(game.view(2).city_at(game.tile((0, 0))).unwrap().queue.is_empty());
    game.finish_round();
    game.play(1, &[game.walk((4, 0), &[(5, 0), (6, 0)])]);
    assert!(game.position().relation(Seat(2), Seat(3)).met);
    game.finish_round();
    game.play(1, &[game.walk((6, 0), &[(5, 0), (4, 0)]), EndTurn]);
    assert!(!game.view(2).sees(game.tile((9, 0))));
    assert_eq!(game.view(1).sight(), game.view(2).sight());
}

#[test]
fn allies_give_passage_share_tiles_and_hold_no_zone() {
    let mut game = allied(&[STACKS, ZONES], "1C 1s 2s . 2C . . . . 3C");
    game.play(1, &[game.walk((1, 0), &[(2, 0), (3, 0), (4, 0)])]);
    assert_eq!((game.signs((4, 0)), game.city((4, 0)).owner), ("s".into(), Seat(2)));
    game.play(1, &[EndTurn]);
    game.play(2, &[game.walk((2, 0), &[(3, 0), (4, 0)])]);
    assert_eq!(game.signs((4, 0)), "ss");
}

#[test]
fn an_ally_is_neither_attacked_nor_offered_a_truce_nor_commanded() {
    let game = allied(&[], "1C . 1s 2C . . . 3C");
    assert_eq!(game.last_refusal(&[game.attack((2, 0), (3, 0))]), NoTarget);
    assert_eq!(game.last_refusal(&[OfferTruce { to: Seat(2), gold: 0 }]), NotMet);
    assert_eq!(game.last_refusal(&[game.queue((3, 0), &["library"])]), NoSuchCity);
}

#[test]
fn an_allys_ship_carries_and_its_land_heals() {
    let mut game = allied(&[], "1C 1s ~2t ~ 2C 1a . . . . 3C");
    game.edit_unit((5, 0), |unit| unit.health = 50);
    game.play(1, &[game.walk((1, 0), &[(2, 0)]), EndTurn]);
    game.play(2, &[game.walk((2, 0), &[(3, 0)])]);
    assert_eq!((game.signs((3, 0)), game.unit((5, 0)).health), ("st".into(), 60));
}

#[test]
fn a_truce_binds_both_teams_and_ends_for_all_at_once() {
    let board = "1C . 3C . . . . 2C . . . . 4C . . . . 5C";
    let mut game = Game::in_teams(&sea_rules(&[]), &[1, 1, 3, 3], board);
    game.play(1, &[OfferTruce { to: Seat(3), gold: 0 }, EndTurn]);
    game.play(2, &[EndTurn]);
    game.play(3, &[AcceptTruce { from: Seat(1) }]);
    assert_eq!([1, 2, 3, 4, 5].map(|seat| game.seen(seat, EventKind::TruceAccepted).len()), [1, 1, 1, 1, 0]);
    let standings = |game: &Game| {
        [(1, 4), (2, 3), (4, 2), (2, 5)]
            .map(|(seat, other)| game.view(seat).standing(Seat(seat), Seat(other)))
    };
    for _ in 0..3 {
        assert_eq!(standings(&game), [Standing::Truce, Standing::Truce, Standing::Truce, Standing::War]);
        game.finish_round();
    }
    assert_eq!(standings(&game), [Standing::War; 4]);
}

#[test]
fn the_match_ends_when_only_allies_are_left_and_the_fallen_ones_win_too() {
    let mut game = Game::in_teams(&sea_rules(&[]), &[1, 1, 0, 1], "1C . . 2C . . 3C . . 4C . . 4C");
    game.play(1, &[Resign]);
    assert_eq!((game.world.status().outcome, game.world.winners()), (None, vec![]));
    game.play(3, &[Resign]);
    let outcome = game.world.status().outcome.unwrap();
    assert_eq!((outcome.ending, outcome.winner), (Ending::LastStanding, Some(Seat(4))));
    assert_eq!(game.world.winners(), [1, 2, 4].map(Seat));
}

#[test]
fn the_team_with_the_highest_sum_wins_on_score() {
    let mut game = allied(&[], "1C . . 1C . . 2C . . 2C . . 3C . . 3C . . 3C");
    game.set_length("brief");
    game.finish_round();
    assert_eq!(game.world.status().outcome.unwrap().ending, Ending::Score);
    assert_eq!(game.world.winners(), [1, 2].map(Seat));
}

#[test]
fn a_team_of_one_is_no_team_and_one_of_all_is_refused() {
    let rules = Rules::parse(&sea_rules(&[])).unwrap();
    let map = Map::generate(&rules, 1, 3, Map::default_size(&rules, 3)).unwrap();
    let start = |teams: &[u32]| {
        let setup = Setup { teams: teams.to_vec(), ..Setup::default() };
        World::new(rules.clone(), map.clone(), &setup).map(|world| world.to_parts())
    };
    assert!(start(&[3, 2, 1]) == start(&[]));
    assert!(start(&[u32::MAX, 0, u32::MAX]) == start(&[1, 2, 1]) && start(&[1, 2, 1]) != start(&[]));
    assert_eq!(start(&[4, 4, 4]).unwrap_err().field, "seats");
}
