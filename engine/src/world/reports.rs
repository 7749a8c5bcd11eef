//! Telling each viewer what it saw happen.

use super::event::Witness;
use super::{Event, EventKind, World};
use crate::{Seat, Tile, Unit};

impl World {
    pub(super) fn report(&mut self, tell: impl Fn(&mut Witness<'_>)) {
        for (seat, events) in &mut self.journal.0 {
            if let Some(knowledge) = self.knowledge.get(seat.index()) {
                tell(&mut Witness {
                    seat: *seat,
                    turn: self.position.turn(),
                    sight: &knowledge.sight,
                    events,
                });
            }
        }
    }

    /// Tells those who see `unit`.
    pub(super) fn report_unit(&mut self, kind: EventKind, unit: &Unit, amount: i32) {
        self.report(|witness| {
            if witness.sees(unit.tile) || witness.seat == unit.owner {
                let event = witness.tell_of_unit(kind, unit);
                (event.at, event.amount) = (Some(unit.tile), amount);
            }
        });
    }

    /// Tells those who see `tile`.
    pub(super) fn report_at(
        &mut self,
        kind: EventKind,
        seat: Seat,
        tile: Tile,
        fill: impl Fn(Seat, &mut Event),
    ) {
        self.report(|witness| {
            if witness.sees(tile) {
                fill(witness.seat, witness.tell_at(kind, seat, tile));
            }
        });
    }

    /// Tells only the `audience`.
    pub(super) fn report_to(
        &mut self,
        audience: &[Seat],
        kind: EventKind,
        seat: Seat,
        fill: impl Fn(&mut Event),
    ) {
        self.report(|witness| {
            if audience.contains(&witness.seat) {
                let event = witness.tell(kind);
                event.seat = Some(seat);
                fill(event);
            }
        });
    }

    /// Tells the two parties.
    pub(super) fn report_dealing(&mut self, kind: EventKind, seat: Seat, other: Seat, amount: i32) {
        self.report_to(&[seat, other], kind, seat, |event| {
            (event.other, event.amount) = (Some(other), amount)
        });
    }

    /// Tells everyone.
    pub(super) fn announce(&mut self, kind: EventKind, seat: Seat) {
        self.report(|witness| witness.tell(kind).seat = Some(seat));
    }
}
