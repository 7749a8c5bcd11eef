//! Rakip's API without the network: protobuf to and from the engine and the planner, states, JSON and records.
//!
//! Each gRPC method is a plain function of a [`Library`] and a request, which the server only has to call.
//!
//! ```
//! use rakip_wire::{Library, from_json, plan_turn};
//!
//! let request = from_json(
//!     r#"{"seed": 7, "personality": "defensive", "difficulty": "hard",
//!         "view": {"seat": 1, "turn": 1, "terrain": ["..g", ".f."],
//!                  "units": [{"id": 1, "kind": "pioneer", "x": 1, "y": 0}]}}"#,
//! )?;
//! let response = plan_turn(&Library::shipped()?, &request)?;
//! assert!(!response.commands.is_empty());
//! # Ok::<(), rakip_wire::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Load rulesets | [`Library::shipped`], [`load_ruleset`] |
//! | Play a seat | [`plan_turn`] |
//! | Referee a match | [`new_match`], [`get_view`], [`apply_commands`], [`play_opponents`] |
//! | Read or write a message | [`decode()`], [`from_json`], [`to_json`] |
//! | Cross to the engine's types | [`read_view`], [`write_view`], [`read_commands`], [`write_command`] |
//! | Store a match | [`write_state`], [`read_state`] |
//! | Record or replay one | [`Recorder`], [`read_record`], [`Replay`] |
//!
//! The messages are in [`v1`]. They gain fields, so end each literal with `..Default::default()`.
//!
//! The names on this page keep their meaning in later releases. Any other item may change.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod board;
pub mod cancellable;
mod command;
mod decode;
mod error;
mod field;
mod json;
mod library;
mod listing;
mod opponent;
mod playing;
mod record;
mod referee;
mod released;
mod report;
mod schema;
mod state;
mod view;

pub use command::{read_commands, write_command};
pub use decode::decode;
pub use error::{Code, Error, Reason};
pub use json::{decode_json, encode_json, from_json, to_json};
pub use library::{Library, load_ruleset, read_ruleset};
pub use listing::list_commands;
pub use opponent::{advise, assess_threats, deal_roster, describe_rules, plan_turn, plan_turn_observed};
pub use playing::play_opponents;
#[doc(no_inline)]
pub use rakip_proto::{prost, v1};
pub use record::{RECORD_FORMAT, Recorder, Replay, read_record, rebuild_request, verify};
pub use referee::{apply_commands, get_view, new_match};
pub use state::{State, read_state, write_state};
pub use view::{read_view, write_view};

pub use decode::MOST_DECODED_BYTES;
pub use opponent::{read_view_and_host, write_plan, write_roster};
pub use playing::DEFAULT_TURNS;
pub use report::write_status;
pub use state::{peek_state, state_hash};
