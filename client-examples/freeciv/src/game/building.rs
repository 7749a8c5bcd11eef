//! What the seat may build, research and be governed by.

use super::{Game, Realm, Scene};
use crate::protocol::numbers::{COINAGE_FLAG, about, building_kind, class_flag, effect, unit_flag};
use crate::protocol::ruleset::{Building, UnitKind};
use crate::protocol::state::{City, Product, Rates};

impl Realm<'_> {
    /// Whether the seat could build it somewhere, if nothing had replaced it.
    pub fn knows_how(&self, kind: &UnitKind) -> bool {
        let (game, rules) = (self.game, &self.game.rules);
        let is_taken = kind.flags.has(unit_flag::UNIQUE) && game.own_units().any(|unit| unit.kind == kind.id);
        game.is_ever_built(kind)
            && self.techs.has(kind.needs_tech)
            && rules.governments.get(kind.needs_government).is_none_or(|needed| needed.id == self.government)
            && !is_taken
    }

    pub fn is_replaced(&self, kind: &UnitKind) -> bool {
        let units = &self.game.rules.units;
        // A ruleset might have a ring of them.
        let successors = std::iter::successors(units.get(kind.replaced_by), |it| units.get(it.replaced_by));
        successors.take(32).any(|successor| self.knows_how(successor))
    }

    pub fn can_train(&self, city: &City, kind: &UnitKind) -> bool {
        let (game, rules) = (self.game, &self.game.rules);
        rules.buildings.get(kind.needs_building).is_none_or(|needed| city.buildings.has(needed.id))
            && (rules.class_has(kind, class_flag::BUILT_ANYWHERE)
                || game.is_native_nearby(kind.class, city.tile))
            && self.knows_how(kind)
            && !self.is_replaced(kind)
    }

    pub fn can_build(&self, city: &City, building: &Building) -> bool {
        let scene = Scene::of_city(self.game, city);
        !city.buildings.has(building.id)
            && self.all_hold(&building.needs, &scene)
            && !self.game.is_wonder_built(building.id)
            && !building.obsolete_with.iter().any(|need| self.holds(need, &scene))
            && (building.kind <= building_kind::ORDINARY || building.flags.has(COINAGE_FLAG))
    }

    pub fn can_make(&self, city: &City, product: Product) -> bool {
        let rules = &self.game.rules;
        match product.kind {
            about::UNIT => self.can_train(city, &rules.units[product.id]),
            _ => self.can_build(city, &rules.buildings[product.id]),
        }
    }

    pub fn governments(&self) -> impl Iterator<Item = u8> {
        let may_have_any = self.sum(effect::ANY_GOVERNMENT, &Scene::default()) > 0;
        let open = self.game.rules.governments.iter().filter(move |it| {
            it.id != self.game.info.anarchy && (may_have_any || self.all_hold(&it.needs, &Scene::default()))
        });
        open.map(|government| government.id)
    }

    pub fn all_rates(&self) -> Vec<Rates> {
        let highest = self.sum(effect::HIGHEST_RATE, &Scene::default());
        let highest = if highest == 0 { 100 } else { highest.clamp(34, 100) as u8 };
        let mut all = Vec::new();
        for tax in (0..=highest).step_by(10) {
            let luxuries = (0..=highest.min(100 - tax)).step_by(10).map(|luxury| Rates { tax, luxury });
            all.extend(luxuries.filter(|rates| rates.science() <= highest));
        }
        all
    }

    /// For a seat that has so many `known` already.
    pub fn tech_cost(&self, tech: u8, known: i64) -> i64 {
        let (info, factor) = (&self.game.info, self.sum(effect::TECH_COST_FACTOR, &Scene::default()));
        let hundredths = match self.game.rules.techs.get(tech) {
            Some(tech) if info.tech_cost_style != 0 => tech.cost,
            _ => 100 * info.tech_cost_step * known,
        };
        (hundredths * factor * info.tech_cost_percent / 10_000).max(1)
    }
}

impl Game {
    pub fn is_ever_built(&self, kind: &UnitKind) -> bool {
        !kind.flags.has(unit_flag::NOT_BUILT) && !kind.flags.has(unit_flag::BARBARIANS_ONLY)
    }

    pub fn cost(&self, product: Product) -> i64 {
        let rules = &self.rules;
        let cost = if product.kind == about::UNIT {
            rules.units[product.id].cost
        } else {
            rules.buildings[product.id].cost
        };
        (cost * self.info.build_cost_percent / 100).max(1)
    }

    /// The shields that `city` would have toward `product`. Changing between units, buildings and wonders loses half.
    pub fn shields_toward(&self, city: &City, product: Product) -> i64 {
        let family = |it: Product| {
            (
                it.kind,
                it.kind == about::BUILDING && self.rules.buildings[it.id].kind <= building_kind::SMALL_WONDER,
            )
        };
        if family(product) == family(city.product_before) {
            return city.shields_before;
        }
        let has_just_built = self.info.turn - city.last_built_on <= 1;
        let safe = if has_just_built { city.last_shield_surplus.min(city.shields_before) } else { 0 };
        safe + (city.shields_before - safe) / 2
    }
}
