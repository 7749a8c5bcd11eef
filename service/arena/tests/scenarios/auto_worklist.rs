use rakip_engine::Item;
use rakip_planner::{Delegation, Worklists};

use crate::scene::Scene;

fn town(own: &[&str]) -> Scene {
    let open = ". . . . . . . . . . . .";
    let board = [open, open, ". . 1C . . . . . 2C . . .", open, open].join("\n");
    Scene::classic(&board).researched(&["pottery"]).queue((2, 2), own)
}

fn with_building(scene: Scene, name: &str) -> Scene {
    let Item::Building(id) = scene.item(name) else { panic!("{name} is no building") };
    let wonder = scene.game.rules.buildings[id.index()].wonder;
    let mut scene = scene.city((2, 2), |city| city.buildings.push(id));
    scene.parts.layout.wonders.extend(wonder.then_some(id));
    scene
}

/// The queue afterwards.
#[track_caller]
fn follow(mut scene: Scene, overriding: &[&str], normal: &[&str], expected: &[&str]) -> String {
    let items = |names: &[&str]| names.iter().map(|name| scene.item(name)).collect();
    let delegation = Delegation {
        worklists: Worklists::new(vec![scene.tile((2, 2))], items(overriding), items(normal)),
        ..Delegation::default()
    };
    scene.advise(&delegation, expected);
    scene.advise(&delegation, &["!queue"]);
    let queue = scene.parts.layout.cities[0].queue.iter();
    queue.map(|&item| scene.game.rules.item_name(item)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_overriding_list_comes_first_with_its_highest_unbuilt_entry() {
    let scene = with_building(town(&["warriors"]), "barracks");
    let expected = ["queue 2,2 workshop BUILD_OVERRIDING"];
    assert_eq!(
        follow(scene, &["barracks", "factory", "workshop"], &["granary"], &expected),
        "workshop warriors"
    );
}

#[test]
fn it_waits_for_what_is_under_way() {
    let scene = town(&["warriors", "granary"]).city((2, 2), |city| city.progress = 5);
    assert_eq!(follow(scene, &["workshop"], &[], &[]), "warriors workshop granary");
}

#[test]
fn it_pushes_nothing_out_of_a_full_queue() {
    assert_eq!(
        follow(town(&["warriors"; 8]), &["workshop"], &[], &["QUEUE_FULL"]),
        ["warriors"; 8].join(" ")
    );
}

#[test]
fn the_citys_own_list_comes_before_the_normal_one() {
    assert_eq!(follow(town(&["warriors"]), &[], &["granary"], &["!queue"]), "warriors");
    assert_eq!(
        follow(town(&["coinage", "warriors"]), &[], &["granary"], &["queue * * BUILD_OWN"]),
        "warriors"
    );
}

#[test]
fn the_normal_list_fills_an_empty_queue_and_ends_coinage() {
    for own in [&[][..], &["coinage"]] {
        assert_eq!(follow(town(own), &[], &["granary"], &["queue 2,2 granary BUILD_NORMAL"]), "granary");
    }
}

#[test]
fn with_nothing_left_it_builds_coinage_and_says_so() {
    let scene = with_building(town(&[]), "granary");
    assert_eq!(follow(scene, &["granary"], &["granary"], &["queue 2,2 coinage", "COINAGE"]), "coinage");
}

#[test]
fn only_the_normal_list_skips_what_a_wonder_supplies() {
    let scene = with_building(town(&[]), "pyramids");
    assert_eq!(follow(scene.clone(), &[], &["granary", "workshop"], &[]), "workshop");
    assert_eq!(follow(scene, &["granary", "workshop"], &[], &[]), "granary");
}

#[test]
fn production_carried_over_from_the_last_item_is_no_work_under_way() {
    let scene = town(&["granary"]).city((2, 2), |city| city.progress = 1);
    assert_eq!(follow(scene, &["warriors"], &[], &[]), "warriors granary");
}
