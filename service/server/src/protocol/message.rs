//! From a request's body to its message, and from an answer to its body. All of it runs on a worker.

use std::borrow::Cow;
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use prost::Name;

use super::dialect::{Compression, Dialect, PREFIX_BYTES, Protocol};
use super::response::Reply;
use crate::failure::Failure;

const COMPRESSED: u8 = 1;
/// gRPC-Web's last frame, of 16 bytes, holds the trailers.
const WEB_SUCCESS: &[u8] = b"\x80\0\0\0\x10grpc-status: 0\r\n";

/// The bytes of the message in `body`. Gives nothing if they inflate to more than `most`.
pub(crate) fn inflate(dialect: Dialect, body: &[u8], most: usize) -> Result<Option<Cow<'_, [u8]>>, Failure> {
    if dialect.protocol == Protocol::GrpcWebText {
        let framed = BASE64_STANDARD.decode(body).map_err(|_| Failure::Framing)?;
        let message = inflate(Dialect { protocol: Protocol::GrpcWeb, ..dialect }, &framed, most)?;
        return Ok(message.map(|message| Cow::Owned(message.into_owned())));
    }
    let (is_compressed, message) = match dialect.protocol {
        Protocol::Connect => (dialect.compression != Compression::None, body),
        Protocol::Grpc | Protocol::GrpcWeb | Protocol::GrpcWebText | Protocol::ConnectStream => {
            unframe(body)?
        }
    };
    if !is_compressed || message.is_empty() {
        return Ok(Some(Cow::Borrowed(message)));
    }
    if dialect.compression != Compression::Gzip {
        return Err(Failure::Compressed);
    }
    let mut inflated = Vec::new();
    MultiGzDecoder::new(message)
        .take(most as u64 + 1)
        .read_to_end(&mut inflated)
        .map_err(|_| Failure::Gzip)?;
    Ok((inflated.len() <= most).then_some(Cow::Owned(inflated)))
}

pub(crate) fn read_message<M: Name + Default>(dialect: Dialect, bytes: &[u8]) -> Result<M, Failure> {
    Ok(if dialect.is_json { rakip_wire::decode_json(bytes)? } else { rakip_wire::decode(bytes)? })
}

pub(crate) fn write_message(dialect: Dialect, message: &impl Name) -> Result<Reply<Vec<u8>>, Failure> {
    let start = if dialect.protocol == Protocol::Connect { 0 } else { PREFIX_BYTES };
    let mut body = Vec::with_capacity(start + message.encoded_len());
    body.resize(start, 0);
    if dialect.is_json {
        rakip_wire::encode_json(message, &mut body)?;
    } else {
        message.encode_raw(&mut body);
    }
    let is_compressed = body.len() - start >= dialect.gzip_from;
    if is_compressed {
        let mut gzip = GzEncoder::new(vec![0; start], flate2::Compression::fast());
        body = gzip.write_all(&body[start..]).and_then(|()| gzip.finish()).map_err(|_| Failure::Internal)?;
    }
    if start > 0 {
        let prefix = prefix(if is_compressed { COMPRESSED } else { 0 }, body.len() - start);
        body[..start].copy_from_slice(&prefix);
    }
    if matches!(dialect.protocol, Protocol::GrpcWeb | Protocol::GrpcWebText) {
        body.extend(WEB_SUCCESS);
    }
    if dialect.protocol == Protocol::GrpcWebText {
        body = BASE64_STANDARD.encode(body).into_bytes();
    }
    Ok(Reply { body, is_compressed })
}

pub(crate) fn frame(flags: u8, content: &[u8]) -> Vec<u8> {
    [&prefix(flags, content.len()), content].concat()
}

fn prefix(flags: u8, length: usize) -> [u8; PREFIX_BYTES] {
    let [first, second, third, fourth] = (length as u32).to_be_bytes();
    [flags, first, second, third, fourth]
}

/// Whether the one message in `body` is compressed, and its bytes.
fn unframe(body: &[u8]) -> Result<(bool, &[u8]), Failure> {
    let (given, message) = body.split_first_chunk::<PREFIX_BYTES>().ok_or(Failure::Framing)?;
    if given[0] > COMPRESSED || *given != prefix(given[0], message.len()) {
        return Err(Failure::Framing);
    }
    Ok((given[0] == COMPRESSED, message))
}
