//! A table, which may be a heat map.

use super::colours::{BLUE, RED};

pub struct Table {
    pub(super) class: &'static str,
    pub(super) header: Vec<Cell>,
    pub(super) rows: Vec<Vec<Cell>>,
}

#[derive(Default)]
pub struct Cell {
    pub(super) text: String,
    pub(super) class: &'static str,
    pub(super) tip: Option<String>,
    pub(super) background: Option<String>,
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self { text: text.to_string(), class: "text", ..Self::default() }
    }

    pub fn number(text: impl ToString) -> Self {
        Self { class: "number", ..Self::text(text) }
    }

    /// Text that keeps its spaces, and is never broken.
    pub fn code(text: impl ToString) -> Self {
        Self { class: "code", ..Self::text(text) }
    }

    pub fn verdict(passed: bool) -> Self {
        let (text, class) = if passed { ("✓ Passed", "passed") } else { ("✕ Failed", "failed") };
        Self { class, ..Self::text(text) }
    }

    /// Blue above one half and red below it, and never too dark for the text.
    pub fn heat(share: f64, text: String) -> Self {
        let colour = if share < 0.5 { RED } else { BLUE };
        let opacity = (8.0 + 300.0 * (share - 0.5).abs()) as u8;
        Self { background: Some(format!("{colour}{opacity:02x}")), ..Self::number(text) }
    }

    pub fn with_tip(self, tip: String) -> Self {
        Self { tip: Some(tip), ..self }
    }
}
