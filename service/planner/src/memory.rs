//! What is carried to the next turn: a format byte, a body and a checksum.
//!
//! Nothing read from it is trusted further than a hint. Every tile is checked against the board.

use rakip_engine::rules::TerrainId;
use rakip_engine::{Seat, Tile, Unit, UnitId, View, limits};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::brief::Brief;
use crate::duties::Duties;
use crate::perceive::{Sighting, sightings};
use crate::stance::Course;
use crate::{Army, MemoryStatus, Task};

/// [`Memory`] and all within it are stored by position. docs/compatibility.md says how to store more.
const FORMAT: u8 = 1;
const CHECKSUM_BYTES: usize = 4;
/// After this many turns the tasks in a memory say more about the past than the present.
const MOST_TURNS_OLD: u16 = 3;
const LANDMARK_RADIUS: i32 = 2;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    stamp: Stamp,
    /// The terrain around one tile. A view names no match, but terrain never changes, so it tells two apart.
    landmark: (Tile, Vec<TerrainId>),
    turn: u16,
    /// Only of a difficulty that slides.
    pub course: Option<Course>,
    pub campaign: Option<Campaign>,
    /// By id.
    units: Vec<UnitNote>,
    pub sightings: Vec<Sighting>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stamp {
    ruleset: u64,
    seat: Seat,
    seats: u8,
    length: u8,
    width: u32,
    height: u32,
}

/// The army's aim.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Campaign {
    pub target: Tile,
    pub rally: Tile,
    pub assaulting: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct UnitNote {
    id: UnitId,
    task: u8,
    goal: Option<Tile>,
    came_from: Option<Tile>,
}

impl Memory {
    /// The memory in `bytes`, or a blank one and the reason.
    pub fn open(bytes: &[u8], view: &View) -> (Self, MemoryStatus) {
        match Self::read(bytes, view) {
            Ok(memory) => (memory, MemoryStatus::Used),
            Err(status) => (Self::default(), status),
        }
    }

    /// The memory of the turn that leaves the view as `end`.
    pub fn seal(
        brief: &Brief<'_>,
        end: &View,
        duties: &Duties<'_>,
        army: Option<&Army>,
        hidden: &[Sighting],
    ) -> Vec<u8> {
        let same_turn = brief.memory.turn == end.turn();
        let notes = duties.iter().filter_map(|(unit, duty)| {
            let moved = end.unit(brief.seat, unit.id)?.tile != unit.tile;
            let came_from = moved.then_some(unit.tile).or(brief.memory.came_from(unit).filter(|_| same_turn));
            Some(UnitNote { id: unit.id, task: duty.task as u8, goal: duty.goal, came_from })
        });
        let homes = end.cities_of(brief.seat).map(|city| city.tile);
        let anchor = homes.chain(duties.iter().map(|(unit, _)| unit.tile)).next().unwrap_or_default();
        let campaign = |army: &Army| Campaign {
            target: army.target,
            rally: army.rally,
            assaulting: army.waiting.is_none(),
        };
        let memory = Self {
            stamp: Stamp::of(end),
            landmark: (anchor, terrain_around(end, anchor).collect()),
            turn: end.turn(),
            course: brief.memory.course,
            campaign: army.map(campaign),
            units: notes.collect(),
            sightings: sightings(brief, end, hidden),
        };
        let mut bytes = Vec::with_capacity(64 + 8 * memory.units.len());
        bytes.push(FORMAT);
        let mut bytes = postcard::to_extend(&memory, bytes).unwrap_or_default();
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// The task that `unit` had, and its goal.
    pub fn duty(&self, unit: &Unit) -> (Task, Option<Tile>) {
        let note = self.note(unit.id);
        let task = note.and_then(|note| Task::ALL.get(usize::from(note.task)).copied());
        (task.unwrap_or(Task::Idle), note.and_then(|note| note.goal))
    }

    /// The goal that `unit` had, if its task was `task`.
    pub fn goal(&self, unit: &Unit, task: Task) -> Option<Tile> {
        let (had, goal) = self.duty(unit);
        goal.filter(|_| had == task)
    }

    /// The tile that `unit` left on its last turn.
    pub fn came_from(&self, unit: &Unit) -> Option<Tile> {
        self.note(unit.id)?.came_from
    }

    fn note(&self, id: UnitId) -> Option<&UnitNote> {
        self.units.binary_search_by_key(&id, |note| note.id).ok().map(|index| &self.units[index])
    }

    fn read(bytes: &[u8], view: &View) -> Result<Self, MemoryStatus> {
        if bytes.is_empty() {
            return Err(MemoryStatus::Absent);
        }
        let whole = bytes.split_last_chunk().filter(|(sealed, sum)| checksum(sealed) == **sum);
        let memory: Self = match whole.and_then(|(sealed, _)| sealed.split_first()) {
            Some((&FORMAT, body)) => match postcard::take_from_bytes(body) {
                Ok((memory, [])) => memory,
                _ => return Err(MemoryStatus::Damaged),
            },
            Some((&format, _)) if format > FORMAT => return Err(MemoryStatus::TooNew),
            _ => return Err(MemoryStatus::Damaged),
        };
        if memory.stamp != Stamp::of(view) {
            Err(MemoryStatus::OtherMatch)
        } else if !memory.fits(view) {
            Err(MemoryStatus::Damaged)
        } else if !memory.knows_the_land(view) {
            Err(MemoryStatus::OtherMatch)
        } else if view.turn().checked_sub(memory.turn).is_none_or(|age| age > MOST_TURNS_OLD) {
            Err(MemoryStatus::Stale)
        } else {
            Ok(memory)
        }
    }

    fn fits(&self, view: &View) -> bool {
        let aims = self.campaign.iter().flat_map(|campaign| [campaign.target, campaign.rally]);
        let goals = self.units.iter().flat_map(|note| note.goal.into_iter().chain(note.came_from));
        self.units.len() <= limits::UNITS
            && self.sightings.iter().all(|sighting| sighting.fits(view))
            && self.units.is_sorted_by_key(|note| note.id)
            && aims.chain(goals).chain([self.landmark.0]).all(|tile| view.grid().holds(tile))
    }

    fn knows_the_land(&self, view: &View) -> bool {
        let (anchor, terrain) = &self.landmark;
        terrain_around(view, *anchor)
            .zip(terrain)
            .all(|(now, &then)| now == then || then == TerrainId::UNKNOWN)
    }
}

impl Stamp {
    fn of(view: &View) -> Self {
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

fn terrain_around(view: &View, anchor: Tile) -> impl Iterator<Item = TerrainId> {
    view.grid().within(anchor, LANDMARK_RADIUS).map(|tile| view.land(tile).terrain)
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A memory with two fields swapped would still be read as used, so no stored one would show it.
    #[test]
    fn each_field_keeps_its_place_in_format_1() -> Result<(), postcard::Error> {
        let bytes = [
            [2, 3, 4, 5, 6, 7].as_slice(),
            &[8, 1, 9, 10],
            &[1, 11, 24, 26, 28],
            &[1, 15, 16, 1],
            &[1, 17, 18, 1, 19, 1, 20],
            &[1, 21, 22, 23, 48, 50, 52, 27],
        ];
        let expected = "Memory { \
            stamp: Stamp { ruleset: 2, seat: Seat(3), seats: 4, length: 5, width: 6, height: 7 }, \
            landmark: (Tile(8), [TerrainId(9)]), turn: 10, \
            course: Some(Course { turn: 11, gap: 12, trend: 13, drift: 14 }), \
            campaign: Some(Campaign { target: Tile(15), rally: Tile(16), assaulting: true }), \
            units: [UnitNote { id: UnitId(17), task: 18, goal: Some(Tile(19)), came_from: Some(Tile(20)) }], \
            sightings: [Sighting { owner: Seat(21), kind: UnitKindId(22), tile: Tile(23), \
            health: 24, attack: 25, defence: 26, turn: 27 }] }";
        assert_eq!(format!("{:?}", postcard::from_bytes::<Memory>(&bytes.concat())?), expected);
        Ok(())
    }

    #[test]
    fn each_task_keeps_its_number() {
        let stored = "IDLE EXPLORE WATCH SETTLE SHELTER SUPPORT ESCORT GUARD DEFEND GATHER ATTACK RAID RECOVER WORK PATROL";
        let codes: Vec<_> = Task::ALL.iter().map(|task| task.code()).collect();
        assert!(codes.join(" ").starts_with(stored), "{codes:?}");
    }
}
