//! What the seat wants: tasks, goals and needs. Nothing here gives a command.

pub(crate) mod army;
pub(crate) mod expansion;
pub(crate) mod exploration;
pub(crate) mod jobs;
pub(crate) mod needs;
