//! The tables that hold single numbers.

use crate::rules::{CityRules, EconomyRules, Rules};
use crate::{Faults, Landform, YieldId};

pub(super) fn check(rules: &Rules, faults: &Faults) {
    city(&rules.city, &faults.under("city"));
    economy(&rules.economy, &faults.under("economy"));
    map(rules, faults);
    if rules.dice.is_none() && faults.was_read("dice") {
        faults.check(rules.combat.least_damage > 0, "combat.least_damage", "must be above 0 without [dice]");
    }
    let basic = YieldId::BASIC.iter().all(|&id| rules.score.yields_per_point[id] == 0);
    let cause = "is for the ruleset's own yields, and gold has gold_per_point";
    faults.check(basic, "score.yields_per_point", cause);
    let defaults = rules.lengths.iter().filter(|length| length.default).count();
    faults.check(defaults <= 1, "lengths", "more than one is the default");
}

fn city(city: &CityRules, faults: &Faults) {
    if faults.are_sound(&["spacing"]) {
        let cause = "must be at most city.spacing, or founding would claim tiles that the founder cannot see";
        faults.check(city.territory <= city.spacing, "territory", cause);
    }
    if faults.are_sound(&["territory"]) {
        faults.check(city.sight >= city.territory, "sight", "must be at least city.territory");
    }
    if city.health.is_some() {
        let cause = "must be above 0 for a city with health";
        faults.check(city.defence > 0, "defence", cause);
        faults.check(city.captured_health_percent > 0, "captured_health_percent", cause);
        faults.check(city.cover_percent == 0, "cover_percent", "is for cities with no health");
    } else if faults.are_sound(&["defence", "defence_per_citizen", "garrison_percent", "healing"]) {
        let own_strength = city.defence + city.defence_per_citizen + city.garrison_percent + city.healing;
        let cause = "is missing, and only a city with health has a defence, a garrison_percent or healing";
        faults.check(own_strength == 0, "health", cause);
    }
}

fn economy(economy: &EconomyRules, faults: &Faults) {
    if economy.local {
        let cause = "needs a pooled economy; with economy.local, use a building with coinage_percent";
        faults.check(economy.idle_research_name.is_none(), "idle_research", cause);
    } else if faults.was_read("local") {
        faults.check(economy.food_per_citizen == 0, "food_per_citizen", "needs economy.local");
        faults.check(economy.draw > 0, "draw", "must be above 0 without economy.local");
    }
    if let Some(paid_in) = economy.research_yield {
        let is_stored = paid_in != YieldId::FOOD && paid_in != YieldId::PRODUCTION;
        faults.check(is_stored, "research_yield", "must be gold or one of the ruleset's own yields");
        let cause = "is fed by cities' queues, so it cannot go with research_yield";
        faults.check(economy.idle_research.is_none(), "idle_research", cause);
    }
}

fn map(rules: &Rules, faults: &Faults) {
    let map = &rules.map;
    if rules.bandits.is_none() && faults.was_read("bandits") {
        faults.check(map.camps_per_seat == 0, "map.camps_per_seat", "camps need a [bandits] table");
    }
    if rules.villages.is_none() && faults.was_read("villages") {
        faults.check(map.villages_per_seat == 0, "map.villages_per_seat", "villages need a [villages] table");
    }
    for (key, terrain) in [("map.sea", map.sea), ("map.deep_sea", map.deep_sea)] {
        if let Some(terrain) = terrain
            && faults.entry("terrain", terrain.index()).was_read("water")
        {
            faults.check(rules.is_water(terrain), key, "must be a terrain with water = true");
        }
    }
    if map.deep_sea.is_some() || map.landform != Landform::OneMass {
        faults.check(map.sea_name.is_some(), "map.sea", "is missing, and deep_sea and landform need it");
    }
}
