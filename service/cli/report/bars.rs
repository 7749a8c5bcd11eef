//! Named rows along one axis.

use super::plot::{Shape, WIDTH};
use super::{Axis, Body, Plot};

const ROW: f64 = 30.0;
const LONGEST_NAME: usize = 26;
/// A generous mean, since the reader's font is not known.
const LETTER: f64 = 7.2;

pub struct Bars {
    pub axis: Axis,
    /// A value to judge the rows by, drawn as a dashed line.
    pub mark: Option<f64>,
    pub rows: Vec<Bar>,
}

pub struct Bar {
    pub name: String,
    pub colour: &'static str,
    pub value: f64,
    /// With an interval, the row is a dot on a line and not a bar from 0.
    pub interval: Option<(f64, f64)>,
    /// The value in words.
    pub text: String,
}

impl Bars {
    pub fn draw(self) -> Body {
        let Self { axis, mark, rows } = self;
        let room =
            |letters: fn(&Bar) -> usize| 18.0 + LETTER * rows.iter().map(letters).max().unwrap_or(0) as f64;
        let across = (room(|row| width(&shortened(&row.name))), WIDTH - room(|row| row.text.len()));
        let (place, bottom) = (|value| axis.place(value, across), ROW * rows.len() as f64 + 4.0);
        let mut shapes = vec![Shape::Text(
            "middle title",
            (across.0.midpoint(across.1), bottom + 33.0),
            axis.title.clone(),
        )];
        for (value, label) in &axis.ticks {
            shapes.push(Shape::Rule("grid", (place(*value), 0.0), (place(*value), bottom)));
            shapes.push(Shape::Text("middle", (place(*value), bottom + 13.0), label.clone()));
        }
        shapes.extend(mark.map(|mark| Shape::Rule("mark", (place(mark), 0.0), (place(mark), bottom))));
        for (index, row) in rows.iter().enumerate() {
            let middle = 2.0 + ROW * (index as f64 + 0.5);
            let block = |from: f64, to: f64, thickness: f64| {
                let length = (place(to) - place(from)).max(1.5);
                Shape::Block(row.colour, (place(from), middle - thickness / 2.0), (length, thickness))
            };
            match row.interval {
                Some((low, high)) => {
                    shapes.extend([
                        block(low, high, 3.0),
                        Shape::Dot(row.colour, (place(row.value), middle), 5.5),
                    ]);
                }
                None => shapes.push(block(row.value.min(0.0), row.value.max(0.0), 14.0)),
            }
            shapes.extend([
                Shape::Text("ink", (0.0, middle), shortened(&row.name)),
                Shape::Text("ink end", (WIDTH, middle), row.text.clone()),
                Shape::Hover((0.0, middle - ROW / 2.0), (WIDTH, ROW), format!("{}: {}", row.name, row.text)),
            ]);
        }
        Body::Plot(Plot {
            label: axis.title.clone(),
            size: (WIDTH, bottom + 42.0),
            legend: Vec::new(),
            shapes,
        })
    }
}

/// In mean letters. Capitals are wider, and so are the scripts of East Asia.
fn width(name: &str) -> usize {
    let thirds = |letter: char| match letter {
        '\u{2e80}'.. => 6,
        _ if letter.is_uppercase() => 4,
        _ => 3,
    };
    name.chars().map(thirds).sum::<usize>().div_ceil(3)
}

/// Cut in the middle, because the names of variants differ at their ends.
fn shortened(name: &str) -> String {
    if width(name) <= LONGEST_NAME {
        return name.to_owned();
    }
    let letters: Vec<_> = name.chars().collect();
    let cut = |kept| letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect();
    let mut cuts = (1..=letters.len().min(LONGEST_NAME) / 2).rev().map(cut);
    cuts.find(|cut: &String| width(cut) <= LONGEST_NAME).unwrap_or_default()
}
