//! Refuses a number that is read as a float too large to be exact. The mapping would round it in silence.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

const LEAST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Walks any JSON, and keeps none of it.
#[derive(Clone, Copy)]
pub(super) struct Exact;

impl<'de> DeserializeSeed<'de> for Exact {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Exact {
    type Value = ();

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str));

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        let cause =
            "is out of range, or has too many digits to be exact unless it is written as a whole number";
        if number.abs() < LEAST_INEXACT { Ok(()) } else { Err(E::custom(cause)) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while object.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }
}
