//! The planner in whole matches.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]
#![cfg(test)]

mod adaptive;
mod advisors;
mod asked;
mod asking_again;
mod bargaining;
mod baselines;
mod conquest;
mod estates;
mod explanations;
mod fingerprint;
mod habits;
mod knobs;
mod memory;
mod report;
mod soak;
mod tendencies;
mod variety;
