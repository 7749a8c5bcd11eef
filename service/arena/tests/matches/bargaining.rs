use rakip_arena::{Match, MatchSpec};
use rakip_engine::{Command, Seat};
use rakip_planner::{Explain, MIXED, SeatChoice, plan};

use crate::asked::{ASKED, GAME};

#[test]
fn opponents_fight_and_bargain_with_each_other() {
    let (mut blows, mut offers, mut truces) = (0, 0, 0);
    for asked in ASKED.iter() {
        for command in plan(&asked.request()).commands() {
            match command {
                Command::Attack { target, .. } => {
                    blows += i32::from(
                        asked.view.defender(target).is_some_and(|unit| unit.owner != Seat::NEUTRAL),
                    );
                }
                Command::OfferTruce { .. } => offers += 1,
                Command::AcceptTruce { .. } => truces += 1,
                _ => {}
            }
        }
    }
    assert!(blows > 20 && offers > 0 && truces > 0, "{blows} blows, {offers} offers, {truces} truces");
}

/// Views and plans are made from the world, so a world that is the same to the last field tells nobody.
#[test]
fn a_match_does_not_know_which_seats_are_human() {
    let mut spec = MatchSpec::new(3, vec![SeatChoice::computer(MIXED, "normal"); 3]);
    let computers = Match::of_planners(&GAME, &spec, Explain::None).unwrap();
    spec.seats[1] = SeatChoice::External;
    let (with_human, roster) = spec.start(&GAME).unwrap();
    assert_eq!(roster.entry(Seat(2)), None);
    // The token is a digest of the whole roster, and nothing reads it but to compare it.
    let parts = |world: &rakip_engine::World| {
        let mut parts = world.to_parts();
        parts.layout.match_token.clear();
        parts
    };
    assert_eq!(parts(&with_human), parts(computers.world()));
}
