//! What one match of `classic` at Hard costs, as a line of JSON for `benchmarks/freeciv.py`.
//!
//! `cargo run --release -p rakip-arena --example cost -- SEATS SIDE LENGTH SEED`

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use rakip_arena::{Board, Match, MatchSpec};
use rakip_engine::rules::Role;
use rakip_planner::{Explain, Game, MIXED, SeatChoice};

/// As in the `rakip` binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [seats, side, length, seed] = &args[..] else { return Err("give SEATS SIDE LENGTH SEED".into()) };

    let began = ThreadTime::now();
    let game = Game::classic()?;
    let mut spec = MatchSpec::new(seed.parse()?, vec![SeatChoice::computer(MIXED, "hard"); seats.parse()?]);
    spec.board = Board::Sized(side.parse()?, side.parse()?);
    spec.length = Some(game.rules.find_length(length)?);
    let mut running = Match::of_planners(&game, &spec, Explain::None)?;
    let setup = began.elapsed().as_secs_f64();

    let (mut seat_turns, mut cities, mut units, mut last) = (0, 0, 0, None);
    while let Some(played) = running.step()? {
        let (view, seat) = (&played.view, played.before.seat);
        let now = Some((played.before.turn, seat));
        if std::mem::replace(&mut last, now) != now {
            seat_turns += 1;
            cities += view.cities_of(seat).count();
            // Freeciv's log leaves workers out too.
            units += view.units_of(seat).iter().filter(|unit| view.kind(unit).role != Role::Worker).count();
        }
    }
    let planner = running.spent().iter().map(|spent| spent.cpu).sum::<Duration>().as_secs_f64();
    let position = running.world().position();
    let scores: Vec<_> = position.seats().map(|seat| position.seat_state(seat).score).collect();
    println!(
        "{{\"setup_seconds\": {setup}, \"planner_seconds\": {planner}, \"seat_turns\": {seat_turns}, \
         \"cities\": {cities}, \"units\": {units}, \"scores\": {scores:?}}}"
    );
    Ok(())
}
