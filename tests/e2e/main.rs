//! End-to-end tests, against the real binary.

mod harness;
mod matches;
mod plan;
mod replay;
mod serve;
