//! What the seat knows of a host that lists its options.

pub(crate) mod assuming;
pub(crate) mod choices;
pub(crate) mod learning;
pub(crate) mod menu;
pub(crate) mod purpose;
