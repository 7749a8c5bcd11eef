//! On the last turn only points count.

use crate::scene::{Scene, classic, standard};

#[test]
fn a_settler_founds_where_it_stands() {
    let board = "
        . .    . . . .  . . g g g  g
        . .    . . . .  . . g g g  g
        . .    . . . .  . . g g gH g
        . 1C*s . . . 1p . . g g gW g
        . .    . . . .  . . g g g  gI
        . .    . . . .  . . g g g  g
        . .    . . . .  . . g g g  g";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        scene.turn(65).check(&["found"]);
    }
}

#[test]
fn gold_that_scores_is_kept() {
    let board = "
        . . .    . . . .  . . . . .
        . . .    . . . .  . . . . .
        . . .    . . . .  . . . . .
        . . 1C*s . . . 1C . . . . .
        . . .    . . . .  . . . . .
        . . .    . . . .  . . . . .
        . . .    . . . .  . . . . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        let scene = scene.gold(300).queue((2, 3), &["spearman"]).queue((6, 3), &["workshop"]);
        scene.check(&["rush"]);
        scene.turn(65).check(&["!rush"]);
    }
}

#[test]
fn points_are_bought() {
    let board = "
        f f f f     f f f f f f f f
        f f f f     f f f f f f f f
        f f f f     f f f f f f f f
        f f f f1C*s f f f f f f f f
        f f f f     f f f f f f f f
        f f f f     f f f f f f f f
        f f f f     f f f f f f f f";
    for scene in Scene::variants(&classic(), "opportunist", board) {
        let scene = scene
            .turn(80)
            .gold(300)
            .researched(&["masonry"])
            .population((3, 3), 4)
            .queue((3, 3), &["pyramids"]);
        scene.city((3, 3), |city| (city.progress, city.food) = (75, 10)).check(&["rush * RUSH_FOR_POINTS"]);
    }
}
