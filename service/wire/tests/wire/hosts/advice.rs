//! The advisors, with a host.

use rakip_wire::advise;
use serde_json::json;

use super::*;

fn advice_request(units: &[Value], options: &[Value], delegation: Value) -> v1::AdviseRequest {
    let asked = independent(request(units, options));
    message(&with(
        with(with(delegation, "/view", asked["view"].clone()), "/host", asked["host"].clone()),
        "/seed",
        json!(1),
    ))
}

#[test]
fn only_what_is_delegated_is_chosen_and_the_turn_is_not_ended() {
    let units = [own(1, "spear", 6, 0), own(2, "spear", 6, 3), enemy("spear", 7, 3), own(3, "spear", 8, 3)];
    let kill = |id| of_unit(id, id, json!({"harms": [harm(7, 3, 10)]}));
    let recruit = |id, kind: &str| of_city(id, json!({"cost": {"gold": 3}, "creates": kind}));
    let options = [
        step(1, 1, 5, 0),
        kill(2),
        kill(3),
        step(4, 1, 7, 0),
        recruit(5, "spear"),
        recruit(6, "bow"),
        of_seat(7, json!({"worth": 99})),
    ];
    let delegation = json!({
        "patrols": [{"unit": 1, "route": [at(2, 0)]}, {"unit": 2, "route": [at(6, 3)]}],
        "worklists": {"cities": [at(1, 1)], "normal": ["settler", "bow"]},
    });
    let advice = advise(&BARE, &advice_request(&units, &options, delegation)).unwrap();
    assert_eq!(
        (choices(&advice.commands), advice.commands.len(), advice.ask_again),
        (vec![2, 1, 6], 3, true)
    );
}

#[test]
fn asking_again_ends_with_the_memory() {
    let delegation = json!({"patrols": [{"unit": 1, "route": [at(6, 2)]}]});
    let mut request = advice_request(
        &[own(1, "spear", 6, 2)],
        &[of_unit(1, 1, json!({"worth": 5, "can_move": true}))],
        delegation,
    );
    let mut asks_again = || {
        let advice = advise(&BARE, &request).unwrap();
        request.memory = advice.memory;
        advice.ask_again
    };
    assert_eq!((0..20).take_while(|_| asks_again()).count(), 8);
}
