use rakip_planner::{Obstacle, Task};

use crate::scene::Scene;

#[test]
fn the_army_waits_until_its_combined_damage_can_bring_the_city_down() {
    // The two at the front deal 54 in a round, and the third is too far off to wait for.
    let scene = |health| {
        Scene::campaign("1C 1s . . . . . . . . . . . . 1s 1s . . . 2C")
            .weight("assault_rounds_percent", 100)
            .city((19, 0), |city| city.health = health)
    };
    assert_eq!(scene(55).check(&["!move * * BESIEGE"]).army().waiting, Some(Obstacle::TooLittleDamage));
    let planned = scene(54).plan();
    assert_eq!((planned.army().waiting, planned.count("move * * BESIEGE")), (None, 2));
}

#[test]
fn each_of_the_tiers_gates_holds_back_an_army_that_has_the_damage() {
    let scene = Scene::campaign("1C . . . . 1s 1s 1s . . 2C").weight("soldier_points", 2);
    let gates = [
        ("least_force", 6, 7, Obstacle::TooFew),
        ("advantage_percent", 300, 301, Obstacle::NoAdvantage),
        ("capital_turn", 21, 22, Obstacle::TooEarly),
        ("commit_percent", 67, 66, Obstacle::TooLittleDamage),
        ("attack_chance", 100, 0, Obstacle::Skipped),
    ];
    for (knob, open, shut, why) in gates {
        let waiting = |value| scene.clone().knob(knob, value).plan().army().waiting;
        assert_eq!([waiting(open), waiting(shut)], [None, Some(why)], "{knob}");
    }
}

#[test]
fn attackers_one_three_and_five_turns_away_gather_first() {
    let board = "
        .  . . . . .  . . . .  . . . .  . . .
        1C . . . . 1s . . . 1s . . . 1s . . 2C
        .  . . . . .  . . . .  . . . .  . . .";
    for scene in Scene::at_every_tier(board) {
        // Two are too few, and three are enough even once the city has grown.
        let mut scene = scene.ungated().weight("assault_rounds_percent", 130);
        let rounds = scene.play_rounds(20);
        let launch = rounds.iter().position(|planned| planned.army().waiting.is_none()).unwrap();
        assert!(launch >= 2 && !rounds[..launch].iter().any(|planned| planned.has("attack")));
        assert_eq!(rounds[launch].units_with(Task::Attack), 3);
        assert!(scene.holds((16, 1)), "{} with seed {}", scene.profile.difficulty, scene.seed);
    }
}

#[test]
fn a_strung_out_army_takes_the_city_through_every_tiers_own_gates() {
    let board = "
        1s 1s 1s . . 1s 1s . . 1s 1s . . . . . .
        1C 1s 1s . . 1s 1s . . 1s .  . . . . . 2Cs
        1s 1s 1s . . 1s 1s . . 1s 1s . . . . . .";
    for mut scene in Scene::at_every_tier(board) {
        let rounds = scene.play_rounds(25);
        assert!(rounds.iter().find(|planned| planned.has("attack")).unwrap().units_with(Task::Attack) >= 3);
        assert!(scene.holds((16, 1)), "{} with seed {}", scene.profile.difficulty, scene.seed);
    }
}

#[test]
fn six_soldiers_around_a_city_make_an_assault_in_which_each_blow_trades_badly() {
    let ring = |others: &str| {
        let board = "
            .  . . . . . #  #  .
            1C . . . . 1s 2C # .
            .  . . . . . #  #  .";
        let scene = Scene::campaign(&board.replace('#', others)).weight("battle_city_percent", 100);
        scene.city((6, 1), |city| city.defence = 20)
    };
    ring(".").check(&["!attack"]);
    let planned = ring("1s").check(&["attack * 6,1 BOMBARD", "attack * 6,1 CAPTURE"]);
    assert_eq!(planned.count("attack"), 6);
    let first = planned.plan.orders.iter().find(|order| order.effect.damage > 0).unwrap();
    assert!(first.effect.counter_damage > first.effect.damage);
}

#[test]
fn an_archer_steps_aside_so_that_a_spearman_can_take_a_fallen_city() {
    let board = "
        .  . . .  .  1a 1a .
        1C . . 1s 1a 2C 1a .
        .  . . .  .  1a 1a .";
    let scene = Scene::campaign(board).city((5, 1), |city| city.health = 0);
    let planned = scene.check(&["move * * MAKE_WAY", "move 3,1", "attack * 5,1 CAPTURE"]);
    assert_eq!(planned.count("move * * MAKE_WAY"), 1);
}

#[test]
fn an_archer_steps_aside_in_the_turn_in_which_the_city_falls() {
    let board = "
        .  . . .  .  1a 1a .
        1C . . 1s 1a 2C 1a .
        .  . . .  .  1a 1a .";
    // With nothing to fear, the archers shoot from where they stand.
    Scene::campaign(board).weight("retaliation_percent", 0).check(&[
        "attack * 5,1 BOMBARD",
        "move * * MAKE_WAY",
        "attack * 5,1 CAPTURE",
    ]);
}

#[test]
fn three_archers_put_their_three_hits_on_one_enemy() {
    let board = "
        1a ~ 2a
        1a 2a ~
        1a ~ 2a";
    let planned = Scene::campaign(board).plan();
    assert_eq!((planned.count("attack"), planned.count("attack * * KILL")), (3, 1), "{:?}", planned.lines);
}

#[test]
fn fire_goes_to_the_enemy_that_all_can_reach_and_not_to_a_dearer_one_that_would_live() {
    let scene = Scene::campaign("2r ~ 1a ~ 2a 1a 1a");
    let scene = scene.unit((0, 0), |raider| raider.defence = 7).weight("kill_worth", 100);
    scene.check(&["attack * 4,0 STRIKE", "attack * 4,0 STRIKE", "attack * 4,0 KILL"]);
    scene.knob("focus_fire_percent", 0).check(&["attack 2,0 0,0", "!attack * * KILL"]);
}

#[test]
fn a_city_too_strong_for_one_citys_force_falls_to_a_pooled_siege() {
    let board = "
        .  . . . .  1s . . .  . .  .  1s . . . .
        1C . . . 1s 1s . . 2C . .  1s 1s . . . 1C
        .  . . . .  .  . . .  . .  .  .  . . . .";
    // Either force alone is as strong as the city, and pooled they are twice as strong.
    let scene = Scene::campaign(board)
        .city((8, 1), |city| (city.defence, city.health) = (30, 40))
        .knob("advantage_percent", 105);
    let waiting = |scene: Scene| scene.plan().army().waiting;
    assert_eq!(waiting(scene.clone().knob("siege_advantage_percent", 201)), Some(Obstacle::NoAdvantage));
    let scene = scene.knob("siege_advantage_percent", 200);
    assert!(waiting(scene.clone().weight("pool_distance", 7)).is_some());
    let mut scene = scene.weight("pool_distance", 8);
    let rounds = scene.play_rounds(4);
    assert_eq!(rounds[0].units_with(Task::Attack), 6);
    assert!(scene.holds((8, 1)));
}

#[test]
fn the_front_waits_for_soldiers_about_to_arrive_unless_it_can_win_in_one_round() {
    let scene = Scene::campaign("1C . . . 1s 1s . . . 1s 1s . . . 2C").weight("gathered_percent", 70);
    assert_eq!(scene.plan().army().waiting, Some(Obstacle::Stragglers));
    assert_eq!(scene.city((14, 0), |city| city.health = 54).plan().army().waiting, None);
}
