//! The one `apply`. It reads only the acting seat's own state and the tiles that it sees, and checks
//! everything before it changes anything.

mod cities;
mod diplomacy;
mod moves;
mod queue;
mod units;
mod works;

use crate::command::require;
use crate::{City, Command, Effect, Position, Rejection, Seat, Sight, Tile, Unit, UnitId, YieldId};

/// A seat at work on a position.
pub(crate) struct Actor<'a> {
    pub position: &'a mut Position,
    pub seat: Seat,
    pub sight: &'a [Sight],
    /// The match's seed, from which a world rolls its dice. A view has none, and takes the likeliest result.
    pub seed: Option<u64>,
}

impl Actor<'_> {
    /// Ending the turn and resigning change nothing here: only a world settles them.
    pub fn apply(&mut self, command: &Command) -> Result<Effect, Rejection> {
        let gold_before = self.gold();
        let mut effect = Effect::default();
        match *command {
            Command::Move { unit, ref path } => effect = self.walk(unit, path)?,
            Command::Attack { unit, target } => effect = self.attack(unit, target)?,
            Command::Fortify { unit } => self.fortify(unit)?,
            Command::Improve { unit, work } => self.improve(unit, work)?,
            Command::FoundCity { unit } => self.found_city(unit)?,
            Command::SetQueue { city, ref items } => self.set_queue(city, items)?,
            Command::Rush { city } => self.rush(city)?,
            Command::SetFocus { city } => self.set_focus(city)?,
            Command::SetIdleDefault { on } => self.position.holdings_mut(self.seat).idle_default_off = !on,
            Command::OfferTruce { to, gold } => self.offer_truce(to, gold)?,
            Command::AcceptTruce { from } => self.accept_truce(from)?,
            Command::DeclineTruce { from } => self.position.decline_truce(self.seat, from)?,
            Command::Annex { village } => effect = self.annex(village)?,
            Command::AssignTiles { city, ref tiles } => self.assign_tiles(city, tiles)?,
            Command::SetResearch { research } => self.set_research(research)?,
            Command::SetAboard { unit, aboard } => self.set_aboard(unit, aboard)?,
            Command::Choose { .. } => return Err(Rejection::NotInRules),
            Command::Resign | Command::EndTurn => {}
        }
        Ok(Effect { gold: self.gold() - gold_before, ..effect })
    }

    /// What `command` would do, if that can be told with no change to the position. These are most of the legal ones.
    pub fn foresee(&self, command: &Command) -> Option<Result<Effect, Rejection>> {
        if let Command::Move { unit, path } = command {
            Some(self.plan_walk(*unit, path).map(|walk| walk.effect))
        } else if let Command::SetQueue { city, items } = command {
            Some(self.check_queue(*city, items).map(|()| Effect::default()))
        } else if let Command::AssignTiles { city, tiles } = command {
            Some(self.check_tiles(*city, tiles).map(|_| Effect::default()))
        } else {
            None
        }
    }

    fn own_unit(&self, id: UnitId) -> Result<Unit, Rejection> {
        require(!self.position.doubts.units.contains(&id), Rejection::Unsettled)?;
        self.position.unit(self.seat, id).copied().ok_or(Rejection::NoSuchUnit)
    }

    fn own_city(&self, tile: Tile) -> Result<&City, Rejection> {
        let city = self.position.grid.holds(tile).then(|| self.position.city_at(tile)).flatten();
        let city = city.filter(|city| city.owner == self.seat).ok_or(Rejection::NoSuchCity)?;
        require(city.taken_from.is_none(), Rejection::JustCaptured)?;
        Ok(city)
    }

    fn gold(&self) -> i32 {
        self.position.holdings(self.seat).stock[YieldId::GOLD]
    }

    fn pay(&mut self, price: i64) -> Result<(), Rejection> {
        require((0..=i64::from(self.gold())).contains(&price), Rejection::NotEnoughGold)?;
        self.position.holdings_mut(self.seat).stock[YieldId::GOLD] -= price as i32;
        Ok(())
    }
}
