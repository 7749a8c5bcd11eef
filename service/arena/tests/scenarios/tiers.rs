use rakip_arena::MatchSpec;
use rakip_engine::{Seat, Yields, rules};
use rakip_planner::{Game, MIXED, Obstacle, STANDARD, SeatChoice, Setting};

use crate::scene::Scene;

/// The knobs in which no two tiers may tie, at Easy, Normal and Hard.
const STRICT: [(&str, [i32; 3]); 11] = [
    ("build_chance", [78, 92, 100]),
    ("expansion_chance", [60, 80, 97]),
    ("attack_chance", [50, 72, 92]),
    ("reserve_percent", [50, 38, 25]),
    ("commit_percent", [45, 60, 80]),
    ("least_force", [9, 6, 4]),
    ("advantage_percent", [150, 122, 105]),
    ("siege_advantage_percent", [220, 170, 140]),
    ("capital_turn", [20, 10, 4]),
    ("skip_chance", [25, 10, 3]),
    ("research_percent", [70, 85, 100]),
];

fn shipped(game: &Game, name: &str) -> [Setting; 3] {
    let knobs = |tier| game.opponents.tier(tier).unwrap().knobs();
    ["easy", "normal", "hard"].map(|tier| knobs(tier).into_iter().find(|knob| knob.name == name).unwrap())
}

/// Loads the shipped file, with `change` made to the values of one knob.
fn load_with(name: &str, change: impl FnOnce(&mut [&str])) -> Result<Game, String> {
    let row = STANDARD.lines().find(|line| line.starts_with(&format!("{name} = {{ harder"))).unwrap();
    let list = row.split(['[', ']']).nth(1).unwrap();
    let mut values: Vec<&str> = list.split(", ").collect();
    change(&mut values);
    let text = STANDARD.replace(row, &row.replace(list, &values.join(", ")));
    Game::parse(rules::STANDARD, Some(&text)).map_err(|fault| fault.to_string())
}

#[test]
fn the_shipped_tiers_have_their_numbers() {
    let game = Game::standard().unwrap();
    for (name, values) in STRICT.into_iter().chain([("second_look", [0, 1, 1]), ("horizon", [1, 1, 2])]) {
        assert_eq!(shipped(&game, name).map(|knob| knob.value), values, "{name}");
    }
    // Two steps over open hexes reach 18 tiles, and three reach 36.
    let [easy, normal, hard] = shipped(&game, "candidate_tiles");
    assert!(easy.value < 18 && (36..hard.value).contains(&normal.value) && hard.value == hard.most);
}

#[test]
fn tiers_out_of_order_are_refused_by_the_name_of_the_knob() {
    for knob in Game::standard().unwrap().opponents.tiers[0].knobs() {
        let refusal = load_with(&knob.name, |values| values.reverse()).unwrap_err();
        assert!(
            refusal.contains(&format!("knobs.{}", knob.name)) && refusal.contains("harder than"),
            "{refusal}"
        );
    }
}

#[test]
fn only_strict_knobs_refuse_a_tie() {
    for (name, _) in STRICT {
        let refusal = load_with(name, |values| values[0] = values[1]).map(drop).unwrap_err();
        assert!(refusal.contains(name) && refusal.contains("\"normal\""), "{refusal}");
    }
    for name in ["candidate_tiles", "second_look", "horizon"] {
        load_with(name, |values| values[0] = values[1]).unwrap();
    }
}

/// Four soldiers of one city, or two each of two, ready before a capital. Each has the city's defence as its attack.
fn before_a_capital(pooled: bool) -> Scene {
    let east = if pooled { "1C" } else { "." };
    let mut scene = Scene::new(&format!("1C . . 1s 1s . 2C . 1s 1s . . {east}")).turn(30).far_reaching();
    let view = scene.view();
    let defence = view.city_defence_centi(view.city_at(scene.tile((6, 0))).unwrap());
    scene.parts.layout.units.iter_mut().for_each(|unit| unit.attack = (defence / 100) as i32);
    scene.knob("reserve_percent", 0).knob("commit_percent", 100).knob("openings", 0)
}

fn waiting(scene: Scene) -> Option<Obstacle> {
    scene.plan().explanation().army.as_ref().unwrap().waiting
}

#[test]
fn each_gate_on_an_assault_opens_at_its_knob() {
    let alone = || before_a_capital(false).weight("soldier_points", 2);
    let pooled = || before_a_capital(true).knob("advantage_percent", 10_000);
    for (scene, knob, open, shut) in [
        (alone(), "least_force", 8, Obstacle::TooFew),
        (alone(), "capital_turn", 30, Obstacle::TooEarly),
        (alone(), "advantage_percent", 400, Obstacle::NoAdvantage),
        (pooled(), "siege_advantage_percent", 400, Obstacle::NoAdvantage),
    ] {
        assert_eq!(waiting(scene.clone().knob(knob, open)), None, "{knob}");
        assert_eq!(waiting(scene.knob(knob, open + 1)), Some(shut), "{knob}");
    }
}

#[test]
fn only_a_tier_with_escorts_walks_a_soldier_with_its_settler() {
    let scene = Scene::new("1C . 1s . . . 1p . . . 2s").knob("reserve_percent", 0);
    scene.clone().knob("escorts", 1).check(&["move 2,0 * ESCORT"]);
    scene.knob("escorts", 0).check(&["!move * * ESCORT"]);
}

#[test]
fn only_a_tier_with_a_home_guard_arms_its_capital_against_an_unseen_army() {
    let scene = Scene::new("1C . . . . . . . . . . . 2C").turn(12).length("conquest");
    scene.clone().knob("home_guard", 1).check(&["queue 0,0 * BUILD_HOME_GUARD"]);
    scene.clone().knob("home_guard", 0).check(&["!queue 0,0 * BUILD_HOME_GUARD"]);
    scene.length("long").check(&["!queue 0,0 * BUILD_HOME_GUARD"]);
}

#[test]
fn hard_alone_starts_with_a_bonus_that_every_view_shows_and_a_match_can_switch_off() {
    let game = Game::standard().unwrap();
    let tiers = ["easy", "normal", "hard"].map(|tier| SeatChoice::computer(MIXED, tier));
    let by_default = MatchSpec::new(1, [&tiers[..], &[SeatChoice::External]].concat());
    let mut switched_off = by_default.clone();
    switched_off.start_bonus = false;
    let (none, five) = (Yields::default(), Yields::new(5, 5, 0));
    for (spec, bonuses) in [(by_default, [none, none, five, none]), (switched_off, [none; 4])] {
        let (world, _) = spec.start(&game).unwrap();
        for (seat, bonus) in (1..).map(Seat).zip(bonuses) {
            let view = world.view(seat).unwrap();
            assert_eq!(view.holdings(seat).stock, game.rules.start.stock + bonus);
            assert_eq!(
                view.seats().map(|seat| view.seat_state(seat).start_bonus).collect::<Vec<_>>(),
                bonuses
            );
        }
    }
}

#[test]
fn the_manual_has_the_row_of_every_weight_and_knob_and_no_other() {
    let (game, manual) = (Game::standard().unwrap(), include_str!("../../../../docs/profiles.md"));
    let settings =
        game.opponents.tiers[0].knobs().into_iter().chain(game.opponents.personalities[0].weights());
    // The weights of items and branches are named by the rules, and described together.
    let rows: Vec<String> = settings
        .filter(|it| !it.name.contains('.'))
        .map(|it| format!("| `{}` | {} to {} | {} |", it.name, it.least, it.most, it.description))
        .collect();
    let missing: Vec<&str> = rows.iter().map(String::as_str).filter(|row| !manual.contains(row)).collect();
    assert!(missing.is_empty(), "docs/profiles.md lacks:\n{}", missing.join("\n"));
    let has_range =
        |line: &&str| line.split(" | ").nth(1).is_some_and(|cell| cell.starts_with(char::is_numeric));
    for line in manual.lines().filter(|line| line.starts_with("| `")).filter(has_range) {
        assert!(rows.iter().any(|row| row == line), "docs/profiles.md has an outdated row: {line}");
    }
}
