//! Messages in the proto JSON mapping.

use std::sync::LazyLock;

use prost::Name;
use prost_reflect::{DescriptorError, DescriptorPool, DynamicMessage, MessageDescriptor};

use crate::{Error, Reason};

static POOL: LazyLock<Result<DescriptorPool, DescriptorError>> =
    LazyLock::new(|| DescriptorPool::decode(rakip_proto::DESCRIPTORS));

/// Reads a message. Fields may be spelled `moves_left` or `movesLeft`, and an unknown one is refused.
pub fn from_json<M: Name + Default>(text: &str) -> Result<M, Error> {
    let mut reader = serde_json::Deserializer::from_str(without_mark(text));
    let mut track = serde_path_to_error::Track::new();
    let tracked = serde_path_to_error::Deserializer::new(&mut reader, &mut track);
    let read = DynamicMessage::deserialize(descriptor::<M>()?, tracked);
    let message = read.and_then(|message| reader.end().map(|()| message)).map_err(|error| {
        let path = track.path().to_string();
        // A lone dot is the top level, and a question mark a key that could not be read.
        Error::new(Reason::Malformed, path.trim_end_matches(['.', '?']), error)
    })?;
    let plain = serde_json::from_str(without_mark(text)).map_err(internal)?;
    if let Some(path) = rounded_number(&plain) {
        let cause =
            "is out of range, or has too many digits to be exact unless it is written as a whole number";
        return Err(Error::new(Reason::Malformed, path.trim_start_matches('.'), cause));
    }
    message.transcode_to().map_err(internal)
}

/// Writes a message, indented, with its fields in `lowerCamelCase`.
pub fn to_json<M: Name>(message: &M) -> Result<String, Error> {
    let dynamic =
        DynamicMessage::decode(descriptor::<M>()?, message.encode_to_vec().as_slice()).map_err(internal)?;
    // A message holds its maps in hash order. Sorting their keys makes equal messages equal text.
    let mut value = serde_json::to_value(&dynamic).map_err(internal)?;
    sort_maps(&mut value, &descriptor::<M>()?);
    serde_json::to_string_pretty(&value).map_err(internal)
}

/// Editors on Windows may save a byte order mark.
pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The path to a number that was read as a float too large to be exact. The mapping would round it in silence.
fn rounded_number(value: &serde_json::Value) -> Option<String> {
    const LEAST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    match value {
        serde_json::Value::Number(number) => {
            (number.is_f64() && number.as_f64()?.abs() >= LEAST_INEXACT).then(String::new)
        }
        serde_json::Value::Array(list) => list
            .iter()
            .enumerate()
            .find_map(|(index, entry)| Some(format!("[{index}]{}", rounded_number(entry)?))),
        serde_json::Value::Object(fields) => {
            fields.iter().find_map(|(name, field)| Some(format!(".{name}{}", rounded_number(field)?)))
        }
        serde_json::Value::Null | serde_json::Value::Bool(_) | serde_json::Value::String(_) => None,
    }
}

fn sort_maps(value: &mut serde_json::Value, message: &MessageDescriptor) {
    for (name, value) in value.as_object_mut().into_iter().flatten() {
        let Some(field) = message.get_field_by_json_name(name) else { continue };
        match (field.kind().as_message(), value) {
            (_, serde_json::Value::Object(entries)) if field.is_map() => entries.sort_keys(),
            (Some(inner), serde_json::Value::Array(list)) => {
                list.iter_mut().for_each(|entry| sort_maps(entry, inner))
            }
            (Some(inner), value) => sort_maps(value, inner),
            (None, _) => {}
        }
    }
}

pub(crate) fn descriptor<M: Name>() -> Result<MessageDescriptor, Error> {
    let name = M::full_name();
    let found = POOL.as_ref().map_err(internal)?.get_message_by_name(&name);
    found.ok_or_else(|| internal(format_args!("{name} is not one of Rakip's messages")))
}

fn internal(cause: impl std::fmt::Display) -> Error {
    Error::new(Reason::Internal, "", cause)
}
