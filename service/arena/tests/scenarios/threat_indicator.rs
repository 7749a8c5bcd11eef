use rakip_engine::{Seat, rules};
use rakip_planner::{Game, Ratio, Roster, RosterEntry, STANDARD, Threat, assess_threats};

use crate::scene::{Planned, Scene};

/// The lines of the player in seat 1, against `personalities` from seat 2 on.
fn lines(scene: &Scene, personalities: &[&str]) -> Vec<Threat> {
    let entries = (2..).zip(personalities).map(|(seat, name)| RosterEntry::new(Seat(seat), name, "normal"));
    assess_threats(&scene.view(), &Roster::from_entries(entries.collect()), &scene.game.opponents).unwrap()
}

fn reading(scene: &Scene, personality: &str) -> (Ratio, bool) {
    let line = lines(scene, &[personality]).remove(0);
    (line.ratio, line.targets_you)
}

#[test]
fn each_opponent_has_a_line_with_its_personality_and_ratio() {
    let scene = Scene::new("1C 1s 1s . 2s . 3s 3s 3s 3s");
    let lines = lines(&scene, &["defensive", "opportunist"]);
    let read: Vec<_> =
        lines.iter().map(|it| (it.seat.0, &*it.personality, it.ratio, it.targets_you)).collect();
    assert_eq!(
        read,
        [(2, "defensive", Ratio::Percent(200), false), (3, "opportunist", Ratio::Percent(50), true)]
    );
}

#[test]
fn the_target_mark_is_set_just_below_even() {
    let at = |attack| {
        Scene::new("1C 1s . 2s")
            .unit((1, 0), |unit| unit.attack = attack)
            .unit((3, 0), |unit| unit.attack = 1000)
    };
    for personality in ["expansionist", "defensive", "opportunist"] {
        assert_eq!(reading(&at(999), personality), (Ratio::Percent(99), true));
        assert_eq!(reading(&at(1000), personality), (Ratio::Percent(100), false));
    }
}

#[test]
fn the_wake_up_shows_when_it_is_on() {
    let awake = |turn, scores| {
        let scene = Scene::new("1C . . ?2C . . ?3C").turn(turn).scores(scores);
        lines(&scene, &["defensive", "opportunist"]).iter().map(|line| line.wake_up).collect::<Vec<_>>()
    };
    assert_eq!(awake(37, &[50, 49, 10]), [true, false]);
    assert_eq!(awake(36, &[50, 49, 10]), [false, false]);
    assert_eq!(awake(37, &[50, 50, 10]), [false, false]);
}

#[test]
fn only_units_in_sight_count_and_fog_is_not_safety() {
    let seen = |rival: &str| reading(&Scene::new(&format!("1C 1s . . . . . {rival} ?2C")), "opportunist");
    assert_eq!(seen("2s 2s"), (Ratio::Percent(50), true));
    assert_eq!(seen("2s ?2s"), (Ratio::Percent(100), false));
    assert_eq!(seen(":2s ?2s"), (Ratio::UnderFog, false));
    assert_eq!(seen("2p ?2s"), (Ratio::Unarmed, false));
}

#[test]
fn a_profile_with_no_appetite_marks_no_target() {
    let meek = "[[personalities]]\nname = 'meek'\nweights = { attack_appetite = 0, conquest_appetite = 0 }";
    let game = Game::parse(rules::STANDARD, Some(&format!("{STANDARD}\n{meek}"))).unwrap();
    let scene = Scene::under(game, "1C 1s . 2s 2s");
    assert_eq!(reading(&scene, "meek"), (Ratio::Percent(50), false));
    assert_eq!(reading(&scene, "defensive"), (Ratio::Percent(50), true));
}

#[test]
fn bandits_villages_and_seats_that_are_out_get_no_line() {
    let mut scene = Scene::new("1C 1s . 2s . b X . V . . 4C");
    scene.parts.layout.seats[2].out = true;
    let lines = lines(&scene, &["defensive", "defensive", "defensive"]);
    let read: Vec<_> = lines.iter().map(|line| (line.seat.0, line.ratio)).collect();
    assert_eq!(read, [(2, Ratio::Percent(100)), (4, Ratio::UnderFog)]);
    let neutral = Roster::from_entries(vec![RosterEntry::new(Seat::NEUTRAL, "defensive", "easy")]);
    assert!(assess_threats(&scene.view(), &neutral, &scene.game.opponents).is_err());
}

#[test]
fn the_indicator_is_the_same_whatever_the_opponent_builds_or_goes_for() {
    let player = |board, build| lines(&Scene::new(board).queue((12, 0), &[build]), &["opportunist"]);
    assert_eq!(
        player("1C 2s . . . . 1C . . 1s . . 2C", "farm"),
        player("1C . . . . 2s 1C . . 1s . . 2C", "archer")
    );

    let opponent =
        |board, favourite| Scene::new(board).turn(30).far_reaching().weight(favourite, 10_000).plan();
    let west = opponent("2C . . . . . 1s 1s 1s 1C 1s 1s 1s . . . . . .", "items.farm");
    let east = opponent(". . . . . . 1s 1s 1s 1C 1s 1s 1s . . . . . 2C", "items.workshop");
    let target = |planned: &Planned| planned.explanation().army.as_ref().unwrap().target;
    assert_ne!(target(&west), target(&east));
    assert!(west.has("queue * farm") && east.has("queue * workshop"));
    assert_eq!(west.plan.indicator, east.plan.indicator);
}
