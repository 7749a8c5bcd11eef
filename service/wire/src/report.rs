//! What the referee tells of a match: its status, events and rejections.

use rakip_engine::{Ending, Event, Position, Rejected, Rejection, World};
use rakip_proto::v1;

use crate::board::{write_tile, write_tiles, write_yields};

/// Where a match stands, as a message.
pub fn write_status(world: &World) -> v1::Status {
    let status = world.status();
    let outcome = status.outcome.map(|outcome| {
        let ending = match outcome.ending {
            Ending::Score => v1::Ending::Score,
            Ending::LastStanding => v1::Ending::LastStanding,
            Ending::Unresolved => v1::Ending::Unresolved,
        };
        let winners = world.winners().into_iter().map(|seat| seat.0.into()).collect();
        v1::Outcome { winner: outcome.winner.map(|seat| seat.0.into()), ending: ending.into(), winners }
    });
    let seats = &world.position().layout().seats;
    let has_teams = seats.iter().any(|seat| seat.team != 0);
    v1::Status {
        turn: status.turn.into(),
        seat: status.seat.0.into(),
        step: Some(status.step),
        outcome,
        scores: seats.iter().map(|seat| seat.score).collect(),
        teams: seats.iter().filter(|_| has_teams).map(|seat| seat.team.into()).collect(),
    }
}

pub(crate) fn write_event(position: &Position, event: &Event) -> v1::Event {
    let grid = position.grid();
    let kind = v1::EventKind::from_str_name(&format!("EVENT_KIND_{}", event.kind.code()));
    v1::Event {
        kind: kind.unwrap_or_default().into(),
        turn: event.turn.into(),
        seat: event.seat.map(|seat| seat.0.into()),
        other: event.other.map(|seat| seat.0.into()),
        unit: event.unit.map(|id| id.0),
        item: event.item.map(|item| position.rules().item_name(item).to_owned()).unwrap_or_default(),
        origin: event.origin.map(|tile| write_tile(grid, tile)),
        at: event.at.map(|tile| write_tile(grid, tile)),
        path: write_tiles(grid, &event.path),
        amount: event.amount,
        reward: write_yields(position.rules(), event.reward),
    }
}

pub(crate) fn write_reason(reason: Rejection) -> v1::RejectionReason {
    v1::RejectionReason::from_str_name(&format!("REJECTION_REASON_{}", reason.code())).unwrap_or_default()
}

pub(crate) fn write_rejection(rejected: Rejected) -> v1::Rejection {
    v1::Rejection {
        index: Some(rejected.index as u32),
        reason: write_reason(rejected.reason).into(),
        sentence: rejected.reason.to_string(),
    }
}
