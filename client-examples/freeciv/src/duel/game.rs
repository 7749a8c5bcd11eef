//! Plays one duel, from starting the server to reading its last report.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::args::Duel;
use super::report::{Deeds, Outcome, Side};
use super::server::FreecivServer;
use crate::connection::{Connection, Login, Lost};
use crate::game::Game;
use crate::protocol::Request;
use crate::protocol::state::Standing;
use crate::seat::{Event, Seat, Settings};
use crate::words;

pub fn play(duel: &Duel, seed: u32, settings: Settings, progress: &ProgressBar) -> Result<Outcome> {
    let mut server = FreecivServer::start(&duel.ruleset, &commands(duel, seed))?;
    let mut connection = connect(&mut server)?;
    check_settings(duel, &server.log()?)?;
    connection.send(&[Request::Ready { player: connection.game.me }])?;

    let personality = settings.personality.clone();
    let (mut seat, mut watcher) = (Seat::new(settings), Watcher::default());
    let (mut cpu_at_last_end, mut freeciv_cpu) = (None, Duration::ZERO);
    let played = seat.play(&mut connection, &mut |event, game| {
        match event {
            // What the server does with Rakip's orders is not the AI's work.
            Event::TurnBegins => {
                freeciv_cpu +=
                    server.cpu().zip(cpu_at_last_end).map_or(Duration::ZERO, |(now, then)| now - then)
            }
            Event::TurnEnds => {
                cpu_at_last_end = server.cpu();
                watcher.watch(game);
                progress.inc(1);
            }
            Event::Refused(_) | Event::Failed(_) => {}
        }
        if let Some(line) =
            words::of(&event, game).filter(|_| duel.watch || matches!(event, Event::Failed(_)))
        {
            progress.suspend(|| eprintln!("Seed {seed}, {line}"));
        }
    });
    match played {
        // It says why only in its log, as when it finds no starting positions on this seed's map.
        Err(error) if error.is::<Lost>() => bail!("{error:#}. Its log ends:\n{}", server.last_lines()?),
        played => played?,
    }
    // If the seat is out while a civil war keeps two others in, the game has no end to report.
    if let Err(error) = connection.ask(&[Request::Heartbeat])
        && connection.game.standings.is_empty()
    {
        return Err(error);
    }

    let (game, tally) = (&connection.game, seat.tally);
    let side = |is_own: bool| {
        let players =
            game.players.iter().filter(|&(&id, player)| (id == game.me) == is_own && player.barbarian == 0);
        let sides = players.map(|(&id, player)| {
            let standing = game.standings.iter().find(|it| it.player == id).copied();
            Side::new(
                standing.unwrap_or(Standing { score: player.score, ..Standing::default() }),
                !player.lives,
            )
        });
        sides.max_by_key(|side| (!side.eliminated, side.score)).unwrap_or_default()
    };
    let (rakip, freeciv) = (side(true), side(false));
    Ok(Outcome {
        seed,
        personality,
        won: !rakip.eliminated && (freeciv.eliminated || rakip.score > freeciv.score),
        turns: tally.turns,
        calls: tally.calls,
        orders: tally.orders,
        refused: tally.refused,
        failed_turns: tally.failed_turns,
        rakip,
        freeciv,
        deeds: watcher.deeds,
        freeciv_cpu: cpu_at_last_end.map(|_| freeciv_cpu),
    })
}

fn commands(duel: &Duel, seed: u32) -> Vec<String> {
    // Freeciv takes a seed of 0 to mean any.
    let (seed, turns) = (seed % i32::MAX as u32 + 1, duel.turns);
    let usual = format!(
        "gameseed {seed},mapseed {seed},mapsize FULLSIZE,size 1,aifill 2,minplayers 1,timeout 0,endturn {turns},autosaves \"\""
    );
    let given = duel.settings.iter().map(|(name, value)| format!("{name} {value}"));
    let settings = usual.split(',').map(String::from).chain(given);
    settings.map(|setting| format!("set {setting}")).chain([duel.skill.clone()]).collect()
}

/// The server goes on without a setting that it does not take, and says so only by not confirming it.
fn check_settings(duel: &Duel, log: &str) -> Result<()> {
    for (name, value) in &duel.settings {
        let confirmation = format!("Console: '{}' has been set to", name.to_lowercase());
        ensure!(log.contains(&confirmation), "the Freeciv server does not take --set {name}={value}");
    }
    Ok(())
}

fn connect(server: &mut FreecivServer) -> Result<Connection> {
    let login = Login { address: server.address.clone(), name: "Rakip".into(), password: None };
    for _ in 0..1_000 {
        match Connection::open(&login) {
            Err(error) if error.is::<Lost>() && !server.has_stopped() => sleep(Duration::from_millis(30)),
            Err(error) if error.is::<Lost>() => break,
            connected => return connected,
        }
    }
    bail!("the Freeciv server did not start:\n{}", server.last_lines()?)
}

#[derive(Default)]
struct Watcher {
    deeds: Deeds,
    /// By tile.
    owners: BTreeMap<usize, u8>,
}

impl Watcher {
    fn watch(&mut self, game: &Game) {
        let (deeds, government) = (&mut self.deeds, game.player().government);
        let name = &game.rules.governments[government].name;
        if government != game.info.anarchy && deeds.governments.last() != Some(name) {
            deeds.governments.push(name.clone());
        }
        let owners: BTreeMap<usize, u8> = game.cities.values().map(|city| (city.tile, city.owner)).collect();
        for (tile, &before) in &self.owners {
            let is_own = owners.get(tile) == Some(&game.me);
            deeds.cities_taken += usize::from(before != game.me && is_own);
            deeds.cities_lost += usize::from(before == game.me && !is_own);
        }
        self.owners = owners;
        let ships = game.own_units().filter(|unit| game.rules.is_ship(game.rules.units[unit.kind].class));
        deeds.most_ships = deeds.most_ships.max(ships.count());
        deeds.turns_at_war += u32::from(
            game.players.iter().any(|(&id, it)| it.barbarian == 0 && it.lives && game.is_enemy(id)),
        );
    }
}
