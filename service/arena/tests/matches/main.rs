//! The planner in whole matches.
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
