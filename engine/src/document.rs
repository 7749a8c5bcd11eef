use std::fmt;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use toml::Value;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3;

use crate::{Invalid, names, yields};

/// The keys under which a number may be negative.
const SIGNED_KEYS: [&str; 6] =
    ["income", "effects", "attack_percent", "defence_percent", "city_attack_percent", "defence_against"];

/// A 64-bit digest of content, written as 16 hexadecimal digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(pub u64);

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl FromStr for Fingerprint {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let digits = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let value = u64::from_str_radix(text, 16).ok().filter(|_| digits);
        value.map(Self).ok_or_else(|| Invalid::new("", "a fingerprint is 16 hexadecimal digits"))
    }
}

/// A parsed TOML file of a ruleset.
#[derive(Debug, Clone)]
pub struct Document(Value);

impl Document {
    /// Parses `text`, and refuses any whole number outside `least` to `most`. Only incomes and modifiers may
    /// always be as low as the negative of `most`.
    pub fn parse(text: &str, least: i32, most: i32) -> Result<Self, Invalid> {
        let table = toml::from_str(text).map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            Invalid::new(format_args!("line {}", before.matches('\n').count() + 1), error.message())
        })?;
        let value = Value::Table(table);
        check_numbers(&value, least, most)?;
        Ok(Self(value))
    }

    /// The names in its top-level list `key`. Reading the document finds any fault in them.
    pub(crate) fn names_in(&self, key: &str) -> Vec<String> {
        let entries = self.0.get(key).and_then(Value::as_array).into_iter().flatten();
        entries.filter_map(Value::as_str).map(str::to_owned).collect()
    }

    /// Reads the document as a `T`, under a ruleset that has `own_yields`. An error names the key.
    pub fn read<T: DeserializeOwned>(&self, own_yields: &[String]) -> Result<T, Invalid> {
        let read = yields::with_own_names(own_yields, || serde_path_to_error::deserialize(self.0.clone()));
        read.map_err(|error| {
            let key = if error.path().iter().next().is_some() {
                error.path().to_string()
            } else {
                "top level".into()
            };
            Invalid::new(key, with_hint(error.inner().message()))
        })
    }

    /// A digest of the content alone: comments, spacing, line ends, the encoding of accents and the order of keys do not count.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut hasher = Xxh3::new();
        digest(&self.0, &mut hasher);
        Fingerprint(hasher.digest())
    }
}

/// serde quotes an unknown key or value first, and the known ones after it.
fn with_hint(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted
        .next()
        .filter(|typed| message.starts_with("unknown") && typed.len() <= crate::limits::NAME_BYTES);
    format!("{message}{}", typed.map(|typed| names::hint(typed, quoted)).unwrap_or_default())
}

fn check_numbers(value: &Value, least: i32, most: i32) -> Result<(), Invalid> {
    match value {
        Value::Integer(number) => Invalid::check_range("", *number, least.into()..=most.into()).map(drop),
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            check_numbers(item, least, most).map_err(|fault| fault.under(format_args!("[{index}]")))
        }),
        Value::Table(table) => table.iter().try_for_each(|(key, item)| {
            let least = if SIGNED_KEYS.contains(&key.as_str()) { -most } else { least };
            check_numbers(item, least, most).map_err(|fault| fault.under(key))
        }),
        Value::String(_) | Value::Float(_) | Value::Boolean(_) | Value::Datetime(_) => Ok(()),
    }
}

fn digest(value: &Value, hasher: &mut Xxh3) {
    match value {
        Value::Array(items) => {
            digest_token(b'[', &items.len().to_string(), hasher);
            items.iter().for_each(|item| digest(item, hasher));
        }
        Value::Table(table) => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|&(key, _)| key);
            digest_token(b'{', &entries.len().to_string(), hasher);
            for (key, item) in entries {
                digest_token(b'k', &key.nfc().collect::<String>(), hasher);
                digest(item, hasher);
            }
        }
        Value::String(text) => digest_token(b's', &text.nfc().collect::<String>(), hasher),
        scalar @ (Value::Integer(_) | Value::Float(_) | Value::Boolean(_) | Value::Datetime(_)) => {
            digest_token(b'v', &scalar.to_string(), hasher)
        }
    }
}

fn digest_token(tag: u8, text: &str, hasher: &mut Xxh3) {
    hasher.update(&[tag]);
    hasher.update(&(text.len() as u64).to_le_bytes());
    hasher.update(text.as_bytes());
}
