use rakip_planner::Task;

use crate::scene::Scene;

#[test]
fn only_healthy_soldiers_get_army_tasks() {
    let scene = Scene::campaign("1C 1s 1s 1s 1e 1m 1p . . . . . . . 2C").weight("wounded_percent", 45);
    let with_health = |health| scene.clone().unit((3, 0), |unit| unit.health = health).plan();
    assert_eq!(with_health(44).task((3, 0)), Task::Recover);
    let planned = with_health(45);
    assert_eq!(planned.task((3, 0)), Task::Gather);
    assert_eq!([4, 5, 6].map(|x| planned.task((x, 0))), [Task::Watch, Task::Support, Task::Settle]);
}

fn wounded(personality: &str, x: i64) -> Scene {
    let mut cells = ["."; 8];
    (cells[0], cells[x as usize]) = ("1C", "1s");
    Scene::new(&cells.join(" ")).plays(personality, "hard").unit((x, 0), |unit| unit.health = 10)
}

#[test]
fn a_wounded_soldier_digs_in_at_home_if_its_personality_fortifies() {
    for personality in ["defensive", "opportunist"] {
        wounded(personality, 2).check(&["fortify 2,0 DIG_IN_WOUNDED", "!move"]);
    }
    wounded("expansionist", 2).check(&["move 2,0 0,0 RECOVER", "!fortify"]);
}

#[test]
fn a_wounded_soldier_abroad_goes_back_to_a_city() {
    for personality in ["expansionist", "defensive", "opportunist"] {
        let planned = wounded(personality, 3).check(&["move 3,0 1,0 RECOVER", "!fortify 3,0"]);
        assert_eq!(planned.goal_of((3, 0)), (0, 0));
    }
}
