//! What a seat carries to its next turn.

mod bytes;
mod format1;
mod format2;
mod notes;

pub(crate) use notes::{Campaign, Course, HostNotes, Landmark, Memory, Sighting, Stamp, UnitNote};
