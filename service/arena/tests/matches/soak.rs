use rakip_arena::{Match, Report, SeatReport};
use rakip_engine::CommandKind;
use rakip_planner::{Explain, Game};
use rayon::prelude::*;

use crate::variety::varied_match;

#[test]
fn varied_matches_are_games_and_nothing_is_rejected() {
    let game = Game::standard().unwrap();
    let play = |seed| {
        let mut running = Match::of_planners(&game, &varied_match(&game, seed), Explain::None).unwrap();
        running.report(|_, _| {}).unwrap_or_else(|error| panic!("seed {seed}: {error}"))
    };
    let reports: Vec<Report> = (0..48).into_par_iter().map(play).collect();
    let matches_with = |happened: fn(&SeatReport) -> bool| {
        reports.iter().filter(|report| report.seats.iter().any(happened)).count()
    };
    assert_eq!(matches_with(|seat| seat.gave(CommandKind::FoundCity) > 1), 48);
    assert_eq!(matches_with(|seat| seat.kills > 0), 48);
    let with_captures = matches_with(|seat| seat.cities_taken > 0);
    assert!(with_captures >= 24, "{with_captures}");
}
