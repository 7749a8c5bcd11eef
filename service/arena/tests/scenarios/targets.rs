use rakip_planner::{Obstacle, Task};

use crate::scene::{At, Scene};

const TWINS: &str = "
    .  . . . . . . .  1s .  . . . . . . .
    2C . . . . . . 1s 1C 1s . . . . . . 3C
    .  . . . . . . .  .  .  . . . . . . .";
const WEST: At = (0, 1);
const EAST: At = (16, 1);

#[test]
fn the_army_goes_for_the_more_valuable_city() {
    for richer in [WEST, EAST] {
        let scene = Scene::campaign(TWINS).weight("citizen_worth", 1000);
        assert_eq!(scene.city(richer, |city| city.population = 4).plan().target(), Some(richer));
    }
}

#[test]
fn the_army_goes_for_the_nearer_city() {
    assert_eq!(Scene::campaign("2C . . . . . 1s 1C 1s . . . . . . . 3C").plan().target(), Some((0, 0)));
    assert_eq!(Scene::campaign("2C . . . . . . . 1s 1C 1s . . . . . 3C").plan().target(), Some((16, 0)));
}

#[test]
fn the_army_passes_over_a_nearer_city_that_it_could_not_take() {
    let scene = Scene::campaign("2C . . . . . 1C 1s . . . . . . . . . 3C");
    assert_eq!(scene.plan().target(), None);
    let planned = scene.city((17, 0), |city| city.health = 20).plan();
    assert_eq!(planned.target(), Some((17, 0)));
    assert_eq!(planned.as_target((0, 0)).excluded, Some(Obstacle::Unwinnable));
}

#[test]
fn a_truce_partner_is_never_the_target() {
    for (partner, spared, other) in [(2, WEST, EAST), (3, EAST, WEST)] {
        let planned = Scene::campaign(TWINS).relation(partner, |relation| relation.truce_turns = 5).plan();
        assert_eq!(planned.target(), Some(other));
        assert_eq!(planned.as_target(spared).excluded, Some(Obstacle::Truce));
    }
}

#[test]
fn a_village_or_a_camp_is_never_the_target() {
    let target = |cell: &str| Scene::campaign(&format!("1C 1s 1s 1s . . . . . . . {cell}")).plan().target();
    assert_eq!([target("2C"), target("V"), target("X")], [Some((11, 0)), None, None]);
}

#[test]
fn the_army_meets_at_one_rally_tile_short_of_the_target() {
    let board = "
        1s . . . . . . . . . . . . .
        1C . . 1s . . . . . . . . . 2C
        .  1s . . . . . . . . . . . .";
    let planned = Scene::campaign(board).plan();
    assert_eq!((planned.count("move * * GATHER"), planned.units_with(Task::Gather)), (3, 3));
    let army = planned.army();
    assert!(planned.explanation().tasks.iter().all(|task| task.goal == Some(army.rally)));
    assert_eq!(planned.view.grid().distance(army.rally, army.target), 4);
}

#[test]
fn the_target_changes_only_for_one_that_beats_it_by_the_tolerance() {
    let scene = Scene::campaign(TWINS).weight("citizen_worth", 1000);
    let first = scene.clone().city(WEST, |city| city.population = 2).plan();
    assert_eq!(first.target(), Some(WEST));

    let mut scene = scene.city(EAST, |city| city.population = 4).turn(22);
    let afresh = scene.plan();
    assert_eq!(afresh.target(), Some(EAST));
    let [west, east] = [WEST, EAST].map(|city| afresh.as_target(city).score.total());
    let lead_percent = ((east - west) * 100 / west) as i32;
    scene.memory = first.plan.memory;
    let target = |band| scene.clone().weight("target_tolerance_percent", band).plan().target();
    assert_eq!([target(lead_percent + 1), target(lead_percent - 1)], [Some(WEST), Some(EAST)]);
}

#[test]
fn the_shipped_tolerance_keeps_a_target_against_one_that_is_barely_better() {
    let with_richer =
        |at| Scene::campaign(TWINS).city(at, |city| city.population = 2).weight("citizen_worth", 500);
    let mut scene = with_richer(EAST);
    assert_eq!(scene.plan().target(), Some(EAST));
    scene.memory = with_richer(WEST).plan().plan.memory;
    assert_eq!(scene.plan().target(), Some(WEST));
}

#[test]
fn the_weakest_city_is_dropped_when_it_lies_across_water() {
    let board = "2C . . # . . 1s 1C 1s 1s 1s 1s 1s . . . . . . 3C";
    for (strait, target) in [(".", (0, 0)), ("~", (19, 0))] {
        for scene in Scene::at_every_tier(&board.replace('#', strait)) {
            let planned = scene.city((0, 0), |city| city.health = 10).plan();
            assert_eq!(planned.target(), Some(target));
            let unreachable = planned.as_target((0, 0)).excluded == Some(Obstacle::Unreachable);
            assert_eq!(unreachable, strait == "~");
        }
    }
}

#[test]
fn many_cities_across_water_cost_one_search_between_them() {
    let row = |y: usize| match y {
        0 => format!("2C . ~ 1C 1s 1s 1s 1s 1s 1s {} 3C", ". ".repeat(29)),
        _ => format!("{} . ~ {}", if y.is_multiple_of(3) { "2C" } else { "." }, ". ".repeat(37)),
    };
    for mut scene in Scene::at_every_tier(&Vec::from_iter((0..60).map(row)).join("\n")) {
        // Enough to search the mainland ten times, and there are twenty cities on the island.
        scene.work_budget = 10 * 37 * 60;
        let planned = scene.weight("target_distance_cost", 1).plan();
        assert_eq!((planned.target(), planned.plan.cut_short), (Some((39, 0)), false));
    }
}
