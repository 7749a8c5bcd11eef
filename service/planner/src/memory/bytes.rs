//! A memory as bytes: its format, a body and a checksum.

use rakip_engine::View;
use xxhash_rust::xxh3::xxh3_64;

use crate::MemoryStatus;
use crate::memory::{Memory, format1, format2};

const CHECKSUM_BYTES: usize = 4;
/// More than a memory of the most units needs. A longer one could take far more room once decoded.
const MOST_BYTES: usize = 256 << 10;

impl Memory {
    /// The memory in `bytes` if it suits `view`, or else a blank one; and which it was.
    pub fn open(bytes: &[u8], view: &View) -> (Self, MemoryStatus) {
        let memory = match read(bytes) {
            Ok(memory) => memory,
            Err(status) => return (Self::default(), status),
        };
        let status = memory.status_for(view);
        (if status == MemoryStatus::Used { memory } else { Self::default() }, status)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![2];
        bytes.extend(format2::write(self));
        bytes.extend(checksum(&bytes));
        bytes
    }
}

fn read(bytes: &[u8]) -> Result<Memory, MemoryStatus> {
    if bytes.is_empty() {
        return Err(MemoryStatus::Absent);
    }
    let (checked, sum) = bytes.split_last_chunk().ok_or(MemoryStatus::Damaged)?;
    if checksum(checked) != *sum {
        return Err(MemoryStatus::Damaged);
    }
    let memory = match checked.split_first() {
        Some((3.., _)) => return Err(MemoryStatus::TooNew),
        _ if checked.len() > MOST_BYTES => None,
        Some((1, body)) => format1::read(body),
        Some((2, body)) => format2::read(body),
        Some((0, _)) | None => None,
    };
    memory.ok_or(MemoryStatus::Damaged)
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use rakip_engine::rules::{TerrainId, UnitKindId};
    use rakip_engine::{Seat, Tile, UnitId, Yields};

    use super::*;
    use crate::Task;
    use crate::memory::{Campaign, Course, HostNotes, Landmark, Sighting, Stamp, UnitNote};

    /// Every field has another value, since two that were swapped would still be read as used.
    fn sample() -> Memory {
        Memory {
            stamp: Stamp { ruleset: 2, seat: Seat(3), seats: 4, length: 5, width: 6, height: 7 },
            match_token: None,
            landmark: Landmark { tile: Tile(8), terrain: vec![TerrainId(9)] },
            turn: 10,
            course: Some(Course { turn: 11, gap: 12, trend: 13, drift: 14 }),
            campaign: Some(Campaign { target: Tile(15), rally: Tile(16), assaulting: true }),
            units: vec![UnitNote {
                id: UnitId(17),
                task: Task::Settle,
                goal: Some(Tile(19)),
                came_from: Some(Tile(20)),
            }],
            sightings: vec![Sighting {
                owner: Seat(21),
                kind: UnitKindId(22),
                tile: Tile(23),
                health: 24,
                attack: 25,
                defence: 26,
                turn: 27,
            }],
            host: None,
        }
    }

    #[test]
    fn format_1_is_read_whole() {
        let body = [
            [2, 3, 4, 5, 6, 7].as_slice(),
            &[8, 1, 9, 10],
            &[1, 11, 24, 26, 28],
            &[1, 15, 16, 1],
            &[1, 17, 3, 1, 19, 1, 20],
            &[1, 21, 22, 23, 48, 50, 52, 27],
        ];
        assert_eq!(format1::read(&body.concat()), Some(sample()));
    }

    #[test]
    fn format_2_reads_back_and_passes_over_a_field_that_it_does_not_know() {
        let host = HostNotes {
            calls: 29,
            calls_left: 30,
            chosen: vec![31],
            stock: Yields::new(32, 33, 34),
            income: Some(Yields::new(35, 36, 37)),
            previewed_damage: 38,
            estimated_damage: 39,
            sells_soldiers: true,
            refused_sites: vec![Tile(40)],
        };
        let memory = Memory { match_token: Some(28), host: Some(host), ..sample() };
        let later_field = [0xf8, 0x07, 1];
        assert_eq!(
            format2::read(&[&format2::write(&memory), &later_field[..]].concat()).as_ref(),
            Some(&memory)
        );
        assert_eq!(read(&memory.to_bytes()), Ok(memory));
    }

    #[test]
    fn each_task_keeps_its_number() {
        let stored = "IDLE EXPLORE WATCH SETTLE SHELTER SUPPORT ESCORT GUARD DEFEND GATHER ATTACK RAID RECOVER WORK PATROL";
        let codes: Vec<_> = Task::ALL.iter().map(|task| task.code()).collect();
        assert!(codes.join(" ").starts_with(stored), "{codes:?}");
    }
}
