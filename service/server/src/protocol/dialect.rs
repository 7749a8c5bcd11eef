//! What a request's headers say of its body, its answer and its deadline.

use std::time::Duration;

use http::HeaderMap;
use http::header::CONTENT_TYPE;

/// A frame begins with its flags and its length.
pub(crate) const PREFIX_BYTES: usize = 5;
/// A shorter answer fits in one packet anyway.
const GZIP_FROM_BYTES: usize = 1 << 10;
/// Some gRPC clients ask for gzip by default, mostly over fast links, where it costs a short answer more than it saves.
const GRPC_GZIP_FROM_BYTES: usize = 16 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    Grpc,
    GrpcWeb,
    /// gRPC-Web in base64.
    GrpcWebText,
    Connect,
    /// Only health and reflection have streams.
    ConnectStream,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Compression {
    None,
    Gzip,
    Unknown,
}

/// Each content type, its protocol, and whether its messages are JSON.
const CONTENT_TYPES: &[(&str, Protocol, bool)] = &[
    ("application/grpc", Protocol::Grpc, false),
    ("application/grpc+proto", Protocol::Grpc, false),
    ("application/grpc+json", Protocol::Grpc, true),
    ("application/json", Protocol::Connect, true),
    ("application/proto", Protocol::Connect, false),
    ("application/connect+proto", Protocol::ConnectStream, false),
    ("application/grpc-web", Protocol::GrpcWeb, false),
    ("application/grpc-web+proto", Protocol::GrpcWeb, false),
    ("application/grpc-web+json", Protocol::GrpcWeb, true),
    ("application/grpc-web-text", Protocol::GrpcWebText, false),
    ("application/grpc-web-text+proto", Protocol::GrpcWebText, false),
];

/// How one call is spoken.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    pub protocol: Protocol,
    pub is_json: bool,
    /// The server's own spelling of it.
    pub(super) content_type: &'static str,
    /// That of the request.
    pub(super) compression: Compression,
    /// An answer of at least this many bytes is compressed.
    pub(super) gzip_from: usize,
}

impl Dialect {
    /// Nothing if the content type is unknown.
    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let given = headers.get(CONTENT_TYPE)?.to_str().ok()?.split(';').next()?.trim();
        let &(content_type, protocol, is_json) =
            CONTENT_TYPES.iter().find(|(known, ..)| known.eq_ignore_ascii_case(given))?;
        let (encoding, accept) = protocol.encoding_headers();
        let compression = match text(headers, encoding) {
            None => Compression::None,
            Some(name) if name.eq_ignore_ascii_case("identity") => Compression::None,
            Some(name) if name.eq_ignore_ascii_case("gzip") => Compression::Gzip,
            Some(_) => Compression::Unknown,
        };
        let gzip_from = gzip_from(protocol, compression, text(headers, accept));
        Some(Self { protocol, is_json, content_type, compression, gzip_from })
    }

    /// The time that the caller allows, if it says.
    pub fn timeout(self, headers: &HeaderMap) -> Option<Duration> {
        if self.protocol.is_connect() {
            return text(headers, "connect-timeout-ms")?.parse().ok().map(Duration::from_millis);
        }
        // Up to eight digits, and a unit.
        let text = text(headers, "grpc-timeout")?;
        let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
        let unit = match unit {
            "H" => Duration::from_secs(3_600),
            "M" => Duration::from_secs(60),
            "S" => Duration::from_secs(1),
            "m" => Duration::from_millis(1),
            "u" => Duration::from_micros(1),
            "n" => Duration::from_nanos(1),
            _ => return None,
        };
        unit.checked_mul(digits.parse().ok()?)
    }
}

impl Protocol {
    pub fn is_connect(self) -> bool {
        matches!(self, Self::Connect | Self::ConnectStream)
    }

    /// The headers that name a body's compression, and those that its reader takes.
    pub(super) fn encoding_headers(self) -> (&'static str, &'static str) {
        match self {
            Self::Grpc | Self::GrpcWeb | Self::GrpcWebText => ("grpc-encoding", "grpc-accept-encoding"),
            Self::Connect => ("content-encoding", "accept-encoding"),
            Self::ConnectStream => ("connect-content-encoding", "connect-accept-encoding"),
        }
    }
}

fn gzip_from(protocol: Protocol, request: Compression, accepted: Option<&str>) -> usize {
    let sent_gzip = request == Compression::Gzip;
    let Some(accepted) = accepted else { return if sent_gzip { GZIP_FROM_BYTES } else { usize::MAX } };
    for choice in accepted.split(',') {
        let (name, weight) = choice.split_once(';').unwrap_or((choice, ""));
        if weight.trim().strip_prefix("q=").and_then(|number| number.parse().ok()) == Some(0.0) {
            continue;
        }
        // Most gRPC clients list every compression that they know, after `identity`.
        if name.trim().eq_ignore_ascii_case("identity") && !sent_gzip {
            break;
        }
        if name.trim().eq_ignore_ascii_case("gzip") {
            return if protocol == Protocol::Grpc && !sent_gzip {
                GRPC_GZIP_FROM_BYTES
            } else {
                GZIP_FROM_BYTES
            };
        }
    }
    usize::MAX
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_compressed_only_for_a_caller_that_prefers_it() {
        for (protocol, request, accepted, from) in [
            (Protocol::Grpc, Compression::None, None, usize::MAX),
            (Protocol::Grpc, Compression::None, Some("identity, deflate, gzip"), usize::MAX),
            (Protocol::Grpc, Compression::None, Some("gzip"), 16 << 10),
            (Protocol::Grpc, Compression::Gzip, Some("identity, deflate, gzip"), 1 << 10),
            (Protocol::Connect, Compression::None, Some("deflate, GZIP;q=0.5, br"), 1 << 10),
            (Protocol::Connect, Compression::None, Some("gzip; q=0.0"), usize::MAX),
            (Protocol::Connect, Compression::Gzip, None, 1 << 10),
            (Protocol::Connect, Compression::Gzip, Some("identity"), usize::MAX),
        ] {
            assert_eq!(gzip_from(protocol, request, accepted), from, "{protocol:?} {accepted:?}");
        }
    }
}
