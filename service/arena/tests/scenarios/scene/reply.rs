//! Seat 2's reply, found by trying every order of its attacks from every tile. It shares no code with the planner.

use rakip_engine::{Command, Reach, Seat, Sight, Tile, View, World};

use super::{At, Scene};

impl Scene {
    /// Checks that the reply would take the city, or destroy the unit, at `at` if seat 1 passed, and not after `commands`.
    #[track_caller]
    pub fn check_saved(&self, at: At, commands: &[Command]) {
        assert!(self.is_lost(at, &[]), "nothing was at stake");
        assert!(!self.is_lost(at, commands), "lost after {commands:#?}");
    }

    /// Whether the reply to `commands` could take the city, or destroy the unit, that is now at `at`.
    #[track_caller]
    pub fn is_lost(&self, at: At, commands: &[Command]) -> bool {
        let mut world = self.world();
        let unit = world
            .position()
            .defender(self.tile(at))
            .filter(|unit| world.position().city_at(unit.tile).is_none())
            .copied();
        world.apply(Seat(1), commands).unwrap();
        if world.status().seat == Seat(1) {
            world.apply(Seat(1), &[Command::EndTurn]).unwrap();
        }
        let tile = match unit.map(|unit| world.position().unit(Seat(1), unit.id)) {
            Some(Some(unit)) => unit.tile,
            Some(None) => return true,
            None => self.tile(at),
        };
        let mut parts = world.to_parts();
        let known = &mut parts.knowledge[1];
        (known.land, known.cities) = (Vec::new(), Vec::new());
        known.sight.fill(Sight::Visible);
        can_clear(&World::from_parts(self.game.rules.clone(), parts).unwrap().view(Seat(2)).unwrap(), tile)
    }
}

fn can_clear(view: &View, target: Tile) -> bool {
    if view.owner_at(target) != Some(Seat(1)) {
        return true;
    }
    let mut reach = Reach::default();
    for unit in view.units_of(Seat(2)).iter().filter(|unit| unit.may_attack()) {
        view.reach(unit, &mut reach);
        for stand in reach.steps().iter().map(|step| step.tile) {
            if view.forecast_attack(&unit.on_tile(stand), target).is_err() {
                continue;
            }
            let mut after = view.clone();
            let is_there = stand == unit.tile
                || after.apply(&Command::Move { unit: unit.id, path: reach.path_to(stand) }).is_ok();
            if is_there
                && after.apply(&Command::Attack { unit: unit.id, target }).is_ok()
                && can_clear(&after, target)
            {
                return true;
            }
        }
    }
    false
}
