//! End-to-end tests, against the real binary.

mod arena;
mod collector;
mod connection;
mod empires;
#[path = "../../client-examples/rust/retry.rs"]
mod example_retry;
mod failures;
mod files;
mod harness;
mod hosts;
mod inspect;
mod load;
mod manual;
mod matches;
mod mock;
mod pages;
mod person;
mod plan;
mod relay;
mod replay;
mod rules;
mod schemas;
mod serve;
mod telemetry;
mod tune;
