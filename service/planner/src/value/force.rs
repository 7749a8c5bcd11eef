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
        let (rules, mut damage) = (view.rules(), 0);
        for soldier in &self.soldiers {
            // It will have landed by then.
            let once = i64::from(
                view.mean_damage(&Unit { aboard: false, tile: city.tile, ..**soldier }, Target::City(city)),
            );
            let mut rounds_percent = i64::from(rounds_percent);
            // With dice, one that fights at close quarters is there for another round only if it won.
            if rules.dice.is_some() && view.kind(soldier).range == 1 && rounds_percent > 100 {
                let health = i64::from(city.health.clamp(1, rules.features.most_health));
                rounds_percent = 100 + (rounds_percent - 100) * once.min(health).pow(2) / health.pow(2) / 2;
            }
            damage += once * rounds_percent;
        }
        damage / i64::from(city.health.max(1))
    }

    /// Its attack over the defence of `city` and of the visible soldiers beside it.
    pub fn advantage_percent(&self, view: &View, city: &City) -> i64 {
        let mut defence = view.city_defence_centi(city);
        for unit in view.grid().neighbours(city.tile).iter().flat_map(|&tile| view.units_at(tile)) {
            if view.standing(city.owner, unit.owner).gives_passage() && view.kind(unit).fights_on_land() {
                defence += view.defence_centi(unit);
            }
        }
        self.attack_centi(view) * 100 / defence.max(1)
    }

    fn attack_centi(&self, view: &View) -> i64 {
        self.soldiers.iter().map(|soldier| view.city_attack_centi(soldier)).sum()
    }
}
