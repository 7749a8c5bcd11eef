use std::collections::BTreeSet;

use rakip_planner::Game;
use serde_json::Value;

use crate::harness::{Folder, Server, assert_has, succeeded};

const REEF: &str = include_str!("../../client-examples/rulesets/reef/rules.toml");
const REQUEST: &str = include_str!("../../client-examples/rulesets/reef/request.json");

fn reef(rules: &str, request: &str) -> Folder {
    let folder = Folder::new();
    folder.write("reef/rules.toml", rules);
    folder.write("request.json", request);
    folder
}

fn planned(rules: &str, request: &str) -> Value {
    reef(rules, request).json("plan request.json --rules reef --json")["commands"].take()
}

#[test]
fn an_exported_ruleset_is_the_shipped_one_and_replaces_no_file() {
    for name in ["standard", "Classic", "empires"] {
        let folder = Folder::new();
        assert_has(&folder.words(&format!("rules export {name} a/b")), &["rules.toml", "opponents.toml"]);
        assert_eq!(folder.json("rules check a/b --json")["warnings"], serde_json::json!([]));
        let line = format!("match --ruleset {name} --length short --json");
        assert_eq!(folder.json(&line), folder.json(&format!("{line} --rules a/b")));
        folder.refuses(&format!("rules export {name} a/b"), &["exists already"]);
    }
    Folder::new().refuses("rules export clasic here", &["did you mean \"classic\""]);
}

#[test]
fn the_guides_example_is_checked_planned_and_played() {
    let folder = reef(REEF, REQUEST);
    assert_has(&folder.words("rules check reef"), &["Ruleset reef is sound", "by default: expansionist"]);
    assert_has(&folder.words("plan request.json --rules reef"), &["Destroys the crab at (5, 2)", "Queues"]);
    let report = folder.json("arena hard easy --rules reef --ruleset reef --matches 18 --json");
    assert!(report["results"]["entrants"][0]["wins"].as_u64() > Some(12), "{report}");
}

#[test]
fn a_fault_names_the_file_the_key_and_the_cause() {
    let research = |body: &str| format!("[[research]]\nname = \"a\"\ncost = 5\n{body}\n[[buildings]]");
    let cycle = research("requires = [\"b\"]\n[[research]]\nname = \"b\"\ncost = 5\nrequires = [\"a\"]");
    let cases: [(&str, &str, &[&str]); 7] = [
        ("health = 40", "helth = 40", &["units[0].helth", "did you mean \"health\""]),
        ("\"settler\"", "\"setler\"", &["units[0].role", "did you mean \"settler\""]),
        ("[\"larva\", ", "[\"lava\", ", &["start.units", "did you mean \"larva\""]),
        ("cost = 18", "cost = 0", &["units[1].cost", "1 to 10000"]),
        ("attack = 10", "attack = 2000000000", &["units[1].attack", "10000"]),
        ("territory = 1", "territory = 3", &["city.territory", "cannot see"]),
        ("[[buildings]]", &cycle, &["research[0].requires", "cycle: a, b, a"]),
    ];
    for (sound, spoiled, causes) in cases {
        reef(&REEF.replacen(sound, spoiled, 1), "")
            .refuses("rules check reef", &[causes, &["rules.toml"]].concat());
    }
    let folder = reef(REEF, "");
    folder.write(
        "reef/opponents.toml",
        "[[tiers]]\nname = \"one\"\n[[personalities]]\nname = \"shy\"\nnever = [\"crub\"]",
    );
    folder
        .refuses("rules check reef", &["opponents.toml", "personalities[0].never", "did you mean \"crab\""]);
}

/// The number of the first line of `text` that holds `part`.
fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

#[test]
fn one_run_lists_the_faults_of_both_files_with_their_lines() {
    let rules = REEF
        .replace("[\"larva\", ", "[\"lava\", ")
        .replace("quota = 4", "quota = 0")
        .replace("rush_gold_per_production = 3\n", "")
        .replace("damage = 30", "damage = \"high\"")
        .replace("health = 40", "helth = 40")
        + "[[units]]\nname = \"ferry\"\nrole = \"transport\"\nhealth = 9\ndefence = 1\nmoves = 3\nsight = 1\n";
    let opponents = "[[tiers]]\nname = \"one\"\n[weights]\nwake_percent = 5\n\
                     [[personalities]]\nname = \"shy\"\nnever = [\n  \"crab\",\n  \"crub\",\n]\n";
    let expected = [
        ("rules.toml", line_of(&rules, "\"lava\""), "start.units[0]", "did you mean \"larva\""),
        ("rules.toml", line_of(&rules, "quota"), "city.quota", "outside 1 to 10000"),
        ("rules.toml", line_of(&rules, "[economy]"), "economy.rush_gold_per_production", "is missing"),
        ("rules.toml", line_of(&rules, "\"high\""), "combat.damage", "must be a whole number"),
        ("rules.toml", line_of(&rules, "helth"), "units[0].helth", "did you mean \"health\""),
        ("rules.toml", line_of(&rules, "ferry") - 1, "units[3].capacity", "a transport needs room"),
        ("opponents.toml", 4, "weights.wake_percent", "outside 100 to 1000"),
        ("opponents.toml", 9, "personalities[0].never[1]", "did you mean \"crab\""),
    ];
    let folder = reef(&rules, "");
    folder.write("reef/opponents.toml", opponents);
    let output = folder.command("rules check reef --json").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let faults = report["faults"].as_array().unwrap();
    assert_eq!(faults.len(), expected.len(), "{report:#}");
    for (fault, (file, line, key, cause)) in faults.iter().zip(expected) {
        let found = (fault["file"].as_str(), fault["line"].as_u64(), fault["key"].as_str());
        assert_eq!(found, (Some(&*format!("reef/{file}")), Some(line as u64), Some(key)));
        assert_has(fault["cause"].as_str().unwrap(), &[cause]);
        folder.refuses("rules check reef", &[&format!("reef/{file}:{line}: {key}: "), "has 8 faults"]);
    }
}

#[test]
fn each_line_that_is_not_toml_is_listed_and_the_other_file_is_still_checked() {
    let rules = REEF.replace("\"hex\"", "hex").replace("turns = 6", "turns =");
    let folder = reef(&rules, "");
    folder.write("reef/opponents.toml", "tiers = []\n[[personalities]]\nname = \"shy\"\nnever = [\"crab\"]");
    let [shape, truce] = ["= hex", "[truce]"].map(|part| line_of(&rules, part));
    let lines = [format!("rules.toml:{shape}: "), format!("rules.toml:{}: ", truce + 1)];
    folder.refuses("rules check reef", &[&lines[0], &lines[1], "opponents.toml:1: tiers", "has 3 faults"]);
    for unclosed in
        [REEF.replace("\"crab\"]", "\"crab\""), REEF.replace("production = 3 }", "production = 3")]
    {
        reef(&unclosed, "").refuses("rules check reef", &["has 1 fault"]);
    }
}

#[test]
fn one_mistake_in_the_opponents_makes_one_fault() {
    let (rules, sound) = (rakip_engine::rules::STANDARD, rakip_planner::STANDARD);
    for (from, to, key) in [
        ("name = \"normal\"", "nme = \"normal\"", "tiers[1].nme"),
        (
            "build_chance = { harder = \"up\"",
            "build_chance = { harder = \"upp\"",
            "knobs.build_chance.harder",
        ),
        ("horizon = {", "horizn = {", "knobs.horizn"),
        ("values = [1, 1, 2, 2]", "values = [1, 3, 2, 2]", "knobs.horizon.values[1]"),
        (
            "aggressive = { attack_appetite",
            "aggressive = { attack_apetite",
            "traits.aggressive.attack_apetite",
        ),
        ("[branches]", "[branchs]", "branchs"),
        ("[[tiers]]", "[[tier]]", "tier"),
    ] {
        assert!(sound.contains(from), "{from}");
        let faults = Game::faults(rules, Some(&sound.replace(from, to)));
        assert_eq!(faults.iter().map(|fault| &fault.key).collect::<Vec<_>>(), [key], "{faults:#?}");
    }
    // The opponents name this unit, and are not blamed for it.
    let faults = Game::faults(&rules.replace("name = \"spearman\"", "nam = \"spearman\""), Some(sound));
    assert_eq!(faults.len(), 1, "{faults:#?}");
}

#[test]
fn whatever_one_line_is_changed_to_the_check_agrees_with_loading() {
    let game = Game::empires().unwrap();
    let texts = [game.rules.text.as_str(), game.opponents.text.as_str()];
    let mut values = ["-10000", "0", "99999999999", "\"\"", "[]", "{}", "[{}]", "true"].into_iter().cycle();
    let mut tried = BTreeSet::new();
    for (file, text) in texts.into_iter().enumerate() {
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let key = line.split(" = ").next().unwrap();
            if !tried.insert((file, key)) {
                continue;
            }
            let changed =
                if key == line { String::new() } else { format!("{key} = {}", values.next().unwrap()) };
            let mut both = texts.map(str::to_owned);
            both[file] = text.replacen(&format!("\n{line}\n"), &format!("\n{changed}\n"), 1);
            let faults = Game::faults(&both[0], Some(&both[1]));
            match Game::parse(&both[0], Some(&both[1])) {
                Ok(_) => assert_eq!(faults, [], "{line}"),
                Err(first) => {
                    assert!(faults.iter().any(|fault| fault.cause == first.cause), "{line}: {first}")
                }
            }
        }
    }
}

#[test]
fn the_smallest_ruleset_plays_a_real_match() {
    let manual = include_str!("../../docs/ruleset.md");
    let folder = Folder::new();
    folder.write("tiny/rules.toml", manual.split("```").nth(1).unwrap().strip_prefix("toml").unwrap());
    assert_eq!(folder.json("rules check tiny --json")["warnings"], serde_json::json!([]));
    let report = folder.json("arena hard easy --rules tiny --matches 12 --json");
    let hard = &report["results"]["entrants"][0];
    assert!(hard["wins"].as_u64() > Some(8), "{report}");
    assert!(
        hard["play"]["cities"].as_f64() > Some(2.0) && hard["play"]["kills"].as_f64() > Some(1.0),
        "{report}"
    );
}

#[test]
fn what_no_match_can_use_is_a_warning() {
    let folder = reef(&REEF.replace("\"melee\"", "\"siege\""), "");
    assert_has(&folder.words("rules check reef"), &["warning: ", "no melee unit", "is sound"]);
    let barren = reef(&REEF.replace(", production = 3", "").replace("{ production = 1 }", "{}"), "");
    assert_has(&barren.words("rules check reef"), &["warning: ", "nothing yields production"]);
    let capped =
        reef(&REEF.replace("unit_cap = 3", "unit_cap = 0").replace("per_city = 3", "per_city = 0"), "");
    assert_has(&capped.words("rules check reef"), &["warning: ", "economy.unit_cap"]);
}

#[test]
fn a_file_in_place_of_the_folder_or_in_other_letters_is_named() {
    let folder = reef(REEF, "");
    folder.refuses("rules check reef/rules.toml", &["is a file", "folder"]);
    folder.write("reef/Opponents.toml", "x");
    folder.refuses("rules check reef", &["Opponents.toml", "rename it to opponents.toml"]);
}

#[test]
fn files_as_people_save_them_give_the_same_plan() {
    let clean = planned(REEF, REQUEST);
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(planned(&saved(REEF), &saved(REQUEST)), clean);
    assert_eq!(
        planned(
            &REEF.replace("[\"larva\"", "[\"LARVA\""),
            &REQUEST.replace("crab", "Crab").replace("reef", "REEF")
        ),
        clean
    );
    // One letter with its accent, and the same as a letter followed by the accent.
    let accented = |name: &str| REQUEST.replace("pistol_shrimp", name);
    let rules = REEF.replace("pistol_shrimp", "cr\u{e9}vette");
    assert_eq!(planned(&rules, &accented("CRE\u{301}VETTE")), planned(&rules, &accented("cr\u{e9}vette")));
    let checked = |rules: &str| reef(rules, "").words("rules check reef");
    assert_eq!(checked(&rules), checked(&rules.replace('\u{e9}', "e\u{301}")));
    let folder = reef(REEF, REQUEST);
    folder.write(
        "reef/rules.toml",
        REEF.encode_utf16().flat_map(u16::to_le_bytes).chain([0xff]).collect::<Vec<u8>>(),
    );
    folder.refuses("rules check reef", &["rules.toml", "UTF-8"]);
}

#[test]
fn the_one_ruleset_given_is_the_one_meant() {
    let folder = reef(REEF, &REQUEST.replace("\"ruleset\": \"reef\"", "\"ruleset\": \"\""));
    assert_eq!(folder.json("match --rules reef --json")["ruleset"], "reef");
    assert_eq!(folder.json("match --rules reef --rules ./reef --json")["ruleset"], "reef");
    assert_eq!(
        folder.json("match --rules reef --ruleset standard --length short --json")["ruleset"],
        "standard"
    );
    let from_variable = folder.command("match --json").env("RAKIP_RULES", "reef").output().unwrap();
    assert_has(&succeeded(from_variable), &["\"ruleset\": \"reef\""]);
    let report = folder.json("arena passive easy --rules reef --matches 2 --json");
    assert_eq!(report["results"]["venue"]["ruleset"], "reef");
    let report = folder.json("tune defensive --rules reef --budget 100 --out reef/opponents.toml --json");
    assert_eq!(report["venue"]["ruleset"], "reef");
    assert_has(&folder.words("plan request.json --rules reef"), &["Destroys the crab"]);
    folder.words("inspect request.json --rules reef -o page.html");

    // This server lacks the ruleset, so its refusal shows which one was asked for.
    let server = Server::start(folder.command("serve"));
    for flags in ["--matches 1", "--whole-matches"] {
        let mut load =
            folder.command(&format!("load --remote {} --warm-up 0s --calls 1 {flags}", server.url()));
        let output = load.env("RAKIP_RULES", "reef").output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), &["\"reef\""]);
    }
}

#[test]
fn with_several_rulesets_the_user_is_asked_which() {
    let folder = reef(REEF, &REQUEST.replace("\"ruleset\": \"reef\"", "\"ruleset\": \"\""));
    folder.write_ruleset("mine");
    let server = Server::start(folder.command("serve"));
    for (line, remedy) in [
        ("match", "--ruleset NAME"),
        ("arena passive easy --matches 2", "--ruleset NAME"),
        ("tune defensive --budget 100 --out tuned.toml", "--ruleset NAME"),
        (&format!("load --remote {} --calls 1", server.url()), "--ruleset NAME"),
        ("plan request.json", "view.ruleset"),
        ("inspect request.json -o page.html", "view.ruleset"),
    ] {
        folder.refuses(
            &format!("{line} --rules reef --rules mine"),
            &["several rulesets (reef, mine)", remedy],
        );
    }
}
