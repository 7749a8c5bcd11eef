//! The JSON Schemas, judged by a validator that is not ours.

use serde_json::Value;

use crate::harness::Folder;

fn is_valid(schema: &Value, toml: &str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:rakip:schema", schema.clone()).unwrap();
    let index = compiler.compile("urn:rakip:schema", &mut schemas).unwrap();
    let content: Value = toml::from_str(toml).unwrap();
    schemas.validate(&content, index).map_err(|error| format!("{error:#}"))
}

fn text(folder: &Folder, file: &str) -> String {
    String::from_utf8(folder.read(file)).unwrap()
}

#[test]
fn each_exported_file_points_to_the_printed_schema_and_is_valid_under_it() {
    let folder = Folder::new();
    let both = folder.json("rules schema");
    for name in ["standard", "classic", "empires"] {
        folder.words(&format!("rules export {name} {name}"));
        for file in ["rules.toml", "opponents.toml"] {
            let toml = text(&folder, &format!("{name}/{file}"));
            let beside = toml.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
            let schema: Value = serde_json::from_str(&text(&folder, &format!("{name}/{beside}"))).unwrap();
            assert!(schema == both[file] && schema == folder.json(&format!("rules schema {file}")));
            assert_eq!(is_valid(&schema, &toml), Ok(()), "{name}/{file}");
        }
    }
}

#[test]
fn the_smallest_ruleset_and_the_released_ones_are_valid() {
    let both = Folder::new().json("rules schema");
    let smallest =
        include_str!("../../docs/ruleset.md").split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    for (file, toml) in [
        ("rules.toml", smallest),
        ("rules.toml", include_str!("../../client-examples/rulesets/reef/rules.toml")),
        ("rules.toml", include_str!("../fixtures/0.1.0/classic/rules.toml")),
        ("opponents.toml", include_str!("../fixtures/0.1.0/standard/opponents.toml")),
    ] {
        assert_eq!(is_valid(&both[file], toml), Ok(()));
    }
}

#[test]
fn the_schemas_refuse_unknown_keys_and_numbers_out_of_range() {
    let both = Folder::new().json("rules schema");
    let (rules, opponents) = (rakip_engine::rules::EMPIRES, rakip_planner::STANDARD);
    for (file, sound, from, to) in [
        ("rules.toml", rules, "health = ", "helth = "),
        ("rules.toml", rules, "[grid]\nshape = \"hex\"", "[grid]"),
        ("rules.toml", rules, "moves = 2", "moves = 13"),
        ("rules.toml", rules, "upkeep = 1", "upkeep = { science = -1 }"),
        ("rules.toml", rules, "\"1/3\"", "\"a third\""),
        ("rules.toml", rules, "\"melee\"", "\"mele\""),
        ("opponents.toml", opponents, "\nattack_appetite = ", "\nattack_apetite = "),
        ("opponents.toml", opponents, "\nwake_percent = ", "\nwake_percent = -"),
        ("opponents.toml", opponents, "values = [1, 1, 2, 2]", "values = [1, 1, 2, 3]"),
        ("opponents.toml", opponents, "floor = { build_chance", "floor = { luck"),
        ("opponents.toml", opponents, "\n[roles]", "\n[roles]\nwizard = {}"),
        ("opponents.toml", opponents, "\n[items]", "\n[items]\nx = { when = { raining = 1 } }"),
        ("opponents.toml", opponents, "\n[items]", "\n[items]\nx = { only_when = [\"raining\"] }"),
    ] {
        assert!(sound.contains(from), "{from}");
        assert!(is_valid(&both[file], &sound.replacen(from, to, 1)).is_err(), "{to}");
    }
}

#[test]
fn every_key_has_a_description() {
    for (_, schema) in Folder::new().json("rules schema").as_object_mut().unwrap() {
        rakip_engine::schema::visit(schema, "", &mut |key, part| {
            for (name, property) in part.get("properties").and_then(Value::as_object).into_iter().flatten() {
                let is_plain = ["food", "production", "gold"].contains(&name.as_str());
                assert!(is_plain || property["description"].is_string(), "{key}.{name}");
            }
        });
    }
}
