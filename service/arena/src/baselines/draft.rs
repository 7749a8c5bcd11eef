//! A turn in the making. The engine checks each command on a copy of the view, so none can be rejected later.

use rakip_engine::{Catalogue, City, Command, Item, Reach, Seat, Tile, Unit, UnitId, View};

pub struct Draft {
    pub view: View,
    pub seat: Seat,
    commands: Vec<Command>,
    reach: Reach,
}

impl Draft {
    pub fn new(view: View) -> Self {
        Self { seat: view.seat(), view, commands: Vec::new(), reach: Reach::default() }
    }

    /// Keeps `command` if it is legal, and says whether it was.
    pub fn give(&mut self, command: Command) -> bool {
        let legal = self.view.apply(&command).is_ok();
        if legal {
            self.commands.push(command);
        }
        legal
    }

    pub fn unit(&self, id: UnitId) -> Option<Unit> {
        self.view.unit(self.seat, id).copied()
    }

    /// The tiles on which `unit` can end a move, its own first.
    pub fn stops(&mut self, unit: &Unit) -> Vec<Tile> {
        self.view.reach(unit, &mut self.reach);
        let tiles = self.reach.steps().iter().map(|step| step.tile);
        // It shares a tile only in a city, since elsewhere a stack may die with its defender.
        let is_free = |tile| self.view.units_at(tile).next().is_none() || self.view.city_at(tile).is_some();
        tiles.filter(|&tile| tile == unit.tile || is_free(tile) && self.view.can_stop(unit, tile)).collect()
    }

    /// Moves `unit` to one of the [`Draft::stops`] that were listed last, which must be its own.
    pub fn walk(&mut self, unit: &Unit, to: Tile) -> bool {
        to != unit.tile && self.give(Command::Move { unit: unit.id, path: self.reach.path_to(to) })
    }

    pub fn city_tiles(&self) -> Vec<Tile> {
        self.view.cities_of(self.seat).map(|city| city.tile).collect()
    }

    /// What `city` may start now.
    pub fn buildable(&self, city: &City) -> Vec<Item> {
        let catalogue = Catalogue::new(&self.view, city);
        self.view.rules().items().filter(|&item| catalogue.check(item).is_ok()).collect()
    }

    /// The commands so far, after which the player is asked again.
    pub fn pause(self) -> Vec<Command> {
        self.commands
    }

    pub fn end_turn(mut self) -> Vec<Command> {
        self.commands.push(Command::EndTurn);
        self.commands
    }
}
