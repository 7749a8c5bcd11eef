use rakip_engine::Command::*;
use rakip_engine::Rejection::*;
use rakip_engine::rules::{ImprovementId, ResearchId, Work};
use rakip_engine::{Command, Rejection, Seat, Tile, UnitId, YieldId};

use crate::game::{DICE, Game};

fn board() -> Game {
    let mut game = Game::new(
        "1C . .  .  1s 2s . . . 2C . . . . 3C
         .  . 1p 1a ~  .  . . . .  . . . . .
         .  . .  .  .  .  . . . .  . . . . .
         .  . .  .  .  .  . . . .  . . . . .
         1C . .  .  V  .  . . . .  . . . . .
         .  . .  .  1r .  . . . .  . . R1p . .",
    );
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 60);
    game
}

/// Each list is refused at its last command.
type Cases = Vec<(Rejection, Vec<Command>)>;

fn cases(game: &Game) -> Cases {
    let (home, village) = ((0, 0), game.tile((4, 4)));
    let offer = |to, gold| OfferTruce { to: Seat(to), gold };
    let assign = |places| AssignTiles { city: game.tile(home), tiles: game.tiles(places) };
    let far = Tile(u16::MAX);
    vec![
        (TurnEnded, vec![EndTurn, EndTurn]),
        (TurnEnded, vec![Resign, EndTurn]),
        (NoSuchUnit, vec![Fortify { unit: UnitId(99) }]),
        (NoSuchCity, vec![game.rush((9, 0))]),
        (NoSuchCity, vec![SetFocus { city: Some(far) }]),
        (NotVisible, vec![game.attack((4, 0), (9, 0))]),
        (NotVisible, vec![game.walk((4, 5), &[(5, 5), (6, 5)])]),
        (NotVisible, vec![Annex { village: far }]),
        (NotVisible, vec![Attack { unit: game.unit((4, 0)).id, target: far }]),
        (BrokenPath, vec![game.walk((4, 0), &[])]),
        (BrokenPath, vec![game.walk((4, 0), &[(2, 0)])]),
        (BrokenPath, vec![Move { unit: game.unit((4, 0)).id, path: vec![far] }]),
        (Blocked, vec![game.walk((4, 0), &[(4, 1)])]),
        (Blocked, vec![game.walk((4, 0), &[(5, 0)])]),
        (Blocked, vec![game.walk((4, 5), &[(4, 4)])]),
        (Occupied, vec![game.walk((4, 0), &[(3, 1)])]),
        (NoMovesLeft, vec![game.walk((4, 0), &[(3, 0), (2, 0), (1, 0)])]),
        (NoMovesLeft, vec![game.attack((4, 0), (5, 0)), game.walk((4, 0), &[(3, 0)])]),
        (AlreadyActed, vec![game.attack((4, 0), (5, 0)), game.attack((4, 0), (5, 0))]),
        (AlreadyActed, vec![game.fortify((4, 0)), game.attack((4, 0), (5, 0))]),
        (AlreadyActed, vec![game.attack((4, 0), (5, 0)), game.fortify((4, 0))]),
        (WrongRole, vec![game.found((4, 0))]),
        (WrongRole, vec![game.fortify((2, 1))]),
        (WrongRole, vec![game.attack((2, 1), (5, 0))]),
        (OutOfRange, vec![game.attack((4, 5), (5, 0))]),
        (OutOfRange, vec![game.walk((4, 5), &[(3, 5), (2, 5)]), Annex { village }]),
        (NoTarget, vec![game.attack((4, 0), (3, 0))]),
        (NoTarget, vec![game.attack((4, 0), (3, 1))]),
        (NoTarget, vec![Annex { village: game.tile(home) }]),
        (QuotaFull, vec![Annex { village }, game.found((2, 1))]),
        (TooClose, vec![game.found((2, 1))]),
        (BadSite, vec![game.found((12, 5))]),
        (JustCaptured, vec![Annex { village }, game.queue((4, 4), &["farm"])]),
        (QueueTooLong, vec![game.queue(home, &["farm", "walls", "drill", "zeal"])]),
        (NotBuildable, vec![game.queue(home, &["bandit"])]),
        (NeedsResearch, vec![game.queue(home, &["zealot"])]),
        (NeedsResearch, vec![game.queue(home, &["zeal", "crusade"])]),
        (NeedsNode, vec![game.queue(home, &["rider"])]),
        (AlreadyHave, vec![game.queue(home, &["farm", "farm"])]),
        (AlreadyHave, vec![game.queue(home, &["drill"]), game.queue((0, 4), &["drill"])]),
        (NoFreeSlot, vec![game.queue(home, &["farm", "walls", "statue"])]),
        (DoctrineClosed, vec![game.queue(home, &["zeal"]), game.queue((0, 4), &["thrift"])]),
        (UnitCap, vec![game.queue(home, &["spear"]), game.queue((0, 4), &["spear"])]),
        (NothingToRush, vec![game.rush(home)]),
        (AlreadyRushed, vec![game.queue(home, &["farm"]), game.rush(home), game.rush(home)]),
        (AlreadyRushed, vec![game.queue(home, &["farm"]), game.rush(home), game.queue(home, &[])]),
        (NotEnoughGold, vec![offer(2, 61)]),
        (NotEnoughGold, vec![offer(2, -1)]),
        (NotEnoughGold, vec![offer(2, 11), Annex { village }]),
        (NotMet, vec![offer(3, 0)]),
        (NotMet, vec![offer(1, 0)]),
        (NotMet, vec![offer(0, 0)]),
        (NotMet, vec![offer(200, 0)]),
        (OfferPending, vec![offer(2, 0), offer(2, 0)]),
        (NoOffer, vec![AcceptTruce { from: Seat(2) }]),
        (NoOffer, vec![DeclineTruce { from: Seat(200) }]),
        (NotInRules, vec![game.research("drill")]),
        (NotWorkable, vec![assign(&[(3, 0)])]),
        (NotWorkable, vec![assign(&[(1, 0), (1, 1)])]),
    ]
}

fn local_board() -> Game {
    let mut game = Game::local(
        "1C1w 1w  . 1w . 1w 2C
         f1w  1s  . .  . .  .
         .    .   . .  . .  .
         1C   .   . .  . .  .
         ~    .   . .  . .  .",
    );
    game.learn(1, "drill");
    game.edit_land((1, 0), |land| land.road = true);
    let gardens = game.rules().find_building("gardens").unwrap();
    game.edit(|parts| parts.layout.wonders.push(gardens));
    game
}

fn local_cases(game: &Game) -> Cases {
    let (home, port, worker) = ((0, 0), (0, 3), (1, 0));
    let unknown = Work::Improve(ImprovementId(9));
    vec![
        (WrongRole, vec![game.improve((1, 1), "road")]),
        (AlreadyActed, vec![game.improve(worker, "field"), game.improve(worker, "mine")]),
        (NoMovesLeft, vec![game.improve(worker, "field"), game.walk(worker, &[(2, 0)])]),
        (CannotImprove, vec![game.improve(home, "road")]),
        (CannotImprove, vec![game.improve(worker, "road")]),
        (CannotImprove, vec![game.improve(worker, "clean")]),
        (CannotImprove, vec![game.improve((0, 1), "field")]),
        (CannotImprove, vec![game.improve((3, 0), "field")]),
        (CannotImprove, vec![game.improve((5, 0), "road")]),
        (CannotImprove, vec![Improve { unit: game.unit(worker).id, work: unknown }]),
        (Obsolete, vec![game.queue(home, &["guard"])]),
        (WonderTaken, vec![game.queue(home, &["gardens"])]),
        (NeedsTerrain, vec![game.queue(home, &["harbour"])]),
        (AlreadyHave, vec![game.queue(home, &["palace"])]),
        (AlreadyHave, vec![game.queue(home, &["bastion"]), game.queue(port, &["bastion"])]),
        (NothingToRush, vec![game.queue(home, &["mint"]), game.rush(home)]),
    ]
}

fn sea_board() -> Game {
    Game::at_sea(&[DICE, ("truce = { turns = 3 }", "")], "1C 1w ~1tss 1s 2s . . 2C")
}

fn sea_cases(game: &Game) -> Cases {
    let fight = game.attack((3, 0), (4, 0));
    vec![
        (NeedsBuilding, vec![game.queue((0, 0), &["college"])]),
        (NeedsPort, vec![game.queue((0, 0), &["ferry"])]),
        (Unsettled, vec![fight.clone(), fight]),
        (NotInRules, vec![OfferTruce { to: Seat(2), gold: 0 }]),
        (NotInRules, vec![AcceptTruce { from: Seat(2) }]),
        (Afloat, vec![Fortify { unit: game.one('s', (2, 0)).id }]),
        (NoBerth, vec![game.walk((1, 0), &[(2, 0)])]),
        (NotBuildable, vec![SetResearch { research: ResearchId(9) }]),
    ]
}

#[track_caller]
fn refused_by_world(game: &mut Game, seat: u8, commands: &[Command]) -> Rejection {
    let before = game.world.to_parts();
    let rejected = game.world.apply(Seat(seat), commands).expect_err(&format!("{commands:?}"));
    assert_eq!(rejected.index, commands.len() - 1, "{commands:?}: {rejected}");
    assert_eq!(game.world.to_parts(), before, "{commands:?}");
    rejected.reason
}

/// Checks each case against the world and against the view, and returns the reasons.
fn refuse_all(game: &mut Game, cases: fn(&Game) -> Cases) -> Vec<Rejection> {
    let mut reached = Vec::new();
    for (reason, commands) in cases(game) {
        assert_eq!(refused_by_world(game, 1, &commands), reason, "{commands:?}");
        let (mut view, (last, earlier)) = (game.view(1), commands.split_last().unwrap());
        earlier.iter().for_each(|command| assert!(view.apply(command).is_ok()));
        let before = view.layout().clone();
        assert_eq!(view.apply(last), Err(reason), "{commands:?}");
        assert_eq!(view.layout(), &before, "{commands:?}");
        reached.push(reason);
    }
    reached
}

#[test]
fn every_reason_is_reached_and_changes_nothing() {
    let mut game = board();
    let mut reached = refuse_all(&mut game, cases);
    reached.extend(refuse_all(&mut local_board(), local_cases));
    reached.extend(refuse_all(&mut sea_board(), sea_cases));

    let mut expect = |game: &mut Game, seat, command, reason| {
        assert_eq!(refused_by_world(game, seat, &[command]), reason);
        reached.push(reason);
    };
    expect(&mut game, 2, EndTurn, OutOfTurn);
    expect(&mut game, 9, EndTurn, SeatOut);
    game.play(1, &[OfferTruce { to: Seat(2), gold: 0 }, EndTurn]);
    game.play(2, &[AcceptTruce { from: Seat(1) }]);
    let attack = game.attack((5, 0), (4, 0));
    expect(&mut game, 2, attack, UnderTruce);
    expect(&mut game, 2, OfferTruce { to: Seat(1), gold: 0 }, UnderTruce);
    game.play(3, &[Resign]);
    expect(&mut game, 3, Resign, SeatOut);
    game.play(1, &[Resign]);
    expect(&mut game, 2, EndTurn, MatchOver);

    let missed: Vec<_> = Rejection::ALL.iter().filter(|reason| !reached.contains(reason)).collect();
    assert!(missed.is_empty(), "{missed:?}");
}
