//! What a seat may see, worked out from the rules of sight and never read from the engine's sight layer.

use rakip_engine::{Command, CommandKind, EventKind, Position, Seat, Tile, World, limits};

#[derive(Clone)]
pub struct Mask(Vec<bool>);

impl Mask {
    pub fn at_start_of_turn(position: &Position, seat: Seat) -> Self {
        let team: Vec<Seat> = position.team_of(seat).collect();
        let mut mask = Self(position.layout().land.iter().map(|land| team.contains(&land.owner)).collect());
        for unit in position.units().iter().filter(|unit| team.contains(&unit.owner)) {
            mask.look(position, unit.tile, position.kind(unit).sight);
        }
        for city in position.cities().iter().filter(|city| team.contains(&city.owner)) {
            let radius = position.rules().city.sight + position.city_effects(city).sight;
            mask.look(position, city.tile, radius.clamp(1, limits::RADIUS));
        }
        mask
    }

    /// Applies `command`, and adds what its new city shows, or its unit and that one's cargo on their way.
    pub fn follow(&mut self, world: &mut World, seat: Seat, command: &Command) {
        let position = world.position();
        let before: Vec<Tile> = position.cities_of(seat).map(|city| city.tile).collect();
        let mut radius = 0;
        if let Some(unit) = command.unit().and_then(|id| position.unit(seat, id))
            && command.kind() != CommandKind::FoundCity
        {
            for looker in position.cargo_of(unit).into_iter().chain([unit]) {
                radius = radius.max(position.kind(looker).sight);
            }
        }
        let events = world.apply_watched(seat, std::slice::from_ref(command), &[seat]).unwrap().remove(0);
        let position = world.position();
        for event in events.iter().filter(|event| event.kind == EventKind::Moved) {
            event.path[1..].iter().for_each(|&step| self.look(position, step, radius));
        }
        for city in position.cities_of(seat).filter(|city| !before.contains(&city.tile)) {
            self.look(position, city.tile, position.rules().city.sight.max(radius));
        }
    }

    pub fn shows(&self, tile: Tile) -> bool {
        self.0[tile.index()]
    }

    fn look(&mut self, position: &Position, from: Tile, radius: i32) {
        position.grid().within(from, radius).for_each(|tile| self.0[tile.index()] = true);
    }
}
