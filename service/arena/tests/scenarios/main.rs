//! What the opponent does, on small boards drawn as text. `scene` explains the drawing.

mod opening;
mod scene;
