//! Plays one seat: waits for its turn, asks Rakip, passes the orders on, and ends the turn whatever happens.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rakip_proto::v1::{self, command::Kind};

use crate::connection::{Connection, Lost};
use crate::game::{Game, Realm};
use crate::opponent::{Opponent, Service};
use crate::orders::Order;
use crate::protocol::Request;
use crate::translate::{Menu, Names, Notes, Ruleset, Seats, view};

/// Rakip's own limit on calls goes by the size of its realm. This one keeps the others from waiting.
const LONGEST_TURN: Duration = Duration::from_secs(30);
/// Hands the seat to the server's AI, or takes it back. A server waits for a person who has left, but not for one who
/// is away.
pub const AWAY: &str = "/away";

#[derive(Debug, Clone)]
pub struct Settings {
    pub personality: String,
    pub difficulty: String,
    pub seed: u64,
    pub service: Service,
    /// A folder for the ruleset, and for the requests of `turns_to_save`, or of all if that is empty.
    pub save: Option<PathBuf>,
    pub turns_to_save: Vec<i64>,
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub turns: u32,
    pub calls: u32,
    pub orders: u32,
    pub refused: u32,
    /// The turns that were ended early, since Rakip gave no plan.
    pub failed_turns: u32,
}

/// What a seat tells whoever runs it.
pub enum Event<'a> {
    TurnBegins,
    Refused(&'a Order),
    Failed(&'a anyhow::Error),
    TurnEnds,
}

pub struct Seat {
    settings: Settings,
    pub tally: Tally,
    /// Nothing until the first turn, when the rules are final.
    table: Option<Table>,
    notes: Notes,
    memory: Vec<u8>,
}

struct Table {
    ruleset: String,
    names: Names,
    seats: Seats,
    opponent: Opponent,
}

impl Seat {
    pub fn new(settings: Settings) -> Self {
        Self { settings, tally: Tally::default(), table: None, notes: Notes::default(), memory: Vec::new() }
    }

    /// Plays until the game is over, the seat is out or the server closes. After a [`Lost`] connection it can go on with a new one.
    pub fn play(
        &mut self,
        connection: &mut Connection,
        tell: &mut dyn FnMut(Event<'_>, &Game),
    ) -> Result<()> {
        let mut has_control = false;
        while !connection.is_closing && connection.game.standings.is_empty() && !self.is_out(&connection.game)
        {
            let Some(phase) = connection.phase.take() else {
                connection.receive()?;
                continue;
            };
            // The server answers once its own players have moved.
            connection.ask(&[Request::Heartbeat])?;
            // A player who is taken over, or was handed over, is still the AI's.
            if connection.has_a_seat
                && !std::mem::replace(&mut has_control, true)
                && connection.game.player().is_ai
            {
                connection.ask(&[Request::Chat(AWAY.into())])?;
            }
            if connection.has_a_seat && connection.phase.is_none() && connection.game.is_to_move(phase) {
                self.take_turn(connection, tell)?;
            }
        }
        Ok(())
    }

    fn is_out(&self, game: &Game) -> bool {
        self.tally.turns > 0 && !game.player().lives
    }

    fn take_turn(
        &mut self,
        connection: &mut Connection,
        tell: &mut dyn FnMut(Event<'_>, &Game),
    ) -> Result<()> {
        let turn = connection.game.info.turn;
        tell(Event::TurnBegins, &connection.game);
        self.notes.begin_turn(&connection.game);
        match self.give_orders(connection, tell) {
            Ok(()) => {}
            // If the first turn cannot be planned, none can.
            Err(error) if error.is::<Lost>() || self.tally.calls == 0 => return Err(error),
            Err(error) => {
                self.tally.failed_turns += 1;
                tell(Event::Failed(&error), &connection.game);
            }
        }
        self.tally.turns += 1;
        // A person has had the rest of that turn to answer an offer.
        let is_stale = |player: &u8| self.notes.offered_on.get(player) != Some(&turn);
        let stale = connection.game.meetings.keys().copied().filter(is_stale);
        let closing: Vec<Request> =
            stale.map(Request::EndMeeting).chain([Request::EndTurn { turn }]).collect();
        tell(Event::TurnEnds, &connection.game);
        connection.send(&closing)
    }

    fn give_orders(
        &mut self,
        connection: &mut Connection,
        tell: &mut dyn FnMut(Event<'_>, &Game),
    ) -> Result<()> {
        let began = Instant::now();
        // A server with a timeout may begin the next turn without the seat.
        while connection.phase.is_none() && !connection.is_closing && connection.game.player().lives {
            let (orders, asks_again) = self.ask_rakip(&connection.game)?;
            self.pass_on(connection, &orders, tell)?;
            if orders.iter().any(|order| matches!(order, Order::Rates(_))) {
                self.pass_on(connection, &Order::after_new_rates(&connection.game), tell)?;
            }
            if !asks_again {
                break;
            }
            if began.elapsed() > LONGEST_TURN {
                bail!("the turn took more than {} seconds", LONGEST_TURN.as_secs());
            }
        }
        Ok(())
    }

    /// The orders of one plan, and whether Rakip has more.
    fn ask_rakip(&mut self, game: &Game) -> Result<(Vec<Order>, bool)> {
        let table = match &mut self.table {
            Some(table) => table,
            None => self.table.insert(Table::new(game, &self.settings)?),
        };
        let (realm, settings) = (Realm::of(game), &self.settings);
        let Menu { host, mut orders } = Menu::new(&realm, &table.names, &table.seats, &mut self.notes);
        let mut request = v1::PlanTurnRequest {
            view: Some(v1::View {
                ruleset: table.ruleset.clone(),
                ..view(&realm, &table.names, &table.seats, &self.notes)
            }),
            host: Some(host),
            seed: Some(settings.seed),
            personality: settings.personality.clone(),
            difficulty: settings.difficulty.clone(),
            memory: self.memory.clone(),
            ..Default::default()
        };
        self.notes.calls += 1;
        let is_saved = settings.turns_to_save.is_empty() || settings.turns_to_save.contains(&game.info.turn);
        if let Some(folder) = settings.save.as_ref().filter(|_| is_saved) {
            let file = folder.join(format!("turn-{}-call-{}.json", game.info.turn, self.notes.calls));
            // The game matters more than its copy.
            if let Err(error) = std::fs::write(&file, rakip_wire::to_json(&request)?) {
                eprintln!("cannot write {}: {error}", file.display());
            }
        }
        request.set_explain(v1::Explain::None);
        let plan = table.opponent.plan(request).map_err(|error| match settings.service.remote {
            Some(_) if self.tally.calls == 0 => error.context("the service must have this game's ruleset: write it with --save FOLDER, and run `rakip serve --rules FOLDER`"),
            _ => error,
        })?;
        (self.memory, self.tally.calls) = (plan.memory, self.tally.calls + 1);
        let chosen = plan.commands.iter().filter_map(|command| {
            let Some(Kind::Choose(choice)) = command.kind else { return None };
            orders.get_mut(usize::try_from(choice.option?).ok()?)?.take()
        });
        Ok((chosen.collect(), plan.ask_again))
    }

    fn pass_on(
        &mut self,
        connection: &mut Connection,
        orders: &[Order],
        tell: &mut dyn FnMut(Event<'_>, &Game),
    ) -> Result<()> {
        let requests: Vec<Request> =
            orders.iter().flat_map(|order| order.requests(&connection.game)).collect();
        connection.ask(&requests)?;
        for order in orders {
            self.tally.orders += 1;
            self.notes.note(&connection.game, order);
            if !order.was_obeyed(&connection.game) {
                self.tally.refused += 1;
                self.notes.note_refusal(order);
                tell(Event::Refused(order), &connection.game);
            }
        }
        Ok(())
    }
}

impl Table {
    fn new(game: &Game, settings: &Settings) -> Result<Self> {
        let names = Names::new(&game.rules);
        let ruleset = Ruleset::of(game, &names)?;
        if let Some(folder) = &settings.save {
            ruleset.save(folder, &settings.service.opponents()?)?;
        }
        Ok(Self {
            opponent: settings.service.connect(&ruleset)?,
            ruleset: ruleset.name,
            names,
            seats: Seats::new(game),
        })
    }
}
