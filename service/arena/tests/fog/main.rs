//! Seeded property tests: whatever lies under the fog, a seat gets the same view and the same answers.

mod invariant;
mod mask;
mod moments;
mod random;
mod scramble;
mod sturdiness;
