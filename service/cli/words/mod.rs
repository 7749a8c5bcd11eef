//! Positions and plans as text for a person.

pub mod decisions;
pub mod figures;
pub mod map;
pub mod options;
pub mod orders;
pub mod pieces;
pub mod plan;

use comfy_table::{ContentArrangement, LineStyle, Table, TableStyle};
use rakip_engine::{Tile, UnitId, View};
use rakip_proto::v1;

use crate::output::escaped;

/// Long cells wrap to keep a table within this many columns.
const TABLE_WIDTH: u16 = 120;
const RULED_HEADER: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('-'));

/// A table with a rule under its `header`.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table
        .load_style(RULED_HEADER)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(TABLE_WIDTH);
    table.set_header(header).add_rows(rows.into_iter().map(|row| row.map(escaped)));
    table.trim_fmt()
}

/// The tile that a message means.
pub fn tile_of(view: &View, tile: Option<v1::Tile>) -> Option<Tile> {
    tile.and_then(|tile| view.grid().tile(tile.x().into(), tile.y().into()))
}

/// A tile as the planner's sentences write it.
fn place(tile: Option<v1::Tile>) -> String {
    listed(tile.map(|tile| format!("({}, {})", tile.x(), tile.y())))
}

/// One of the seat's own units, such as "archer 4".
fn unit_name(view: &View, id: UnitId) -> String {
    let kind = view.unit(view.seat(), id).map_or("unit", |unit| &view.kind(unit).name);
    format!("{kind} {}", id.0)
}

/// Such as "1, 3 and 5".
pub fn in_a_row(parts: &[impl ToString]) -> String {
    let mut parts: Vec<String> = parts.iter().map(ToString::to_string).collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

fn listed(parts: impl IntoIterator<Item = impl ToString>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(", ")
}
