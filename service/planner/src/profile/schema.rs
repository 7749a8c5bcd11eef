//! The JSON Schema of `opponents.toml`.

use rakip_engine::schema;
use serde_json::{Map, Value, json};

use super::file::{File, RANGES};
use super::items::SITUATIONS;
use super::retired::RETIRED;
use super::{Knobs, Opponents, Setting, Weights, roles};

impl Opponents {
    /// The JSON Schema of `opponents.toml`. It cannot tell which names `rules.toml` has.
    pub fn schema() -> Value {
        let description = "The personalities and difficulties of a Rakip game.";
        let mut whole = schema::of::<File>("opponents.toml", description, &RANGES);
        // The types read weights, knobs, roles and situations as tables with any keys. Here they get their names.
        schema::visit(&mut whole, "", &mut |key, part| {
            let key = key.strip_prefix("personalities.").unwrap_or(key);
            if part.get("additionalProperties").is_some_and(Value::is_object) {
                name_keys(key, part);
            }
            let lists_situations = key.ends_with(".only_when") || key.ends_with(".never_when");
            if lists_situations && part.get("type") == Some(&json!("string")) {
                part.insert("enum".into(), SITUATIONS.iter().map(|situation| situation.code()).collect());
            }
        });
        whole
    }
}

/// Gives the table at `key` its names, if the planner knows them.
fn name_keys(key: &str, table: &mut Map<String, Value>) {
    let entry = table["additionalProperties"].clone();
    let mut named = Map::new();
    if key == "weights" || key.starts_with("traits.") {
        for weight in Weights::default().settings() {
            let mut number = entry.clone();
            // A trait gives a change in percent, and not a value.
            if key == "weights" {
                limit(&mut number, &weight);
            }
            number["description"] = json!(weight.description);
            named.insert(weight.name, number);
        }
        for &name in RETIRED {
            named.insert(
                name.into(),
                json!({ "type": "integer", "description": "Retired. It has no effect." }),
            );
        }
    } else if key == "knobs" || key == "sliding_tiers.floor" {
        for knob in Knobs::default().settings() {
            let mut row = entry.clone();
            limit(if key == "knobs" { &mut row["properties"]["values"]["items"] } else { &mut row }, &knob);
            row["description"] = json!(knob.description);
            named.insert(knob.name, row);
        }
    } else if key == "roles" {
        for name in roles::NAMES {
            let mut preference = entry.clone();
            preference["description"] = json!(format!("For each item of role `{name}` that has no entry."));
            named.insert(name.into(), preference);
        }
    } else if key.ends_with(".when") {
        for situation in SITUATIONS {
            let mut percent = entry.clone();
            percent["description"] = json!(situation.text());
            named.insert(situation.code().into(), percent);
        }
    } else {
        return;
    }
    table.insert("properties".into(), Value::Object(named));
    table.insert("additionalProperties".into(), json!(false));
}

fn limit(number: &mut Value, setting: &Setting) {
    number["minimum"] = json!(setting.least);
    number["maximum"] = json!(setting.most);
}
