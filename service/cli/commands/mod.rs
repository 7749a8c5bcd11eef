//! One module for each subcommand, with its `Args` and its `run`.

pub mod arena;
pub mod health;
pub mod inspect;
pub mod load;
pub mod plan;
pub mod play;
pub mod replay;
pub mod rules;
pub mod serve;
pub mod tune;
