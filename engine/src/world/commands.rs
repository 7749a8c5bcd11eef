//! What a world adds to the shared `apply`: sight, contacts, events and the passing of the turn.

use super::{EventKind, World};
use crate::apply::Actor;
use crate::{Cancel, Command, Effect, Rejection, Seat, Sight, Tile, Unit};

/// The target of an attack, as it stood before the blow.
#[derive(Clone, Copy)]
pub(super) struct Target {
    tile: Tile,
    owner: Seat,
    unit: Option<Unit>,
}

impl World {
    pub(super) fn run(
        &mut self,
        seat: Seat,
        command: &Command,
        fixed_sight: Option<&[Sight]>,
        cancel: Cancel<'_>,
    ) -> Result<(), Rejection> {
        let (unit, target) = match *command {
            Command::Attack { unit, target } => {
                (self.position.unit(seat, unit).copied(), self.target(target))
            }
            Command::Move { unit, .. } | Command::Fortify { unit } | Command::FoundCity { unit } => {
                (self.position.unit(seat, unit).copied(), None)
            }
            _ => (None, None),
        };
        let sight = fixed_sight.unwrap_or(&self.knowledge[seat.index()].sight);
        let effect = Actor { position: &mut self.position, seat, sight }.apply(command)?;
        match (command, unit, target) {
            (Command::Move { path, .. }, Some(unit), _) => {
                for &step in path {
                    self.reveal(seat, step, self.position.kind(&unit).sight);
                }
                self.after_move(&unit, path);
            }
            (Command::Attack { .. }, Some(unit), Some(target)) => self.after_attack(&unit, target, effect),
            (Command::Fortify { .. }, Some(unit), _) => self.report_unit(EventKind::Fortified, &unit, 0),
            (Command::FoundCity { .. }, Some(unit), _) => {
                self.after_gain(EventKind::CityFounded, seat, unit.tile)
            }
            (&Command::Annex { village }, ..) => self.after_gain(EventKind::VillageAnnexed, seat, village),
            (&Command::OfferTruce { to, gold }, ..) => {
                self.meet(to, seat);
                self.report_dealing(EventKind::TruceOffered, seat, to, gold)
            }
            (&Command::AcceptTruce { from }, ..) => {
                self.report_dealing(EventKind::TruceAccepted, seat, from, 0)
            }
            (&Command::DeclineTruce { from }, ..) => {
                self.report_dealing(EventKind::TruceDeclined, seat, from, 0)
            }
            (Command::Resign, ..) => self.resign(seat, cancel),
            (Command::EndTurn, ..) => self.end_turn(seat, cancel),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn target(&self, tile: Tile) -> Option<Target> {
        if !self.position.grid.holds(tile) {
            return None;
        }
        let unit = self.position.unit_at(tile).copied();
        let owner = self.position.city_at(tile).map(|city| city.owner).or(unit.map(|unit| unit.owner))?;
        Some(Target { tile, owner, unit })
    }

    /// `unit` is as it stood before the move.
    pub(super) fn after_move(&mut self, unit: &Unit, path: &[Tile]) {
        self.show(unit.owner, path);
        self.report(|witness| {
            let tiles: Vec<_> = std::iter::once(unit.tile).chain(path.iter().copied()).collect();
            let seen: Vec<_> =
                tiles.split(|&tile| !witness.sees(tile)).filter(|run| !run.is_empty()).collect();
            for run in seen {
                witness.tell_of_unit(EventKind::Moved, unit).path = run.to_vec();
            }
        });
    }

    /// `attacker` is as it stood before the blow.
    pub(super) fn after_attack(&mut self, attacker: &Unit, target: Target, effect: Effect) {
        self.meet(attacker.owner, target.owner);
        self.report(|witness| {
            let (sees_attacker, sees_target) = (witness.sees(attacker.tile), witness.sees(target.tile));
            let event = match (sees_attacker, sees_target) {
                (true, _) => witness.tell_of_unit(EventKind::Attacked, attacker),
                (false, true) => witness.tell(EventKind::Attacked),
                (false, false) => return,
            };
            event.origin = sees_attacker.then_some(attacker.tile);
            if sees_target {
                (event.other, event.at, event.amount) =
                    (Some(target.owner), Some(target.tile), effect.damage);
            }
        });
        if effect.counter_damage > 0 {
            self.report_unit(EventKind::StruckBack, attacker, effect.counter_damage);
        }
        if effect.loses_attacker {
            self.report_unit(EventKind::UnitLost, attacker, 0);
        }
        if let Some(fallen) = target.unit.filter(|_| effect.destroys_target || effect.captures) {
            self.report_unit(EventKind::UnitLost, &fallen, 0);
        }
        if effect.captures {
            let from = Some(target.owner);
            self.report_at(EventKind::CityCaptured, attacker.owner, target.tile, |_, event| {
                event.other = from
            });
            let radius = self.position.rules.city.sight.max(self.position.kind(attacker).sight);
            self.reveal(attacker.owner, target.tile, radius);
        }
        if effect.destroys_target || effect.captures {
            self.refresh_sight(target.owner);
        }
    }

    fn after_gain(&mut self, kind: EventKind, seat: Seat, city: Tile) {
        self.reveal(seat, city, self.position.rules.city.sight);
        self.report_at(kind, seat, city, |_, _| {});
    }
}
