//! Fits a view's rules to a host whose game the ruleset only approximates.

use std::sync::Arc;

use crate::limits::RULE_NUMBER;
use crate::rules::UnitKind;
use crate::{Rules, Unit, UnitId, View};

/// What a soldier of average strength is taken to cost, where the ruleset gives no costs.
const USUAL_COST: i64 = 20;
/// The default `[combat]` suits soldiers of this health.
const USUAL_HEALTH: i64 = 100;

/// What a host has shown of its own rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Fit {
    /// It says what may be built, so the ruleset may have left the costs out.
    pub builds: bool,
    /// It says what attacks do, so the ruleset may have left `[city]` and `[combat]` out.
    pub attacks: bool,
    /// The damage of its attacks, in percent of what the ruleset gives, if it has previewed any.
    pub damage_percent: Option<i64>,
}

impl View {
    /// Brings the rules of this view's what-ifs nearer to those of its host.
    pub fn fit(&mut self, fit: Fit) {
        let rules = self.rules().clone();
        let soldiers = || rules.units.iter().filter(|kind| kind.fights());
        let mean =
            |of: fn(&UnitKind) -> i64| soldiers().map(of).sum::<i64>() / soldiers().count().max(1) as i64;
        if fit.builds && soldiers().all(|kind| kind.cost.is_none()) {
            let usual = mean(strength).max(1);
            for kind in &mut self.rules_mut().units {
                let cost = if kind.fights() { USUAL_COST * strength(kind) / usual } else { USUAL_COST };
                kind.cost.get_or_insert(cost.clamp(1, RULE_NUMBER.into()) as i32);
            }
        }
        let mut health_percent = 100;
        if fit.attacks && !rules.features.own_combat {
            health_percent = mean(|kind| kind.health.into()) * 100 / USUAL_HEALTH;
        }
        self.scale_combat(fit.damage_percent.unwrap_or(health_percent), health_percent);
        let shows_city_health = self.cities().iter().any(|city| Some(city.health) != rules.city.health);
        if fit.attacks && !rules.features.own_city && !shows_city_health {
            self.open_cities();
        }
    }

    /// Sets what one of the seat's units may still do this turn.
    pub fn set_readiness(&mut self, id: UnitId, moves_left: u8, moved: bool, acted: bool) {
        if let Some(&unit) = self.unit(self.seat, id) {
            self.position.replace_unit(Unit { moves_left, moved, acted, ..unit });
        }
    }

    fn scale_combat(&mut self, damage_percent: i64, healing_percent: i64) {
        if damage_percent == 100 && healing_percent == 100 {
            return;
        }
        let scale = |number: &mut i32, percent: i64| {
            let scaled = (i64::from(*number).saturating_mul(percent) / 50 + 1) / 2;
            *number = scaled.clamp((*number).min(1).into(), RULE_NUMBER.into()) as i32;
        };
        let combat = &mut self.rules_mut().combat;
        for damage in [&mut combat.damage, &mut combat.counter_damage, &mut combat.least_damage] {
            scale(damage, damage_percent);
        }
        for healing in [
            &mut combat.healing,
            &mut combat.territory_healing,
            &mut combat.city_healing,
            &mut combat.fortify_healing,
        ] {
            scale(healing, healing_percent);
        }
    }

    /// Leaves the cities with no health of their own.
    fn open_cities(&mut self) {
        self.rules_mut().city.health = None;
        for city in &mut self.position.layout.cities {
            (city.health, city.max_health, city.defence) = (0, 1, 100);
        }
        self.position.count_garrisons();
    }

    fn rules_mut(&mut self) -> &mut Rules {
        Arc::make_mut(&mut self.position.rules)
    }
}

fn strength(kind: &UnitKind) -> i64 {
    (i64::from(kind.attack + kind.defence) * i64::from(kind.health) * 10_000).isqrt()
}
