//! A world as plain data, for storing it and for setting one up piece by piece.

use std::sync::Arc;

use super::{Journal, Knowledge, Outcome, World};
use crate::rules::TerrainId;
use crate::{Cancel, City, Invalid, Land, Layout, Position, Rules, Seat, Sight, Tile, View, limits};

/// Everything in a [`World`] but its rules. Equal worlds have equal parts.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WorldParts {
    /// Tiles in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The board, its pieces and the seats' affairs.
    pub layout: Layout,
    /// What each seat knows, by [`Seat::index`].
    pub knowledge: Vec<KnowledgeParts>,
    /// The unit id that each owner gave out last; the bandits' comes first.
    pub last_ids: Vec<u64>,
    /// Decides what ruins hold, and every roll of the dice.
    pub seed: u64,
    /// The engine revision under which the match began, or 0 for one that was set up piece by piece.
    pub first_revision: u32,
    /// The seat to move.
    pub to_move: Seat,
    /// How many command lists were applied.
    pub step: u64,
    /// How the match ended, if it has.
    pub outcome: Option<Outcome>,
}

/// What one seat sees and remembers.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct KnowledgeParts {
    /// Every tile, in reading order.
    pub sight: Vec<Sight>,
    /// The remembered tiles as they were last seen, in reading order.
    pub land: Vec<Land>,
    /// The foreign cities on those tiles, as they were last seen.
    pub cities: Vec<City>,
}

impl World {
    /// The world as plain data.
    pub fn to_parts(&self) -> WorldParts {
        let pack = |knowledge: &Knowledge| {
            let remembered =
                knowledge.sight.iter().zip(&knowledge.land).filter(|&(&sight, _)| sight == Sight::Remembered);
            let land = remembered.map(|(_, &land)| land).collect();
            KnowledgeParts { sight: knowledge.sight.clone(), land, cities: knowledge.cities.clone() }
        };
        WorldParts {
            width: self.position.grid.width() as u32,
            height: self.position.grid.height() as u32,
            layout: self.position.layout.clone(),
            knowledge: self.knowledge.iter().map(pack).collect(),
            last_ids: self.last_ids.clone(),
            seed: self.seed,
            first_revision: self.first_revision,
            to_move: self.to_move,
            step: self.step,
            outcome: self.outcome,
        }
    }

    /// Checks `parts` and makes a world of them.
    pub fn from_parts(rules: Arc<Rules>, parts: WorldParts) -> Result<Self, Invalid> {
        Self::from_parts_cancellable(rules, parts, Cancel::NEVER)
    }

    /// As [`World::from_parts`], unless `cancel` is set.
    pub fn from_parts_cancellable(
        rules: Arc<Rules>,
        parts: WorldParts,
        cancel: Cancel<'_>,
    ) -> Result<Self, Invalid> {
        let grid = rules.board(parts.width as usize, parts.height as usize)?;
        let position = Position::checked(rules, grid, parts.layout)?;
        let seats = position.layout.seats.len();
        position.layout.check_ids(|_| true)?;
        let unknown = position.layout.land.iter().any(|land| land.terrain == TerrainId::UNKNOWN);
        Invalid::check(!unknown, "terrain", "a world has no unknown tiles")?;
        Invalid::check(parts.last_ids.len() == seats + 1, "last_ids", "needs one entry for each owner")?;
        let issued =
            position.units().iter().all(|unit| unit.id.0 <= parts.last_ids[usize::from(unit.owner.0)]);
        Invalid::check(issued, "last_ids", "a unit has an id that was not given out yet")?;
        let real = |city: &City| city.last_seen.is_none();
        Invalid::check(position.cities().iter().all(real), "cities", "one is a snapshot")?;
        Invalid::check_range("to_move", usize::from(parts.to_move.0), 1..=seats)?;
        Invalid::check(
            parts.outcome.is_some() || position.lives(parts.to_move),
            "to_move",
            "is out of the match",
        )?;
        let winner = parts.outcome.and_then(|outcome| outcome.winner);
        Invalid::check(
            winner.is_none_or(|seat| position.lives(seat)),
            "outcome",
            "the winner is not in the match",
        )?;
        Invalid::check(parts.knowledge.len() == seats, "knowledge", "needs one entry for each seat")?;
        let area = position.grid.area();
        let knowledge =
            parts.knowledge.into_iter().map(|parts| unpack(parts, area)).collect::<Result<_, _>>()?;
        let WorldParts { last_ids, seed, first_revision, to_move, step, outcome, .. } = parts;
        let world = Self {
            position,
            knowledge,
            last_ids,
            seed,
            first_revision,
            to_move,
            step,
            outcome,
            journal: Journal::default(),
        };
        for seat in world.position.seats() {
            cancel.check()?;
            world
                .check_knowledge(seat)
                .map_err(|fault| fault.under(format_args!("knowledge[{}]", seat.index())))?;
        }
        Ok(world)
    }

    /// What a seat remembers must make a view that passes the check on any other view.
    fn check_knowledge(&self, seat: Seat) -> Result<(), Invalid> {
        let (position, knowledge) = (&self.position, &self.knowledge[seat.index()]);
        let pieces = position.units_of(seat).iter().map(|unit| unit.tile);
        let mut pieces = pieces.chain(position.cities_of(seat).map(|city| city.tile));
        let whole =
            pieces.all(|tile| knowledge.sees(tile)) && knowledge.cities.iter().all(|city| city.owner != seat);
        Invalid::check(whole, "sight", "hides the seat's own unit or city")?;
        // The layout is not yet a position, whose indexes would trust the remembered cities.
        let known = self.known_layout(seat, knowledge);
        let claimed =
            |tile: Tile| position.land(tile).owner == seat || known.land[tile.index()].owner == seat;
        let watched = position.grid.tiles().all(|tile| knowledge.sees(tile) || !claimed(tile));
        Invalid::check(watched, "sight", "hides the seat's own territory")?;
        View::new(position.rules.clone(), position.grid.clone(), known, seat, knowledge.sight.clone())
            .map(drop)
    }
}

fn unpack(parts: KnowledgeParts, area: usize) -> Result<Knowledge, Invalid> {
    let remembered = || (0..area).filter(|&index| parts.sight[index] == Sight::Remembered);
    let fits = parts.sight.len() == area && remembered().count() == parts.land.len();
    Invalid::check(fits, "knowledge", "does not fit the board")?;
    let out_of_sight = |city: &City| {
        city.last_seen.is_some() && parts.sight.get(city.tile.index()) == Some(&Sight::Remembered)
    };
    let snapshots = parts.cities.len() <= limits::CITIES && parts.cities.iter().all(out_of_sight);
    Invalid::check(snapshots, "knowledge", "remembers a city on a tile that it does not remember")?;
    let mut land = vec![Land::UNKNOWN; area];
    for (index, &memory) in remembered().zip(&parts.land) {
        land[index] = memory;
    }
    Ok(Knowledge { sight: parts.sight, land, cities: parts.cities })
}
