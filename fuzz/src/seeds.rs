//! Sound input for each target, taken from a match on a small board.

use std::sync::LazyLock;

use prost::Message;
use rakip_arena::{Board, MatchSpec};
use rakip_engine::{Command, World, WorldParts};
use rakip_planner::{Game, Roster, SeatChoice};
use rakip_proto::v1;
use rakip_wire::{Library, Recorder, plan_turn, read_commands, to_json, write_state, write_view};

/// The rulesets that Rakip ships.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::shipped().unwrap());
/// Calls from the opening to the end of the match, of both seats.
pub static MOMENTS: LazyLock<Vec<Moment>> = LazyLock::new(|| play().into_iter().step_by(7).collect());

/// One call of a match.
pub struct Moment {
    /// The world before it.
    pub world: World,
    /// What the seat to move asked for.
    pub request: v1::PlanTurnRequest,
    /// What it was told to do.
    pub commands: Vec<Command>,
}

/// Ruleset `standard`.
pub fn game() -> &'static Game {
    &LIBRARY.games()[0]
}

/// A request for a plan for `view`.
pub fn request(view: v1::View) -> v1::PlanTurnRequest {
    let personality = if view.seat == 1 { "opportunist" } else { "expansionist" };
    v1::PlanTurnRequest {
        view: Some(view),
        seed: Some(1),
        personality: personality.to_owned(),
        difficulty: "hard".to_owned(),
        ..Default::default()
    }
}

/// For `readers::view`.
pub fn views() -> Vec<Vec<u8>> {
    MOMENTS.iter().flat_map(|moment| &moment.request.view).map(Message::encode_to_vec).collect()
}

/// For `readers::state`.
pub fn states() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for moment in MOMENTS.iter() {
        for first_revision in [1, rakip_engine::REVISION] {
            let parts = WorldParts { first_revision, ..moment.world.to_parts() };
            let state = write_state(&World::from_parts(game().rules.clone(), parts).unwrap()).unwrap().bytes;
            let (_, _, size, packed): (&str, u64, usize, &[u8]) = postcard::from_bytes(&state[14..]).unwrap();
            seeds.push([vec![state[12]], lz4_flex::block::decompress(packed, size).unwrap()].concat());
        }
    }
    seeds
}

/// For `readers::memory`.
pub fn memories() -> Vec<Vec<u8>> {
    let seed = |(moment, pick): (&Moment, u8)| {
        let (body, _checksum) = moment.request.memory.split_last_chunk::<4>()?;
        Some([&[pick], body].concat())
    };
    MOMENTS.iter().zip(0..).filter_map(seed).collect()
}

/// For `readers::record`.
pub fn records() -> Vec<Vec<u8>> {
    let forms = |moment: &Moment| {
        let mut recorder = Recorder::new(game(), &moment.world, &Roster::from_entries(Vec::new())).unwrap();
        let (mut after, seat) = (moment.world.clone(), moment.world.status().seat);
        after.apply(seat, &moment.commands).unwrap();
        recorder.push_planned(seat, &moment.commands, &after, moment.request.clone(), 1).unwrap();
        let rules_toml = without_comments(&game().rules.text);
        let record = v1::Record { rules_toml, opponents_toml: String::new(), ..recorder.record().clone() };
        [record.encode_to_vec(), to_json(&record).unwrap().into_bytes()]
    };
    MOMENTS.iter().step_by(4).flat_map(forms).collect()
}

/// For `readers::ruleset`.
pub fn rulesets() -> Vec<Vec<u8>> {
    let (rules, opponents) = (without_comments(&game().rules.text), without_comments(&game().opponents.text));
    vec![format!("{rules}\0{opponents}").into_bytes(), rules.into_bytes()]
}

/// Damage to a comment would test nothing.
fn without_comments(toml: &str) -> String {
    toml.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
}

fn play() -> Vec<Moment> {
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; 2]);
    spec.board = Board::Sized(12, 10);
    let (mut world, _) = spec.start(game()).unwrap();
    let (mut moments, mut memories) = (Vec::new(), [Vec::new(), Vec::new()]);
    while world.status().outcome.is_none() {
        let seat = world.status().seat;
        let view = world.view(seat).unwrap();
        let request =
            v1::PlanTurnRequest { memory: memories[seat.index()].clone(), ..request(write_view(&view)) };
        let plan = plan_turn(&LIBRARY, &request).unwrap();
        let moment =
            Moment { world: world.clone(), request, commands: read_commands(&view, &plan.commands).unwrap() };
        world.apply(seat, &moment.commands).unwrap();
        memories[seat.index()] = plan.memory;
        moments.push(moment);
    }
    moments
}
