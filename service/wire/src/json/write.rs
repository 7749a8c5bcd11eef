//! Writes proto JSON straight from a message's bytes.
//!
//! prost-reflect would first build a tree some fifty times their size, and write its maps in hash order.

use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Name;
use prost::encoding::decode_varint;
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};
use serde::ser::{Error as _, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::error::{Error, internal};
use crate::schema::{Entry, descriptor, next_entry};

/// Writes a message, indented, with its fields in `lowerCamelCase`.
pub fn to_json<M: Name>(message: &M) -> Result<String, Error> {
    serde_json::to_string_pretty(&Object(&descriptor::<M>()?, &message.encode_to_vec())).map_err(internal)
}

/// As [`to_json`], with no white space, onto the end of `out`.
pub fn encode_json<M: Name>(message: &M, out: &mut Vec<u8>) -> Result<(), Error> {
    serde_json::to_writer(out, &Object(&descriptor::<M>()?, &message.encode_to_vec())).map_err(internal)
}

struct Object<'a>(&'a MessageDescriptor, &'a [u8]);

/// All the entries of one field, which prost writes side by side.
struct Field<'a>(&'a FieldDescriptor, &'a [Entry<'a>]);

struct Value<'a>(&'a Kind, Entry<'a>);

fn entries(mut bytes: &[u8]) -> Vec<Entry<'_>> {
    std::iter::from_fn(|| next_entry(&mut bytes)).collect()
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut object = out.serialize_map(None)?;
        for entries in entries(self.1).chunk_by(|one, next| one.number == next.number) {
            let field =
                self.0.get_field(entries[0].number).ok_or_else(|| S::Error::custom("unknown field"))?;
            object.serialize_entry(field.json_name(), &Field(&field, entries))?;
        }
        object.end()
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(field, all) = *self;
        let kind = field.kind();
        if let Some(pair) = kind.as_message().filter(|_| field.is_map()) {
            let (key, value) = (pair.map_entry_key_field().kind(), pair.map_entry_value_field().kind());
            let mut map = out.serialize_map(None)?;
            for entry in all {
                let parts = entries(entry.content);
                let part = |number| parts.iter().find(|it| it.number == number).copied().unwrap_or_default();
                map.serialize_entry(&Value(&key, part(1)), &Value(&value, part(2)))?;
            }
            return map.end();
        }
        if !field.is_list() {
            return Value(&kind, all[0]).serialize(out);
        }
        let mut list = out.serialize_seq(None)?;
        for &(mut entry) in all {
            if !field.is_packed() {
                list.serialize_element(&Value(&kind, entry))?;
                continue;
            }
            while !entry.content.is_empty() {
                entry.varint = decode_varint(&mut entry.content).map_err(S::Error::custom)?;
                list.serialize_element(&Value(&kind, entry))?;
            }
        }
        list.end()
    }
}

impl Serialize for Value<'_> {
    #[allow(clippy::wildcard_enum_match_arm, reason = "the enum is another crate's")]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Entry { varint, content, .. } = self.1;
        match self.0 {
            Kind::Bool => out.serialize_bool(varint != 0),
            Kind::Int32 => out.serialize_i32(varint as i32),
            Kind::Uint32 => out.serialize_u32(varint as u32),
            // As text, because JavaScript would round them.
            Kind::Int64 => out.collect_str(&varint.cast_signed()),
            Kind::Uint64 => out.collect_str(&varint),
            Kind::String => out.serialize_str(str::from_utf8(content).map_err(S::Error::custom)?),
            Kind::Bytes => out.serialize_str(&BASE64_STANDARD.encode(content)),
            Kind::Message(inner) => Object(inner, content).serialize(out),
            Kind::Enum(values) => match values.get_value(varint as i32) {
                Some(value) => out.serialize_str(value.name()),
                None => out.serialize_i32(varint as i32),
            },
            other => Err(S::Error::custom(format_args!("a field of type {other:?} cannot be written"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_of_the_api_has_a_type_that_can_be_written() {
        for message in descriptor::<rakip_proto::v1::View>().unwrap().parent_pool().all_messages() {
            for field in message.fields() {
                let written = serde_json::to_string(&Value(&field.kind(), Entry::default()));
                assert!(written.is_ok(), "{}", field.full_name());
            }
        }
    }
}
