use std::collections::BTreeSet;

use rakip_engine::Seat;
use rakip_planner::{Game, MIXED, Opponents, Roster, SeatChoice};

fn opponents() -> std::sync::Arc<Opponents> {
    Game::standard().unwrap().opponents
}

fn mixed(count: usize) -> Vec<SeatChoice> {
    vec![SeatChoice::computer(MIXED, "normal"); count]
}

fn dealt(opponents: &Opponents, seed: u64, seats: &[SeatChoice]) -> Vec<String> {
    Roster::deal(opponents, seed, seats).unwrap().entries.into_iter().map(|entry| entry.personality).collect()
}

#[test]
fn each_seat_has_its_own_personality_and_difficulty() {
    let seats = [
        SeatChoice::computer("defensive", "easy"),
        SeatChoice::External,
        SeatChoice::computer("opportunist", "hard"),
    ];
    let roster = Roster::deal(&opponents(), 1, &seats).unwrap();
    let seat = |seat| roster.entry(Seat(seat)).map(|it| (it.personality.as_str(), it.difficulty.as_str()));
    assert_eq!([1, 2, 3].map(seat), [Some(("defensive", "easy")), None, Some(("opportunist", "hard"))]);
}

#[test]
fn mixed_is_the_default_personality_and_is_no_difficulty() {
    assert_eq!(SeatChoice::computer("", "easy"), SeatChoice::computer(MIXED, "easy"));
    let fault = Roster::deal(&opponents(), 1, &[SeatChoice::computer(MIXED, MIXED)]).unwrap_err();
    assert_eq!(fault.field, "seats[0].difficulty");
}

#[test]
fn the_seed_shuffles_the_pool_and_none_repeats_until_it_runs_out() {
    let opponents = opponents();
    let mut orders = BTreeSet::new();
    for seed in 0..60 {
        let names = dealt(&opponents, seed, &mixed(6));
        assert_eq!(names, dealt(&opponents, seed, &mixed(6)));
        assert_eq!(names[..2], dealt(&opponents, seed, &mixed(2)));
        assert!(names.chunks(3).all(|round| round.iter().collect::<BTreeSet<_>>().len() == 3), "{names:?}");
        orders.insert(names[..3].to_vec());
    }
    assert_eq!(orders.len(), 6);
}

#[test]
fn pinned_and_human_seats_do_not_affect_the_deal() {
    let (opponents, mut seats) = (opponents(), mixed(4));
    seats.insert(1, SeatChoice::computer("defensive", "hard"));
    seats.insert(0, SeatChoice::External);
    for seed in 0..20 {
        let mut names = dealt(&opponents, seed, &seats);
        assert_eq!(names.remove(1), "defensive");
        assert_eq!(names, dealt(&opponents, seed, &mixed(4)));
    }
}

#[test]
fn a_match_is_recorded_under_its_hardest_tier() {
    let recorded = |tiers: &[&str]| {
        let seats: Vec<SeatChoice> = tiers.iter().map(|tier| SeatChoice::computer(MIXED, tier)).collect();
        Roster::deal(&opponents(), 1, &seats).unwrap().tier.unwrap()
    };
    assert_eq!(recorded(&["easy", "hard", "normal"]), "hard");
    assert_eq!(recorded(&["normal", "easy"]), "normal");
    assert_eq!(recorded(&["easy", "Adaptive"]), "normal");
    assert_eq!(recorded(&["adaptive", "hard"]), "hard");
    assert_eq!(Roster::deal(&opponents(), 1, &[SeatChoice::External]).unwrap().tier, None);
}
