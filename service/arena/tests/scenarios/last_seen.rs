use crate::scene::Scene;

#[test]
fn a_city_out_of_sight_counts_as_it_was_last_seen() {
    let target = |seen: i32, real: i32| {
        let mut scene = Scene::campaign("1C 1s . . . . . . . 2C:").city((9, 0), |city| city.health = real);
        scene.parts.knowledge[0].cities[0].health = seen;
        scene.plan().target()
    };
    assert_eq!(target(10, 75), Some((9, 0)));
    assert_eq!(target(75, 10), None);
}

#[test]
fn a_node_draws_a_settler_only_if_its_tile_was_seen() {
    let site = |cell: &str| {
        let scene = Scene::campaign(&format!("1C . . 1p . . . . . {cell} . ~ 2C"));
        scene.weight("node_worth", 1000).plan().goal_of((3, 0))
    };
    assert_eq!(site("W?"), site(".?"));
    assert!(site("W:").0 >= 7 && site(".:").0 < 7);
}

#[test]
fn a_ruin_draws_a_scout_only_if_its_tile_was_seen() {
    let scene = |cell: &str| Scene::campaign(&format!("? . . . . 1e . 1C . . . {cell} ~ 2C"));
    scene("R:").check(&["move 5,0 8,0 SEEK_RUIN"]);
    scene(".:").check(&["move 5,0 2,0 EXPLORE"]);
    assert_eq!(scene("R?").check(&["move 5,0 * EXPLORE"]).lines, scene(".?").plan().lines);
}
