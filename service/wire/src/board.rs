//! Tiles, rows of characters, and what lies on the land.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rakip_engine::rules::{Terrain, TerrainId};
use rakip_engine::{Grid, Invalid, Land, Map, Rules, Site, Tile, YieldId, Yields, limits};
use rakip_proto::v1;

use crate::field::{Under, at_most, each, required};

/// A board as a view or a supplied map gives it.
pub(crate) struct BoardFields<'a> {
    pub terrain: &'a [String],
    pub nodes: &'a [v1::Node],
    pub ruins: &'a [v1::Tile],
    pub camps: &'a [v1::Tile],
}

impl BoardFields<'_> {
    pub fn check_sizes(&self) -> Result<(), Invalid> {
        let (width, height) = self.size();
        Invalid::check(height > 0, "terrain", "is missing")?;
        Invalid::check(width > 0, "terrain[0]", "is empty")?;
        let most = limits::TILES;
        let cause = format_args!("{width}x{height} tiles are more than the limit of {most}");
        Invalid::check(width.saturating_mul(height) <= most, "terrain", cause)?;
        at_most("nodes", self.nodes.len(), most)?;
        at_most("ruins", self.ruins.len(), most)?;
        at_most("camps", self.camps.len(), most)
    }

    /// Only a `fogged` board may have unknown tiles.
    pub fn read(&self, rules: &Rules, fogged: bool) -> Result<(Grid, Vec<Land>), Invalid> {
        let (width, height) = self.size();
        let narrow =
            |fault: Invalid| Invalid::new("terrain", format_args!("its {} {}", fault.field, fault.cause));
        let grid = rules.board(width, height).map_err(narrow)?;
        let ids = rules.terrain.iter().zip(0..).map(|(terrain, id)| (terrain.symbol as u8, TerrainId(id)));
        let unknown = fogged.then_some((Terrain::UNKNOWN_SYMBOL as u8, TerrainId::UNKNOWN));
        let mut land = read_rows("terrain", self.terrain, &grid, ids.chain(unknown), Land::bare)?;
        each("nodes", self.nodes, limits::TILES, |node| {
            let land = known_land(&grid, &mut land, read_xy(&grid, node.x, node.y)?)?;
            let taken = land.node.replace(rules.find_node(&node.kind).under("kind")?).is_some();
            Invalid::check(!taken, "", "its tile already has a node")
        })?;
        for (field, tiles, site) in [("ruins", self.ruins, Site::Ruin), ("camps", self.camps, Site::Camp)] {
            each(field, tiles, limits::TILES, |tile| {
                let taken =
                    known_land(&grid, &mut land, read_tile(&grid, tile)?)?.site.replace(site).is_some();
                Invalid::check(!taken, "", "its tile already has a ruin or a camp")
            })?;
        }
        Ok((grid, land))
    }

    fn size(&self) -> (usize, usize) {
        (self.terrain.first().map_or(0, |row| row.chars().count()), self.terrain.len())
    }
}

pub(crate) fn known_land<'a>(grid: &Grid, land: &'a mut [Land], tile: Tile) -> Result<&'a mut Land, Invalid> {
    let land = &mut land[tile.index()];
    let cause = format_args!("is at {:?}, whose terrain is unknown", grid.xy(tile));
    Invalid::check(land.terrain != TerrainId::UNKNOWN, "", cause).map(|()| land)
}

pub(crate) fn read_map(rules: &Rules, map: &v1::Map) -> Result<Map, Invalid> {
    let board =
        BoardFields { terrain: &map.terrain, nodes: &map.nodes, ruins: &map.ruins, camps: &map.camps };
    board.check_sizes()?;
    let (grid, land) = board.read(rules, false)?;
    let starts = read_tiles("starts", &grid, &map.starts, limits::SEATS)?;
    let villages = read_tiles("villages", &grid, &map.villages, limits::VILLAGES)?;
    Ok(Map::new(grid, land, starts, villages))
}

/// Reads a layer of one character for each tile. The `legend` gives each character's meaning.
pub(crate) fn read_rows<Meaning, T: Copy>(
    field: &str,
    rows: &[String],
    grid: &Grid,
    legend: impl Iterator<Item = (u8, Meaning)> + Clone,
    make: impl Fn(Meaning) -> T,
) -> Result<Vec<T>, Invalid> {
    let (width, height) = (grid.width(), grid.height());
    let cause = format_args!("has {} rows, and the terrain has {height}", rows.len());
    Invalid::check(rows.len() == height, field, cause)?;
    let Some(any) = legend.clone().next().map(|(_, meaning)| make(meaning)) else { return Ok(Vec::new()) };
    let (mut known, mut table) = ([false; 256], [any; 256]);
    for (symbol, meaning) in legend.clone() {
        (known[usize::from(symbol)], table[usize::from(symbol)]) = (true, make(meaning));
    }
    let mut layer = Vec::with_capacity(grid.area());
    for (y, row) in rows.iter().enumerate() {
        // Legends are ASCII, so up to the first stranger a byte is a column.
        if let Some(x) = row.bytes().position(|symbol| !known[usize::from(symbol)]) {
            let stranger = row.chars().nth(x).unwrap_or_default();
            let known: Vec<_> = legend.map(|(symbol, _)| char::from(symbol).to_string()).collect();
            let cause = format_args!("unknown character {stranger:?} at x = {x}; known: {}", known.join(" "));
            return Err(Invalid::new(format_args!("{field}[{y}]"), cause));
        }
        let cause = format_args!("has {} tiles, and the first row of the terrain has {width}", row.len());
        Invalid::check(row.len() == width, format_args!("{field}[{y}]"), cause)?;
        layer.extend(row.bytes().map(|symbol| table[usize::from(symbol)]));
    }
    Ok(layer)
}

/// `symbol` must give ASCII.
pub(crate) fn write_rows<T>(grid: &Grid, layer: &[T], symbol: impl Fn(&T) -> u8) -> Vec<String> {
    let row = |tiles: &[T]| String::from_utf8(tiles.iter().map(&symbol).collect()).unwrap_or_default();
    layer.chunks(grid.width()).map(row).collect()
}

pub(crate) fn read_xy(grid: &Grid, x: Option<i32>, y: Option<i32>) -> Result<Tile, Invalid> {
    let (x, y) = (required("x", x)?, required("y", y)?);
    grid.tile(x.into(), y.into()).ok_or_else(|| {
        let (field, value, lines, count) = match grid.tile(x.into(), 0) {
            None => ("x", x, "columns", grid.width()),
            Some(_) => ("y", y, "rows", grid.height()),
        };
        Invalid::new(field, format_args!("{value} is off the map, whose {lines} are 0 to {}", count - 1))
    })
}

pub(crate) fn read_tile(grid: &Grid, tile: &v1::Tile) -> Result<Tile, Invalid> {
    read_xy(grid, tile.x, tile.y)
}

pub(crate) fn read_tile_if_given(
    field: &str,
    grid: &Grid,
    tile: Option<v1::Tile>,
) -> Result<Option<Tile>, Invalid> {
    tile.map(|tile| read_tile(grid, &tile)).transpose().under(field)
}

pub(crate) fn read_tiles(
    field: &str,
    grid: &Grid,
    tiles: &[v1::Tile],
    most: usize,
) -> Result<Vec<Tile>, Invalid> {
    each(field, tiles, most, |tile| read_tile(grid, tile))
}

pub(crate) fn write_tile(grid: &Grid, tile: Tile) -> v1::Tile {
    let (x, y) = grid.xy(tile);
    v1::Tile { x: Some(x), y: Some(y) }
}

pub(crate) fn write_tiles(grid: &Grid, tiles: &[Tile]) -> Vec<v1::Tile> {
    tiles.iter().map(|&tile| write_tile(grid, tile)).collect()
}

pub(crate) fn read_yields(
    rules: &Rules,
    given: Option<&v1::Yields>,
    allowed: RangeInclusive<i32>,
) -> Result<Yields, Invalid> {
    let Some(given) = given else { return Ok(Yields::default()) };
    with_other_yields(rules, Yields::new(given.food, given.production, given.gold), &given.others, allowed)
}

/// Adds the field `others`, which holds the ruleset's own yields. Their amounts are checked here, because a later
/// check would name a yield as if it were a field.
pub(crate) fn with_other_yields(
    rules: &Rules,
    mut yields: Yields,
    others: &BTreeMap<String, i32>,
    allowed: RangeInclusive<i32>,
) -> Result<Yields, Invalid> {
    at_most("others", others.len(), limits::YIELDS)?;
    let mut listed = Vec::new();
    for (name, &amount) in others {
        let id = rules.find_yield(name).under("others")?;
        Invalid::check(
            !YieldId::BASIC.contains(&id),
            "others",
            format_args!("{name:?} has a field of its own"),
        )?;
        Invalid::check(!listed.contains(&id), "others", format_args!("{name:?} is listed twice"))?;
        listed.push(id);
        yields[id] = Invalid::check_range(format_args!("others[{name:?}]"), amount, allowed.clone())?;
    }
    Ok(yields)
}

/// Nothing is written for no yields.
pub(crate) fn write_yields(rules: &Rules, yields: Yields) -> Option<v1::Yields> {
    let [food, production, gold] = YieldId::BASIC.map(|id| yields[id]);
    (yields != Yields::default()).then(|| v1::Yields {
        food,
        production,
        gold,
        others: other_yields(rules, yields),
    })
}

pub(crate) fn other_yields(rules: &Rules, yields: Yields) -> BTreeMap<String, i32> {
    let own = rules.yields().skip(YieldId::BASIC.len()).filter(|&(id, _)| yields[id] != 0);
    own.map(|(id, name)| (name.to_owned(), yields[id])).collect()
}
