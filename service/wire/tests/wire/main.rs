//! The API, tested through its plain functions.

mod advice;
mod bad_views;
mod classic;
mod json;
mod listing;
mod matches;
mod mutation;
mod opponent;
mod pinning;
mod records;
mod referee;
mod releases;
mod states;
mod support;
mod threads;
mod views;
