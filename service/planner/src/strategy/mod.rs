//! What the seat wants: tasks, goals and needs. Nothing here gives a command.

pub(crate) mod army;
pub(crate) mod crossings;
pub(crate) mod expansion;
pub(crate) mod exploration;
pub(crate) mod fleet;
pub(crate) mod jobs;
pub(crate) mod landings;
pub(crate) mod navy;
pub(crate) mod needs;
pub(crate) mod shores;
