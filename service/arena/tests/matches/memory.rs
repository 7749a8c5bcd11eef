use rakip_arena::Match;
use rakip_planner::{Explain, MemoryStatus, Plan, Request, plan};
use xxhash_rust::xxh3::xxh3_64;

use crate::asked::{ASKED, Asked, gather};
use crate::variety::varied_match;

fn plan_with(asked: &Asked, memory: &[u8]) -> Plan {
    asked.plan(|request| request.memory = memory)
}

/// The plan says `status`, and is otherwise the one made with no memory.
#[track_caller]
fn assert_set_aside(asked: &Asked, memory: &[u8], status: MemoryStatus) {
    let mut afresh = plan_with(asked, &[]);
    afresh.memory_status = status;
    let planned = plan_with(asked, memory);
    assert_eq!(planned.memory_status, status, "{}", asked.name);
    assert_eq!(planned, afresh, "{}", asked.name);
}

fn remembering() -> impl Iterator<Item = &'static Asked> {
    ASKED.iter().filter(|asked| !asked.memory.is_empty())
}

/// The bytes after `change`, under a checksum that fits them.
fn resealed(memory: &[u8], change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut bytes = memory[..memory.len() - 4].to_vec();
    change(&mut bytes);
    bytes.extend((xxh3_64(&bytes) as u32).to_le_bytes());
    bytes
}

#[test]
fn memory_is_used_when_echoed_and_missed_when_dropped() {
    let mattered = gather(|asked| {
        let (echoed, dropped) = (asked.plan(|_| {}), plan_with(asked, &[]));
        let status = if asked.view.turn() == 1 { MemoryStatus::Absent } else { MemoryStatus::Used };
        assert_eq!(
            (echoed.memory_status, dropped.memory_status),
            (status, MemoryStatus::Absent),
            "{}",
            asked.name
        );
        vec![echoed.commands() != dropped.commands()]
    });
    assert!(mattered.contains(&true));
}

#[test]
fn memory_of_another_seat_or_table_is_set_aside() {
    let all: Vec<&Asked> = remembering().collect();
    for asked in all.iter().step_by(3) {
        let other = all[asked.dice().below(all.len())];
        if (other.seed, other.view.seat()) != (asked.seed, asked.view.seat()) {
            assert_set_aside(asked, &other.memory, MemoryStatus::OtherMatch);
        }
    }
}

#[test]
fn memory_of_a_match_that_differs_only_in_its_map_is_set_aside() {
    for asked in ASKED.iter().step_by(9) {
        let mut spec = varied_match(&asked.game, asked.seed);
        spec.seed += 1000 + u64::from(asked.view.turn());
        let mut twin = Match::of_planners(&asked.game, &spec, Explain::None).unwrap();
        let turn = std::iter::from_fn(|| twin.step().unwrap()).nth(asked.view.seat().index()).unwrap();
        assert_set_aside(asked, &turn.decided.plan.unwrap().memory, MemoryStatus::OtherMatch);
    }
}

#[test]
fn memory_lasts_three_turns_and_none_comes_from_the_future() {
    let mut ages = Vec::new();
    for pair in ASKED
        .iter()
        .enumerate()
        .flat_map(|(at, early)| ASKED[at..].iter().take(5).map(move |late| [early, late]))
    {
        let [early, late] = pair;
        if (early.seed, early.view.seat()) == (late.seed, late.view.seat()) {
            let (age, memory) = (late.view.turn() - early.view.turn(), plan(&early.request()).memory);
            match age {
                ..=3 => {
                    assert_eq!(plan_with(late, &memory).memory_status, MemoryStatus::Used, "{}", late.name)
                }
                _ => assert_set_aside(late, &memory, MemoryStatus::Stale),
            }
            if age > 0 {
                // Land that the seat has yet to see makes it look like another match's.
                let future = plan(&Request::new(&late.view, &late.profile, late.seed)).memory;
                let status = plan_with(early, &future).memory_status;
                assert!(matches!(status, MemoryStatus::Stale | MemoryStatus::OtherMatch), "{}", early.name);
            }
            ages.push(age);
        }
    }
    assert!(ages.contains(&3) && ages.contains(&4));
}

#[test]
fn damaged_memory_is_set_aside() {
    for asked in remembering().step_by(3) {
        let (mut dice, whole) = (asked.dice(), &asked.memory);
        let mut flipped = whole.clone();
        flipped[dice.below(whole.len())] ^= 1 << dice.below(8);
        let cut = whole[..1 + dice.below(whole.len() - 1)].to_vec();
        let noise = whole.iter().map(|_| dice.below(256) as u8).collect();
        for memory in [flipped, cut, [whole, &b"\n"[..]].concat(), noise] {
            assert_set_aside(asked, &memory, MemoryStatus::Damaged);
        }
        assert_set_aside(asked, &resealed(whole, |bytes| bytes[0] += 1), MemoryStatus::TooNew);
    }
}

#[test]
fn damage_that_the_checksum_misses_still_gives_a_legal_plan() {
    let mut statuses = Vec::new();
    for asked in remembering() {
        let mut dice = asked.dice();
        for _ in 0..3 {
            let memory =
                resealed(&asked.memory, |bytes| bytes[dice.below(bytes.len())] = dice.below(160) as u8);
            statuses.push(plan_with(asked, &memory).memory_status);
        }
    }
    assert!(statuses.contains(&MemoryStatus::Used) && statuses.contains(&MemoryStatus::Damaged));
}
