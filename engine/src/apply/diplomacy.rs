//! Truces. Each side keeps its own copy of a relation, and `apply` reads only the acting seat's.

use super::Actor;
use crate::rejection::require;
use crate::{Position, Rejection, Seat, Yields};

impl Actor<'_> {
    pub(super) fn offer_truce(&mut self, to: Seat, gold: i32) -> Result<(), Rejection> {
        let relation = self.position.relation(self.seat, to);
        require(to != self.seat && relation.met && self.position.lives(to), Rejection::NotMet)?;
        require(relation.truce_turns == 0, Rejection::UnderTruce)?;
        require(relation.offer_made.is_none() && relation.offer_received.is_none(), Rejection::OfferPending)?;
        self.pay(gold.into())?;
        self.position.relation_mut(self.seat, to).offer_made = Some(gold);
        self.position.relation_mut(to, self.seat).offer_received = Some(gold);
        Ok(())
    }

    pub(super) fn accept_truce(&mut self, from: Seat) -> Result<(), Rejection> {
        self.position.close_offer(self.seat, from, self.seat)?;
        let turns = self.position.rules.truce.turns;
        self.position.relation_mut(self.seat, from).truce_turns = turns;
        self.position.relation_mut(from, self.seat).truce_turns = turns;
        Ok(())
    }
}

impl Position {
    pub(crate) fn decline_truce(&mut self, seat: Seat, from: Seat) -> Result<(), Rejection> {
        self.close_offer(seat, from, from)?;
        self.relation_mut(from, seat).declined_on = Some(self.turn());
        Ok(())
    }

    /// Withdraws the offer that `seat` has from `from`, and gives its gold to `payee`.
    fn close_offer(&mut self, seat: Seat, from: Seat, payee: Seat) -> Result<(), Rejection> {
        let gold =
            self.relation(seat, from).offer_received.filter(|_| from != seat).ok_or(Rejection::NoOffer)?;
        self.relation_mut(seat, from).offer_received = None;
        self.relation_mut(from, seat).offer_made = None;
        self.holdings_mut(payee).stock += Yields { gold, ..Yields::default() };
        Ok(())
    }
}
