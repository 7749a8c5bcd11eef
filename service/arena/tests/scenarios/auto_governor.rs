use rakip_engine::{City, YieldId, Yields};
use rakip_planner::{Delegation, Governor};

use crate::scene::Scene;

/// Grassland, wheat, forest, a mine and sea around a city on plains, which brings in 3 food itself.
const BOARD: &str = "
    ^ ^  ^  ^  ^ ^ ^ ^  ^ ^
    ^ g  gW f  ^ ^ ^ ^  ^ ^
    ^ hm 1C ~  ^ ^ ^ 2C ^ ^
    ^ ^  ^  ^  ^ ^ ^ ^  ^ ^
    ^ ^  ^  ^  ^ ^ ^ ^  ^ ^";

fn town(population: i32, food: i32) -> Scene {
    Scene::classic(BOARD).city((2, 2), |city| (city.population, city.food) = (population, food))
}

#[track_caller]
fn govern(scene: &mut Scene, weights: [i32; 3], avoid_growth: bool, expected: &[&str]) -> City {
    let ([food, production, gold], city) = (weights, scene.tile((2, 2)));
    let mut delegation = Delegation::default();
    delegation.governors.push(Governor::new(city, Some(Yields::new(food, production, gold)), avoid_growth));
    scene.advise(&delegation, expected);
    scene.view().city_at(city).unwrap().clone()
}

#[test]
fn citizens_follow_the_weights() {
    for (weights, best) in [([0, 100, 0], (1, 2)), ([0, 0, 100], (3, 2))] {
        let mut scene = town(1, 0);
        assert_eq!(govern(&mut scene, weights, false, &["assign_tiles"]).assigned, [scene.tile(best)]);
    }
    govern(&mut town(1, 0), [100, 0, 0], false, &["!assign_tiles"]);
}

#[test]
fn a_weight_of_minus_100_shuns_a_yield() {
    let mut scene = town(1, 0);
    let city = govern(&mut scene, [-100, 1, 0], false, &["assign_tiles ASSIGN_CITIZENS"]);
    assert_eq!(scene.view().tile_income(city.assigned[0])[YieldId::FOOD], 0);
}

#[test]
fn no_weights_starve_a_city_that_could_be_fed() {
    let mut scene = town(4, 0);
    let city = govern(&mut scene, [-100, 10, 0], false, &["!STARVING"]);
    assert_eq!(scene.view().food_surplus(&city), 0);
}

#[test]
fn a_city_that_cannot_be_fed_is_reported() {
    govern(&mut town(7, 0), [0, 100, 0], false, &["STARVING"]);
}

#[test]
fn avoiding_growth_neither_grows_nor_starves() {
    let sizes = [true, false].map(|avoid_growth| {
        let mut scene = town(3, 16);
        for _ in 0..15 {
            govern(&mut scene, [100, 10, 0], avoid_growth, &["!STARVING", "!GROWING"]);
            scene.pass_round();
        }
        scene.parts.layout.cities[0].population
    });
    assert!(sizes[0] == 3 && sizes[1] > 3, "{sizes:?}");
}

#[test]
fn growth_that_cannot_be_avoided_is_reported() {
    govern(&mut town(1, 9), [0, 1, 0], true, &["GROWING"]);
}

#[test]
fn the_opponent_takes_citizens_off_food_in_a_full_city() {
    let board = BOARD.replace("^ ^  ^  ^  ^ ^ ^ ^  ^ ^", "gW gW f f f ^ ^ ^ ^ ^");
    let full = Scene::classic(&board).city((2, 2), |city| city.population = 6);
    full.check(&["assign_tiles ASSIGN_CITIZENS"]);
}
