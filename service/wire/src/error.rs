use std::fmt::{self, Display};

use rakip_engine::Invalid;

/// Why a request, a state or a record cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// The kind of fault.
    pub reason: Reason,
    /// The path of the field at fault, such as `view.units[3].x`. Empty if the whole message is.
    pub field: String,
    /// What is wrong, in English.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(reason: Reason, field: impl Display, cause: impl Display) -> Self {
        Self { reason, field: field.to_string(), cause: cause.to_string() }
    }

    /// The same fault, as seen from the message that holds the field.
    pub(crate) fn under(self, parent: impl Display) -> Self {
        Self { reason: self.reason, ..Invalid::new(self.field, self.cause).under(parent).into() }
    }
}

pub(crate) fn internal(cause: impl Display) -> Error {
    Error::new(Reason::Internal, "", cause)
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.field.is_empty() { "" } else { ": " };
        write!(out, "{}{colon}{}", self.field, self.cause)
    }
}

impl std::error::Error for Error {}

impl From<Invalid> for Error {
    fn from(fault: Invalid) -> Self {
        Self { reason: Reason::InvalidField, field: fault.field, cause: fault.cause }
    }
}

/// The gRPC status code of an [`Error`], with gRPC's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    /// The caller went away.
    Cancelled = 1,
    /// The request is wrong, whatever the server and the match.
    InvalidArgument = 3,
    /// The request does not suit this server, or the match as it stands.
    FailedPrecondition = 9,
    /// The match has moved on.
    Aborted = 10,
    /// The fault is Rakip's.
    Internal = 13,
}

/// The kind of an [`Error`], for programs to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// A field is missing, unknown, past a limit or contradicts another.
    InvalidField,
    /// The bytes or the JSON are not the message that was expected.
    Malformed,
    /// The message is past the limit on its size, as sent or once decoded.
    TooLarge,
    /// The state is not as the referee wrote it.
    StateDamaged,
    /// A later release wrote the state, in a later format.
    StateTooNew,
    /// This version of the ruleset is not loaded.
    RulesetNotLoaded,
    /// The commands were chosen at another step than the state's.
    StaleStep,
    /// Another seat is to move.
    OutOfTurn,
    /// The seat has lost or resigned.
    SeatOut,
    /// The match has ended.
    MatchOver,
    /// The record cannot be read, or does not replay.
    RecordDamaged,
    /// The record is in a later format.
    RecordTooNew,
    /// The fault is Rakip's.
    Internal,
    /// Nobody waited for the answer any more, so the work was stopped.
    Cancelled,
}

impl Reason {
    /// Its stable name, which is the `reason` of a `google.rpc.ErrorInfo`.
    pub fn name(self) -> &'static str {
        match self {
            Self::InvalidField => "INVALID_FIELD",
            Self::Malformed => "MALFORMED",
            Self::TooLarge => "TOO_LARGE",
            Self::StateDamaged => "STATE_DAMAGED",
            Self::StateTooNew => "STATE_TOO_NEW",
            Self::RulesetNotLoaded => "RULESET_NOT_LOADED",
            Self::StaleStep => "STALE_STEP",
            Self::OutOfTurn => "OUT_OF_TURN",
            Self::SeatOut => "SEAT_OUT",
            Self::MatchOver => "MATCH_OVER",
            Self::RecordDamaged => "RECORD_DAMAGED",
            Self::RecordTooNew => "RECORD_TOO_NEW",
            Self::Internal => "INTERNAL",
            Self::Cancelled => "CANCELLED",
        }
    }

    /// The status code that it is reported with.
    pub fn code(self) -> Code {
        match self {
            Self::InvalidField
            | Self::Malformed
            | Self::TooLarge
            | Self::StateDamaged
            | Self::RecordDamaged => Code::InvalidArgument,
            Self::StateTooNew
            | Self::RulesetNotLoaded
            | Self::OutOfTurn
            | Self::SeatOut
            | Self::MatchOver
            | Self::RecordTooNew => Code::FailedPrecondition,
            Self::StaleStep => Code::Aborted,
            Self::Internal => Code::Internal,
            Self::Cancelled => Code::Cancelled,
        }
    }
}
