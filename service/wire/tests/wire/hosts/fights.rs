//! Previews of attacks, captures and abilities.

use serde_json::json;

use super::*;

fn duel(options: &[Value]) -> Value {
    request(&[own(1, "spear", 6, 2), enemy("spear", 7, 2), enemy("spear", 7, 3)], options)
}

#[test]
fn a_preview_overrules_the_ruleset_in_which_the_two_targets_are_alike() {
    for (first, second, best) in [(10, 2, 1), (2, 10, 2)] {
        let options = [
            of_unit(1, 1, json!({"harms": [harm(7, 2, first)]})),
            of_unit(2, 1, json!({"harms": [harm(7, 3, second)]})),
        ];
        assert_chooses(&duel(&options), &[best]);
    }
}

#[test]
fn the_expected_effect_and_the_reason_are_those_of_the_preview() {
    let preview = json!({"harms": [harm(7, 2, 10), harm(6, 2, 1)], "ends_at": at(7, 2)});
    let plan = ask(&duel(&[of_unit(1, 1, preview)])).unwrap();
    let effect = v1::Effect {
        damage: 10,
        counter_damage: 1,
        destroys_target: true,
        advances: true,
        ..Default::default()
    };
    assert_eq!(plan.commands[0].expected, Some(effect));
    assert_eq!(plan.explanation.unwrap().reasons[0].code, "KILL");
}

#[test]
fn a_losing_attack_is_not_made_and_neither_is_one_that_only_the_ruleset_allows() {
    let request = duel(&[of_unit(1, 1, json!({"harms": [harm(7, 2, 1), harm(6, 2, 10)]}))]);
    assert_chooses(&request, &[]);
    assert_eq!(verdicts(&request), ["NOT_WORTHWHILE"]);
    let plan = ask(&duel(&[])).unwrap();
    assert_eq!((plan.commands.len(), plan.ask_again), (1, false));
}

#[test]
fn outcomes_count_by_their_chances() {
    let gamble = |percent: u32| {
        let outcomes = json!([
            {"chance_percent": percent, "harms": [harm(7, 2, 10)]},
            {"chance_percent": 100 - percent, "harms": [harm(6, 2, 10)]},
        ]);
        duel(&[json!({"id": 1, "unit": 1, "outcomes": outcomes})])
    };
    assert_chooses(&gamble(90), &[1]);
    assert_chooses(&gamble(10), &[]);
}

#[test]
fn harm_to_others_counts_for_enemies_and_against_friends() {
    let units = [own(1, "bow", 5, 2), own(2, "spear", 7, 1), enemy("spear", 7, 2), enemy("spear", 7, 3)];
    let volley = |id, x, y| of_unit(id, 1, json!({"harms": [harm(7, 2, 4), harm(x, y, 3)]}));
    let shot = of_unit(2, 1, json!({"harms": [harm(7, 2, 4)]}));
    assert_chooses(&request(&units, &[shot.clone(), volley(3, 7, 3)]), &[3]);
    assert_chooses(&request(&units, &[volley(1, 7, 1), shot]), &[2]);
}

#[test]
fn an_attack_may_reach_further_than_the_ruleset_says_or_include_its_move() {
    let units = [own(1, "spear", 4, 2), enemy("spear", 8, 2)];
    let kill = json!({"harms": [harm(8, 2, 10)]});
    assert_chooses(&request(&units, &[of_unit(1, 1, kill.clone())]), &[1]);
    assert_chooses(
        &request(&units, &[step(1, 1, 5, 2), of_unit(2, 1, with(kill, "/ends_at", at(7, 2)))]),
        &[2],
    );
}

#[test]
fn a_unit_moves_up_for_an_attack_that_the_host_has_yet_to_offer() {
    let units = [own(1, "spear", 5, 2), with(enemy("bow", 7, 2), "/health", json!(1))];
    let request = request(&units, &[step(1, 1, 4, 2), step(2, 1, 6, 2), step(3, 1, 5, 3)]);
    assert_chooses(&request, &[2]);
    assert_eq!(ask(&request).unwrap().explanation.unwrap().reasons[0].code, "CLOSE_IN");
}

#[test]
fn the_damage_of_one_preview_corrects_the_estimates_of_other_attacks() {
    let score_of_closing_in = |damage| {
        let units =
            [own(1, "spear", 6, 0), enemy("spear", 7, 0), own(2, "bow", 5, 4), enemy("settler", 8, 4)];
        let options = [of_unit(1, 1, json!({"harms": [harm(7, 0, damage)]})), step(2, 2, 6, 4)];
        let plan = ask(&independent(request(&units, &options))).unwrap();
        plan.explanation.unwrap().detail.unwrap().decisions.into_iter().find_map(|decision| {
            let is_its_attack =
                decision.topic == "ATTACK" && decision.subject?.kind == Some(v1::subject::Kind::Unit(2));
            is_its_attack.then(|| decision.candidates[0].score.as_ref().unwrap().total())
        })
    };
    assert!(score_of_closing_in(1).unwrap() < score_of_closing_in(3).unwrap());
}

#[test]
fn a_capture_that_takes_a_turn_is_begun_held_and_finished() {
    let village = |request| with(request, "/view/cities/1", json!({"x": 6, "y": 2, "owner": 0}));
    let village = |request: Value| {
        village(with(request, "/view/cities", json!([{"x": 1, "y": 1, "capital": true}, {}])))
    };
    assert_chooses(&village(request(&[own(1, "spear", 5, 2)], &[step(1, 1, 4, 2), step(2, 1, 6, 2)])), &[2]);
    let on_it = [own(1, "spear", 6, 2)];
    let steps = [step(1, 1, 5, 2), step(2, 1, 7, 2)];
    assert_chooses(&village(request(&on_it, &steps)), &[]);
    let capture = of_unit(3, 1, json!({"takes": at(6, 2)}));
    assert_chooses(&village(request(&on_it, &[&steps[..], &[capture]].concat())), &[3]);
}

#[test]
fn an_enemy_on_its_own_city_is_destroyed_first() {
    let units = [own(1, "bow", 3, 1), enemy("spear", 1, 1), enemy("spear", 5, 1)];
    let options = [
        of_unit(1, 1, json!({"harms": [harm(5, 1, 10)]})),
        of_unit(2, 1, json!({"harms": [harm(1, 1, 10)]})),
    ];
    assert_chooses(&request(&units, &options), &[2]);
}

#[test]
fn an_ability_is_used_if_it_is_worth_more_than_the_attack_that_it_costs() {
    let hurt = |id, y| with(own(id, "spear", 5, y), "/health", json!(2));
    let units = [own(1, "bow", 6, 2), hurt(2, 1), hurt(3, 3), enemy("spear", 8, 2)];
    let heal = of_unit(1, 1, json!({"harms": [harm(5, 1, -4), harm(5, 3, -4)]}));
    let shot = |damage| of_unit(2, 1, json!({"harms": [harm(8, 2, damage)]}));
    assert_chooses(&request(&units, &[heal.clone(), shot(1)]), &[1]);
    assert_chooses(&request(&units, &[heal, shot(10)]), &[2]);
}

#[test]
fn a_pacifist_leaves_the_trade_that_a_warmonger_takes() {
    let trade = duel(&[of_unit(1, 1, json!({"harms": [harm(7, 2, 3), harm(6, 2, 3)]}))]);
    let with_trait = |level: u32| {
        chosen(&with(with(trade.clone(), "/personality", json!("")), "/traits", json!({"aggressive": level})))
    };
    assert_eq!((with_trait(1), with_trait(5)), (vec![], vec![1]));
}
