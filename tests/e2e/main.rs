//! End-to-end tests, against the real binary.

mod connection;
mod harness;
mod load;
mod matches;
mod mock;
mod plan;
mod replay;
mod serve;
