//! What the opponent does, on small boards drawn as text. `scene` explains the drawing.

mod assault;
mod danger;
mod defence;
mod last_seen;
mod opening;
mod raids;
mod scene;
mod targets;
mod work_budget;
mod wounds;
