//! What a card shows.

use super::plot::Plot;
use super::table::{Cell, Table};

pub enum Body {
    Plot(Plot),
    Table(Table),
    /// A command, and what it came to.
    Settings(String, Vec<(&'static str, String)>),
    /// Why there is nothing to show.
    Empty(&'static str),
}

impl Body {
    /// A table. Each heading is aligned as the cell under it.
    pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let under = rows.first().into_iter().flatten();
        let header = header.iter().zip(under).map(|(text, cell)| match cell.class {
            "number" => Cell::number(text),
            _ => Cell::text(text),
        });
        Self::Table(Table { class: "plain", header: header.collect(), rows })
    }

    pub fn heat_map(header: Vec<Cell>, rows: Vec<Vec<Cell>>) -> Self {
        Self::Table(Table { class: "heat", header, rows })
    }
}
