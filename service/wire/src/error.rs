use std::fmt::{self, Display};

use rakip_engine::Invalid;

/// Why a request, a state or a record cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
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

macro_rules! reasons {
    ($($reason:ident $name:literal $code:ident $doc:literal,)*) => {
        /// The kind of an [`Error`], for programs to act on.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Reason {
            $(#[doc = $doc] $reason,)*
        }

        impl Reason {
            /// Its stable name, which is the `reason` of a `google.rpc.ErrorInfo`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$reason => $name,)*
                }
            }

            /// The status code that it is reported with.
            pub fn code(self) -> Code {
                match self {
                    $(Self::$reason => Code::$code,)*
                }
            }
        }
    };
}

reasons! {
    InvalidField "INVALID_FIELD" InvalidArgument "A field is missing, unknown, past a limit or contradicts another.",
    Malformed "MALFORMED" InvalidArgument "The bytes or the JSON are not the message that was expected.",
    TooLarge "TOO_LARGE" InvalidArgument "The message is past the limit on its size, as sent or once decoded.",
    StateDamaged "STATE_DAMAGED" InvalidArgument "The state is not as the referee wrote it.",
    StateTooNew "STATE_TOO_NEW" FailedPrecondition "A later release wrote the state, in a later format.",
    RulesetNotLoaded "RULESET_NOT_LOADED" FailedPrecondition "This version of the ruleset is not loaded.",
    StaleStep "STALE_STEP" Aborted "The commands were chosen at another step than the state's.",
    OutOfTurn "OUT_OF_TURN" FailedPrecondition "Another seat is to move.",
    SeatOut "SEAT_OUT" FailedPrecondition "The seat has lost or resigned.",
    MatchOver "MATCH_OVER" FailedPrecondition "The match has ended.",
    RecordDamaged "RECORD_DAMAGED" InvalidArgument "The record cannot be read, or does not replay.",
    RecordTooNew "RECORD_TOO_NEW" FailedPrecondition "The record is in a later format.",
    Internal "INTERNAL" Internal "The fault is Rakip's.",
    Cancelled "CANCELLED" Cancelled "Nobody waited for the answer any more, so the work was stopped.",
}
