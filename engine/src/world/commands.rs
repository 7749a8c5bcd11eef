//! What a world adds to the shared `apply`: sight, contacts, events and the passing of the turn.

use super::{EventKind, World};
use crate::command::Actor;
use crate::{Cancel, Command, Effect, Rejection, Seat, Sight, Tile, Unit};

/// The target of an attack, as it stood before the blow.
pub(super) struct Struck {
    tile: Tile,
    owner: Seat,
    /// All who could be lost: those on the target's tile, and the attacker's cargo.
    at_risk: Vec<Unit>,
}

impl World {
    pub(super) fn run(
        &mut self,
        seat: Seat,
        command: &Command,
        fixed_sight: Option<&[Sight]>,
        cancel: Cancel<'_>,
    ) -> Result<(), Rejection> {
        // The events tell of the pieces as they were before the command.
        let unit = command.unit().and_then(|id| self.position.unit(seat, id)).copied();
        let target = if let Command::Attack { target, .. } = *command {
            Some(target)
        } else if let Command::Move { path, .. } = command {
            path.last().copied().filter(|_| !self.position.rules.cities_have_health())
        } else {
            None
        };
        let struck = unit.zip(target).and_then(|(unit, target)| self.about_to_be_struck(&unit, target));
        let radius = unit.map_or(0, |unit| self.sight_with_cargo(&unit));
        let sight = fixed_sight.unwrap_or(&self.knowledge[seat.index()].sight);
        let effect =
            Actor { position: &mut self.position, seat, sight, seed: Some(self.seed) }.apply(command)?;
        match *command {
            Command::Move { ref path, .. } => {
                if let Some(unit) = unit {
                    let walked = path.iter().position(|&tile| Some(tile) == effect.halted_at);
                    let path = walked.map_or(&path[..], |last| &path[..=last]);
                    self.reveal(seat, path, radius);
                    self.after_move(&unit, path);
                    if let Some(struck) = struck.filter(|_| effect.captures) {
                        self.after_losses(&unit, &struck, effect);
                    }
                }
            }
            Command::Attack { .. } => {
                if let Some((unit, struck)) = unit.zip(struck) {
                    self.after_attack(&unit, &struck, effect);
                }
            }
            Command::Fortify { .. } => {
                if let Some(unit) = unit {
                    self.report_unit(EventKind::Fortified, &unit, 0);
                }
            }
            Command::FoundCity { .. } => {
                if let Some(unit) = unit {
                    self.after_gain(EventKind::CityFounded, seat, unit.tile);
                }
            }
            Command::Annex { village } => self.after_gain(EventKind::VillageAnnexed, seat, village),
            Command::OfferTruce { to, gold } => {
                self.meet(to, seat);
                self.report_dealing(EventKind::TruceOffered, seat, to, gold);
            }
            Command::AcceptTruce { from } => {
                let bound: Vec<Seat> =
                    self.position.team_of(seat).chain(self.position.team_of(from)).collect();
                self.report_to(&bound, EventKind::TruceAccepted, seat, |event| event.other = Some(from));
            }
            Command::DeclineTruce { from } => self.report_dealing(EventKind::TruceDeclined, seat, from, 0),
            Command::Resign => self.resign(seat, cancel),
            Command::EndTurn => self.end_turn(seat, cancel),
            Command::SetQueue { .. }
            | Command::Rush { .. }
            | Command::SetFocus { .. }
            | Command::SetIdleDefault { .. }
            | Command::AssignTiles { .. }
            | Command::SetResearch { .. }
            | Command::SetAboard { .. }
            | Command::Choose { .. }
            | Command::Improve { .. } => {}
        }
        Ok(())
    }

    /// Cargo looks out from its ship.
    fn sight_with_cargo(&self, unit: &Unit) -> i32 {
        let mut radius = self.position.kind(unit).sight;
        for carried in self.position.cargo_of(unit) {
            radius = radius.max(self.position.kind(carried).sight);
        }
        radius
    }

    pub(super) fn about_to_be_struck(&self, attacker: &Unit, tile: Tile) -> Option<Struck> {
        if !self.position.grid.holds(tile) {
            return None;
        }
        let position = &self.position;
        let owner = position.target_for(attacker, tile)?.owner();
        let cargo =
            position.units_at(attacker.tile).filter(|unit| unit.aboard && unit.key() != attacker.key());
        let mut at_risk: Vec<Unit> = position.units_at(tile).chain(cargo).copied().collect();
        // The order of events must not tell ids.
        at_risk.sort_by_key(Unit::looks);
        Some(Struck { tile, owner, at_risk })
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
    pub(super) fn after_attack(&mut self, attacker: &Unit, target: &Struck, effect: Effect) {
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
        self.after_losses(attacker, target, effect);
    }

    fn after_losses(&mut self, attacker: &Unit, target: &Struck, effect: Effect) {
        for unit in &target.at_risk {
            if self.position.unit(unit.owner, unit.id).is_none() {
                self.report_unit(EventKind::UnitLost, unit, 0);
            }
        }
        if effect.advances {
            self.reveal(
                attacker.owner,
                &[target.tile],
                self.sight_with_cargo(&attacker.on_tile(target.tile)),
            );
            self.after_move(attacker, &[target.tile]);
        }
        if effect.captures {
            let from = Some(target.owner);
            self.report_at(EventKind::CityCaptured, attacker.owner, target.tile, |_, event| {
                event.other = from
            });
            let radius = self.position.rules.city.sight.max(self.position.kind(attacker).sight);
            self.reveal(attacker.owner, &[target.tile], radius);
        }
        if effect.destroys_target || effect.captures {
            self.refresh_sight(target.owner);
        }
    }

    fn after_gain(&mut self, kind: EventKind, seat: Seat, city: Tile) {
        self.reveal(seat, &[city], self.position.rules.city.sight);
        self.report_at(kind, seat, city, |_, _| {});
    }
}
