use rakip_arena::{Match, Report, SeatReport};
use rakip_engine::CommandKind;
use rakip_planner::Explain;
use rayon::prelude::*;

use crate::variety::{shipped_games, varied_match};

const MATCHES: usize = 12;

#[test]
fn varied_matches_are_games_and_nothing_is_rejected() {
    for game in shipped_games() {
        let name = &game.rules.name;
        let play = |seed| {
            let mut running = Match::of_planners(&game, &varied_match(&game, seed), Explain::None).unwrap();
            running.report(|_, _| {}).unwrap_or_else(|error| panic!("{name} {seed}: {error}"))
        };
        let reports: Vec<Report> = (0..MATCHES as u64).into_par_iter().map(play).collect();
        let matches_with = |happened: fn(&SeatReport) -> bool| {
            reports.iter().filter(|report| report.seats.iter().any(happened)).count()
        };
        assert_eq!(matches_with(|seat| seat.gave(CommandKind::FoundCity) > 1), MATCHES, "{name}");
        assert!(matches_with(|seat| seat.kills > 0) >= MATCHES * 3 / 4, "{name}");
        assert!(matches_with(|seat| seat.cities_taken > 0) >= MATCHES / 3, "{name}");
    }
}
