//! What has been built on the land: roads, improvements and pollution, and the wonders.

use rakip_engine::rules::{BuildingId, ImprovementId, TerrainId};
use rakip_engine::{City, Grid, Invalid, Item, Land, Rules, View, limits, names};
use rakip_proto::v1;

use crate::board::{known_land, read_rows, read_tile, read_xy, write_rows, write_tile};
use crate::command::write_items;
use crate::field::{Under, each};

/// '?' is allowed so that the layer can be drawn over a copy of the terrain's fog.
const ROAD_SYMBOLS: [(u8, bool); 3] = [(b'.', false), (b'=', true), (b'?', false)];

pub(super) fn read(rules: &Rules, grid: &Grid, land: &mut [Land], view: &v1::View) -> Result<(), Invalid> {
    read_roads(grid, land, &view.roads)?;
    each("improvements", &view.improvements, limits::TILES, |given| {
        let land = known_land(grid, land, read_xy(grid, given.x, given.y)?)?;
        let taken = land.improvement.replace(find_improvement(rules, &given.kind).under("kind")?).is_some();
        Invalid::check(!taken, "", "its tile already has an improvement")
    })?;
    each("pollution", &view.pollution, limits::TILES, |tile| {
        let land = known_land(grid, land, read_tile(grid, tile)?)?;
        Invalid::check(!std::mem::replace(&mut land.polluted, true), "", "its tile is listed twice")
    })
    .map(drop)
}

fn read_roads(grid: &Grid, land: &mut [Land], rows: &[String]) -> Result<(), Invalid> {
    if rows.is_empty() {
        return Ok(());
    }
    let roads = read_rows("roads", rows, grid, ROAD_SYMBOLS.into_iter(), |road| road)?;
    for ((tile, land), road) in grid.tiles().zip(land).zip(roads) {
        if road && land.terrain == TerrainId::UNKNOWN {
            let (x, y) = grid.xy(tile);
            let cause = format_args!("the tile at x = {x} has a road, but its terrain is unknown");
            return Err(Invalid::new(format_args!("roads[{y}]"), cause));
        }
        land.road = road;
    }
    Ok(())
}

fn find_improvement(rules: &Rules, name: &str) -> Result<ImprovementId, Invalid> {
    Invalid::check(!rules.improvements.is_empty(), "", "the ruleset has no improvements")?;
    let known = rules.improvements.iter().map(|improvement| improvement.name.as_str());
    names::find("improvement", name, known).map(|index| ImprovementId(index as u8))
}

/// The wonders that are `listed`, and then any others that stand in `cities`.
pub(super) fn read_wonders(
    rules: &Rules,
    listed: &[String],
    cities: &[City],
) -> Result<Vec<BuildingId>, Invalid> {
    let is_wonder = |id: &BuildingId| rules.buildings[id.index()].wonder;
    let mut wonders = Vec::new();
    each("wonders", listed, limits::CONTENT, |name| {
        let id = rules.find_building(name)?;
        Invalid::check(is_wonder(&id), "", format_args!("{name:?} is not a wonder"))?;
        Invalid::check(!wonders.contains(&id), "", format_args!("{name:?} is listed twice"))?;
        wonders.push(id);
        Ok(())
    })?;
    let mut known = vec![false; rules.buildings.len()];
    for id in &wonders {
        known[id.index()] = true;
    }
    for id in cities.iter().flat_map(|city| city.buildings.iter().copied()).filter(is_wonder) {
        if !std::mem::replace(&mut known[id.index()], true) {
            wonders.push(id);
        }
    }
    Ok(wonders)
}

/// Writes nothing for what the view has none of.
pub(super) fn write(view: &View, message: &mut v1::View) {
    let (rules, grid, layout) = (view.rules(), view.grid(), view.layout());
    if layout.land.iter().any(|land| land.road) {
        message.roads = write_rows(grid, &layout.land, |land| ROAD_SYMBOLS[usize::from(land.road)].0);
    }
    for (tile, land) in grid.tiles().zip(&layout.land) {
        if let Some(id) = land.improvement {
            let v1::Tile { x, y } = write_tile(grid, tile);
            message.improvements.push(v1::Improvement {
                kind: rules.improvements[id.index()].name.clone(),
                x,
                y,
            });
        }
        if land.polluted {
            message.pollution.push(write_tile(grid, tile));
        }
    }
    message.wonders = write_items(rules, layout.wonders.iter().copied().map(Item::Building));
}
