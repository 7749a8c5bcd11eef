//! Sight, memory and fogged events. The invariant itself is a property test in the arena crate.

use rakip_engine::Command::*;
use rakip_engine::rules::BuildingId;
use rakip_engine::{EventKind, Holdings, Land, Seat, Sight, Site, UnitId, YieldId};

use crate::game::Game;

fn sight(game: &Game, seat: u8) -> String {
    let sign = |sight: &Sight| match sight {
        Sight::Visible => '#',
        Sight::Remembered => '-',
        Sight::Unseen => '?',
    };
    game.view(seat).sight().iter().map(sign).collect()
}

#[test]
fn what_was_seen_stays_in_sight_until_the_turn_ends() {
    let mut game = Game::new("1C . . . 1s . . . . . . 2C");
    assert_eq!(sight(&game, 1), "#######?????");
    assert_eq!(*game.view(1).land(game.tile((7, 0))), Land::UNKNOWN);
    game.play(1, &[game.walk((4, 0), &[(5, 0), (6, 0)])]);
    assert_eq!(sight(&game, 1), "#########???");
    game.play(1, &[EndTurn]);
    assert_eq!(sight(&game, 1), "###-#####???");
}

#[test]
fn a_view_reveals_nothing_and_runs_no_upkeep() {
    let game = Game::new("1C . . . 1s . . . . . . 2C");
    let mut view = game.view(1);
    view.apply(&game.walk((4, 0), &[(5, 0), (6, 0)])).unwrap();
    view.apply(&EndTurn).unwrap();
    assert_eq!((view.sight(), view.holdings(Seat(1))), (game.view(1).sight(), game.holdings(1)));
}

#[test]
fn a_lost_attacker_sees_until_upkeep_and_a_lost_defender_goes_blind_at_once() {
    let mut game = Game::new("1C . . . . 1s 2s . . . . 2C");
    game.edit_unit((5, 0), |unit| unit.health = 1);
    game.play(1, &[game.attack((5, 0), (6, 0))]);
    assert_eq!((game.is_empty((5, 0)), &*sight(&game, 1)), (true, "########????"));

    let mut game = Game::new("1C . . . . 1s 2p . . . . 2C");
    game.play(1, &[game.attack((5, 0), (6, 0))]);
    assert_eq!(sight(&game, 2), "????-----###");
}

#[test]
fn memory_keeps_tiles_and_cities_as_they_were_last_seen() {
    let mut game = Game::new("1C . . . 1s R V 2s . . 2C");
    let (ruin, village) = (game.tile((5, 0)), game.tile((6, 0)));
    game.edit_holdings(2, |holdings| holdings.stock[YieldId::GOLD] = 50);
    game.play(1, &[game.walk((4, 0), &[(3, 0), (2, 0)]), EndTurn]);
    game.play(2, &[Annex { village }, game.walk((7, 0), &[(6, 0), (5, 0)]), EndTurn]);
    assert_eq!((game.land((5, 0)).site, game.land((5, 0)).owner), (None, Seat(2)));

    let view = game.view(1);
    assert_eq!((view.land(ruin).site, view.land(ruin).owner), (Some(Site::Ruin), Seat::NEUTRAL));
    assert_eq!(view.units_of(Seat(2)), []);
    let seen = |game: &Game| game.view(1).city_at(village).map(|city| (city.owner, city.last_seen));
    assert_eq!(seen(&game), Some((Seat::NEUTRAL, Some(1))));
    game.play(1, &[game.walk((2, 0), &[(3, 0), (4, 0)])]);
    assert_eq!(seen(&game), Some((Seat(2), None)));
}

#[test]
fn a_rival_shows_its_strength_and_none_of_its_affairs() {
    let mut game = Game::new("1C . 1s . 2Cs");
    game.edit_city((4, 0), |city| city.buildings = vec![BuildingId(1)]);
    game.play(1, &[EndTurn]);
    game.play(2, &[game.queue((4, 0), &["statue"]), EndTurn]);
    let view = game.view(1);
    let city = view.city_at(game.tile((4, 0))).unwrap();
    assert_eq!((city.defence, city.garrison, city.production), (20, 10, 4));
    assert_eq!((city.buildings.len(), city.queue.len(), city.progress), (0, 0, 0));
    assert_eq!((view.units_of(Seat(2))[0].id, view.holdings(Seat(2))), (UnitId(0), &Holdings::default()));
    assert_eq!(view.seat_state(Seat(2)).relations, []);
}

#[test]
fn a_path_is_clipped_to_the_runs_that_were_seen() {
    let mut game = Game::new(
        "1C . . 1r . . .  . .  . . . . . .
         1z . . .  . 1z . . .  . . . . . .
         .  . . .  2m . . . 2m . . . 2C . 3C",
    );
    let path = [(4, 0), (4, 1), (5, 0), (6, 0), (7, 1), (8, 1)];
    game.play(1, &[game.walk((3, 0), &path)]);
    let runs =
        |seat| game.seen(seat, EventKind::Moved).iter().map(|run| run.path.clone()).collect::<Vec<_>>();
    assert_eq!(runs(1), [game.tiles(&[&[(3, 0)], &path[..]].concat())]);
    assert_eq!(runs(2), [game.tiles(&[(4, 1)]), game.tiles(&[(7, 1), (8, 1)])]);
    assert!(runs(3).is_empty());
    assert_eq!([1, 2].map(|seat| game.seen(seat, EventKind::Moved)[0].unit.is_some()), [true, false]);
}

#[test]
fn an_attacker_out_of_sight_stays_unknown() {
    let mut game = Game::new("1C . . 1c . . 2s . . 2C");
    game.play(1, &[game.attack((3, 0), (6, 0))]);
    let blow = game.seen(2, EventKind::Attacked)[0];
    assert_eq!((blow.seat, blow.item, blow.origin), (None, None, None));
    assert_eq!((blow.other, blow.at, blow.amount), (Some(Seat(2)), Some(game.tile((6, 0))), 30));
    assert!(!game.view(2).relation(Seat(2), Seat(1)).met);
}

#[test]
fn upkeep_is_told_only_to_those_who_see_it() {
    let mut game = Game::new("2s . 1C . . . 2C . . . 3C");
    game.edit_holdings(1, |holdings| {
        (holdings.stock[YieldId::FOOD], holdings.stock[YieldId::PRODUCTION]) = (20, 20)
    });
    game.play(1, &[game.queue((2, 0), &["farm"]), EndTurn]);
    let told = |kind| [1, 2, 3].map(|seat| game.seen(seat, kind).len());
    assert_eq!(told(EventKind::Completed), [1, 0, 0]);
    assert_eq!(told(EventKind::CityGrew), [1, 1, 0]);
    assert_eq!(told(EventKind::TurnEnded), [1, 1, 1]);
}

#[test]
fn a_city_glimpsed_by_a_dying_unit_counts_as_a_meeting() {
    let mut game = Game::new("1C . 1c V . 2s . . . 2C");
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 50);
    game.edit_unit((5, 0), |unit| unit.health = 1);
    assert!(!game.view(2).relation(Seat(2), Seat(1)).met);
    game.play(1, &[Annex { village: game.tile((3, 0)) }, game.attack((2, 0), (5, 0))]);
    assert_eq!(game.view(2).cities_of(Seat(1)).count(), 1);
    assert!(game.view(2).relation(Seat(2), Seat(1)).met);
}

#[test]
fn a_refused_list_gives_no_look_at_what_its_own_move_would_reveal() {
    for board in ["1C . . 1s . . . 2s . . 2C", "1C . . 1s . . . . . . 2C"] {
        let game = Game::new(board);
        let unit = game.view(1).units_of(Seat(1))[0].id;
        let list = [game.walk((3, 0), &[(4, 0), (5, 0)]), Attack { unit, target: game.tile((7, 0)) }];
        let rejected = game.world.clone().apply(Seat(1), &list).unwrap_err();
        assert_eq!((rejected.index, rejected.reason), (1, rakip_engine::Rejection::NotVisible));
    }
}
