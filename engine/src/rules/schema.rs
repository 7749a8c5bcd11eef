//! The JSON Schema of `rules.toml`.

use serde_json::{Value, json};

use super::Rules;
use super::numbers::RANGES;
use super::parse::defaults;
use crate::{limits, schema};

impl Rules {
    /// The JSON Schema of `rules.toml`. It cannot tell what one key asks of another, or which names exist.
    pub fn schema() -> Value {
        let mut schema = schema::of::<Self>("rules.toml", "The rules of a Rakip game.", &RANGES);
        let defaults = defaults();
        if let Value::Array(required) = &mut schema["required"] {
            required.retain(|key| !defaults.has(key.as_str().unwrap_or_default()));
        }
        schema::visit(&mut schema, "", &mut |key, part| {
            if !key.contains('.') && part.get("type") == Some(&json!("array")) {
                part.insert("maxItems".into(), json!(limits::CONTENT));
            }
        });
        schema
    }
}
