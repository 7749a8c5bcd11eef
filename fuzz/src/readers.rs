//! The body of each target: read the bytes, and use whatever is accepted. An error is a refusal; a panic is a find.

use rakip_arena::{Board, MatchSpec};
use rakip_engine::{Cancel, Command, World};
use rakip_planner::{Game, HostOption, Request, SeatChoice};
use rakip_proto::v1;
use rakip_wire::{
    Error, Library, Replay, apply_commands, decode, describe_rules, plan_turn, read_commands, read_record,
    read_state, read_view, read_view_and_host, write_command, write_state, write_view,
};
use xxhash_rust::xxh3::xxh3_64;

use super::seeds::{EMPIRES_BIT, LIBRARY, all_moments, empires, game, request};

/// A state's magic and checksum.
const STATE_HEAD_BYTES: usize = 12;

/// A `View` message. It must read back as it is written, and its plan must be legal.
pub fn view(bytes: &[u8]) -> Result<(), Error> {
    let message: v1::View = decode(bytes)?;
    let written = write_view(&read_view(&LIBRARY, Some(&message))?.1);
    assert_eq!(write_view(&read_view(&LIBRARY, Some(&written)).unwrap().1), written);
    plan_legally(&v1::PlanTurnRequest { explain: v1::Explain::Full.into(), ..request(message) })
}

/// A `PlanTurnRequest` with a `host`. Its plan must keep every promise that is made to one.
pub fn host(bytes: &[u8]) -> Result<(), Error> {
    let request: v1::PlanTurnRequest = decode(bytes)?;
    let plan = plan_turn(&LIBRARY, &request)?;
    let (_, view, Some(host)) = read_view_and_host(&LIBRARY, &request, Cancel::NEVER).unwrap() else {
        return Ok(());
    };
    let commands = read_commands(&view, &plan.commands).unwrap();
    let mut chosen: Vec<&HostOption> = Vec::new();
    for command in &commands {
        assert!(chosen.is_empty() || host.is_independent(), "a command follows a choice");
        let Command::Choose { option } = *command else {
            assert!(!host.covers(command.kind()), "{command:?} is covered");
            continue;
        };
        let option = host.option(option).unwrap();
        assert!(option.blocked.is_none(), "{option:?}");
        let tiles = |option: &HostOption| Vec::from_iter(option.outcomes.iter().flat_map(|it| it.tiles()));
        for other in &chosen {
            assert!(other.actor != option.actor && (option.group.is_empty() || other.group != option.group));
            assert!(tiles(other).iter().all(|tile| !tiles(option).contains(tile)));
        }
        chosen.push(option);
    }
    assert!(plan.ask_again != (commands.last() == Some(&Command::EndTurn)) || !view.lives(view.seat()));
    assert!(if plan.ask_again { !commands.is_empty() } else { chosen.is_empty() });
    Ok(())
}

/// A byte that picks a format and a ruleset, then a world in it, which is packed and sealed here. It is played for a round.
pub fn state(bytes: &[u8]) -> Result<(), Error> {
    let Some((&pick, plain)) = bytes.split_first() else { return Ok(()) };
    let format = 2 - pick % 2;
    let game = if pick & EMPIRES_BIT == 0 { game() } else { empires() };
    // The same bytes stand in for the envelope, and for the LZ4 block.
    let _ = read_state(&LIBRARY, &seal_state(&[&[format, 0], plain].concat()));
    let _ = read_state(&LIBRARY, &wrap_state(game, format, plain, 2 * plain.len()));
    let world = read_state(&LIBRARY, &forge_state(game, format, plain))?;
    play(&library_of(game), world, 2)
}

/// A byte that picks a moment, then a memory without its checksum. No memory may cost a seat its plan.
pub fn memory(bytes: &[u8]) -> Result<(), Error> {
    let Some((&pick, body)) = bytes.split_first() else { return Ok(()) };
    let moment = all_moments().nth(usize::from(pick) % all_moments().count()).unwrap();
    plan_legally(&v1::PlanTurnRequest { memory: seal_memory(body), ..moment.request.clone() }).unwrap();
    Ok(())
}

/// A record in binary or JSON, whose state is sealed anew. It is replayed, and its requests are planned.
pub fn record(bytes: &[u8]) -> Result<(), Error> {
    let mut record = read_record(bytes)?;
    record.state = seal_state(record.state.get(STATE_HEAD_BYTES..).unwrap_or_default());
    let mut replay = Replay::new(&record)?;
    let library = library_of(&replay.game()?);
    loop {
        let _ = replay.next_request().map(|request| plan_turn(&library, &request));
        if replay.step()?.is_none() {
            return Ok(());
        }
    }
}

/// `rules.toml`, then perhaps a NUL and `opponents.toml`. A match is started and played by them.
pub fn ruleset(bytes: &[u8]) -> Result<(), Error> {
    let text = String::from_utf8_lossy(bytes);
    let mut files = text.splitn(2, '\0');
    let game = Game::parse(files.next().unwrap_or_default(), files.next())?;
    let library = library_of(&game);
    describe_rules(&library, &Default::default()).unwrap();
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; 2]);
    spec.board = Board::Sized(16, 10);
    play(&library, spec.start(&game)?.0, 8)
}

/// A state with a sound checksum around any `plain` world.
fn forge_state(game: &Game, format: u8, plain: &[u8]) -> Vec<u8> {
    wrap_state(game, format, &lz4_flex::block::compress(plain), plain.len())
}

/// A memory with a sound checksum around any `body`.
pub fn seal_memory(body: &[u8]) -> Vec<u8> {
    [body, &(xxh3_64(body) as u32).to_le_bytes()].concat()
}

fn wrap_state(game: &Game, format: u8, packed: &[u8], size: usize) -> Vec<u8> {
    let body = (&game.rules.name, game.rules.fingerprint.0, size, packed);
    seal_state(&postcard::to_extend(&body, vec![format, 0]).unwrap())
}

fn seal_state(checked: &[u8]) -> Vec<u8> {
    [b"RKPS".as_slice(), &xxh3_64(checked).to_le_bytes(), checked].concat()
}

fn library_of(game: &Game) -> Library {
    let mut library = Library::default();
    library.add(game.clone());
    library
}

fn plan_legally(request: &v1::PlanTurnRequest) -> Result<(), Error> {
    let plan = plan_turn(&LIBRARY, request)?;
    let (_, mut view) = read_view(&LIBRARY, request.view.as_ref()).unwrap();
    for command in read_commands(&view, &plan.commands).unwrap() {
        view.apply(&command).unwrap();
    }
    Ok(())
}

/// Plans and applies `calls` turns through the referee. A forged world may reject a plan, and the turn then just ends.
fn play(library: &Library, mut world: World, calls: usize) -> Result<(), Error> {
    let opponents = &library.games()[0].opponents;
    for call in 0..calls {
        let personality = &opponents.personalities[call % opponents.personalities.len()];
        let profile = opponents.profile(&personality.name, &opponents.tiers.last().unwrap().name)?;
        let status = world.status();
        if status.outcome.is_some() {
            break;
        }
        let view = world.view(status.seat).unwrap();
        let plan = rakip_planner::plan(&Request::new(&view, &profile, 1));
        let request = v1::ApplyCommandsRequest {
            state: write_state(&world).unwrap().bytes,
            seat: status.seat.0.into(),
            step: Some(status.step),
            commands: plan.orders.iter().map(|order| write_command(&view, &order.command, None)).collect(),
            viewers: vec![1, 2],
        };
        let answer = apply_commands(library, &request)?;
        world = read_state(library, &answer.state)?;
        if answer.rejection.is_some() {
            let _ = world.apply(status.seat, &[Command::EndTurn]);
        }
    }
    Ok(())
}
