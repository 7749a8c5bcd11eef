//! Some soldiers together, as a city would feel them.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Target, Unit, View};

pub(crate) struct Force<'a> {
    pub soldiers: Vec<&'a Unit>,
}

impl<'a> Force<'a> {
    pub fn of(soldiers: impl Iterator<Item = &'a Unit>) -> Self {
        Self { soldiers: soldiers.collect() }
    }

    /// A soldier that could take a city.
    pub fn captor(&self, view: &View) -> Option<&'a Unit> {
        self.soldiers.iter().copied().find(|soldier| view.can(soldier, Ability::Capture))
    }

    /// Its damage over so many rounds, in percent of the health that `city` was last seen with.
    pub fn damage_percent(&self, view: &View, city: &City, rounds_percent: i32) -> i64 {
        let damage: i64 = self
            .soldiers
            .iter()
            .map(|soldier| i64::from(view.mean_damage(soldier, Target::City(city))))
            .sum();
        damage * i64::from(rounds_percent) / i64::from(city.health.max(1))
    }

    /// Its attack over the defence of `city` and of the visible soldiers beside it.
    pub fn advantage_percent(&self, view: &View, city: &City) -> i64 {
        let mut defence = view.city_defence_centi(city);
        for unit in view.grid().neighbours(city.tile).iter().flat_map(|&tile| view.units_at(tile)) {
            if unit.owner == city.owner && view.kind(unit).fights() {
                defence += view.defence_centi(unit);
            }
        }
        self.attack_centi(view) * 100 / defence.max(1)
    }

    fn attack_centi(&self, view: &View) -> i64 {
        self.soldiers.iter().map(|soldier| view.city_attack_centi(soldier)).sum()
    }
}
