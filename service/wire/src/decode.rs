//! Protobuf from a caller. An empty sub-message takes two bytes to send and hundreds to hold, so a large
//! message is weighed before it is decoded.

use prost::Name;
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

use crate::schema::{Entry, descriptor, next_entry};
use crate::{Error, Reason};

/// The most memory that a decoded request may take, as estimated from its bytes.
pub const MOST_DECODED_BYTES: usize = 32 << 20;
/// The size of a string or a list in a struct. No field is larger, apart from sub-messages.
const FIELD_BYTES: usize = 24;
/// A message no longer than this cannot reach the limit.
const ALWAYS_LIGHT_BYTES: usize = 64 << 10;

/// Decodes a request, unless it would take more than [`MOST_DECODED_BYTES`].
pub fn decode<M: Name + Default>(bytes: &[u8]) -> Result<M, Error> {
    if bytes.len() > ALWAYS_LIGHT_BYTES {
        weigh(&tariffs(&descriptor::<M>()?), bytes, &mut 0)?;
    }
    M::decode(bytes).map_err(|error| Error::new(Reason::Malformed, "", error))
}

/// What one field of a message weighs. Read from the schema for every entry, it would cost as much as decoding.
struct Tariff {
    field: FieldDescriptor,
    per_entry: usize,
    per_byte: usize,
    /// Of a sub-message's fields.
    inner: Vec<(u32, Tariff)>,
}

/// By field number. No message holds one of its own kind, so the schema bounds the depth.
#[allow(clippy::wildcard_enum_match_arm, reason = "the enum is another crate's")]
fn tariffs(message: &MessageDescriptor) -> Vec<(u32, Tariff)> {
    let tariff = |field: FieldDescriptor| {
        let (per_entry, per_byte, inner) = match field.kind() {
            Kind::Message(inner) => (inner.fields().len() * FIELD_BYTES, 0, tariffs(&inner)),
            Kind::String | Kind::Bytes => (FIELD_BYTES, 1, Vec::new()),
            _ if field.is_list() => (size_of::<u64>(), size_of::<u64>(), Vec::new()),
            _ => return None,
        };
        Some((field.number(), Tariff { field, per_entry, per_byte, inner }))
    };
    message.fields().filter_map(tariff).collect()
}

/// At malformed bytes this just stops: decoding stops there too, and words the fault.
fn weigh(tariffs: &[(u32, Tariff)], mut bytes: &[u8], weight: &mut usize) -> Result<(), Error> {
    while let Some(Entry { number, content, .. }) = next_entry(&mut bytes) {
        let Some((_, tariff)) = tariffs.iter().find(|&&(known, _)| known == number) else { continue };
        let Tariff { field, per_entry, per_byte, inner } = tariff;
        if !inner.is_empty() {
            weigh(inner, content, weight).map_err(|error| error.under(field.name()))?;
        }
        *weight += per_entry + per_byte * content.len();
        if *weight > MOST_DECODED_BYTES {
            let cause = format_args!(
                "has too many entries: the request would take over {} MiB once decoded",
                MOST_DECODED_BYTES >> 20
            );
            return Err(Error::new(Reason::TooLarge, field.name(), cause));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_shallower(message: &MessageDescriptor, depth: usize) -> bool {
        let inner = |field: FieldDescriptor| field.kind().as_message().cloned();
        depth > 0 && message.fields().filter_map(inner).all(|inner| is_shallower(&inner, depth - 1))
    }

    #[test]
    fn no_message_holds_one_of_its_own_kind() {
        let any = descriptor::<rakip_proto::v1::View>().unwrap();
        for message in any.parent_pool().all_messages() {
            assert!(is_shallower(&message, 10), "{}", message.full_name());
        }
    }
}
