//! The API, tested through its plain functions.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]

mod advice;
mod bad_views;
mod classic;
mod empires;
mod exclusions;
mod hosts;
mod json;
mod listing;
mod matches;
mod mutation;
mod opponent;
mod pinning;
mod playing;
mod records;
mod referee;
mod releases;
mod states;
mod support;
mod teams;
mod threads;
mod views;
