//! `rakip-freeciv join`: a seat on a server that is running.

use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::connection::{Connection, Login, Lost};
use crate::game::Game;
use crate::options::Player;
use crate::protocol::Request;
use crate::seat::{AWAY, Event, Seat};
use crate::words;

const DEFAULT_PORT: u16 = 5556;
/// After a lost connection it tries again each second, for this long.
const RECONNECTING: Duration = Duration::from_secs(120);

#[derive(Debug, clap::Args)]
pub struct Join {
    /// The Freeciv server. The port is 5556 if it is left out
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// Rakip's personality: expansionist, defensive or opportunist
    #[arg(long, value_name = "NAME", default_value = "expansionist")]
    personality: String,
    /// The user name. Joining under the same one again gives the same seat
    #[arg(long, default_value = "Rakip", value_parser = name)]
    name: String,
    /// Take over this player, as in a game that has begun
    #[arg(long, value_name = "PLAYER", value_parser = name)]
    take: Option<String>,
    /// Keys Rakip's dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    player: Player,
}

pub fn run(join: &Join) -> Result<()> {
    join.player.check(Some(&join.personality))?;
    let has_port = join.address.rsplit_once(':').is_some_and(|(_, port)| !port.ends_with(']'));
    let login = Login {
        address: if has_port { join.address.clone() } else { format!("{}:{DEFAULT_PORT}", join.address) },
        name: join.name.clone(),
        password: std::env::var("RAKIP_FREECIV_PASSWORD").ok(),
    };
    let mut seat = Seat::new(join.player.settings(&join.personality, join.seed));
    let mut connection = Connection::open(&login).map_err(|error| match error.downcast::<Lost>() {
        Ok(Lost(cause)) => anyhow::anyhow!("cannot reach the Freeciv server: {cause}"),
        Err(other) => other,
    })?;
    let farewell = Farewell::on_interrupt(login.clone())?;
    let mut losses = (0, 0);
    loop {
        farewell.use_for(Some(connection.second_handle()?));
        match sit_down(&mut connection, join).and_then(|()| seat.play(&mut connection, &mut tell)) {
            Ok(()) => break,
            Err(error) if error.is::<Lost>() => {
                // The same fault on every new connection is no accident.
                losses = (seat.tally.turns, if losses.0 == seat.tally.turns { losses.1 + 1 } else { 1 });
                eprintln!("{error}");
                drop(connection);
                farewell.use_for(None);
                connection = reconnect(&login)?;
                if losses.1 > 3 {
                    hand_over(&mut connection);
                    return Err(error);
                }
            }
            Err(error) => {
                hand_over(&mut connection);
                return Err(error);
            }
        }
    }
    let (game, tally) = (&connection.game, &seat.tally);
    ensure!(game.info.turn > 0, "the Freeciv server closed before the game began");
    ensure!(connection.has_a_seat, "the Freeciv server took the seat away from Rakip");
    let score =
        game.standings.iter().find(|it| it.player == game.me).map_or(game.player().score, |it| it.score);
    println!(
        "The game is over. Rakip has {score} points. The server refused {} of {} orders.",
        tally.refused, tally.orders
    );
    Ok(())
}

fn tell(event: Event<'_>, game: &Game) {
    if let Some(line) = words::of(&event, game) {
        eprintln!("{line}");
    }
}

fn sit_down(connection: &mut Connection, join: &Join) -> Result<()> {
    connection.ask(&[Request::Heartbeat])?;
    let is_someone_else = |wanted: &String| !connection.game.player().name.eq_ignore_ascii_case(wanted);
    if let Some(player) =
        join.take.as_ref().filter(|wanted| !connection.has_a_seat || is_someone_else(wanted))
    {
        connection.ask(&[Request::Chat(format!("/take \"{player}\""))])?;
        if !connection.game.player().name.to_lowercase().starts_with(&player.to_lowercase()) {
            bail!("the Freeciv server does not give Rakip that player: {}", connection.last_notice);
        }
        // Until it is a person's, the server does not count it toward `minplayers`.
        if connection.game.info.turn == 0 && connection.game.player().is_ai {
            connection.ask(&[Request::Chat(format!("/aitoggle \"{player}\""))])?;
        }
    }
    if !connection.has_a_seat {
        let players: Vec<&str> =
            connection.game.players.values().map(|player| player.name.as_str()).collect();
        bail!(
            "the Freeciv server has no free seat: name a player with --take (there are {})",
            players.join(", ")
        );
    }
    eprintln!("Rakip has a seat, and is ready.");
    connection.send(&[Request::Ready { player: connection.game.me }])
}

fn reconnect(login: &Login) -> Result<Connection> {
    let began = Instant::now();
    while began.elapsed() < RECONNECTING {
        sleep(Duration::from_secs(1));
        if let Ok(connection) = Connection::open(login) {
            return Ok(connection);
        }
    }
    Connection::open(login)
}

fn hand_over(connection: &mut Connection) {
    if connection.has_a_seat && !connection.game.player().is_ai && connection.game.info.turn > 0 {
        let turn = connection.game.info.turn;
        // Nothing more can be done if this fails too.
        connection
            .ask(&[Request::Chat(AWAY.into())])
            .and_then(|()| connection.ask(&[Request::EndTurn { turn }]))
            .ok();
    }
}

/// Hands the seat over when the program is interrupted.
struct Farewell(Arc<Mutex<Option<std::net::TcpStream>>>);

impl Farewell {
    fn on_interrupt(login: Login) -> Result<Self> {
        let stream = Arc::new(Mutex::new(None::<std::net::TcpStream>));
        let shared = stream.clone();
        ctrlc::set_handler(move || {
            let mut bytes = Vec::new();
            Request::Chat(AWAY.into()).write(&mut bytes);
            if let Ok(Some(stream)) = shared.lock().as_deref_mut() {
                std::io::Write::write_all(stream, &bytes).ok();
                // Closing at once could make the server drop what it has not read.
                sleep(Duration::from_millis(500));
            } else if let Ok(mut connection) = Connection::open(&login) {
                hand_over(&mut connection);
            }
            std::process::exit(130);
        })?;
        Ok(Self(stream))
    }

    /// With no stream, the farewell makes a connection of its own.
    fn use_for(&self, stream: Option<std::net::TcpStream>) {
        if let Ok(mut held) = self.0.lock() {
            *held = stream;
        }
    }
}

/// These go into the server's commands, where a quote would end them.
fn name(text: &str) -> Result<String, String> {
    let is_plain =
        (1..48).contains(&text.len()) && !text.contains(|it: char| it.is_control() || "\"'\\".contains(it));
    if is_plain { Ok(text.into()) } else { Err("use 1 to 47 bytes, with no quotes".into()) }
}
