use rakip_engine::rules::{CLASSIC, STANDARD};
use rakip_engine::{Fingerprint, Invalid, Rules};

use crate::game::{RULES, local_rules};

fn edited(from: &str, to: &str) -> Result<Fingerprint, Invalid> {
    assert!(RULES.contains(from), "{from}");
    Rules::parse(&RULES.replacen(from, to, 1)).map(|rules| rules.fingerprint)
}

#[test]
fn a_faulty_ruleset_is_refused_with_the_key_and_the_cause() {
    for (from, to, field, cause) in [
        ("quota = 3", "quota = 3\nqouta = 3", "city.qouta", "unknown field"),
        ("quota = 3", "quota = \"3\"", "city.quota", "invalid type"),
        ("quota = 3", "quota = -3", "city.quota", "outside 0 to 10000"),
        ("quota = 3", "quota = 99999999999", "city.quota", "outside 0 to 10000"),
        ("name = \"small\"", "name = small", "line 2", "quoted"),
        ("growth_cost = 10\n", "", "economy", "missing field `growth_cost`"),
        ("territory = 1", "territory = 3", "city.territory", "cannot see"),
        ("gold_per_point = 10", "gold_per_point = 0", "score.gold_per_point", "outside 1"),
        ("name = \"farm\"", "name = \"SPEAR\"", "buildings[0].name", "used twice"),
        ("symbol = \"g\"", "symbol = \".\"", "terrain[1].symbol", "used twice"),
        ("symbol = \"g\"", "symbol = \"?\"", "terrain[1].symbol", "printable"),
        ("\"horses\" }", "\"horse\" }", "units[4].needs_node", "did you mean \"horses\"?"),
        ("heals = 15", "attack = 15", "units[6].attack", "does not fight"),
        ("requires = [\"zeal\"]", "requires = [\"crusade\"]", "research[3].requires", "cycle"),
        ("[\"settler\", \"spear\"]", "[\"spear\"]", "start.units", "needs a settler"),
        ("repeats = true", "repeats = false", "economy.idle_research", "must repeat"),
        (
            "repeats = true",
            "repeats = true, requires = [\"zeal\"]",
            "economy.idle_research",
            "require nothing",
        ),
        ("conquest = true", "default = true", "lengths", "more than one"),
        ("terrain = [\"plains\"]", "terrain = [\"plains\"], per_seat = 999", "nodes[0].per_seat", "outside"),
        ("score = 7", "attack_percent = 7", "buildings[2].effects", "belong to research"),
    ] {
        let fault = edited(from, to).unwrap_err();
        assert!(fault.field == field && fault.cause.contains(cause), "{to}: {fault}");
    }
}

#[test]
fn faulty_works_and_wonders_are_refused_with_the_key_and_the_cause() {
    for (from, to, field, cause) in [
        ("local = true", "local = false", "economy.food_per_citizen", "needs economy.local"),
        ("local = true", "local = true\nidle_research = \"wisdom\"", "economy.idle_research", "pooled"),
        ("turns = 2, move_cost = 1", "turns = 2, move_cost = 0", "roads.move_cost", "outside 1"),
        ("income_percent = 50", "income_percent = 101", "pollution.income_percent", "outside 0 to 100"),
        ("name = \"field\"", "name = \"Road\"", "improvements[0].name", "used twice"),
        ("supplies = \"walls\"", "supplies = \"palace\"", "buildings[5].supplies", "ordinary"),
        ("wonder = true, supplies", "supplies", "buildings[5].supplies", "only a wonder"),
        ("palace = true", "palace = true, wonder = true", "buildings[7]", "only one of"),
        ("palace = true", "palace = true, effects = { score = 1 }", "buildings[7].effects", "no building"),
    ] {
        let fault = Rules::parse(&local_rules().replacen(from, to, 1)).unwrap_err();
        assert!(fault.field == field && fault.cause.contains(cause), "{to}: {fault}");
    }
}

#[test]
fn the_fingerprint_counts_content_and_not_spelling() {
    let plain = Rules::parse(RULES).unwrap().fingerprint;
    let saved_on_windows = format!("\u{feff}{}", RULES.replace('\n', "\r\n"));
    assert_eq!(Rules::parse(&saved_on_windows).unwrap().fingerprint, plain);
    assert_eq!(edited("quota = 3", "# Room for three.\n  quota=0x3 # cities"), Ok(plain));
    assert_eq!(edited("quota = 3\nspacing = 2", "spacing = 2\nquota = 3"), Ok(plain));
    assert_eq!(edited("truce = { turns = 3 }", "truce.turns = 3"), Ok(plain));
    assert_ne!(edited("quota = 3", "quota = 4").unwrap(), plain);
    assert_ne!(edited("[\"settler\", \"spear\"]", "[\"spear\", \"settler\"]").unwrap(), plain);
    assert_eq!(plain.to_string().parse(), Ok(plain));
}

#[test]
fn names_are_found_in_any_letter_case() {
    let rules = Rules::parse(RULES).unwrap();
    assert_eq!(rules.item_name(rules.find_item("WaLLs").unwrap()), "walls");
    assert!(rules.find_length("epic").unwrap_err().cause.ends_with("known: long, brief, conquest"));
}

#[test]
fn the_manual_explains_every_key_of_the_shipped_rules() {
    fn keys(value: &toml::Value) -> Vec<&str> {
        match value {
            toml::Value::Array(items) => items.iter().flat_map(keys).collect(),
            toml::Value::Table(table) => {
                table.iter().flat_map(|(key, item)| [vec![key.as_str()], keys(item)].concat()).collect()
            }
            _ => Vec::new(),
        }
    }
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/game.md")).unwrap();
    let quoted: Vec<&str> =
        manual.split('`').skip(1).step_by(2).map(|key| key.trim_matches(['[', ']'])).collect();
    let shipped = [STANDARD, CLASSIC].map(|text| toml::Value::Table(toml::from_str(text).unwrap()));
    let missing: Vec<&str> = shipped.iter().flat_map(keys).filter(|key| !quoted.contains(key)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
