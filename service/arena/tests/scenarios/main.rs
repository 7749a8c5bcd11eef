//! What the opponent does, on small boards drawn as text. `scene` explains the drawing.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]

mod assault;
mod auto_governor;
mod auto_patrol;
mod auto_settler;
mod auto_worklist;
mod building;
mod chances;
mod conquest;
mod danger;
mod defence;
mod economy;
mod gold;
mod last_seen;
mod master;
mod opening;
mod personalities;
mod raids;
mod realm;
mod research;
mod roster;
mod scene;
mod sliding;
mod targets;
mod threat_indicator;
mod tiers;
mod ties;
mod truces;
mod unlisted;
mod work_budget;
mod wounds;
