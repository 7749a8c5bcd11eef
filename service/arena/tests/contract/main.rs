//! What holds under every ruleset: no plan is rejected, the fog hides all that it should, the same request gets
//! the same plan, matches finish, states can be stored, and names decide nothing. All of it is seeded.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]

mod advice;
mod battlefield;
mod case;
#[path = "../matches/delegation.rs"]
mod delegation;
mod games;
mod generate;
mod invariant;
mod keys;
mod leaks;
mod mask;
mod moments;
mod random;
mod renaming;
mod scramble;
mod skirmishes;
mod stacks;
mod sturdiness;
mod teams;
mod whole;
