use rakip_engine::{Dice, Seat};
use rakip_planner::Topic;

use crate::scene::{Planned, Scene};

/// The plan of `scene`, which must be the same with its units and cities listed in any order.
fn in_any_order(mut scene: Scene) -> Planned {
    let (first, mut dice) = (scene.plan(), Dice::new(1, Seat(1), 0, "test", 0));
    for _ in 0..12 {
        dice.shuffle(&mut scene.parts.layout.units);
        dice.shuffle(&mut scene.parts.layout.cities);
        assert_eq!(scene.plan().plan, first.plan);
    }
    first
}

fn assert_tie(planned: &Planned, topic: Topic) {
    let decision = planned.detail().decisions.iter().find(|decision| decision.topic == topic).unwrap();
    assert_eq!(decision.candidates[0].score, decision.candidates[1].score);
}

// Each winner is named, so an order that changes from process to process fails too.
#[test]
fn of_two_equal_targets_the_first_on_the_board_wins_however_they_are_listed() {
    for tier in ["easy", "normal", "hard"] {
        let planned = in_any_order(Scene::new("1C . . . . 2p 1r 2p").plays("opportunist", tier));
        assert_tie(&planned, Topic::Attack);
        planned.check(&["attack 6,0 5,0"]);

        let board = "2C . . . . 1r 1r 1r 1r 1C 1r 1r 1r 1r . . . . 3C";
        let planned = in_any_order(Scene::new(board).plays("opportunist", tier).turn(30).far_reaching());
        assert_tie(&planned, Topic::Target);
        assert_eq!(planned.explanation().army.as_ref().unwrap().target, planned.tile((0, 0)));
    }
}
