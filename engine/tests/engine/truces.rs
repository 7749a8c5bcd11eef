use rakip_engine::Command::*;
use rakip_engine::{EventKind, Rejection, Seat, YieldId};

use crate::game::Game;

/// Seat 1 has offered seat 2 thirty of its forty gold, and has earned one more.
fn offered() -> Game {
    let mut game = Game::new("1C . 1s 2s . 2C . . 3C");
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 40);
    game.play(1, &[OfferTruce { to: Seat(2), gold: 30 }, EndTurn]);
    game
}

#[test]
fn an_accepted_truce_pays_and_holds_both_ways_until_it_runs_out() {
    let mut game = offered();
    assert_eq!(game.holdings(1).stock[YieldId::GOLD], 11);
    game.play(2, &[AcceptTruce { from: Seat(1) }]);
    assert_eq!([1, 2].map(|seat| game.holdings(seat).stock[YieldId::GOLD]), [11, 30]);
    assert_eq!([1, 2, 3].map(|seat| game.seen(seat, EventKind::TruceAccepted).len()), [1, 1, 0]);
    let attacks = |game: &Game| {
        [(1, (2, 0), (3, 0)), (2, (3, 0), (2, 0))]
            .map(|(seat, from, target)| game.view(seat).apply(&game.attack(from, target)).err())
    };
    for _ in 0..3 {
        assert_eq!(attacks(&game), [Some(Rejection::UnderTruce); 2]);
        game.finish_round();
    }
    assert_eq!(attacks(&game), [None; 2]);
    assert_eq!(game.seen(1, EventKind::TruceEnded).len(), 1);
}

#[test]
fn the_gold_comes_back_when_an_offer_is_declined_lapses_or_outlives_the_rival() {
    for (answer, declined_on) in
        [(DeclineTruce { from: Seat(1) }, Some(1)), (EndTurn, Some(1)), (Resign, None)]
    {
        let mut game = offered();
        game.play(2, &[answer]);
        let relation = game.view(1).relation(Seat(1), Seat(2));
        assert_eq!((relation.offer_made, relation.truce_turns, relation.declined_on), (None, 0, declined_on));
        assert_eq!(game.holdings(1).stock[YieldId::GOLD], 41);
    }
}

#[test]
fn an_offer_introduces_a_rival_that_was_never_seen() {
    let mut game = Game::new("1C . 1z . . . . . 2C");
    assert!(!game.view(2).relation(Seat(2), Seat(1)).met);
    game.play(1, &[OfferTruce { to: Seat(2), gold: 0 }]);
    assert!(game.view(2).relation(Seat(2), Seat(1)).met);
    assert_eq!(game.seen(2, EventKind::Met)[0].other, Some(Seat(1)));
}
