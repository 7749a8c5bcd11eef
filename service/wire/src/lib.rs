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
//! let response = plan_turn(&Library::standard()?, &request)?;
//! assert!(!response.commands.is_empty());
//! # Ok::<(), rakip_wire::Error>(())
//! ```
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod board;
mod command;
mod decode;
mod error;
mod field;
mod json;
mod library;
mod listing;
mod opponent;
mod record;
mod referee;
mod report;
mod state;
mod view;

pub use command::{read_commands, write_command};
pub use decode::{MOST_DECODED_BYTES, decode};
pub use error::{Code, Error, Reason};
pub use json::{from_json, to_json};
pub use library::{Library, load_ruleset};
pub use listing::list_commands;
pub use opponent::{
    advise, assess_threats, deal_roster, describe_rules, plan_turn, plan_turn_observed, write_plan,
    write_roster,
};
pub use record::{RECORD_FORMAT, Recorder, Replay, read_record, rebuild_request, verify};
pub use referee::{apply_commands, get_view, new_match};
pub use report::write_status;
pub use state::{State, peek_state, read_state, state_hash, write_state};
pub use view::{read_view, write_view};
