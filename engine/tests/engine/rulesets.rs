use rakip_engine::rules::{CLASSIC, EMPIRES, STANDARD};
use rakip_engine::{Document, Faults, Fingerprint, Invalid, Rules};

use crate::game::{RULES, local_rules};

fn edited(from: &str, to: &str) -> Result<Fingerprint, Invalid> {
    assert!(RULES.contains(from), "{from}");
    Rules::parse(&RULES.replacen(from, to, 1)).map(|rules| rules.fingerprint)
}

fn faults(text: &str) -> Vec<Invalid> {
    Rules::draft(text).unwrap().faults.all()
}

#[track_caller]
fn assert_only_fault(sound: &str, from: &str, to: &str, field: &str, cause: &str) {
    assert!(sound.contains(from), "{from}");
    let text = sound.replacen(from, to, 1);
    let faults = faults(&text);
    assert!(faults.len() == 1 && faults[0].cause.contains(cause), "{to}: {faults:#?}");
    // Empty brackets stand for any index, so that a shipped ruleset can gain entries.
    let is_index = |character: char| field.contains("[]") && character.is_ascii_digit();
    assert_eq!(faults[0].field.replace(is_index, ""), field, "{to}");
    assert_eq!(Rules::parse(&text).unwrap_err(), faults[0]);
}

#[test]
fn a_faulty_ruleset_is_refused_with_the_key_and_the_cause() {
    for (from, to, field, cause) in [
        ("quota = 3", "quota = 3\nqouta = 3", "city.qouta", "unknown key"),
        ("quota = 3", "quota = \"3\"", "city.quota", "must be a whole number"),
        ("quota = 3", "quota = -3", "city.quota", "outside 1 to 10000"),
        ("quota = 3", "quota = 99999999999", "city.quota", "outside 1 to 10000"),
        ("name = \"small\"", "name = small", "line 2", "quoted"),
        ("growth_cost = 10\n", "", "economy.growth_cost", "is missing"),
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
        assert_only_fault(RULES, from, to, field, cause);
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
fn one_mistake_about_ships_classes_or_yields_makes_one_fault() {
    let scout = "move_costs = { forest = 1";
    for (from, to, field, cause) in [
        ("capacity = 3\n", "", "units[].capacity", "a transport needs room"),
        ("capacity = 3\n", "capacity = 65\n", "units[].capacity", "outside 0 to 64"),
        ("ships = true", "ships = 1", "classes[].ships", "true or false"),
        ("class = \"ship\"", "class = \"shp\"", "units[].class", "did you mean \"ship\""),
        ("class = \"ship\"", "class = \"foot\"", "units[].class", "ships has a capacity"),
        ("water = true", "watr = true", "terrain[].watr", "did you mean \"water\""),
        (
            "{ sea = 1, ocean = 1 }",
            "{ sea = 1, hills = 1 }",
            "classes[].move_costs.hills",
            "only terrain with water",
        ),
        ("[\"settlers\", ", "[\"settlers\", \"raft\", ", "start.units[]", "is a ship"),
        ("name = \"foot\"", "name = \"foot\"\nmove_costs.plains = 0", "start.units[]", "first terrain"),
        (
            "name = \"foot\"",
            "name = \"foot\"\nneeds_research.plains = \"sailing\"",
            "start.units[]",
            "first terrain",
        ),
        ("role = \"settler\"", "role = \"setler\"", "units[].role", "did you mean \"settler\""),
        ("name = \"sailing\"", "name = 7", "research[].name", "must be text"),
        ("yields = [", "yeilds = [", "yeilds", "did you mean \"yields\""),
        ("[city]", "[cty]", "cty", "did you mean \"city\""),
        ("[dice]", "[dic]", "dic", "did you mean \"dice\""),
        ("local = true", "local = \"yes\"", "economy.local", "true or false"),
        ("upkeep = 1", "upkeep = -1", "units[].upkeep", "outside 0"),
        ("upkeep = 1", "upkeep = { science = -1 }", "units[].upkeep.science", "outside 0"),
        ("upkeep = 1", "upkeep = { sciense = 1 }", "units[].upkeep.sciense", "did you mean \"science\""),
        ("upkeep = 1", "upkeep = { Gold = 1, gold = 2 }", "units[].upkeep.gold", "twice"),
        ("\"1/3\"", "\"1/0\"", "roads.move_cost", "fraction"),
        ("\"1/3\"", "\"0/3\"", "roads.move_cost", "above 0"),
        ("\"1/3\"", "\"37/3\"", "roads.move_cost", "at most 12"),
        ("\"1/3\"", "0.5", "roads.move_cost", "fraction in quotes"),
        (scout, "move_costs = { forest = \"1/5\"", "classes[].move_costs.forest", "more than 12 parts"),
        (
            "name = \"library\"",
            "name = \"library\"\nneeds_building = \"university\"",
            "buildings[].needs_building",
            "cycle",
        ),
        (
            "name = \"pottery\"",
            "name = \"pottery\"\nrequires = [\"writing\"]",
            "research[].requires",
            "cycle",
        ),
    ] {
        assert_only_fault(EMPIRES, from, to, field, cause);
    }
}

#[test]
fn a_yield_that_is_named_like_a_signed_key_is_not_signed() {
    let rules = RULES.replacen("name = \"small\"", "name = \"small\"\nyields = [\"income\"]", 1);
    assert_only_fault(
        &rules,
        "cost = 12,",
        "cost = 12, upkeep = { income = -1 },",
        "units[1].upkeep.income",
        "outside 0",
    );
}

#[test]
fn any_one_value_of_the_wrong_type_makes_one_fault() {
    for shipped in [STANDARD, CLASSIC, EMPIRES] {
        let lines: Vec<&str> = shipped.lines().collect();
        let mut tried = std::collections::BTreeSet::new();
        let mut table = "";
        for (index, &line) in lines.iter().enumerate() {
            table = if line.starts_with('[') { line } else { table };
            let Some((key, _)) = line.split_once(" = ").filter(|_| !line.starts_with('#')) else { continue };
            if !tried.insert((table, key)) {
                continue;
            }
            let spoiled = format!("{key} = 1.5");
            let text = [&lines[..index], &[spoiled.as_str()], &lines[index + 1..]].concat().join("\n");
            let faults = faults(&text);
            assert!(faults.len() == 1 && faults[0].field.ends_with(key), "{table} {key}: {faults:#?}");
        }
    }
}

#[test]
fn a_hopeless_file_is_cut_short() {
    let unit = "{ name = \"a\", role = \"melee\", needs_research = \"b\" },";
    let text = format!("name = \"huge\"\nunits = [{}]", unit.repeat(3000));
    assert_eq!(faults(&text).len(), Faults::MOST);
}

#[test]
fn a_table_that_is_left_out_has_defaults_that_the_fingerprint_does_not_cover() {
    let text = r#"
        name = "least"
        grid = { shape = "square" }
        terrain = [{ name = "plains", symbol = ".", move_cost = 1 }]
        units = [{ name = "guard", role = "melee", cost = 9, health = 9, attack = 9, defence = 9, moves = 1, sight = 1 }]
    "#;
    let rules = Rules::parse(text).unwrap();
    assert!(rules.start.city && rules.cities_have_health() && rules.truce.is_none());
    assert_eq!(rules.lengths[rules.default_length().index()].name, "standard");
    assert_eq!(rules.fingerprint, Document::parse(text, &Faults::default()).fingerprint());

    let own_city = format!("{text}\ncity = {{ spacing = 1, territory = 1, sight = 1, population_cap = 3 }}");
    assert!(!Rules::parse(&own_city).unwrap().cities_have_health());
    assert_eq!(Rules::parse(&format!("{text}\ndice.volleys = 2")).unwrap().warnings(), []);
}

#[test]
fn the_defaults_never_change() {
    // A match under a ruleset that leaves a table out would play on differently, under the same fingerprint.
    let defaults = Document::parse(include_str!("../../rulesets/defaults.toml"), &Faults::default());
    assert_eq!(defaults.fingerprint().to_string(), "6ef725a369b344a2");
}

#[test]
fn keys_that_can_have_no_effect_are_warned_of() {
    let warned = |text: String| Rules::parse(&text).unwrap().warnings().remove(0).field;
    assert_eq!(warned(EMPIRES.replace("[combat]", "[combat]\ncounter_damage = 5")), "combat.counter_damage");
    let faith = EMPIRES.replace("yields = [", "yields = [\"faith\", ");
    assert_eq!(warned(faith.replace("yield = \"science\"", "yield = \"faith\"")), "economy.research_yield");
    let costly =
        RULES.replace("cost_per_city = 5", "citizen_cost = 50").replace("population_cap = 1", "sight = 1");
    assert_eq!(warned(costly), "units[0].citizen_cost");
}
