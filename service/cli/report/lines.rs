//! Curves over two axes.

use super::plot::{Shape, WIDTH};
use super::{Axis, Body, Plot};

const HEIGHT: f64 = 240.0;
const ACROSS: (f64, f64) = (62.0, WIDTH - 22.0);
const UP: (f64, f64) = (HEIGHT - 42.0, 10.0);

pub struct Lines {
    pub x: Axis,
    /// The title of the upright axis, which is made to fit.
    pub y: &'static str,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: &'static str,
    pub colour: &'static str,
    /// A missing point breaks the line.
    pub points: Vec<Option<Point>>,
}

pub struct Point {
    pub x: f64,
    pub y: f64,
    pub tip: String,
}

impl Lines {
    pub fn draw(self) -> Body {
        let points = || self.series.iter().flat_map(|series| series.points.iter().flatten());
        let (x, y) = (&self.x, Axis::around(self.y, points().map(|point| point.y)));
        let at = |point: &Point| (x.place(point.x, ACROSS), y.place(point.y, UP));
        let mut shapes = vec![
            Shape::Upright(UP.0.midpoint(UP.1), y.title.clone()),
            Shape::Text("middle title", (ACROSS.0.midpoint(ACROSS.1), HEIGHT - 8.0), x.title.clone()),
        ];
        for (value, label) in &y.ticks {
            let height = y.place(*value, UP);
            shapes.push(Shape::Rule("grid", (ACROSS.0, height), (ACROSS.1, height)));
            shapes.push(Shape::Text("end", (ACROSS.0 - 8.0, height), label.clone()));
        }
        for (value, label) in &x.ticks {
            let across = x.place(*value, ACROSS);
            shapes.push(Shape::Rule("axis", (across, UP.0), (across, UP.0 + 4.0)));
            shapes.push(Shape::Text("middle", (across, UP.0 + 14.0), label.clone()));
        }
        shapes.push(Shape::Rule("axis", (ACROSS.0, UP.0), (ACROSS.1, UP.0)));
        // The first series matters most, so it is drawn on top.
        for series in self.series.iter().rev() {
            for run in series.points.split(Option::is_none) {
                match run.iter().flatten().map(at).collect::<Vec<_>>() {
                    run if run.len() > 1 => shapes.push(Shape::Curve(series.colour, run)),
                    lone => shapes.extend(lone.into_iter().map(|at| Shape::Dot(series.colour, at, 3.0))),
                }
            }
        }
        shapes.extend(points().map(|point| Shape::Spot(at(point), point.tip.clone())));
        Body::Plot(Plot {
            label: format!("{} by {}", y.title, x.title),
            height: HEIGHT,
            legend: self.series.iter().map(|series| (series.name.to_owned(), series.colour)).collect(),
            shapes,
        })
    }
}
