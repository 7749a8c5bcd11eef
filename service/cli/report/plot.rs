//! A drawing in SVG.

use askama::Template;

/// The width inside half a page's card.
pub const WIDTH: f64 = 570.0;

#[derive(Template)]
#[template(path = "report/plot.html")]
pub struct Plot {
    /// For a screen reader.
    pub(super) label: String,
    pub(super) size: At,
    /// Names and their colours.
    pub(super) legend: Vec<(String, &'static str)>,
    pub(super) shapes: Vec<Shape>,
}

pub(super) type At = (f64, f64);

/// A `&str` is a class of the style sheet or a colour, and a shape's last `String` is its tooltip.
pub(super) enum Shape {
    Rule(&'static str, At, At),
    Text(&'static str, At, String),
    /// A title that runs up the left edge, centred on this height.
    Upright(f64, String),
    Curve(&'static str, Vec<At>),
    /// A corner and a size.
    Block(&'static str, At, At),
    Dot(&'static str, At, f64),
    /// An area that shows only its tooltip.
    Hover(At, At, String),
    Spot(At, String),
    /// A class, a colour, a place, and a number for the page's script.
    Mark(&'static str, &'static str, At, usize, String),
}
