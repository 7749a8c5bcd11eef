//! What a seat may see, worked out from the rules of sight and never read from the engine's sight layer.

use rakip_engine::{Command, Position, Seat, Tile, World, limits};

#[derive(Clone)]
pub struct Mask(Vec<bool>);

impl Mask {
    pub fn at_start_of_turn(position: &Position, seat: Seat) -> Self {
        let mut mask = Self(position.layout().land.iter().map(|land| land.owner == seat).collect());
        for unit in position.units_of(seat) {
            mask.look(position, unit.tile, position.kind(unit).sight);
        }
        for city in position.cities_of(seat) {
            let radius = position.rules().city.sight + position.city_effects(city).sight;
            mask.look(position, city.tile, radius.min(limits::RADIUS));
        }
        mask
    }

    /// Applies `command`, and adds what its path or its new city shows.
    pub fn follow(&mut self, world: &mut World, seat: Seat, command: &Command) {
        let before: Vec<Tile> = world.position().cities_of(seat).map(|city| city.tile).collect();
        world.apply(seat, std::slice::from_ref(command)).unwrap();
        let position = world.position();
        if let Command::Move { unit, path } = command {
            let radius = position.kind(position.unit(seat, *unit).unwrap()).sight;
            path.iter().for_each(|&step| self.look(position, step, radius));
        }
        for city in position.cities_of(seat).filter(|city| !before.contains(&city.tile)) {
            let captor = position.defender(city.tile).map_or(0, |unit| position.kind(unit).sight);
            self.look(position, city.tile, position.rules().city.sight.max(captor));
        }
    }

    pub fn shows(&self, tile: Tile) -> bool {
        self.0[tile.index()]
    }

    fn look(&mut self, position: &Position, from: Tile, radius: i32) {
        position.grid().within(from, radius).for_each(|tile| self.0[tile.index()] = true);
    }
}
