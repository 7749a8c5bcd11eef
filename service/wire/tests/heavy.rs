//! The costliest requests, with the positions of the `heaviest` example. Memory is counted, so this is a
//! program of its own whose tests take turns.

#[path = "../examples/heaviest/boards.rs"]
mod boards;
#[path = "../examples/heaviest/requests.rs"]
mod requests;
#[path = "../examples/heaviest/rules.rs"]
mod rules;

use std::cell::Cell;
use std::sync::Mutex;

use peak_alloc::PeakAlloc;
use rakip_engine::{Cancel, Dice, Seat};
use rakip_wire::{Error, Library, Reason, cancellable, v1};

use boards::BoardSizes;
use rules::RuleSizes;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;
static TURN: Mutex<()> = Mutex::new(());

/// A thousand cities and 220 workers on 128x128, under a ruleset with 250 improvements.
fn crowded() -> (Library, BoardSizes, Dice) {
    let mut dice = Dice::new(1, Seat::NEUTRAL, 0, "heavy", 0);
    let rules = RuleSizes {
        improvements: 250,
        units: 7,
        buildings: 4,
        research: 4,
        nodes: 1,
        territory: 2,
        ..RuleSizes::draw(&mut dice)
    };
    let board = BoardSizes {
        side: 128,
        seats: 2,
        own_units: 220,
        own_kind: Some(3),
        own_cities: 1_000,
        other_units: 0,
        packed: false,
        grown: false,
        site_percent: 0,
        sea_percent: 0,
        fog_percent: 0,
        ..BoardSizes::draw(&mut dice)
    };
    let mut library = Library::default();
    library.add(rules.game());
    (library, board, dice)
}

/// Sets the cancellation after some looks. The call must then fail, having looked only a few more times.
#[track_caller]
fn assert_stops<T>(call: impl Fn(Cancel<'_>) -> Result<T, Error>) {
    let looks_until = |last: usize| {
        let looks = Cell::new(0);
        let answer = call(Cancel::when(&|| looks.replace(looks.get() + 1) >= last));
        (answer.err().map(|error| error.reason), looks.get())
    };
    let (failure, all) = looks_until(usize::MAX);
    assert_eq!(failure, None);
    assert!(all >= 4, "it looked {all} times");
    for last in [0, all / 2, all * 9 / 10] {
        let (failure, looks) = looks_until(last);
        assert_eq!(failure, Some(Reason::Cancelled));
        assert!(looks <= last + 20, "cancelled at look {last} of {all}, it went on to {looks}");
    }
}

#[test]
fn every_method_that_reads_a_board_stops_in_mid_work() {
    let _turn = TURN.lock();
    let (library, board, mut dice) = crowded();
    let view = board.view(&library.games()[0], &mut dice);
    let request = requests::plan_turn(&view, &mut dice);
    assert_stops(|cancel| cancellable::plan_turn(&library, &request, &mut |_| true, cancel));
    let request = requests::advise(&view, &mut dice);
    assert_stops(|cancel| cancellable::advise(&library, &request, cancel));
    let request = requests::list_commands(&view, &mut dice);
    assert_stops(|cancel| cancellable::list_commands(&library, &request, cancel));
    let request = v1::AssessThreatsRequest { view: request.view, roster: Vec::new(), from_host: false };
    assert_stops(|cancel| cancellable::assess_threats(&library, &request, cancel));
    let request = requests::new_match(64, 2);
    assert_stops(|cancel| cancellable::new_match(&library, &request, cancel));
    let request = requests::apply_commands(&board.world(&library.games()[0], &mut dice));
    assert_stops(|cancel| cancellable::apply_commands(&library, &request, cancel));
    let request = v1::GetViewRequest { state: request.state, seat: 1 };
    assert_stops(|cancel| cancellable::get_view(&library, &request, cancel));
}

#[test]
fn hundreds_of_improvements_take_little_memory() {
    let _turn = TURN.lock();
    let (library, board, mut dice) = crowded();
    let request = requests::advise(&board.view(&library.games()[0], &mut dice), &mut dice);
    ALLOCATOR.reset_peak_usage();
    let held = ALLOCATOR.current_usage();
    let advice = rakip_wire::advise(&library, &request).unwrap();
    let mebibytes = (ALLOCATOR.peak_usage() - held) >> 20;
    assert!(mebibytes < 20, "{mebibytes} MiB");
    assert!(advice.commands.iter().any(|it| matches!(it.kind, Some(v1::command::Kind::Improve(_)))));
}
