//! Facts and a profile in, scored choices out. Deciders do not call each other; `stride` is the one way to move.

pub(crate) mod army;
mod budget;
mod census;
pub(crate) mod diplomacy;
pub(crate) mod governor;
pub(crate) mod marching;
mod merit;
mod needs;
pub(crate) mod patrol;
mod payoff;
pub(crate) mod production;
pub(crate) mod scouting;
pub(crate) mod search;
pub(crate) mod settling;
mod stride;
pub(crate) mod tactics;
pub(crate) mod treasury;
pub(crate) mod worklist;
pub(crate) mod works;

use rakip_engine::rules::Role;
use rakip_engine::{Unit, UnitId};

use crate::brief::Brief;
use crate::duties::Duties;
use crate::orders::Orders;
use crate::perceive::{Facts, Routes};

/// What every decider works with.
pub(crate) struct Desk<'a> {
    pub brief: &'a Brief<'a>,
    pub facts: &'a Facts,
    pub routes: Routes<'a>,
    pub orders: Orders<'a>,
    pub duties: Duties<'a>,
}

impl<'a> Desk<'a> {
    /// The seat's units of one role, as they stood in the request's view.
    fn units_of_role(&self, role: Role) -> impl Iterator<Item = &'a Unit> + use<'a> {
        let view = self.brief.start;
        view.units_of(view.seat()).iter().filter(move |unit| view.kind(unit).role == role)
    }

    /// A unit as it stands after the orders so far.
    fn unit(&self, id: UnitId) -> Option<Unit> {
        self.orders.view().unit(self.brief.seat, id).copied()
    }
}

/// A unit moves once a turn, so asking again in mid-turn gives it no second pick of tiles.
fn may_move(unit: &Unit) -> bool {
    !unit.moved && unit.moves_left > 0 && unit.may_attack()
}
