//! The keys for fights, stacks, classes, zones and ships.

use rakip_engine::Landform;
use rakip_engine::limits::{ROUNDS, STACK};

use super::author::{Author, Counts};

impl Author {
    pub fn combat(&mut self) {
        self.line("[combat]");
        self.numbers(1, &[("damage", 60), ("least_damage", 5)]);
        self.numbers(0, &[("counter_damage", 25), ("fortify_percent", 25)]);
        self.numbers(
            0,
            &["healing", "territory_healing", "city_healing", "fortify_healing"].map(|key| (key, 25)),
        );
        self.within("wounded_strength_percent", 1, 100, 100);
        self.flag("victor_advances", 50);
        if self.dice.chance(55) {
            self.line("[dice]");
            self.within("volleys", 1, 5, ROUNDS);
        }
        if self.dice.chance(55) {
            self.line("[stacks]");
            self.within("size", 1, 4, STACK as i32);
            self.flag("dies_together", 50);
        }
        if self.dice.chance(50) {
            self.line("[afloat]");
            self.within("attack_percent", 1, 100, 100);
            self.within("defence_percent", 1, 100, 100);
        }
    }

    /// Keys of `[map]`.
    pub fn seas(&mut self, counts: Counts) {
        if counts.water == 0 || self.dice.chance(20) {
            return;
        }
        let landform = self.dice.pick(&Landform::ALL).unwrap().name();
        self.line(format!("landform = {landform:?}\nsea = \"terrain{}\"", counts.first_water()));
        if counts.water > 1 {
            self.line(format!("deep_sea = \"terrain{}\"", counts.terrain - 1));
        }
    }

    pub fn classes(&mut self, counts: Counts) {
        let zones_percent = if self.dice.chance(70) { 80 } else { 0 };
        for id in 0..counts.classes() {
            let ships = id >= counts.land_classes;
            self.line(format!("[[classes]]\nname = \"class{id}\"\nships = {ships}"));
            self.flag("zones", zones_percent);
            for terrain in 0..counts.terrain {
                if !ships || counts.is_water(terrain) {
                    self.way_through(terrain, ships && terrain == counts.first_water(), counts);
                }
            }
            self.bonuses("attack_percent", counts);
            self.bonuses("defence_percent", counts);
        }
    }

    /// A class's own cost for `terrain`, if any. On water, one lets a land unit embark.
    fn way_through(&mut self, terrain: usize, needs_one: bool, counts: Counts) {
        let key = format!("move_costs.terrain{terrain}");
        // The first terrain stays open, since the starting units stand on it.
        if needs_one || self.dice.chance(35) {
            self.move_cost(&key);
        } else if terrain > 0 && self.dice.chance(25) {
            self.line(format!("{key} = 0"));
        }
        if terrain > 0 {
            self.name(&format!("needs_research.terrain{terrain}"), "research", counts.research);
        }
    }

    pub fn bonuses(&mut self, key: &str, counts: Counts) {
        for class in 0..counts.classes() {
            if self.dice.chance(25) {
                self.modifier(&format!("{key}.class{class}"), 100);
            }
        }
    }

    pub fn roles_of_ships(&mut self, counts: Counts) -> Vec<&'static str> {
        let mut roles = Vec::new();
        for (role, percent) in [("transport", 80), ("melee", 60), ("ranged", 60), ("scout", 15)] {
            if counts.ship_classes > 0 && self.dice.chance(percent) {
                roles.push(role);
            }
        }
        roles
    }

    /// A unit's class and capacity, and how its moves and attacks go together.
    pub fn ways_of_unit(&mut self, role: &str, is_ship: bool, counts: Counts) {
        if is_ship {
            let class = counts.land_classes + self.dice.below(counts.ship_classes);
            self.line(format!("class = \"class{class}\""));
            if role == "transport" || self.dice.chance(50) {
                self.within("capacity", 1, 3, STACK as i32);
            }
        } else if counts.land_classes > 0 && self.dice.chance(85) {
            let class = self.dice.below(counts.land_classes);
            self.line(format!("class = \"class{class}\""));
        }
        self.flag("ignores_zones", 15);
        if !self.flag("moves_after_attack", 25) {
            self.flag("moves_or_attacks", 20);
        }
    }
}
