//! Whoever is stuck finds another way or another goal, or says so.

use rakip_engine::Seat;
use rakip_planner::{Delegation, Patrol};

use crate::scene::{At, Scene, classic, standard};

fn patrol(scene: &Scene, at: At, route: &[At]) -> Delegation {
    let patrol = Patrol::new(scene.id(at), route.iter().map(|&stop| scene.tile(stop)).collect());
    Delegation { patrols: vec![patrol], ..Delegation::default() }
}

fn worker(scene: &Scene, at: At) -> Delegation {
    Delegation { workers: vec![scene.id(at)], ..Delegation::default() }
}

/// Asks the advisors for up to `turns`, and says whether `is_done` came to hold.
fn advised_until(
    mut scene: Scene,
    mut delegation: Delegation,
    turns: usize,
    is_done: impl Fn(&Scene) -> bool,
) -> bool {
    (0..turns).any(|_| {
        delegation.patrols = scene.advise(&delegation, &[]).patrols;
        scene.pass_round();
        is_done(&scene)
    })
}

#[test]
fn an_army_goes_round_a_pass_that_a_truce_partner_blocks() {
    let board = "
        . .    .  .  ^ ^  . . . . .  . .
        . 1s   1r .  ^ ^  . . . . .  . .
        . 1a   1r 1s . 2e . . . . 3C . .
        . .    .  .  ^ ^  . . . . .  . .
        . 1C*s .  .  ^ ^  . . . . .  . .
        . .    .  .  ^ ^  . . . . .  . .
        . .    .  .  . .  . . . . .  . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        assert!(scene.relation(2, |it| it.truce_turns = 20).takes_within(12, (10, 2)));
    }
}

#[test]
fn an_archer_in_the_only_pass_makes_room_for_a_captor() {
    let board = "
        . .   . . .  .  ^   ^   ^ ^    ^
        . .   . . 1s 1s ^   ^   ^ ^    ^
        . 1C* . . 1s 1s h1s h1a h h2C* ^
        . .   . . 1s 1s ^   ^   ^ ^    ^
        . .   . . .  .  ^   ^   ^ ^    ^";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        let mut scene = scene.length("conquest").turn(100).city((9, 2), |city| city.health = 0);
        scene.parts.layout.units.iter_mut().for_each(|soldier| soldier.attack = 60);
        assert!(scene.takes_within(12, (9, 2)));
    }
}

#[test]
fn a_patrol_takes_the_other_pass_or_says_that_it_has_none() {
    let board = "
        . .   .  . ^ ^  . . . . . . .
        . .   .  . ^ ^  . . . . . . .
        . .   1s . . 2e . . . . . . .
        . .   .  . ^ ^  . . . . . . .
        . 1C* .  . ^ ^  . . . . . . .
        . .   .  . ^ ^  . . . . . . .
        . .   .  . . .  . . . . . . .";
    for scene in Scene::placed(&standard(), board) {
        let scene = scene.relation(2, |it| it.truce_turns = 20);
        let (id, delegation) = (scene.id((2, 2)), patrol(&scene, (2, 2), &[(8, 3), (2, 3)]));
        assert!(advised_until(scene, delegation, 7, |scene| scene.distance(id, (8, 3)) == 0));
    }
    let closed = board.rsplit_once('\n').unwrap().0;
    for scene in Scene::placed(&standard(), closed) {
        let mut scene = scene.relation(2, |it| it.truce_turns = 20);
        scene.advise(&patrol(&scene, (2, 2), &[(8, 3), (2, 3)]), &["STOP_UNREACHABLE"]);
    }
}

#[test]
fn a_worker_takes_the_other_pass() {
    let board = "
        ~ ~ ~   ~ ~  ~ ~  ~ ~ ~ ~ ~ ~  ~ ~
        ~ . .   . .  . ^  . . . . . .  . ~
        ~ . 1C* . 1w . 2e . . . % . 1C . ~
        ~ . .   . .  . ^  . . . . . .  . ~
        ~ . .   . .  . ^  . . . . . .  . ~
        ~ . .   . .  . ^  . . . . . .  . ~
        ~ . .   . .  . .  . . . . . .  . ~
        ~ ~ ~   ~ ~  ~ ~  ~ ~ ~ ~ ~ ~  ~ ~";
    for scene in Scene::placed(&classic(), board) {
        let scene = scene.relation(2, |it| it.truce_turns = 20);
        let delegation = worker(&scene, (4, 2));
        assert!(advised_until(scene, delegation, 10, |scene| !scene
            .view()
            .land(scene.tile((10, 2)))
            .polluted));
    }
}

#[test]
fn a_worker_whose_way_passes_an_enemy_takes_another_job() {
    let board = "
        ~ ~ ~ ~   ~  ~ ~ ~ ~ ~  ~ ~ ~ ~ ~  ~ ~ ~
        ~ . . .   .  . ~ ~ ~ ~  ~ ~ . . .  . . ~
        ~ . . .   .  . ~ ~ ~ ~  ~ ~ . . .  . . ~
        ~ . . 1C* 1w . . . . .  . . . % 1C . . ~
        ~ . . .   .  . ~ ~ ~ .  ~ ~ . . .  . . ~
        ~ . . .   .  . ~ ~ ~ 2s ~ ~ . . .  . . ~
        ~ ~ ~ ~   ~  ~ ~ ~ ~ ~  ~ ~ ~ ~ ~  ~ ~ ~";
    for mut scene in Scene::placed(&classic(), board) {
        // Unpaid, the enemy would be disbanded.
        scene.parts.layout.seats[1].holdings.stock[rakip_engine::YieldId::GOLD] = 100;
        let has_worked = |scene: &Scene| {
            scene.parts.layout.land.iter().any(|land| land.road || land.improvement.is_some())
        };
        let delegation = worker(&scene, (4, 3));
        assert!(advised_until(scene, delegation, 7, has_worked));
    }
}

#[test]
fn a_settler_whose_site_is_occupied_picks_another() {
    let board = "
        . .    . . .   . .  . . . . .
        . .    . . .   . I  . . . . .
        . .    . . .   . .  . . . . .
        . 1C*s . . W1p . 2e . W . . .
        . .    . . .   . .  . . . . .
        . .    . . .   . H  . . . . .
        . .    . . .   . .  . . . . .";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        let mut scene = scene.turn(12).relation(2, |it| it.truce_turns = 9);
        scene.play_rounds(3);
        assert_eq!(scene.view().city_count(Seat(1)), 2);
    }
}

#[test]
fn a_patrol_that_sights_an_enemy_over_water_goes_on_with_its_round() {
    let board = "
        .   . . .  . .  . . .
        1C* . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . 1s ~ 2e . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  ~ .  . . .
        .   . . .  . .  . . .";
    for scene in Scene::placed(&standard(), board) {
        let (id, delegation) = (scene.id((3, 6)), patrol(&scene, (3, 6), &[(3, 7), (0, 7), (0, 5), (3, 5)]));
        assert!(advised_until(scene, delegation, 4, |scene| scene.distance(id, (0, 5)) == 0));
    }
}

#[test]
fn a_city_across_a_bay_is_joined_by_another_link() {
    let board = "
        ~ ~ ~ ~   ~  ~ ~ ~  ~ ~ ~
        ~ . . 1C* ~  ~ ~ 1C . . ~
        ~ . . 1w  ~  ~ ~ .  . . ~
        ~ . . .   ~  ~ ~ .  . . ~
        ~ . . .   ~  ~ ~ .  . . ~
        ~ . . .   ~  ~ ~ .  . . ~
        ~ . . .   ~  ~ ~ .  . . ~
        ~ . . .   ~  ~ ~ .  . . ~
        ~ . . .   1C . . .  . . ~
        ~ . . .   .  . . .  . . ~
        ~ ~ ~ ~   ~  ~ ~ ~  ~ ~ ~";
    for scene in Scene::placed(&classic(), board) {
        let has_road =
            |scene: &Scene| [(7, 5), (8, 5), (9, 5)].iter().any(|&at| scene.view().land(scene.tile(at)).road);
        let delegation = worker(&scene, (3, 2));
        assert!(advised_until(scene, delegation, 45, has_road));
    }
}
