use rakip_planner::Task;

use crate::scene::Scene;

#[test]
fn a_bandit_is_struck_when_the_trade_pays() {
    let scene = |cell: &str| Scene::campaign(&format!("1C . . {cell} Xb")).weight("attack_appetite", 100);
    scene("1a").check(&["attack * 4,0 STRIKE"]);
    scene("1s").unit((4, 0), |bandit| bandit.health = 10).check(&["attack 3,0 4,0 KILL"]);
    scene("1s").unit((4, 0), |bandit| bandit.defence = 30).check(&["!attack"]);
}

#[test]
fn nearby_soldiers_clear_a_camp() {
    let mut scene = Scene::campaign("1C 1s . . . Xb . ~ ~ ~ ~ 2C");
    scene.check(&["move 1,0 3,0 RAID"]);
    scene.play_rounds(7);
    assert_eq!(scene.parts.layout.land[5].site, None);
}

#[test]
fn a_village_is_taken_by_enough_soldiers_and_left_alone_by_too_few() {
    let board = "
        .  #  . . . . . ~ ~ ~ ~ ~
        1C 1s . . . V . ~ ~ ~ ~ 2C
        .  #  . . . . . ~ ~ ~ ~ ~";
    let mut few = Scene::campaign(&board.replace('#', "."));
    assert!(
        few.play_rounds(5)
            .iter()
            .all(|planned| planned.units_with(Task::Raid) == 0 && !planned.has("attack"))
    );
    let mut enough = Scene::campaign(&board.replace('#', "1s"));
    enough.play_rounds(8);
    assert!(enough.holds((5, 1)));
}

#[test]
fn soldiers_do_not_cross_the_map_for_a_village() {
    let scene = Scene::campaign("1C 1s 1s 1s . . . . . V");
    let raiders = |distance| scene.clone().weight("raid_distance", distance).plan().units_with(Task::Raid);
    assert_eq!([raiders(9), raiders(5)], [2, 0]);
}
