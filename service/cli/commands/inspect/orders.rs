//! A call's commands as the page draws and lists them.

use rakip_arena::Happened;
use rakip_engine::{Command, CommandKind, Effect, Tile, View};
use rakip_planner::{Actor, HostOption};
use rakip_proto::v1;
use serde::Serialize;

use super::ranking::Score;
use crate::words;
use crate::words::options::Hosted;

#[derive(Serialize)]
pub struct Order {
    kind: &'static str,
    text: String,
    /// What it did, or if it was not played, what it would.
    effect: String,
    /// What was open when a played command was given, such as its chance to win.
    odds: Option<String>,
    #[serde(skip)]
    expected: Effect,
    /// A zone of control ends the move on the tile at this place in `tiles`.
    halts_at: Option<usize>,
    unit: Option<String>,
    city: Option<u16>,
    /// Where the unit stood, and then its steps or its target.
    pub tiles: Vec<u16>,
    /// The seat that loses a city to it, or 0 for a village.
    #[serde(skip)]
    pub captures_from: Option<u8>,
    /// Only if today's planner gives this very command.
    reason: Option<String>,
    score: Option<Score>,
}

/// Describes `commands` in turn, each as it finds the board. `happened` is empty unless they were played.
pub fn describe(view: &View, commands: &[Command], happened: &[Happened]) -> Vec<Order> {
    let mut now = view.clone();
    let mut results = happened.iter().copied();
    commands.iter().map(|command| Order::apply(&mut now, command, results.next())).collect()
}

/// The same for a plan that was made for a host.
pub fn describe_hosted(view: &View, commands: &[Command], hosted: Hosted<'_>) -> Vec<Order> {
    let mut orders = describe(view, commands, &[]);
    for (index, (order, command)) in orders.iter_mut().zip(commands).enumerate() {
        order.effect = words::orders::forecast(view, hosted.effect(view, index));
        if let Some((option, text)) = hosted.option(command).zip(hosted.action(view, command)) {
            order.text = text;
            order.draw_option(view, option);
        }
    }
    orders
}

impl Order {
    /// Once two plans have parted, equal commands may do different things, and one's reason is false of the other.
    pub fn awaits_reason_of(&self, planned: &Self) -> bool {
        self.reason.is_none() && (&self.tiles, self.expected) == (&planned.tiles, planned.expected)
    }

    pub fn explain(&mut self, reason: &v1::Reason) {
        self.reason = Some(reason.sentence.clone());
        self.score = reason.score.as_ref().filter(|score| !score.terms.is_empty()).map(Score::new);
    }

    /// As the attack or the move that it is most like.
    fn draw_option(&mut self, view: &View, option: &HostOption) {
        let unit = match option.actor {
            Actor::Unit(id) => view.unit(view.seat(), id),
            Actor::City(tile) => return self.city = Some(tile.0),
            Actor::Seat => None,
        };
        let Some((unit, preview)) = unit.zip(option.outcomes.first()) else { return };
        let struck =
            preview.harms.iter().filter(|harm| harm.damage > 0 || harm.destroys).map(|harm| harm.tile);
        let target = struck.chain(preview.takes).find(|&tile| tile != unit.tile);
        self.unit = Some(unit.id.0.to_string());
        if let Some(tile) = target.or(preview.ends_at) {
            self.kind = if target.is_some() { CommandKind::Attack } else { CommandKind::Move }.code();
            self.tiles = vec![unit.tile.0, tile.0];
        }
    }

    fn apply(view: &mut View, command: &Command, happened: Option<Happened>) -> Self {
        let (unit, city, rest): (_, _, &[Tile]) = match command {
            Command::Move { unit, path } => (Some(*unit), None, path),
            Command::Attack { unit, target } => (Some(*unit), None, std::slice::from_ref(target)),
            Command::SetAboard { unit, .. }
            | Command::Fortify { unit }
            | Command::FoundCity { unit }
            | Command::Improve { unit, .. } => (Some(*unit), None, &[]),
            Command::SetQueue { city, .. } | Command::Rush { city } | Command::AssignTiles { city, .. } => {
                (None, Some(city.0), &[])
            }
            Command::SetFocus { .. }
            | Command::SetIdleDefault { .. }
            | Command::OfferTruce { .. }
            | Command::AcceptTruce { .. }
            | Command::DeclineTruce { .. }
            | Command::Annex { .. }
            | Command::SetResearch { .. }
            | Command::Choose { .. }
            | Command::Resign
            | Command::EndTurn => (None, None, &[]),
        };
        let origin = unit.and_then(|id| view.unit(view.seat(), id)).map(|unit| unit.tile);
        let defender = rest.last().and_then(|&tile| view.city_at(tile)).map(|city| city.owner.0);
        let text = words::orders::action(view, command);
        // A person's command may rest on what an earlier one of the same call revealed. Then the view refuses it.
        let expected = view.apply(command).unwrap_or_default();
        let effect = happened.map_or(expected, |happened| happened.real);
        let tiles: Vec<u16> = origin.iter().chain(rest).map(|tile| tile.0).collect();
        Self {
            kind: command.kind().code(),
            text,
            effect: match happened {
                Some(happened) => words::orders::result(view, happened),
                None => words::orders::forecast(view, expected),
            },
            odds: happened.and_then(|_| words::orders::odds(expected)),
            expected,
            halts_at: effect.halted_at.and_then(|halt| tiles.iter().position(|&tile| tile == halt.0)),
            unit: unit.map(|id| id.0.to_string()),
            city,
            tiles,
            captures_from: defender.filter(|_| effect.captures),
            reason: None,
            score: None,
        }
    }
}
