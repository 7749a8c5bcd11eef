//! Truces. Each side keeps its own copy of a relation, and `apply` reads only the acting seat's.

use super::Actor;
use crate::command::require;
use crate::{Rejection, Seat, Standing};

impl Actor<'_> {
    pub(super) fn offer_truce(&mut self, to: Seat, gold: i32) -> Result<(), Rejection> {
        require(self.position.rules.truce.is_some(), Rejection::NotInRules)?;
        let relation = self.position.relation(self.seat, to);
        let standing = self.position.standing(self.seat, to);
        require(standing.is_opposed() && relation.met && self.position.lives(to), Rejection::NotMet)?;
        require(standing == Standing::War, Rejection::UnderTruce)?;
        require(relation.offer_made.is_none() && relation.offer_received.is_none(), Rejection::OfferPending)?;
        self.pay(gold.into())?;
        self.position.relation_mut(self.seat, to).offer_made = Some(gold);
        self.position.relation_mut(to, self.seat).offer_received = Some(gold);
        Ok(())
    }

    pub(super) fn accept_truce(&mut self, from: Seat) -> Result<(), Rejection> {
        let turns = self.position.rules.truce.as_ref().ok_or(Rejection::NotInRules)?.turns;
        self.position.close_offer(self.seat, from, self.seat)?;
        // A truce binds both teams.
        let position = &mut *self.position;
        let living =
            |seat| position.team_of(seat).filter(|&member| position.lives(member)).collect::<Vec<_>>();
        let (ours, theirs) = (living(self.seat), living(from));
        for one in ours {
            for &other in &theirs {
                for (seat, rival) in [(one, other), (other, one)] {
                    let relation = position.relation_mut(seat, rival);
                    (relation.truce_turns, relation.met) = (turns, true);
                }
            }
        }
        Ok(())
    }
}
