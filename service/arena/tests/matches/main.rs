//! The planner in whole matches.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]
#![cfg(test)]

mod adaptive;
mod advisors;
mod asked;
mod asking_again;
mod bargaining;
mod baselines;
mod calibration;
mod conquest;
mod delegation;
mod estates;
mod explanations;
mod exploits;
mod fingerprint;
mod forecasts;
mod habits;
mod islands;
mod knobs;
mod memory;
mod own_host;
mod reasons;
mod report;
mod scale;
mod soak;
mod teams;
mod tendencies;
mod variety;
