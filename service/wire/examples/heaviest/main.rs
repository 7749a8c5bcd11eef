//! Searches for the costliest requests: `heaviest FIRST_SEED LAST_SEED`.
//!
//! Each seed draws an extreme ruleset and position, and calls every method that reads one. For each method
//! it prints the most CPU, the longest stretch in which a cancellation would not be noticed, and the most memory.
//! Seed 0 also makes the calls of `crowded.rs`.

mod boards;
mod crowded;
mod requests;
mod rules;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use peak_alloc::PeakAlloc;
use prost::{Message, Name};
use rakip_engine::{Cancel, Dice, Seat};
use rakip_wire::{Library, Reason, cancellable, decode, v1};

use boards::BoardSizes;
use rules::RuleSizes;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// The server's limit on a request as sent.
const MESSAGE_BYTES: usize = 4 << 20;
const MEASURES: [&str; 3] = ["ms of CPU", "ms without a look", "MiB"];

/// By method and measure: the greatest value, and its seed.
type Worst = BTreeMap<&'static str, [(u128, u64); 3]>;

fn main() -> Result<(), Box<dyn Error>> {
    let seeds: Vec<u64> = std::env::args().skip(1).map(|seed| seed.parse()).collect::<Result<_, _>>()?;
    let &[first, last] = &seeds[..] else { return Err("give the first and the last seed".into()) };
    let mut worst = Worst::new();
    if first == 0 {
        let library = Library::shipped()?;
        let world = crowded::world(&library.games()[0])?;
        for case in crowded::CASES {
            let answer = |it: &_, cancel: Cancel<'_>| cancellable::apply_commands(&library, it, cancel);
            Meter { seed: 0, worst: &mut worst }.call(crowded::request(&world, case)?, answer)?;
        }
    }
    for seed in first..=last {
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "heaviest", 0);
        let (rules, board) = (RuleSizes::draw(&mut dice), BoardSizes::draw(&mut dice));
        if first == last {
            println!("{rules:?}\n{board:?}");
        }
        call_each_method(rules, board, &mut dice, &mut Meter { seed, worst: &mut worst })?;
    }
    for (method, values) in worst {
        let cells = values
            .iter()
            .zip(MEASURES)
            .map(|((value, seed), unit)| format!("{value:5} {unit} (seed {seed:3})"));
        println!("{:14}{}", method.trim_end_matches("Request"), cells.collect::<String>());
    }
    Ok(())
}

fn call_each_method(
    rules: RuleSizes,
    board: BoardSizes,
    dice: &mut Dice,
    meter: &mut Meter<'_>,
) -> Result<(), rakip_wire::Error> {
    let (game, mut library) = (rules.game(), Library::default());
    library.add(game.clone());
    let (library, view) = (&library, board.view(&game, dice));
    meter.call(requests::plan_turn(&view, dice), |it, cancel| {
        cancellable::plan_turn(library, it, &mut |_| true, cancel)
    })?;
    meter.call(requests::advise(&view, dice), |it, cancel| cancellable::advise(library, it, cancel))?;
    meter.call(requests::list_commands(&view, dice), |it, cancel| {
        cancellable::list_commands(library, it, cancel)
    })?;
    let threats =
        v1::AssessThreatsRequest { view: Some(requests::written_view(&view)), ..Default::default() };
    meter.call(threats, |it, cancel| cancellable::assess_threats(library, it, cancel))?;
    meter.call(requests::new_match(board.side, board.seats), |it, cancel| {
        cancellable::new_match(library, it, cancel)
    })?;
    let turn = requests::apply_commands(&board.world(&game, dice));
    let look = v1::GetViewRequest { state: turn.state.clone(), seat: turn.seat };
    meter.call(look, |it, cancel| cancellable::get_view(library, it, cancel))?;
    meter.call(turn, |it, cancel| cancellable::apply_commands(library, it, cancel))
}

struct Meter<'a> {
    seed: u64,
    worst: &'a mut Worst,
}

impl Meter<'_> {
    /// Measures one call from the request's bytes to the response's. One past the size limits is left out.
    fn call<Request: Name + Default, Response: Message>(
        &mut self,
        request: Request,
        answer: impl FnOnce(&Request, Cancel<'_>) -> Result<Response, rakip_wire::Error>,
    ) -> Result<(), rakip_wire::Error> {
        let bytes = request.encode_to_vec();
        if bytes.len() > MESSAGE_BYTES {
            return Ok(());
        }
        ALLOCATOR.reset_peak_usage();
        let (held, start) = (ALLOCATOR.current_usage(), ThreadTime::now());
        let (last_look, longest) = (Cell::new(start), Cell::new(Duration::ZERO));
        let look = || {
            let now = ThreadTime::now();
            longest.set(longest.get().max(now.duration_since(last_look.replace(now))));
            false
        };
        match decode(&bytes).and_then(|request| answer(&request, Cancel::when(&look))) {
            Ok(response) => drop(response.encode_to_vec()),
            Err(error) if error.reason == Reason::TooLarge => {}
            Err(error) => return Err(error),
        }
        look();
        let mebibytes = ((ALLOCATOR.peak_usage() - held) >> 20) as u128;
        let values = [start.elapsed().as_millis(), longest.get().as_millis(), mebibytes];
        for (worst, value) in self.worst.entry(Request::NAME).or_default().iter_mut().zip(values) {
            *worst = (*worst).max((value, self.seed));
        }
        Ok(())
    }
}
