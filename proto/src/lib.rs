//! The messages of Rakip's gRPC API. Feature `client` adds the clients, and `server` the service traits.
//!
//! Start at [`v1::PlanTurnRequest`] to have a seat played, or at [`v1::NewMatchRequest`] to have a whole match
//! refereed. The clients are `v1::opponent_service_client` and `v1::referee_service_client`.
//!
//! ```
//! use rakip_proto::prost::Message;
//! use rakip_proto::v1::DescribeRulesRequest;
//!
//! let request = DescribeRulesRequest { ruleset: "classic".into(), ..Default::default() };
//! assert_eq!(DescribeRulesRequest::decode(request.encode_to_vec().as_slice()), Ok(request));
//! ```
//!
//! # Code that keeps compiling
//!
//! - Messages gain fields. End every literal with `..Default::default()` and every pattern with `..`, even when
//!   you name all of today's fields (allow `clippy::needless_update` there).
//! - A message is `Copy`, `Eq` or `Hash` only while its fields allow it, so rely on none of the three.
//! - Enums and oneofs gain values, so give each `match` a `_` arm.
//! - The service traits gain methods. Each has a default, which answers UNIMPLEMENTED.
//! - Name `prost` and `tonic` through this crate, which re-exports the versions that it was generated for.

pub use prost;
#[cfg(any(feature = "client", feature = "server"))]
pub use tonic;

/// Package `rakip.v1`.
#[allow(missing_docs, clippy::large_enum_variant, reason = "generated")]
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/rakip.v1.rs"));
}

/// The encoded `FileDescriptorSet` of the package, comments included.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// The `domain` of the `google.rpc.ErrorInfo` in the service's errors.
pub const ERROR_DOMAIN: &str = "rakip";

/// The names of the gRPC status codes, by number.
pub const CODE_NAMES: &[&str] = &[
    "OK",
    "CANCELLED",
    "UNKNOWN",
    "INVALID_ARGUMENT",
    "DEADLINE_EXCEEDED",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "ABORTED",
    "OUT_OF_RANGE",
    "UNIMPLEMENTED",
    "INTERNAL",
    "UNAVAILABLE",
    "DATA_LOSS",
    "UNAUTHENTICATED",
];
