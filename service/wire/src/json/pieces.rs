//! Reads a message from JSON into protobuf, and a record's calls one at a time.
//!
//! prost-reflect's tree of a message takes some twenty times the memory of its JSON, which a long record cannot afford.

use std::fmt;

use prost::Message;
use prost_reflect::{DynamicMessage, FieldDescriptor, MessageDescriptor};
use serde::Deserializer;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};

/// A message's bytes, from its JSON.
pub(super) struct InPieces(pub MessageDescriptor);

/// The fields of a record, apart from its calls, which go to `binary` as they pass.
struct WithoutCalls<'a, A> {
    fields: A,
    calls: FieldDescriptor,
    binary: &'a mut Vec<u8>,
}

struct Calls<'a>(&'a FieldDescriptor, &'a mut Vec<u8>);

impl InPieces {
    fn calls(&self) -> Option<FieldDescriptor> {
        self.0.get_field_by_name("calls")
    }
}

impl<'de> DeserializeSeed<'de> for InPieces {
    type Value = Vec<u8>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Vec<u8>, D::Error> {
        if self.calls().is_some() {
            return json.deserialize_map(self);
        }
        Ok(DynamicMessage::deserialize(self.0, json)?.encode_to_vec())
    }
}

impl<'de> Visitor<'de> for InPieces {
    type Value = Vec<u8>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Vec<u8>, A::Error> {
        let (calls, mut binary) = (self.calls().ok_or_else(|| Error::missing_field("calls"))?, Vec::new());
        let others = MapAccessDeserializer::new(WithoutCalls { fields, calls, binary: &mut binary });
        // Protobuf takes a message's fields in any order.
        DynamicMessage::deserialize(self.0, others)?.encode_raw(&mut binary);
        Ok(binary)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutCalls<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.fields.next_key::<String>()? {
            if key != self.calls.name() {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            if !self.binary.is_empty() {
                return Err(Error::duplicate_field("calls"));
            }
            self.fields.next_value_seed(Calls(&self.calls, self.binary))?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.fields.next_value_seed(seed)
    }
}

impl<'de> DeserializeSeed<'de> for Calls<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Calls<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list")
    }

    /// In the mapping, `null` is an empty list.
    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self(field, binary) = self;
        let kind = field.kind().as_message().cloned().ok_or_else(|| Error::custom("calls are messages"))?;
        while let Some(call) = list.next_element_seed(kind.clone())? {
            prost::encoding::message::encode(field.number(), &call, binary);
        }
        Ok(())
    }
}
