//! Finding an enemy that it can reach is a goal.

use rakip_engine::{CommandKind, Sight};

use crate::scene::{Scene, standard};

#[test]
fn with_its_scout_lost_and_the_only_known_rival_over_water_a_soldier_walks_to_the_fog() {
    let board = "
        ~   ~ ~ ~ ~ .  .    . . ? ? ? ? ? ? ?
        ~   ~ ~ ~ . .  .    . . ? ? ? ? ? ? ?
        .   . ~ ~ . 1s .    . . . ? ? ? ? ? ?
        2C* . ~ ~ . 1s 1C*s . . . ? ? ? ? ? ?
        .   . ~ ~ . 1a .    . . . ? ? ? ? ? ?
        ~   ~ ~ ~ . .  .    . . ? ? ? ? ? ? ?
        ~   ~ ~ ~ ~ .  .    . . ? ? ? ? ? ? ?";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        let mut scene = scene.turn(14).excluding(CommandKind::SetQueue);
        for _ in 0..4 {
            scene.play_round_in_fog();
        }
        assert_ne!(scene.view().sight()[scene.tile((12, 3)).index()], Sight::Unseen);
    }
}
