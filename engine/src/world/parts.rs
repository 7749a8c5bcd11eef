//! A world as plain data, for storing it and for setting one up piece by piece.

use std::ops::Range;
use std::sync::Arc;

use super::knowledge::runs;
use super::{Journal, Knowledge, Outcome, World};
use crate::rules::TerrainId;
use crate::{Cancel, City, Invalid, Land, Layout, Position, Rules, Seat, Sight, limits};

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
            let mut land = Vec::with_capacity(knowledge.land.len());
            for run in runs(&knowledge.sight, Sight::Remembered) {
                land.extend_from_slice(&knowledge.land[run]);
            }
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
        let mut knowledge = Vec::with_capacity(seats);
        for (seat, parts) in position.seats().zip(parts.knowledge) {
            cancel.check()?;
            let unpacked = unpack(&position, seat, parts);
            knowledge
                .push(unpacked.map_err(|fault| fault.under(format_args!("knowledge[{}]", seat.index())))?);
        }
        let sees = |seat: Seat, index: usize| {
            knowledge.get(seat.index()).is_none_or(|it| it.sight[index] == Sight::Visible)
        };
        let is_watched = position.layout.land.iter().enumerate().all(|(index, land)| sees(land.owner, index));
        Invalid::check(is_watched, "knowledge", "hides a seat's own territory")?;
        let WorldParts { last_ids, seed, first_revision, to_move, step, outcome, .. } = parts;
        Ok(Self {
            position,
            knowledge,
            last_ids,
            seed,
            first_revision,
            to_move,
            step,
            outcome,
            journal: Journal::default(),
        })
    }
}

/// What a seat remembers must make a view that passes the check on any other view. The rest of its view is the
/// world, which was checked.
fn unpack(position: &Position, seat: Seat, parts: KnowledgeParts) -> Result<Knowledge, Invalid> {
    let KnowledgeParts { sight, land: packed, cities } = parts;
    let remembered: Vec<Range<usize>> = runs(&sight, Sight::Remembered).collect();
    let fits = sight.len() == position.grid.area()
        && remembered.iter().map(Range::len).sum::<usize>() == packed.len();
    Invalid::check(fits, "sight", "does not fit the board")?;
    let is_foreign_and_known = |land: &Land| (land.terrain != TerrainId::UNKNOWN) & (land.owner != seat);
    Invalid::check(
        packed.iter().all(is_foreign_and_known),
        "land",
        "has unknown terrain, or the seat's own",
    )?;
    let out_of_sight = |city: &City| {
        city.owner != seat
            && city.last_seen.is_some()
            && sight.get(city.tile.index()) == Some(&Sight::Remembered)
    };
    Invalid::check(
        cities.iter().all(out_of_sight),
        "cities",
        "has one of its own, or on a tile that it does not remember",
    )?;

    let (mut land, mut taken) = (vec![Land::UNKNOWN; sight.len()], 0);
    for run in &remembered {
        land[run.clone()].copy_from_slice(&packed[taken..][..run.len()]);
        taken += run.len();
    }
    position.layout.check_memories(&position.rules, &position.grid, &land, &remembered, &cities)?;

    let knowledge = Knowledge { sight, land, cities };
    let pieces = position.units_of(seat).iter().map(|unit| unit.tile);
    let is_whole =
        pieces.chain(position.cities_of(seat).map(|city| city.tile)).all(|tile| knowledge.sees(tile));
    Invalid::check(is_whole, "sight", "hides the seat's own unit or city")?;
    let mut known_cities = knowledge.cities.len();
    for city in position.cities().iter().filter(|city| knowledge.sees(city.tile)) {
        position.layout.check_living(city.owner)?;
        known_cities += 1;
    }
    Invalid::check(known_cities <= limits::CITIES, "cities", "are more than a view may hold")?;
    Ok(knowledge)
}
