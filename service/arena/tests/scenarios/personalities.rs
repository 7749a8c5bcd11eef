use rakip_engine::Seat;
use rakip_planner::{Choice, Score, Task, TermName, Topic, Traits};

use crate::realm::*;
use crate::scene::{At, Planned, Scene, term};

const SOLDIERS: [&str; 3] = ["spearman", "archer", "raider"];

/// Two spearmen face each other, far from any city.
const DUEL: &str = "
    1C . . . . .  .  . . . . .
    .  . . . . 1s 2s . . . . .
    .  . . . . .  .  . . . . 2C";

/// An army between two rivals that are alike. Their soldiers stand far from their cities.
const BETWEEN: &str = "
    .  . . . . . 1r 1r .  1r 1r . . . . . .
    2C . . . . . 1r .  1C .  1r . . . . . 3C
    .  . . . . . .  1r .  1r .  . . . . . .
    .  . . . . . .  .  .  .  .  . . . . . .
    .  . . . . . .  .  .  .  .  . . . . . .
    .  . . . . . .  .  .  .  .  . . . . . .
    2r 2r 2r 2r . . . . . .  .  . . 3r 3r 3r 3r
    2r 2r 2r 2r . . . . . .  .  . . 3r 3r 3r 3r";

/// One spearman of ours, and three of each rival's beside our city.
const OUTNUMBERED: &str = "
    2C . . . 2s . . .  .  . 3s . . . 3C
    .  . . . 2s . . 1C 1s . 3s . . . .
    .  . . . 2s . . .  .  . 3s . . . .";

fn duel(personality: &str) -> Scene {
    Scene::new(DUEL).plays(personality, "hard")
}

fn blow(scene: &Scene) -> Score {
    scene.plan().decision(Topic::Attack, (5, 1)).candidates[0].score.clone()
}

fn between(personality: &str) -> Scene {
    Scene::new(BETWEEN).plays(personality, "hard").turn(20)
}

/// All but one of the rival's soldiers are gone.
fn beaten(mut scene: Scene, rival: u8) -> Scene {
    scene.parts.layout.units.retain(|unit| unit.owner != Seat(rival) || unit.id.0 == 1);
    scene
}

fn as_target(planned: &Planned, city: At) -> Score {
    let decision = planned.detail().decisions.iter().find(|made| made.topic == Topic::Target).unwrap();
    decision.candidates.iter().find(|it| it.choice == Choice::Tile(planned.tile(city))).unwrap().score.clone()
}

/// A spearman at 2,1 is inside its territory, and one at 6,1 is outside.
fn posted(personality: &str, health: i32, threatened: bool) -> Scene {
    let enemy = if threatened { "2a" } else { "." };
    let board = format!(
        ". .  .  . .       . .  . . . . . .
         . 1C 1s . .       . 1s . . . . . 2C
         . .  .  . {enemy} . .  . . . . . ."
    );
    let scene = Scene::new(&board).plays(personality, "hard").weight("attack_appetite", 0);
    scene.unit((2, 1), |unit| unit.health = health).unit((6, 1), |unit| unit.health = health)
}

fn with_trait(mut scene: Scene, set: impl FnOnce(&mut Traits)) -> Scene {
    let mut traits = Traits::default();
    set(&mut traits);
    scene.profile.apply_traits(traits).unwrap();
    scene
}

#[test]
fn the_expansionist_prizes_rich_land_the_most() {
    let worths = PERSONALITIES.map(|personality| {
        let changes = [ROOM_FOR_A_CITY, ((10, 2), "1p"), ((11, 2), "W"), ((11, 1), "W")];
        let planned = realm(personality, &changes).plan();
        let mut sites = planned.decision(Topic::Site, (10, 2)).candidates.iter();
        let site = sites.find(|site| site.choice == Choice::Tile(planned.tile((10, 2)))).unwrap();
        [TermName::Yields, TermName::Nodes].map(|name| term(&site.score, name).unwrap())
    });
    for riches in 0..2 {
        assert!(worths[0][riches] > worths[1][riches].max(worths[2][riches]), "{worths:?}");
    }
}

#[test]
fn no_settler_is_started_ahead_of_the_personalitys_pace() {
    let settler_on = |turn| {
        let scene = realm("defensive", &[ROOM_FOR_A_CITY]).weight("settling_pace", 20).turn(turn);
        scene.plan().ranking((1, 1), "pioneer").excluded
    };
    // Its sixth city is the fourth after its second, which is due on turn 20.
    assert_eq!([settler_on(19), settler_on(20)], [Some(rakip_planner::Obstacle::EnoughSettlers), None]);
}

#[test]
fn the_expansionist_settles_first_and_arms_last_and_the_defensive_is_slowest_to_settle() {
    let plans = PERSONALITIES.map(|personality| realm(personality, &[ROOM_FOR_A_CITY]).turn(20).plan());
    plans[0].check(&["queue 1,1 pioneer"]);
    let pioneer = plans.each_ref().map(|planned| planned.worth("pioneer"));
    assert!(pioneer[0] > pioneer[2] && pioneer[2] > pioneer[1], "{pioneer:?}");
    let soldier = plans.each_ref().map(|planned| planned.worth(planned.best_of(&SOLDIERS)));
    assert!(soldier[0] < soldier[1].min(soldier[2]), "{soldier:?}");
}

#[test]
fn the_expansionist_never_fortifies() {
    for threatened in [false, true] {
        posted("expansionist", 20, threatened).weight("digs_in_under_threat", 1).check(&["!fortify"]);
    }
}

#[test]
fn the_expansionist_never_offers_a_truce() {
    let keen = |personality| Scene::new(OUTNUMBERED).plays(personality, "hard").weight("truce_appetite", 100);
    keen("defensive").check(&["offer 2"]);
    keen("expansionist").check(&["!offer"]);
}

#[test]
fn the_expansionist_accepts_a_truce_only_when_crushed_even_on_two_fronts() {
    let offered = |personality, ratio: i32| {
        let scene = Scene::new(OUTNUMBERED).plays(personality, "hard");
        let scene = (0..3).fold(scene, |scene, y| scene.unit((4, y), |unit| unit.attack = 100));
        scene.unit((8, 1), |unit| unit.attack = 3 * ratio).relation(2, |it| it.offer_received = Some(0))
    };
    let crushed = duel("expansionist").shipped_weight("crushed_percent");
    offered("expansionist", crushed - 1).check(&["accept 2 ACCEPT_CRUSHED"]);
    offered("expansionist", crushed).check(&["decline 2"]);
    offered("defensive", crushed).check(&["accept 2"]);
}

#[test]
fn the_defensive_favours_farms_workshops_walls_and_spearmen() {
    let plans = PERSONALITIES.map(|personality| realm(personality, &[]).plan());
    for item in ["farm", "workshop", "walls", "spearman"] {
        assert!(plans[1].worth(item) > plans[0].worth(item).max(plans[2].worth(item)), "{item}");
    }
    assert_eq!(plans[1].best_of(&SOLDIERS), "spearman");
}

#[test]
fn the_defensive_holds_its_border() {
    let planned = realm("defensive", &[RIVAL_KNOWN, ((1, 2), "1s")]).plan();
    let guard = planned.explanation().tasks.iter().find(|unit| unit.task == Task::Guard).unwrap();
    assert_eq!(
        planned.view.grid().xy(guard.goal.unwrap()).0,
        7,
        "the post is in a city that faces the rival"
    );
    let urge = PERSONALITIES.map(|personality| {
        as_target(&between(personality).weight("target_distance_cost", 0).plan(), (0, 1)).total()
    });
    assert!(urge[1] < urge[0].min(urge[2]), "{urge:?}");
}

#[test]
fn the_wounded_fortify_only_inside_their_territory() {
    for personality in ["defensive", "opportunist"] {
        let planned = posted(personality, 20, false).check(&["fortify 2,1 DIG_IN_WOUNDED", "!move 2,1"]);
        assert_eq!(planned.count("fortify"), 1);
        posted(personality, 100, false).check(&["!fortify"]);
    }
}

#[test]
fn only_the_defensive_fortifies_a_healthy_unit_under_threat() {
    posted("defensive", 100, true).check(&["fortify * DIG_IN_THREATENED"]);
    posted("opportunist", 100, true).check(&["!fortify"]);
    let abroad = duel("defensive").weight("attack_appetite", 0).unit((5, 1), |unit| unit.moves_left = 1);
    abroad.check(&["!fortify"]);
}

#[test]
fn the_opportunist_stays_dug_in_until_it_has_healed() {
    let healed = duel("opportunist").shipped_weight("healed_percent");
    let dug_in = |health| posted("opportunist", health, false).unit((2, 1), |unit| unit.fortified = true);
    assert_eq!(dug_in(healed - 1).check(&["!move 2,1"]).task((2, 1)), Task::Recover);
    assert_ne!(dug_in(healed).check(&["!fortify"]).task((2, 1)), Task::Recover);
}

#[test]
fn the_defensive_wakes_after_turn_22_36_or_44_and_its_aggression_grows_by_2_2() {
    for (length, last_asleep) in [("short", 22), ("standard", 36), ("long", 44)] {
        for (turn, factor) in [(last_asleep, None), (last_asleep + 1, Some(220))] {
            let behind = |scene: Scene| scene.length(length).turn(turn).scores(&[10, 11]);
            assert_eq!(term(&blow(&behind(duel("defensive"))), TermName::WakeUp), factor, "turn {turn}");
            let planned = behind(between("defensive")).plan();
            assert_eq!(term(&as_target(&planned, (0, 1)), TermName::WakeUp), factor, "turn {turn}");
            assert_eq!(planned.explanation().wake_up, factor.is_some());
        }
    }
}

#[test]
fn once_awake_the_defensive_makes_an_attack_that_it_passed_up() {
    let behind = duel("defensive").weight("attack_appetite", 50).weight("retaliation_percent", 130);
    behind.clone().scores(&[10, 11]).turn(36).check(&["!attack"]);
    behind.scores(&[10, 11]).turn(37).check(&["attack * 6,1 STRIKE"]);
}

#[test]
fn only_the_defensive_wakes_and_only_while_behind_the_leader() {
    let awake =
        |personality, scores| between(personality).turn(50).scores(scores).plan().explanation().wake_up;
    assert_eq!(PERSONALITIES.map(|personality| awake(personality, &[20, 10, 21])), [false, true, false]);
    assert!(!awake("defensive", &[21, 10, 21]) && !awake("defensive", &[22, 10, 21]));
}

#[test]
fn the_opportunist_favours_raiders() {
    let plans = PERSONALITIES.map(|personality| realm(personality, &[]).plan());
    assert_eq!(plans[2].best_of(&SOLDIERS), "raider");
    assert!(plans[2].worth("raider") > plans[0].worth("raider").max(plans[1].worth("raider")));
}

#[test]
fn the_opportunist_turns_on_whichever_seat_weakens() {
    for rival in [2, 3] {
        let planned = beaten(between("opportunist"), rival).plan();
        assert_eq!(planned.explanation().army.as_ref().unwrap().owner, Seat(rival));
    }
    let lure = PERSONALITIES.map(|personality| {
        term(&as_target(&beaten(between(personality), 2).plan(), (0, 1)), TermName::Weakness)
    });
    assert!(lure[2] > lure[0].max(lure[1]), "{lure:?}");
}

#[test]
fn the_opportunist_avoids_a_seat_that_grows_strong() {
    for (strong, other) in [(2, 3), (3, 2)] {
        let mut scene = between("opportunist").far_reaching();
        let theirs = scene.parts.layout.units.iter_mut().filter(|unit| unit.owner == Seat(strong));
        theirs.for_each(|unit| unit.attack *= 3);
        assert_eq!(scene.plan().explanation().army.as_ref().unwrap().owner, Seat(other));
    }
}

#[test]
fn only_the_opportunist_does_not_mind_a_second_front() {
    let minds = PERSONALITIES.map(|personality| {
        let scene = between(personality).weight("enemy_near_distance", 4);
        let near = scene.tile((8, 5));
        let planned = scene.unit((3, 6), |unit| unit.tile = near).plan();
        term(&as_target(&planned, (16, 1)), TermName::SecondFront).is_some()
    });
    assert_eq!(minds, [true, true, false]);
}

#[test]
fn retaliation_lowers_an_attack_most_for_the_defensive_and_least_for_the_opportunist() {
    let fear = PERSONALITIES.map(|personality| {
        blow(&duel(personality).weight("retaliation_percent", 0)).total() - blow(&duel(personality)).total()
    });
    assert!(fear[1] > fear[0] && fear[0] > fear[2] && fear[2] > 0, "{fear:?}");
    duel("neutral").weight("retaliation_percent", 0).check(&["attack 5,1 6,1"]);
    duel("neutral").weight("retaliation_percent", 400).check(&["!attack"]);
}

#[test]
fn the_aggressive_trait_moves_attacks() {
    let at = |scene, level| with_trait(scene, |traits| traits.aggressive = level);
    assert!(
        [1, 2, 3, 4, 5].map(|level| blow(&at(duel("neutral"), level)).total()).is_sorted_by(|a, b| a < b)
    );
    at(duel("neutral"), 1).check(&["!attack"]);
    at(duel("neutral"), 5).check(&["attack * 6,1"]);
    let marches = |level| at(between("neutral"), level).plan().explanation().army.is_some();
    assert_eq!([1, 5].map(marches), [false, true]);
}

#[test]
fn the_brutal_trait_moves_preying_on_civilians_and_on_the_beaten() {
    let at = |scene, level| with_trait(scene, |traits| traits.brutal = level);
    let prey = |level| at(Scene::new(&DUEL.replace("2s", "2p")).plays("neutral", "hard"), level);
    assert!([1, 3, 5].map(|level| blow(&prey(level)).total()).is_sorted_by(|a, b| a < b));
    prey(1).check(&["!attack"]);
    prey(5).check(&["attack * 6,1"]);
    assert_eq!(blow(&at(duel("neutral"), 1)), blow(&at(duel("neutral"), 5)), "soldiers are fair game");
    let lure =
        [1, 3, 5].map(|level| as_target(&at(beaten(between("neutral"), 2), level).plan(), (0, 1)).total());
    assert!(lure.is_sorted_by(|a, b| a < b), "{lure:?}");
}

#[test]
fn the_xenophobe_trait_moves_truces_both_ways_from_neutral() {
    let at = |level, attack| {
        let scene =
            Scene::new(OUTNUMBERED).plays("neutral", "hard").unit((8, 1), |unit| unit.attack = attack);
        with_trait(scene, |traits| traits.xenophobe = level)
    };
    // Against one rival, from far weaker to nearly even.
    let offers = |level| {
        let alone = |attack| at(level, attack).relation(3, |it| it.truce_turns = 5);
        (1..30).filter(|&attack| alone(attack).plan().has("offer 2")).count()
    };
    let offers = [1, 3, 5].map(offers);
    assert!(offers.is_sorted_by(|a, b| a > b), "{offers:?}");
    let accepts = |level| at(level, 10).relation(2, |it| it.offer_received = Some(0)).plan().has("accept 2");
    assert_eq!([1, 3, 5].map(accepts), [true, true, false]);
}

#[test]
fn the_militarist_trait_moves_the_share_of_queues_that_hold_soldiers() {
    let soldiers = [1, 3, 5].map(|level| {
        let planned = with_trait(realm("neutral", &[]), |traits| traits.militarist = level).plan();
        SOLDIERS.iter().map(|kind| planned.count(&format!("queue * {kind}"))).sum::<usize>()
    });
    assert!(soldiers.is_sorted_by(|a, b| a < b), "{soldiers:?}");
}

#[test]
fn neutral_traits_change_nothing_and_no_trait_undoes_a_never() {
    let scene = Scene::new(OUTNUMBERED).plays("expansionist", "hard");
    assert_eq!(with_trait(scene.clone(), |_| {}).plan().plan, scene.plan().plan);
    with_trait(scene, |traits| traits.xenophobe = 1).check(&["!offer"]);
}
