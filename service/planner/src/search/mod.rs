//! Searches of joint moves, on copies of the pieces.

pub(crate) mod battle;
pub(crate) mod climb;
pub(crate) mod contact;
pub(crate) mod joint;
pub(crate) mod piece;
pub(crate) mod reply;
pub(crate) mod sandbox;
