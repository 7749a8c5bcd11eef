//! End-to-end tests, against the real binary.

mod arena;
mod collector;
mod connection;
mod files;
mod harness;
mod inspect;
mod load;
mod matches;
mod mock;
mod pages;
mod plan;
mod replay;
mod rules;
mod serve;
mod telemetry;
mod tune;
