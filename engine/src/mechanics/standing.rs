//! How two owners stand with each other, and the offers that change it.

use crate::{Position, Rejection, Seat, YieldId};

/// How one owner stands with another. Bandits and villages are at war with every seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// They are the same.
    Own,
    /// They are on one team, and share their sight, their tiles, their truces and their victory.
    Ally,
    /// Neither may attack the other, or pass through its pieces.
    Truce,
    /// Either may attack the other.
    War,
}

impl Standing {
    /// Whether units pass through the other's units and cities.
    #[inline]
    pub fn gives_passage(self) -> bool {
        match self {
            Self::Own | Self::Ally => true,
            Self::Truce | Self::War => false,
        }
    }

    /// Whether the two play against each other, with or without a truce.
    #[inline]
    pub fn is_opposed(self) -> bool {
        match self {
            Self::Own | Self::Ally => false,
            Self::Truce | Self::War => true,
        }
    }
}

impl Position {
    /// How `seat` stands with `other`, as far as `seat` knows. Either may be [`Seat::NEUTRAL`].
    #[inline]
    pub fn standing(&self, seat: Seat, other: Seat) -> Standing {
        if seat == other {
            Standing::Own
        } else if self.layout.same_side(seat, other) && !self.overlooked.teams {
            Standing::Ally
        } else if self.turns_of_peace(seat, other) > 0 {
            Standing::Truce
        } else {
            Standing::War
        }
    }

    /// The turns, this one included, for which `seat` and `other` cannot be at war. The most there is for a peace with no end.
    #[inline]
    pub fn turns_of_peace(&self, seat: Seat, other: Seat) -> u16 {
        let relation = self.relation(seat, other);
        if relation.at_peace || self.layout.same_side(seat, other) { u16::MAX } else { relation.truce_turns }
    }

    /// `seat` and its allies, living or not, in seat order.
    pub fn team_of(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(move |&other| self.layout.same_side(seat, other))
    }

    /// The living allies of `seat`.
    pub fn allies(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(move |&other| self.standing(seat, other) == Standing::Ally && self.lives(other))
    }

    /// The scores of `seat` and its allies, summed.
    pub fn team_score(&self, seat: Seat) -> i64 {
        self.team_of(seat).map(|member| i64::from(self.seat_state(member).score)).sum()
    }

    /// Whether `seat` may attack what belongs to `other`.
    #[inline]
    pub fn at_war(&self, seat: Seat, other: Seat) -> bool {
        self.standing(seat, other) == Standing::War
    }

    /// Whether `other` may attack what belongs to `seat`, which is to move, before `seat` moves again.
    #[inline]
    pub fn may_attack_before_next_turn(&self, seat: Seat, other: Seat) -> bool {
        // A truce runs out as a round ends, and the seats with lower numbers move first in the next.
        self.at_war(seat, other) || other < seat && self.turns_of_peace(seat, other) == 1
    }

    /// Whether `other` is a seat that plays against `seat`, living or not.
    #[inline]
    pub fn is_rival(&self, seat: Seat, other: Seat) -> bool {
        other != Seat::NEUTRAL && self.standing(seat, other).is_opposed()
    }

    /// The living seats that play against `seat`.
    pub fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(move |&other| self.is_rival(seat, other) && self.lives(other))
    }
}

impl Position {
    pub(crate) fn decline_truce(&mut self, seat: Seat, from: Seat) -> Result<(), Rejection> {
        self.close_offer(seat, from, from)?;
        self.relation_mut(from, seat).declined_on = Some(self.turn());
        Ok(())
    }

    /// Withdraws the offer that `seat` has from `from`, and gives its gold to `payee`.
    pub(crate) fn close_offer(&mut self, seat: Seat, from: Seat, payee: Seat) -> Result<(), Rejection> {
        let offer = if from == seat { None } else { self.relation(seat, from).offer_received };
        let gold = offer.ok_or(Rejection::NoOffer)?;
        self.relation_mut(seat, from).offer_received = None;
        self.relation_mut(from, seat).offer_made = None;
        self.holdings_mut(payee).stock.credit(YieldId::GOLD, gold);
        Ok(())
    }
}
