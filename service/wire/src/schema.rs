//! The messages' descriptors, and the fields of a message's bytes.

use std::sync::LazyLock;

use prost::Name;
use prost::bytes::Buf;
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use prost_reflect::{DescriptorError, DescriptorPool, MessageDescriptor};

use crate::error::{Error, internal};

static POOL: LazyLock<Result<DescriptorPool, DescriptorError>> =
    LazyLock::new(|| DescriptorPool::decode(rakip_proto::DESCRIPTORS));

/// A field as it is encoded. The default is what one that is left out reads as.
#[derive(Default, Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub number: u32,
    /// The value of an integer, a bool or an enum.
    pub varint: u64,
    /// That of anything with a length.
    pub content: &'a [u8],
}

pub(crate) fn descriptor<M: Name>() -> Result<MessageDescriptor, Error> {
    let name = M::full_name();
    let found = POOL.as_ref().map_err(internal)?.get_message_by_name(&name);
    found.ok_or_else(|| internal(format_args!("{name} is not one of Rakip's messages")))
}

/// Takes the next field off `bytes`. Gives nothing at their end, or if they are malformed.
pub(crate) fn next_entry<'a>(bytes: &mut &'a [u8]) -> Option<Entry<'a>> {
    let (number, wire_type) = bytes.has_remaining().then(|| decode_key(bytes))?.ok()?;
    let mut entry = Entry { number, ..Entry::default() };
    if wire_type == WireType::Varint {
        entry.varint = decode_varint(bytes).ok()?;
    } else if wire_type == WireType::LengthDelimited {
        let length = usize::try_from(decode_varint(bytes).ok()?).ok()?;
        entry.content = bytes.split_off(..length)?;
    } else {
        skip_field(wire_type, number, bytes, DecodeContext::default()).ok()?;
    }
    Some(entry)
}
