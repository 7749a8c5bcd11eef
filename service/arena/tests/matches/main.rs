//! The planner in whole matches.
#![cfg(test)]

mod fingerprint;
mod soak;
mod variety;
