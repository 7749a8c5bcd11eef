//! The content of a memory. None of it is trusted further than a hint, and every tile is checked against the board.

use rakip_engine::rules::{Effects, TerrainId, UnitKindId};
use rakip_engine::{Seat, Tile, Unit, UnitId, View, Yields, limits};
use xxhash_rust::xxh3::xxh3_64;

use crate::{MemoryStatus, Task};

/// After this many turns the tasks in a memory say more about the past than the present.
const MOST_TURNS_OLD: u16 = 3;
const LANDMARK_RADIUS: i32 = 2;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Memory {
    pub stamp: Stamp,
    /// A digest of the view's match token. A memory of format 1 has none.
    pub match_token: Option<u64>,
    pub landmark: Landmark,
    pub turn: u16,
    /// Only of a difficulty that slides.
    pub course: Option<Course>,
    pub campaign: Option<Campaign>,
    /// By id.
    pub units: Vec<UnitNote>,
    pub sightings: Vec<Sighting>,
    /// Only of a request with a host.
    pub host: Option<HostNotes>,
}

/// What all views of one seat in one match have in common.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    pub ruleset: u64,
    pub seat: Seat,
    pub seats: u8,
    pub length: u8,
    pub width: u32,
    pub height: u32,
}

/// The terrain around one tile. It never changes, so it tells two maps apart when a view has no match token.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Landmark {
    pub tile: Tile,
    pub terrain: Vec<TerrainId>,
}

/// How the gap has gone, up to and including one turn. A positive gap is a deficit.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Course {
    pub turn: u16,
    pub gap: i16,
    /// The gap's smoothed change in a turn.
    pub trend: i16,
    /// In hundredths of a place.
    pub drift: i32,
}

/// The army's aim.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Campaign {
    pub target: Tile,
    pub rally: Tile,
    pub assaulting: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct UnitNote {
    pub id: UnitId,
    pub task: Task,
    pub goal: Option<Tile>,
    pub came_from: Option<Tile>,
}

/// A rival's soldier as it was last seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Sighting {
    pub owner: Seat,
    pub kind: UnitKindId,
    pub tile: Tile,
    pub health: i32,
    pub attack: i32,
    pub defence: i32,
    pub turn: u16,
}

/// What the planner has learnt of a host, and what it has chosen this turn.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct HostNotes {
    /// The calls of this turn that have been answered, and those that it may still have.
    pub calls: u32,
    pub calls_left: u32,
    /// A digest of each option that was chosen this turn, in order of size.
    pub chosen: Vec<u32>,
    /// The seat's stores as the last plan left them.
    pub stock: Yields,
    /// By how much they grew between two turns.
    pub income: Option<Yields>,
    /// The damage of the attacks that were previewed, and that which the ruleset gives for them.
    pub previewed_damage: u32,
    pub estimated_damage: u32,
    /// The host has offered a soldier that is there at once.
    pub sells_soldiers: bool,
    /// Tiles on which the host would not let a settler found.
    pub refused_sites: Vec<Tile>,
}

impl Memory {
    /// The task that `unit` had.
    pub fn task(&self, unit: &Unit) -> Task {
        self.note(unit.id).map_or(Task::Idle, |note| note.task)
    }

    /// The goal that `unit` had, if its task was `task`.
    pub fn goal(&self, unit: &Unit, task: Task) -> Option<Tile> {
        let note = self.note(unit.id)?;
        if note.task == task { note.goal } else { None }
    }

    /// The tile that `unit` left on its last turn.
    pub fn came_from(&self, unit: &Unit) -> Option<Tile> {
        self.note(unit.id)?.came_from
    }

    /// The campaign, if its assault had begun.
    pub fn assault(&self) -> Option<Campaign> {
        self.campaign.filter(|campaign| campaign.assaulting)
    }

    /// Whether it can be used with `view`, and why not.
    pub fn status_for(&self, view: &View) -> MemoryStatus {
        if self.stamp != Stamp::of(view)
            || self.match_token.is_some_and(|token| token != Self::token_of(view))
        {
            MemoryStatus::OtherMatch
        } else if !self.fits(view) {
            MemoryStatus::Damaged
        } else if !self.landmark.is_in(view) {
            MemoryStatus::OtherMatch
        } else if view.turn().checked_sub(self.turn).is_none_or(|age| age > MOST_TURNS_OLD) {
            MemoryStatus::Stale
        } else {
            MemoryStatus::Used
        }
    }

    pub fn token_of(view: &View) -> u64 {
        xxh3_64(view.layout().match_token.as_bytes())
    }

    pub fn note(&self, id: UnitId) -> Option<&UnitNote> {
        let index = self.units.binary_search_by_key(&id, |note| note.id).ok()?;
        Some(&self.units[index])
    }

    fn fits(&self, view: &View) -> bool {
        let aims = self.campaign.iter().flat_map(|campaign| [campaign.target, campaign.rally]);
        let goals = self.units.iter().flat_map(|note| note.goal.into_iter().chain(note.came_from));
        self.units.len() <= limits::UNITS
            && self.units.is_sorted_by_key(|note| note.id)
            && self.sightings.iter().all(|sighting| sighting.fits(view))
            && aims.chain(goals).chain([self.landmark.tile]).all(|tile| view.grid().holds(tile))
    }
}

impl Stamp {
    pub fn of(view: &View) -> Self {
        Self {
            ruleset: view.rules().fingerprint.0,
            seat: view.seat(),
            seats: view.layout().seats.len() as u8,
            length: view.layout().length.0,
            width: view.grid().width() as u32,
            height: view.grid().height() as u32,
        }
    }
}

impl Landmark {
    pub fn around(view: &View, tile: Tile) -> Self {
        let terrain = view.grid().within(tile, LANDMARK_RADIUS).map(|near| view.land(near).terrain);
        Self { tile, terrain: terrain.collect() }
    }

    fn is_in(&self, view: &View) -> bool {
        let now = Self::around(view, self.tile).terrain;
        now.iter().zip(&self.terrain).all(|(now, then)| now == then || *then == TerrainId::UNKNOWN)
    }
}

impl Sighting {
    /// Memory is only a hint, so a sighting is held to the same ranges as a unit in a view.
    pub fn fits(&self, view: &View) -> bool {
        let kind = view.rules().units.get(self.kind.index());
        view.grid().holds(self.tile)
            && view.seats().any(|seat| seat == self.owner && seat != view.seat())
            && kind.is_some_and(|kind| kind.fights() && (1..=kind.health).contains(&self.health))
            && [self.attack, self.defence].iter().all(|strength| (1..=limits::STRENGTH).contains(strength))
    }

    pub fn unit(&self, view: &View) -> Unit {
        let mut unit =
            Unit::new(view.rules(), &Effects::default(), UnitId(0), self.owner, self.kind, self.tile);
        (unit.health, unit.attack, unit.defence) = (self.health, self.attack, self.defence);
        unit
    }
}
