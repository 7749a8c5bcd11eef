//! The digest that tells one version of a file from another.

use std::fmt;
use std::str::FromStr;

use toml::Value;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3;

use crate::Invalid;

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

impl Fingerprint {
    pub(super) fn of(content: &Value) -> Self {
        let mut hasher = Xxh3::new();
        digest(content, &mut hasher);
        Self(hasher.digest())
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
