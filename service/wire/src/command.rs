//! Commands, to and from protobuf.

use rakip_engine::rules::Work;
use rakip_engine::{Command, CommandKind, Effect, Invalid, Item, Position, Rules, Tile, UnitId, limits};
use rakip_proto::v1::{self, command::Kind};

use crate::Error;
use crate::board::{read_tile_if_given, read_tiles, write_tile, write_tiles};
use crate::field::{self, Under, each, required};

/// Commands in one list.
pub(crate) const COMMANDS: usize = 32_768;
/// `set_queue` commands in one list. Each is checked against all the other cities of its seat.
const QUEUE_ORDERS: usize = 2 * limits::CITIES;
/// Tiles or items in one command. No ruleset allows as many, so a list that is merely too long gets a rejection.
pub(crate) const LIST: usize = 256;

/// Checks the `commands` field of a message against the board and the rules of `position`.
pub fn read_commands(position: &Position, commands: &[v1::Command]) -> Result<Vec<Command>, Error> {
    let orders = commands.iter().filter(|command| matches!(command.kind, Some(Kind::SetQueue(_)))).count();
    if orders > QUEUE_ORDERS {
        let cause = format_args!("has {orders} set_queue commands; at most {QUEUE_ORDERS} are allowed");
        return Err(Invalid::new("commands", cause).into());
    }
    Ok(each("commands", commands, COMMANDS, |command| read_command(position, command))?)
}

pub(crate) fn read_command(position: &Position, command: &v1::Command) -> Result<Command, Invalid> {
    let kind = command.kind.as_ref().ok_or_else(|| {
        let known: Vec<_> = CommandKind::ALL.iter().map(|kind| kind.code()).collect();
        Invalid::new("", format_args!("is empty or of an unknown kind; known: {}", known.join(", ")))
    })?;
    read_kind(position, kind).under(field_name(kind))
}

fn read_kind(position: &Position, kind: &Kind) -> Result<Command, Invalid> {
    let grid = position.grid();
    let unit = |id| required("unit", id).map(UnitId);
    let tile = |field, tile| required(field, read_tile_if_given(field, grid, tile)?);
    let rival = |seat| field::seat("rival", seat, position.seats().count());
    Ok(match kind {
        Kind::Move(it) => {
            Command::Move { unit: unit(it.unit)?, path: read_tiles("path", grid, &it.path, LIST)? }
        }
        Kind::Attack(it) => Command::Attack { unit: unit(it.unit)?, target: tile("target", it.target)? },
        Kind::Fortify(it) => Command::Fortify { unit: unit(it.unit)? },
        Kind::FoundCity(it) => Command::FoundCity { unit: unit(it.unit)? },
        Kind::SetQueue(it) => Command::SetQueue {
            city: tile("city", it.city)?,
            items: each("items", &it.items, LIST, |name| position.rules().find_item(name))?,
        },
        Kind::Rush(it) => Command::Rush { city: tile("city", it.city)? },
        Kind::SetFocus(it) => Command::SetFocus { city: read_tile_if_given("city", grid, it.city)? },
        Kind::SetIdleDefault(it) => Command::SetIdleDefault { on: required("on", it.on)? },
        Kind::OfferTruce(it) => Command::OfferTruce {
            to: rival(it.rival)?,
            gold: Invalid::check_range("gold", it.gold, 0..=limits::STOCK)?,
        },
        Kind::AcceptTruce(it) => Command::AcceptTruce { from: rival(it.rival)? },
        Kind::DeclineTruce(it) => Command::DeclineTruce { from: rival(it.rival)? },
        Kind::Annex(it) => Command::Annex { village: tile("village", it.village)? },
        Kind::AssignTiles(it) => {
            let mut tiles = read_tiles("tiles", grid, &it.tiles, LIST)?;
            tiles.sort_unstable();
            Command::AssignTiles { city: tile("city", it.city)?, tiles }
        }
        Kind::Improve(it) => {
            Command::Improve { unit: unit(it.unit)?, work: read_work(position.rules(), &it.work)? }
        }
        Kind::SetResearch(it) => {
            Command::SetResearch { research: position.rules().find_research(&it.research).under("research")? }
        }
        Kind::SetAboard(it) => {
            Command::SetAboard { unit: unit(it.unit)?, aboard: required("aboard", it.aboard)? }
        }
        Kind::Choose(it) => Command::Choose { option: required("option", it.option)? },
        Kind::Resign(_) => Command::Resign,
        Kind::EndTurn(_) => Command::EndTurn,
    })
}

/// Reads the field `work`.
pub(crate) fn read_work(rules: &Rules, name: &str) -> Result<Work, Invalid> {
    let cause = format_args!("ruleset {:?} has no jobs for workers", rules.name);
    Invalid::check(rules.works().next().is_some(), "work", cause)?;
    rules.find_work(name).under("work")
}

pub(crate) fn field_name(kind: &Kind) -> &'static str {
    match kind {
        Kind::Move(_) => "move",
        Kind::Attack(_) => "attack",
        Kind::Fortify(_) => "fortify",
        Kind::FoundCity(_) => "found_city",
        Kind::SetQueue(_) => "set_queue",
        Kind::Rush(_) => "rush",
        Kind::SetFocus(_) => "set_focus",
        Kind::SetIdleDefault(_) => "set_idle_default",
        Kind::OfferTruce(_) => "offer_truce",
        Kind::AcceptTruce(_) => "accept_truce",
        Kind::DeclineTruce(_) => "decline_truce",
        Kind::Annex(_) => "annex",
        Kind::AssignTiles(_) => "assign_tiles",
        Kind::Improve(_) => "improve",
        Kind::SetResearch(_) => "set_research",
        Kind::SetAboard(_) => "set_aboard",
        Kind::Choose(_) => "choose",
        Kind::Resign(_) => "resign",
        Kind::EndTurn(_) => "end_turn",
    }
}

/// A command as a message. Its tiles and items must be those of `position`.
pub fn write_command(position: &Position, command: &Command, expected: Option<Effect>) -> v1::Command {
    let expected = expected.map(|effect| v1::Effect {
        damage: effect.damage,
        counter_damage: effect.counter_damage,
        destroys_target: effect.destroys_target,
        loses_attacker: effect.loses_attacker,
        captures: effect.captures,
        moves_left: (matches!(command, Command::Move { .. }) || effect.moves_left > 0)
            .then_some(effect.moves_left.into()),
        gold: effect.gold,
        advances: effect.advances,
        halted_at: effect.halted_at.map(|tile| write_tile(position.grid(), tile)),
        unsettled: effect.unsettled,
        win_percent: effect.win_percent.map(u32::from),
    });
    v1::Command { kind: Some(write_kind(position, command)), expected }
}

fn write_kind(position: &Position, command: &Command) -> Kind {
    let grid = position.grid();
    let tile = |tile: Tile| Some(write_tile(grid, tile));
    match *command {
        Command::Move { unit, ref path } => {
            Kind::Move(v1::Move { unit: Some(unit.0), path: write_tiles(grid, path) })
        }
        Command::Attack { unit, target } => {
            Kind::Attack(v1::Attack { unit: Some(unit.0), target: tile(target) })
        }
        Command::Fortify { unit } => Kind::Fortify(v1::Fortify { unit: Some(unit.0) }),
        Command::FoundCity { unit } => Kind::FoundCity(v1::FoundCity { unit: Some(unit.0) }),
        Command::SetQueue { city, ref items } => Kind::SetQueue(v1::SetQueue {
            city: tile(city),
            items: write_items(position.rules(), items.iter().copied()),
        }),
        Command::Rush { city } => Kind::Rush(v1::Rush { city: tile(city) }),
        Command::SetFocus { city } => Kind::SetFocus(v1::SetFocus { city: city.and_then(tile) }),
        Command::SetIdleDefault { on } => Kind::SetIdleDefault(v1::SetIdleDefault { on: Some(on) }),
        Command::OfferTruce { to, gold } => Kind::OfferTruce(v1::OfferTruce { rival: to.0.into(), gold }),
        Command::AcceptTruce { from } => Kind::AcceptTruce(v1::AcceptTruce { rival: from.0.into() }),
        Command::DeclineTruce { from } => Kind::DeclineTruce(v1::DeclineTruce { rival: from.0.into() }),
        Command::Annex { village } => Kind::Annex(v1::Annex { village: tile(village) }),
        Command::AssignTiles { city, ref tiles } => {
            Kind::AssignTiles(v1::AssignTiles { city: tile(city), tiles: write_tiles(grid, tiles) })
        }
        Command::Improve { unit, work } => Kind::Improve(v1::Improve {
            unit: Some(unit.0),
            work: position.rules().work_name(work).to_owned(),
        }),
        Command::SetResearch { research } => Kind::SetResearch(v1::SetResearch {
            research: position.rules().item_name(Item::Research(research)).to_owned(),
        }),
        Command::SetAboard { unit, aboard } => {
            Kind::SetAboard(v1::SetAboard { unit: Some(unit.0), aboard: Some(aboard) })
        }
        Command::Choose { option } => Kind::Choose(v1::Choose { option: Some(option) }),
        Command::Resign => Kind::Resign(v1::Resign {}),
        Command::EndTurn => Kind::EndTurn(v1::EndTurn {}),
    }
}

pub(crate) fn write_items(rules: &Rules, items: impl Iterator<Item = Item>) -> Vec<String> {
    items.map(|item| rules.item_name(item).to_owned()).collect()
}
