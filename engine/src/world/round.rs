//! Whose turn it is, the score, and the end of the match.

use super::{Ending, EventKind, Outcome, World};
use crate::position::Doubts;
use crate::{Cancel, Position, Seat, YieldId, limits};

impl World {
    pub(super) fn end_turn(&mut self, seat: Seat, cancel: Cancel<'_>) {
        self.position.doubts = Doubts::default();
        self.make_contacts(cancel);
        self.upkeep(seat, cancel);
        if cancel.is_set() {
            return;
        }
        self.refresh_sight(seat);
        self.announce(EventKind::TurnEnded, seat);
        self.pass_turn(cancel);
    }

    pub(super) fn resign(&mut self, seat: Seat, cancel: Cancel<'_>) {
        self.position.doubts = Doubts::default();
        self.make_contacts(cancel);
        // Out at once, so that a capital that it has just taken cannot leave the match without a winner.
        self.position.layout.seats[seat.index()].out = true;
        if seat == self.to_move {
            self.finish_captures(seat, cancel);
        }
        self.eliminate(seat, Seat::NEUTRAL);
        if seat == self.to_move {
            self.pass_turn(cancel);
        } else {
            self.update_scores();
        }
    }

    fn pass_turn(&mut self, cancel: Cancel<'_>) {
        self.eliminate_the_landless(cancel);
        self.update_scores();
        if self.outcome.is_none() && self.next_seat_after(self.to_move).is_none() {
            self.end_round(cancel);
            self.to_move = if self.outcome.is_some() { self.to_move } else { Seat::NEUTRAL };
        }
        if self.outcome.is_none() {
            self.to_move = self.next_seat_after(self.to_move).unwrap_or(Seat(1));
        }
    }

    fn next_seat_after(&self, seat: Seat) -> Option<Seat> {
        self.position.seats().find(|&next| next > seat && self.position.lives(next))
    }

    fn end_round(&mut self, cancel: Cancel<'_>) {
        let length = self.position.length();
        if self.position.turn() >= length.turns {
            let unresolved = Outcome { winner: None, ending: Ending::Unresolved };
            let scored = Outcome { winner: self.leader(), ending: Ending::Score };
            self.outcome = Some(if length.conquest { unresolved } else { scored });
            return;
        }
        if cancel.is_set() {
            return;
        }
        self.run_bandits();
        self.age_truces();
        self.eliminate_the_landless(cancel);
        self.update_scores();
        self.position.layout.turn += u16::from(self.outcome.is_none());
    }

    fn age_truces(&mut self) {
        for seat in self.position.seats() {
            for rival in self.position.seats() {
                let left = self.position.relation(seat, rival).truce_turns;
                if left > 0 {
                    self.position.relation_mut(seat, rival).truce_turns = left - 1;
                }
                if left == 1 && seat < rival {
                    self.report_dealing(EventKind::TruceEnded, seat, rival, 0);
                }
            }
        }
    }

    /// The best seat of the best team. A tie goes to the one that moves later, which had the worse turn order.
    fn leader(&self) -> Option<Seat> {
        let living = self.position.seats().filter(|&seat| self.position.lives(seat));
        let last_of_best = living.max_by_key(|&seat| self.position.team_score(seat))?;
        let members = self.position.team_of(last_of_best).filter(|&seat| self.position.lives(seat));
        members.max_by_key(|&seat| self.position.seat_state(seat).score)
    }

    pub(super) fn update_scores(&mut self) {
        let mut territory = [0; limits::SEATS + 1];
        for land in &self.position.layout.land {
            territory[usize::from(land.owner.0)] += 1;
        }
        for seat in self.position.seats() {
            let lives = self.position.lives(seat);
            let points = if lives { score(&self.position, seat, territory[usize::from(seat.0)]) } else { 0 };
            self.position.layout.seats[seat.index()].score = points;
        }
        let first = self.position.seats().find(|&seat| self.position.lives(seat));
        if first.is_none_or(|seat| self.position.rivals(seat).next().is_none()) {
            self.outcome = Some(Outcome { winner: self.leader(), ending: Ending::LastStanding });
        }
    }
}

fn score(position: &Position, seat: Seat, territory: i32) -> i32 {
    let (rules, holdings) = (&position.rules, position.holdings(seat));
    let rates = &rules.score;
    let cities = position.cities_of(seat).map(|city| {
        let buildings: i32 = city.buildings.iter().map(|id| rules.buildings[id.index()].effects.score).sum();
        i64::from(rates.city + rates.citizen * city.population + buildings)
    });
    let research = holdings.research.iter().map(|&level| i64::from(level) * i64::from(rates.research));
    let rest = territory / rates.tiles_per_point + holdings.stock[YieldId::GOLD] / rates.gold_per_point;
    let stored =
        YieldId::ALL.map(|id| holdings.stock[id].checked_div(rates.yields_per_point[id]).unwrap_or(0).into());
    limits::stock(
        cities.chain(research).chain(stored).sum::<i64>()
            + i64::from(rest + position.research_effects(seat).score),
    )
}
