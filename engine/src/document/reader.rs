//! Reads TOML into the types that describe a file, and goes on past a fault.
//!
//! serde stops at the first error. So this reader gives none: it notes the fault, and hands serde a stand-in.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use toml::Value;

use super::faults::{Faults, join};
use super::ranges::Ranges;
use crate::{Invalid, YieldId, Yields, limits, names};

pub(super) fn read<T: DeserializeOwned>(
    content: &Value,
    ranges: &Ranges,
    own_yields: &[String],
    faults: &Faults,
) -> Result<T, Invalid> {
    let own_yields = own_yields.iter().map(String::as_str);
    let yields = YieldId::BASIC_NAMES.into_iter().chain(own_yields).take(limits::CONTENT).collect();
    let mut file = File { ranges, yields, required: BTreeSet::new() };
    // Only by failing does a type tell that it requires a key. Each pass learns of one, so there are few passes.
    loop {
        let trial = Faults::default();
        let reader = |faults| Reader { file: &file, value: Some(content), key: String::new(), faults };
        match T::deserialize(reader(trial.clone())) {
            Ok(read) if trial.first().is_ok() => return Ok(read),
            Ok(_) => return T::deserialize(reader(faults.clone())).map_err(Stop::into_fault),
            Err(Stop::Requires(Some(table), key)) if !file.required.contains(&(table, key)) => {
                file.required.insert((table, key));
            }
            Err(stop) => return Err(stop.into_fault()),
        }
    }
}

/// What holds for the whole file.
struct File<'a> {
    ranges: &'a Ranges,
    yields: Vec<&'a str>,
    /// The keys that are known to be required, each with the name of its table's type.
    required: BTreeSet<(&'static str, &'static str)>,
}

/// Why a type would not be read.
#[derive(Debug, thiserror::Error)]
enum Stop {
    /// The name of the type, once that is known, and a key that it cannot do without.
    #[error("{1} is missing")]
    Requires(Option<&'static str>, &'static str),
    #[error("{0}")]
    Other(String),
}

impl Stop {
    fn into_fault(self) -> Invalid {
        Invalid::new("top level", self)
    }
}

impl de::Error for Stop {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Requires(None, key)
    }
}

/// Reads one value.
struct Reader<'a> {
    file: &'a File<'a>,
    /// Nothing for a required key that is missing.
    value: Option<&'a Value>,
    /// The key as [`Ranges`] has it.
    key: String,
    /// As seen from the value.
    faults: Faults,
}

impl<'a> Reader<'a> {
    /// The reader of an array's entry, or of a value whose key is a name.
    fn part(&self, step: impl Display, value: &'a Value) -> Self {
        Self { file: self.file, value: Some(value), key: self.key.clone(), faults: self.faults.under(step) }
    }

    /// The reader of one of a struct's keys.
    fn field(&self, key: &str, value: Option<&'a Value>) -> Self {
        Self { file: self.file, value, key: join(&self.key, key), faults: self.faults.under(key) }
    }

    fn refuse(&self, cause: impl Display) {
        self.faults.add("", cause);
        self.faults.give_up_on("");
    }

    /// The value, if `as_wanted` takes it.
    fn expect<T>(&self, wanted: &str, as_wanted: impl FnOnce(&'a Value) -> Option<T>) -> Option<T> {
        let Some(value) = self.value else {
            self.refuse("is missing");
            return None;
        };
        let taken = as_wanted(value);
        if taken.is_none() {
            self.refuse(format_args!("must be {wanted}, and is {}", kind_of(value)));
        }
        taken
    }

    /// A stand-in lies in the key's range too, so that arithmetic on it is safe.
    fn number(&self) -> i32 {
        let range = self.file.ranges.of(&self.key);
        let (least, most) = (i64::from(*range.start()), i64::from(*range.end()));
        let number = self.expect("a whole number", Value::as_integer).unwrap_or(least.max(0));
        if let Err(fault) = Invalid::check_range("", number, least..=most) {
            self.refuse(fault.cause);
        }
        number.clamp(least, most) as i32
    }

    fn yields(&self, wanted: &str) -> Yields {
        let mut yields = Yields::default();
        let mut given = Vec::new();
        for (name, amount) in self.expect(wanted, Value::as_table).into_iter().flatten() {
            let part = self.part(name, amount);
            let find = || names::find("yield", name, self.file.yields.iter().copied());
            // If the list of yields is faulty, an unknown one may be on it.
            let index =
                if self.faults.of_file().was_read("yields") { part.faults.attempt("", find) } else { None };
            let Some(&id) = index.and_then(|index| YieldId::ALL.get(index)) else { continue };
            part.faults.check(!given.contains(&id), "", "is given twice");
            given.push(id);
            yields[id] = part.number();
        }
        yields
    }

    fn refuse_unknown_key(&self, key: &str, known: &[&str], table: &toml::Table) {
        if self.faults.is_full() {
            return;
        }
        let absent = known.iter().copied().filter(|&known| !table.contains_key(known));
        let Some(meant) = names::nearest(key, absent) else {
            return self.faults.add(key, format_args!("unknown key; known: {}", known.join(", ")));
        };
        self.faults.add(key, format_args!("unknown key (did you mean {meant:?}?)"));
        // The key that was meant is not missing as well.
        self.faults.give_up_on(meant);
    }
}

fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::String(_) => "text",
        Value::Integer(_) => "a whole number",
        Value::Float(_) => "a number with a decimal point",
        Value::Boolean(_) => "true or false",
        Value::Datetime(_) => "a date or a time",
        Value::Array(_) => "a list",
        Value::Table(_) => "a table",
    }
}

impl<'de> IntoDeserializer<'de, Stop> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! read_as_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            visitor.visit_i32(self.number())
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Stop;

    read_as_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i32);

    serde::forward_to_deserialize_any! {
        i8 i16 i64 i128 u128 f32 f64 bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }

    /// For a type that takes a number or a text, as a move's cost does.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        if let Some(Value::String(text)) = self.value {
            return visitor.visit_str(text);
        }
        self.expect("a whole number, or a fraction in quotes such as \"1/3\"", Value::as_integer);
        visitor.visit_i32(self.number())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_bool(self.expect("true or false", Value::as_bool).unwrap_or(false))
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let character = self.expect("one character in quotes", Value::as_str).unwrap_or(" ").parse();
        if character.is_err() {
            self.refuse("must be one character");
        }
        visitor.visit_char(character.unwrap_or(' '))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_str(self.expect("text in quotes", Value::as_str).unwrap_or(""))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_some(self)
    }

    /// Only the reader knows the names of the ruleset's yields, so it reads a table of them itself.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let yields = match (name, self.value) {
            ("GoldOrYields", Some(Value::Integer(_))) => Yields::new(0, 0, self.number()),
            ("GoldOrYields", _) => self.yields("an amount of gold, or a table of yields"),
            ("Yields", _) => self.yields("a table of yields"),
            _ => return visitor.visit_newtype_struct(self),
        };
        let amounts = YieldId::ALL.into_iter().map(|id| yields[id]);
        visitor.visit_newtype_struct(SeqDeserializer::new(amounts))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let items = self.expect("a list", Value::as_array).into_iter().flatten();
        let parts = items.enumerate().map(|(index, item)| self.part(format_args!("[{index}]"), item));
        visitor.visit_seq(SeqDeserializer::new(parts))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let items = self.expect("a table", Value::as_table).into_iter().flatten();
        visitor
            .visit_map(MapDeserializer::new(items.map(|(name, item)| (name.as_str(), self.part(name, item)))))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let empty = toml::Table::new();
        let table = self.expect("a table", Value::as_table).unwrap_or(&empty);
        for key in table.keys().filter(|key| !keys.contains(&key.as_str())) {
            self.refuse_unknown_key(key, keys, table);
        }
        let mut fields = Vec::new();
        for &key in keys {
            let value = self.value.and_then(|table| table.get(key));
            if value.is_some() || self.file.required.contains(&(name, key)) {
                fields.push((key, self.field(key, value)));
            }
        }
        match visitor.visit_map(MapDeserializer::new(fields.into_iter())) {
            Err(Stop::Requires(None, key)) => Err(Stop::Requires(Some(name), key)),
            read => read,
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        values: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let stand_in = values.first().copied().unwrap_or("");
        let mut value = self.expect("text in quotes", Value::as_str).unwrap_or(stand_in);
        if !values.contains(&value) {
            let hint = names::hint(value, values.iter().copied());
            self.refuse(format_args!("unknown value{hint}; known: {}", values.join(", ")));
            value = stand_in;
        }
        visitor.visit_enum(value.into_deserializer())
    }
}
