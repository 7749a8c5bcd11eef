//! JSON Schemas of a ruleset's files, derived from the types that the files are read into.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::faults::join;
use super::ranges::Ranges;

/// The schema of a TOML file called `title` that is read as a `T`.
pub fn of<T: JsonSchema>(title: &str, description: &str, ranges: &Ranges) -> Value {
    // Every editor knows draft 7. With no references, each key can have its own range.
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    visit(&mut schema, "", &mut |key, part| {
        drop_null(part);
        part.remove("default");
        if part.get("type") == Some(&json!("integer")) {
            let range = ranges.of(key);
            part.remove("format");
            part.insert("minimum".into(), json!(range.start()));
            part.insert("maximum".into(), json!(range.end()));
        }
    });
    schema["title"] = json!(title);
    schema["description"] = json!(description);
    schema
}

/// Gives `change` each part of `schema`, from the outside in, with its key as [`Ranges`] has it.
pub fn visit(schema: &mut Value, key: &str, change: &mut dyn FnMut(&str, &mut Map<String, Value>)) {
    let Some(part) = schema.as_object_mut() else { return };
    change(key, part);
    for (keyword, inner) in part {
        match (keyword.as_str(), inner) {
            ("properties", Value::Object(properties)) => {
                for (name, property) in properties {
                    visit(property, &join(key, name), change);
                }
            }
            ("anyOf" | "oneOf" | "allOf", Value::Array(choices)) => {
                for choice in choices {
                    visit(choice, key, change);
                }
            }
            ("items" | "additionalProperties", inner) => visit(inner, key, change),
            _ => {}
        }
    }
}

/// TOML has no null: a key that has no value is left out.
fn drop_null(part: &mut Map<String, Value>) {
    if let Some(Value::Array(types)) = part.get("type")
        && let [only, null] = &types[..]
        && null == "null"
    {
        part.insert("type".into(), only.clone());
    }
    if let Some(Value::Array(choices)) = part.get("anyOf")
        && let [Value::Object(only), null] = &choices[..]
        && null["type"] == "null"
    {
        let only = only.clone();
        part.remove("anyOf");
        for (keyword, value) in only {
            part.entry(keyword).or_insert(value);
        }
    }
}
