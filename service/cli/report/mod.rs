//! A report as one HTML page, with no script and nothing to fetch.

mod axis;
mod bars;
mod body;
mod colours;
mod lines;
mod plot;
mod table;

use anyhow::Result;
use askama::Template;

pub use axis::Axis;
pub use bars::{Bar, Bars};
pub use body::Body;
pub use colours::{BLUE, COLOURS, GREEN, ORANGE, PINK, RED};
pub use lines::{Lines, Mark, Point, Series};
pub use plot::Plot;
pub use table::Cell;

use crate::connection::Secrets;
use crate::destination::Destination;

#[derive(Template)]
#[template(path = "report/page.html")]
pub struct Page {
    pub title: &'static str,
    pub verdict: String,
    /// The colour of the rule beside the verdict.
    pub colour: &'static str,
    pub summary: String,
    pub figures: Vec<Figure>,
    pub cards: Vec<Card>,
}

/// A headline number.
pub struct Figure {
    label: String,
    value: String,
    note: String,
}

pub struct Card {
    title: &'static str,
    note: String,
    /// Across the page, and not half of it.
    wide: bool,
    body: Body,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl Into<String>, note: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), note: note.into() }
    }
}

impl Card {
    pub fn half(title: &'static str, note: impl Into<String>, body: Body) -> Self {
        Self { title, note: note.into(), wide: false, body }
    }

    pub fn wide(title: &'static str, note: impl Into<String>, body: Body) -> Self {
        Self { wide: true, ..Self::half(title, note, body) }
    }

    pub fn is_wide(&self) -> bool {
        self.wide
    }

    /// This process's command line, quoted for a shell, over `settings`.
    pub fn settings(note: &str, mut settings: Vec<(&'static str, String)>, secrets: &Secrets) -> Self {
        let typed = std::env::args_os().skip(1).map(|word| secrets.hide(&word.to_string_lossy()));
        let words: Vec<_> = std::iter::once("rakip".to_owned()).chain(typed).collect();
        // It fails only for a NUL, which no argument can hold.
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        settings.push(("Version", format!("rakip {}", env!("CARGO_PKG_VERSION"))));
        Self::wide("Settings", note, Body::Settings(command, settings))
    }
}

/// A count with its thousands set off.
pub fn count(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A share from 0 to 1.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

impl Page {
    pub fn save(&self, file: &Destination<'_>) -> Result<()> {
        file.write(self.render()?)
    }
}
