//! A connection to a Freeciv server, which keeps the seat's knowledge up to date.

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::game::Game;
use crate::protocol::numbers::NOBODY;
use crate::protocol::{Packet, Reader, Request};

/// A server pings every 20 seconds, unless it is set otherwise. After this long a silent one is asked for a sign of life.
const SILENCE: Duration = Duration::from_secs(25);
const CONNECTING: Duration = Duration::from_secs(5);

/// The connection has broken, and a new one might do.
#[derive(Debug, thiserror::Error)]
#[error("lost the connection to the Freeciv server: {0}")]
pub struct Lost(pub String);

#[derive(Debug, Clone)]
pub struct Login {
    pub address: String,
    pub name: String,
    pub password: Option<String>,
}

pub struct Connection {
    pub game: Game,
    pub has_a_seat: bool,
    /// The phase that has begun, until the seat has dealt with it.
    pub phase: Option<u16>,
    pub is_closing: bool,
    /// The server's last answer to a command in the chat.
    pub last_notice: String,
    stream: TcpStream,
    reader: Reader,
    buffer: Box<[u8]>,
    id: Option<u16>,
    password: Option<String>,
    /// The requests that the server has not dealt with yet.
    pending: usize,
}

impl Connection {
    pub fn open(login: &Login) -> Result<Self> {
        let stream = connect(&login.address).map_err(|error| Lost(format!("{}: {error}", login.address)))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(SILENCE))?;
        stream.set_write_timeout(Some(SILENCE))?;
        let mut connection = Self {
            game: Game::default(),
            has_a_seat: false,
            phase: None,
            is_closing: false,
            last_notice: String::new(),
            stream,
            reader: Reader::default(),
            buffer: vec![0; 1 << 16].into(),
            id: None,
            password: login.password.clone(),
            pending: 0,
        };
        connection.ask(&[Request::Join { name: login.name.clone() }])?;
        Ok(connection)
    }

    /// Sends `requests`, and takes in all that comes until the server has dealt with them.
    pub fn ask(&mut self, requests: &[Request]) -> Result<()> {
        self.send(requests)?;
        while self.pending > 0 && !self.is_closing {
            self.receive()?;
        }
        Ok(())
    }

    pub fn send(&mut self, requests: &[Request]) -> Result<()> {
        let mut bytes = Vec::new();
        requests.iter().for_each(|request| request.write(&mut bytes));
        self.pending += requests.len();
        Ok(self.stream.write_all(&bytes).map_err(|error| Lost(error.to_string()))?)
    }

    /// Waits for one packet, and takes it in.
    pub fn receive(&mut self) -> Result<()> {
        match self.next_packet()? {
            Packet::Done => self.pending = self.pending.saturating_sub(1),
            Packet::Joined { connection } => self.id = Some(connection),
            Packet::TurnedAway(why) => bail!("the Freeciv server turned the seat away: {why}"),
            Packet::PasswordWanted => {
                let password = self.password.take();
                self.send(&[Request::Password(password.context(
                    "the Freeciv server wants a password, or another one: set RAKIP_FREECIV_PASSWORD",
                )?)])?;
            }
            Packet::Ping => self.send(&[Request::Pong])?,
            Packet::Closing => self.is_closing = true,
            Packet::Connection(id, seat) if Some(id) == self.id => self.sit(seat.player, seat.observes),
            Packet::Message(message) if message.is_a_notice() => {
                self.last_notice = without_markup(&message.text)
            }
            Packet::PhaseBegins(phase) => self.phase = Some(phase),
            Packet::News(news) => self.game.learn(news)?,
            Packet::Connection(..) | Packet::Message(_) => {}
        }
        Ok(())
    }

    /// For writing from another thread.
    pub fn second_handle(&self) -> io::Result<TcpStream> {
        self.stream.try_clone()
    }

    fn sit(&mut self, player: u8, observes: bool) {
        // With no player, the number is that of the server's slots.
        const NO_PLAYER: u8 = 160;
        let player = if observes || player >= NO_PLAYER { NOBODY } else { player };
        self.has_a_seat = player != NOBODY;
        if player != self.game.me {
            self.reader.forget_the_board();
            self.game.take_seat(player);
        }
    }

    fn next_packet(&mut self) -> Result<Packet> {
        let mut has_asked = false;
        loop {
            if let Some(packet) = self.reader.next().map_err(|error| Lost(error.to_string()))? {
                return Ok(packet);
            }
            // The server holds back small writes until the last is acknowledged, which would cost 40 ms each time.
            #[cfg(target_os = "linux")]
            std::os::linux::net::TcpStreamExt::set_quickack(&self.stream, true)?;
            match self.stream.read(&mut self.buffer) {
                Ok(0) => bail!(Lost("it was closed".into())),
                Ok(count) => self.reader.push(&self.buffer[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error)
                    if !has_asked
                        && self.id.is_some()
                        && [io::ErrorKind::WouldBlock, io::ErrorKind::TimedOut].contains(&error.kind()) =>
                {
                    self.send(&[Request::Heartbeat])?;
                    has_asked = true;
                }
                Err(error) => bail!(Lost(error.to_string())),
            }
        }
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for address in address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECTING));
    }
    stream
}

/// The chat colours its lines as in `[c fg="red"]text[/c]`.
fn without_markup(line: &str) -> String {
    let inner = line.strip_prefix("[c ").and_then(|rest| rest.split_once(']')).map_or(line, |(_, rest)| rest);
    inner.trim_end_matches("[/c]").to_owned()
}
