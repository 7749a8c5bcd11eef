//! What callers send and get back.

pub(crate) mod advice;
pub(crate) mod delegation;
pub(crate) mod explanation;
pub(crate) mod game;
pub(crate) mod host;
pub(crate) mod indicator;
pub(crate) mod notice;
pub(crate) mod obstacle;
pub(crate) mod plan;
pub(crate) mod reason;
pub(crate) mod request;
pub(crate) mod roster;
pub(crate) mod score;
pub(crate) mod stance;
pub(crate) mod task;
