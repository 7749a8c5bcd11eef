use rakip_planner::{Request, plan};

use crate::asked::{ASKED, GAME};

#[test]
fn every_knob_alone_changes_play_between_its_easiest_and_its_hardest_value() {
    let tiers = &GAME.opponents.tiers;
    let (easiest, hardest) = (&tiers[0], &tiers[tiers.len() - 1]);
    let matters = |name: &str, values: [i32; 2]| {
        ASKED.iter().any(|asked| {
            let [easy, hard] = values.map(|value| {
                // Only Master searches.
                let tier = if name == "joint_moves" { "master" } else { "hard" };
                let mut profile = GAME.opponents.profile(&asked.profile.personality, tier).unwrap();
                profile.set_knob(name, value).unwrap();
                let mut request = Request::new(&asked.view, &profile, asked.seed);
                request.memory = &asked.memory;
                plan(&request).commands()
            });
            easy != hard
        })
    };
    let knobs = easiest.knobs().into_iter().zip(hardest.knobs());
    let idle: Vec<String> = knobs
        .filter(|(easy, hard)| !RARE.contains(&&*easy.name) && !matters(&easy.name, [easy.value, hard.value]))
        .map(|(knob, _)| knob.name)
        .collect();
    assert!(idle.is_empty(), "{idle:?} changed no plan");
}

/// These bind too seldom for a sample of matches to be sure of them. Each has a scene in `scenarios/`.
const RARE: [&str; 7] = [
    "least_force",
    "advantage_percent",
    "siege_advantage_percent",
    "capital_turn",
    "escorts",
    "home_guard",
    "estimate_percent",
];
