//! Curves over two axes, for the reports and the inspector.

use super::plot::{At, Shape, WIDTH};
use super::{Axis, Body, Plot};

/// The room for one name at the end of a line.
const NAME: At = (25.0, 12.0);

pub struct Lines {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub marks: Vec<Mark>,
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
    /// A point with none has no tooltip.
    pub tip: String,
}

/// A moment that stands out.
pub struct Mark {
    pub at: Point,
    /// Its class in the style sheet.
    pub kind: &'static str,
    pub colour: &'static str,
    /// What a page's script may go to.
    pub target: usize,
}

impl Lines {
    /// With an upright axis that is made to fit.
    pub fn new(x: Axis, y_title: &str, series: Vec<Series>) -> Self {
        let values = series.iter().flat_map(|series| series.points.iter().flatten()).map(|point| point.y);
        Self { x, y: Axis::around(y_title, values), series, marks: Vec::new() }
    }

    /// For a card of a report, with titles and a legend.
    pub fn draw(self) -> Body {
        let (size, across, up) = ((WIDTH, 240.0), (62.0, WIDTH - 22.0), (198.0, 10.0));
        let mut plot = self.plot(size, across, up);
        plot.shapes.push(Shape::Upright(up.0.midpoint(up.1), self.y.title));
        plot.shapes.push(Shape::Text(
            "middle title",
            (across.0.midpoint(across.1), size.1 - 8.0),
            self.x.title,
        ));
        plot.legend = self.series.iter().map(|series| (series.name.to_owned(), series.colour)).collect();
        Body::Plot(plot)
    }

    /// Small and with no titles. Each line has its name, which must be short, near its end.
    pub fn draw_small(self) -> Plot {
        let (size, up) = ((340.0, 124.0), (102.0, 8.0));
        let rows = ((up.0 - up.1) / NAME.1) as usize + 1;
        let columns = self.series.len().div_ceil(rows).max(1);
        let right = size.0 - 4.0 - NAME.0 * columns as f64;
        let mut plot = self.plot(size, (42.0, right), up);

        let mut ends = Vec::new();
        for series in &self.series {
            ends.extend(series.points.iter().flatten().last().map(|end| (self.y.place(end.y, up), series)));
        }
        ends.sort_by(|one, other| one.0.total_cmp(&other.0));
        for column in 0..columns {
            let named: Vec<_> = ends.iter().skip(column).step_by(columns).collect();
            let (across, mut height) = (right + 9.0 + NAME.0 * column as f64, f64::MIN);
            for (index, &&(wanted, series)) in named.iter().enumerate() {
                // Below the name before it, and high enough to leave room for those after it.
                height = wanted.max(height + NAME.1).min(up.0 - NAME.1 * (named.len() - 1 - index) as f64);
                plot.shapes.push(Shape::Dot(series.colour, (across, height), 3.0));
                plot.shapes.push(Shape::Text("ink name", (across + 4.5, height), series.name.to_owned()));
            }
        }
        plot
    }

    /// The curves lie between the ends of `across` and of `up`.
    fn plot(&self, size: At, across: At, up: At) -> Plot {
        let Self { x, y, series, marks } = self;
        let at = |point: &Point| (x.place(point.x, across), y.place(point.y, up));
        let mut shapes = Vec::new();
        for (value, label) in &y.ticks {
            let height = y.place(*value, up);
            shapes.push(Shape::Rule("grid", (across.0, height), (across.1, height)));
            shapes.push(Shape::Text("end", (across.0 - 8.0, height), label.clone()));
        }
        for (value, label) in &x.ticks {
            let place = x.place(*value, across);
            shapes.push(Shape::Rule("axis", (place, up.0), (place, up.0 + 4.0)));
            shapes.push(Shape::Text("middle", (place, up.0 + 14.0), label.clone()));
        }
        shapes.push(Shape::Rule("axis base", (across.0, up.0), (across.1, up.0)));
        // The first series matters most, so it is drawn on top.
        for series in series.iter().rev() {
            for run in series.points.split(Option::is_none) {
                match run.iter().flatten().map(at).collect::<Vec<_>>() {
                    run if run.len() > 1 => shapes.push(Shape::Curve(series.colour, run)),
                    lone => shapes.extend(lone.into_iter().map(|at| Shape::Dot(series.colour, at, 2.0))),
                }
            }
        }
        let points = series.iter().flat_map(|series| series.points.iter().flatten());
        shapes.extend(points.filter(|it| !it.tip.is_empty()).map(|it| Shape::Spot(at(it), it.tip.clone())));
        for mark in marks {
            shapes.push(Shape::Mark(mark.kind, mark.colour, at(&mark.at), mark.target, mark.at.tip.clone()));
        }
        Plot { label: format!("{} by {}", y.title, x.title), size, legend: Vec::new(), shapes }
    }
}
