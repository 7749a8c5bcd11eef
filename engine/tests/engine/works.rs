//! Workers, roads and pollution.

use rakip_engine::Command::EndTurn;
use rakip_engine::{EventKind, Rejection, YieldId, Yields};

use crate::game::{At, Game};

const HOME: At = (0, 0);
const PLOT: At = (1, 0);

fn plot() -> Game {
    Game::local("1C 1w . . . . 2C")
}

fn income(game: &Game, at: At) -> Yields {
    game.position().tile_income(game.tile(at))
}

#[test]
fn a_job_goes_on_by_itself_and_changes_the_tile_when_it_is_done() {
    let mut game = plot();
    game.play(1, &[game.improve(PLOT, "field")]);
    game.finish_round();
    assert_eq!((game.unit(PLOT).job.unwrap().turns_left, income(&game, PLOT)[YieldId::FOOD]), (1, 0));
    assert_eq!(game.refusal(1, game.improve(PLOT, "field")), Rejection::AlreadyActed);
    game.play(1, &[EndTurn]);
    assert_eq!((game.unit(PLOT).job, income(&game, PLOT)[YieldId::FOOD]), (None, 2));
    assert_eq!(game.seen(1, EventKind::TileImproved)[0].at, Some(game.tile(PLOT)));
    assert!(game.seen(2, EventKind::TileImproved).is_empty());
}

#[test]
fn moving_gives_a_job_up_and_another_job_starts_afresh() {
    let mut game = plot();
    game.play(1, &[game.improve(PLOT, "field")]);
    game.finish_round();
    game.play(1, &[game.improve(PLOT, "road")]);
    game.finish_round();
    game.play(1, &[game.walk(PLOT, &[(2, 0)]), EndTurn]);
    assert_eq!(
        (game.unit((2, 0)).job, game.land(PLOT).road, game.land(PLOT).improvement),
        (None, false, None)
    );
}

#[test]
fn an_improvement_needs_its_research_and_replaces_another() {
    let mut game = plot();
    assert_eq!(game.refusal(1, game.improve(PLOT, "mine")), Rejection::NeedsResearch);
    game.learn(1, "drill");
    for work in ["field", "road", "mine"] {
        game.play(1, &[game.improve(PLOT, work)]);
        (0..2).for_each(|_| game.finish_round());
    }
    assert_eq!(income(&game, PLOT), Yields::new(0, 3, 1));
}

#[test]
fn a_job_is_given_up_when_its_tile_is_lost() {
    let mut game = plot();
    game.play(1, &[game.improve(PLOT, "field")]);
    game.edit_land(PLOT, |land| land.owner = rakip_engine::Seat::NEUTRAL);
    game.play(1, &[EndTurn]);
    assert_eq!((game.unit(PLOT).job, game.land(PLOT).improvement), (None, None));
}

#[test]
fn a_road_on_free_land_speeds_anyone_and_a_rival_sees_no_job() {
    let mut game = Game::local(
        "1C . . f1w 2s . 2C
         .  . . .   .  . .",
    );
    game.play(1, &[game.improve((3, 0), "road")]);
    assert_eq!(game.view(2).defender(game.tile((3, 0))).unwrap().job, None);
    (0..2).for_each(|_| game.finish_round());
    game.play(1, &[game.walk((3, 0), &[(2, 0)]), EndTurn]);
    game.play(2, &[game.walk((4, 0), &[(3, 0)])]);
    assert_eq!(game.unit((3, 0)).moves_left, 1);
}

#[test]
fn a_large_city_pollutes_a_tile_that_a_worker_can_clean() {
    let mut game = Game::local(
        "1C g1w . . . . 2C
         ~  ~   . . . . .",
    );
    game.edit_city(HOME, |city| (city.population, city.food) = (2, 0));
    game.finish_round();
    assert!(!game.land(PLOT).polluted);
    game.edit_city(HOME, |city| (city.population, city.food) = (3, 20));
    game.play(1, &[EndTurn]);
    assert_eq!(game.seen(1, EventKind::Polluted)[0].at, Some(game.tile(PLOT)));
    assert_eq!(income(&game, PLOT)[YieldId::FOOD], 1);
    game.finish_round();
    game.play(1, &[game.queue(HOME, &["sewer"]), game.improve(PLOT, "clean"), EndTurn]);
    assert_eq!((game.city(HOME).population, income(&game, PLOT)[YieldId::FOOD]), (3, 3));
    assert!(game.seen(1, EventKind::Polluted).is_empty());
}

#[test]
fn a_city_founded_on_pollution_clears_it() {
    let mut game = Game::local("1p . . . 2C");
    game.edit_land(HOME, |land| land.polluted = true);
    game.play(1, &[game.found(HOME)]);
    assert!(!game.land(HOME).polluted);
}
