//! Views, to and from protobuf. Reading fills in what a caller left out; writing leaves nothing out.

mod pieces;
mod seats;
mod works;
mod write;

use std::sync::Arc;

use rakip_engine::rules::{LengthId, TerrainId};
use rakip_engine::{Cancel, Grid, Invalid, Land, Layout, Rules, Seat, Sight, View, limits};
use rakip_planner::Game;
use rakip_proto::v1;

pub use write::write_view;

use crate::board::{BoardFields, read_rows};
use crate::field::{self, Under, at_most, each, given};
use crate::{Error, Library};
use pieces::Pieces;

const SIGHT_SYMBOLS: [(u8, Sight); 3] =
    [(b'?', Sight::Unseen), (b'r', Sight::Remembered), (b'v', Sight::Visible)];
const LAST_TURN_OF_A_HOST: u16 = 50_000;
/// By seat number.
const OWNER_SYMBOLS: &[u8; limits::SEATS + 1] = b".123456789abcdefg";

/// Checks the `view` field of a request, and finds its ruleset.
pub fn read_view<'a>(library: &'a Library, view: Option<&v1::View>) -> Result<(&'a Game, View), Error> {
    read_view_cancellable(library, view, false, Cancel::NEVER)
}

/// A view `from_host` may hold states that the ruleset does not allow.
pub(crate) fn read_view_cancellable<'a>(
    library: &'a Library,
    view: Option<&v1::View>,
    from_host: bool,
    cancel: Cancel<'_>,
) -> Result<(&'a Game, View), Error> {
    let view = field::required("view", view)?;
    let board =
        BoardFields { terrain: &view.terrain, nodes: &view.nodes, ruins: &view.ruins, camps: &view.camps };
    check_sizes(view, &board).under("view")?;
    let game = library.find(&view.ruleset, &view.fingerprint).map_err(|error| error.under("view"))?;
    Ok((game, read(&game.rules, view, &board, from_host, cancel).under("view")?))
}

fn check_sizes(view: &v1::View, board: &BoardFields<'_>) -> Result<(), Invalid> {
    at_most("units", view.units.len(), limits::UNITS)?;
    at_most("cities", view.cities.len(), limits::CITIES)?;
    at_most("rivals", view.rivals.len(), limits::SEATS - 1)?;
    at_most("improvements", view.improvements.len(), limits::TILES)?;
    at_most("pollution", view.pollution.len(), limits::TILES)?;
    board.check_sizes()
}

fn read(
    rules: &Arc<Rules>,
    view: &v1::View,
    board: &BoardFields<'_>,
    from_host: bool,
    cancel: Cancel<'_>,
) -> Result<View, Invalid> {
    let stated =
        view.seat_count.map(|count| Invalid::check_range("seat_count", count as usize, 2..=limits::SEATS));
    let stated_seats = stated.transpose()?;
    let most_seats = stated_seats.unwrap_or(limits::SEATS);
    let seat = field::seat("seat", view.seat, most_seats)?;

    let length = read_length(rules, &view.length)?;
    let last_turn = if from_host { LAST_TURN_OF_A_HOST } else { rules.lengths[length.index()].turns };
    let turn = field::turn("turn", view.turn, last_turn)?;
    let mut layout = Layout { turn, length, match_token: view.match_token.clone(), ..Layout::default() };
    let (grid, mut land) = board.read(rules, true)?;
    let sight = read_sight(&grid, &land, &view.sight)?;
    read_owners(&grid, &mut land, &view.owner, most_seats)?;
    cancel.check()?;
    works::read(rules, &grid, &mut land, view)?;
    layout.land = land;

    let holdings = seats::read_holdings(rules, &grid, view.holdings.as_ref(), from_host).under("holdings")?;
    let research = holdings.effects(rules, &rules.lengths[layout.length.index()]);
    let pieces = Pieces {
        rules,
        grid: &grid,
        land: &layout.land,
        seat,
        most_seats,
        turn: layout.turn,
        research,
        from_host,
    };
    layout.units = each("units", &view.units, limits::UNITS, |unit| pieces.unit(unit))?;
    layout.cities = each("cities", &view.cities, limits::CITIES, |city| {
        cancel.check()?;
        pieces.city(city)
    })?;
    pieces::fill_from_wonders(&pieces, &view.cities, &mut layout.cities);
    cancel.check()?;
    layout.wonders = works::read_wonders(rules, &view.wonders, &layout.cities)?;
    layout.seats = seats::read(rules, view, &layout, seat, holdings, stated_seats)?;
    if view.owner.is_empty() {
        layout.derive_territory(rules, &grid);
    }

    let check = |layout, sight| {
        cancel.check()?;
        let new = if from_host { View::of_host } else { View::new };
        new(rules.clone(), grid.clone(), layout, seat, sight).map_err(|fault| seats::translate(view, fault))
    };
    if view.cities.iter().any(pieces::needs_surroundings) {
        // Income is read from a checked view, so a view that leaves it out is checked twice.
        let draft = check(layout.clone(), sight.clone())?;
        pieces::fill_from_surroundings(&draft, &view.cities, &mut layout.cities, cancel);
    }
    check(layout, sight)
}

pub(crate) fn read_length(rules: &Rules, name: &str) -> Result<LengthId, Invalid> {
    given(name).map_or(Ok(rules.default_length()), |name| rules.find_length(name).under("length"))
}

fn read_sight(grid: &Grid, land: &[Land], rows: &[String]) -> Result<Vec<Sight>, Invalid> {
    let unknown = |land: &Land| land.terrain == TerrainId::UNKNOWN;
    if rows.is_empty() {
        return Ok(land
            .iter()
            .map(|land| if unknown(land) { Sight::Unseen } else { Sight::Visible })
            .collect());
    }
    read_rows("sight", rows, grid, SIGHT_SYMBOLS.into_iter(), |sight| sight)
}

fn read_owners(grid: &Grid, land: &mut [Land], rows: &[String], seats: usize) -> Result<(), Invalid> {
    if !rows.is_empty() {
        let legend = OWNER_SYMBOLS.iter().copied().zip(0..=seats as u8);
        for (land, owner) in land.iter_mut().zip(read_rows("owner", rows, grid, legend, Seat)?) {
            land.owner = owner;
        }
    }
    let unseen = |land: &Land| land.terrain == TerrainId::UNKNOWN && land.owner != Seat::NEUTRAL;
    land.iter().position(unseen).map_or(Ok(()), |index| {
        let (x, y) = (index % grid.width(), index / grid.width());
        let cause = format_args!("the tile at x = {x} has an owner, but its terrain is unknown");
        Err(Invalid::new(format_args!("owner[{y}]"), cause))
    })
}
