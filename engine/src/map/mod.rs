//! The board on which a match starts.

mod generate;
mod shores;
mod starts;

pub use crate::rules::Landform;
use crate::{Cancel, Grid, Invalid, Land, Rules, Seat, Site, Tile, limits};

/// A board before anyone has played on it: generated, or supplied by the caller.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    /// Its geometry, from [`Rules::board`].
    pub grid: Grid,
    /// Every tile, in reading order.
    pub land: Vec<Land>,
    /// Where each seat starts, by [`Seat::index`].
    pub starts: Vec<Tile>,
    /// Where neutral villages stand.
    pub villages: Vec<Tile>,
}

/// Where a match is played.
#[derive(Debug, Clone, Default)]
pub enum Board {
    /// A generated map of the ruleset's size for this many seats.
    #[default]
    Default,
    /// A generated map of this width and height.
    Sized(usize, usize),
    /// A generated map of this landform, in place of the ruleset's, and of this width and height if they are given.
    Formed(Landform, Option<(usize, usize)>),
    /// The caller's map.
    Supplied(Map),
}

impl Board {
    /// A generated map, with the ruleset's choice for whatever is not given.
    pub fn generated(landform: Option<Landform>, size: Option<(usize, usize)>) -> Self {
        match (landform, size) {
            (Some(landform), size) => Self::Formed(landform, size),
            (None, Some((width, height))) => Self::Sized(width, height),
            (None, None) => Self::Default,
        }
    }

    /// Whether a match may have so many `seats`.
    pub fn check_seats(seats: usize) -> Result<(), Invalid> {
        let cause = format_args!("has {seats} entries; 2 to {} are allowed", limits::SEATS);
        Invalid::check((2..=limits::SEATS).contains(&seats), "seats", cause)
    }

    /// The map for `seats` seats, unless `cancel` is set.
    pub fn map(&self, rules: &Rules, seed: u64, seats: usize, cancel: Cancel<'_>) -> Result<Map, Invalid> {
        let (landform, size) = match *self {
            Self::Default => (rules.map.landform, None),
            Self::Sized(width, height) => (rules.map.landform, Some((width, height))),
            Self::Formed(landform, size) => (landform, size),
            Self::Supplied(ref map) => {
                let starts = map.starts.len();
                Invalid::check(
                    starts == seats,
                    "map.starts",
                    format_args!("has {starts} entries for {seats} seats"),
                )?;
                return Ok(map.clone());
            }
        };
        let size = size.unwrap_or_else(|| Map::default_size(rules, seats));
        Map::generate_cancellable(rules, seed, seats, size, landform, cancel)
    }
}

impl Map {
    /// A supplied map. It is checked when a match starts on it.
    pub fn new(grid: Grid, land: Vec<Land>, starts: Vec<Tile>, villages: Vec<Tile>) -> Self {
        Self { grid, land, starts, villages }
    }

    /// The width and height of a generated map when a match names none. It is never too small for the capitals.
    pub fn default_size(rules: &Rules, seats: usize) -> (usize, usize) {
        let channel = if rules.map.sea.is_some() { shores::CHANNEL } else { 0 };
        let least = (2 * (Self::start_distance(rules) + channel) as usize + 3).pow(2);
        let area = rules.map.tiles_per_seat.max(least).saturating_mul(seats).clamp(1, limits::TILES);
        let side = (area - 1).isqrt() + 1;
        // Rows of hexes meet across the seam only if there is an even number of them.
        (side, if rules.grid.wrap_y { side.next_multiple_of(2) } else { side })
    }

    /// Generated starts lie further apart than this, so that no two capitals claim one tile.
    fn start_distance(rules: &Rules) -> i32 {
        (2 * rules.city.territory).max(rules.city.spacing)
    }

    /// For each tile, whether it can be walked to from one of `from`.
    fn joined_to(&self, rules: &Rules, from: &[Tile]) -> Vec<bool> {
        let mut joined = vec![false; self.grid.area()];
        let mut open = from.to_vec();
        while let Some(tile) = open.pop() {
            let is_land = rules.is_land(self.land[tile.index()].terrain);
            if is_land && !std::mem::replace(&mut joined[tile.index()], true) {
                open.extend(self.grid.neighbours(tile));
            }
        }
        joined
    }

    /// A conquest is won only by taking every capital, so without ships it needs land between all of them. The map has been checked.
    pub(crate) fn check_conquest(&self, rules: &Rules) -> Result<(), Invalid> {
        let joined = self.joined_to(rules, &self.starts[..1]);
        for (index, start) in self.starts.iter().enumerate() {
            Invalid::check(
                joined[start.index()],
                format_args!("starts[{index}]"),
                "no land joins it to the first start, so nobody could win a conquest. Join them, or choose another length",
            )?;
        }
        Ok(())
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<(), Invalid> {
        let (seats, most) = (self.starts.len(), limits::SEATS);
        Invalid::check(
            (2..=most).contains(&seats),
            "starts",
            format_args!("has {seats}; 2 to {most} are allowed"),
        )?;
        let same_grid = self.grid.shape() == rules.grid.shape && self.grid.wrap() == rules.wrap();
        Invalid::check(
            same_grid && self.land.len() == self.grid.area(),
            "terrain",
            "does not fit the ruleset's grid",
        )?;
        let most = if rules.villages.is_some() { limits::VILLAGES } else { 0 };
        Invalid::check(self.villages.len() <= most, "villages", format_args!("this ruleset allows {most}"))?;
        for (tile, land) in self.grid.tiles().zip(&self.land) {
            let at = self.grid.xy(tile);
            let known = land.terrain.index() < rules.terrain.len() && land.owner == Seat::NEUTRAL;
            Invalid::check(known, "terrain", format_args!("the tile at {at:?} is unknown or owned"))?;
            let field = if land.site == Some(Site::Camp) { "camps" } else { "ruins" };
            let open = land.site.is_none() || rules.is_land(land.terrain);
            Invalid::check(open, field, format_args!("the tile at {at:?} blocks"))?;
            Invalid::check(
                land.site != Some(Site::Camp) || rules.bandits.is_some(),
                field,
                "this ruleset has none",
            )?;
        }
        let places: Vec<Tile> = self.starts.iter().chain(&self.villages).copied().collect();
        for (index, &tile) in places.iter().enumerate() {
            let field = if index < seats {
                format!("starts[{index}]")
            } else {
                format!("villages[{}]", index - seats)
            };
            Invalid::check(self.grid.holds(tile), &field, "is off the map")?;
            let land = &self.land[tile.index()];
            let free = rules.is_land(land.terrain) && land.site.is_none();
            Invalid::check(free, &field, "is on a tile that blocks, or that holds a ruin or a camp")?;
            let spacing = rules.city.spacing;
            let spaced = places[..index].iter().all(|&other| self.grid.distance(tile, other) > spacing);
            Invalid::check(
                spaced,
                &field,
                format_args!("is within {spacing} tiles of a start or a village"),
            )?;
        }
        Ok(())
    }
}
