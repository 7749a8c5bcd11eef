//! What happens to a seat when it ends its turn.

use super::{EventKind, World};
use crate::{Cancel, Dice, Seat, Site, Unit, YieldId, Yields};

/// One step of a seat's upkeep.
type Step = fn(&mut World, Seat);

impl World {
    pub(super) fn upkeep(&mut self, seat: Seat, cancel: Cancel<'_>) {
        self.finish_captures(seat, cancel);
        let economy: [Step; 4] = if self.position.rules.economy.local {
            [Self::disband_the_unsupported, Self::collect_income, Self::produce, Self::grow_locally]
        } else {
            [Self::collect_income, Self::pay_food_and_production, Self::grow, Self::produce]
        };
        let rest: [Step; 7] = [
            Self::pay_other_yields,
            Self::fund_research,
            Self::advance_jobs,
            Self::pollute,
            Self::rest_units,
            Self::rest_cities,
            Self::lapse_offers,
        ];
        self.clear_sites(seat);
        for step in economy.into_iter().chain(rest) {
            if cancel.is_set() {
                return;
            }
            step(self, seat);
        }
    }

    /// In a local economy, food and production stay in their city.
    fn collect_income(&mut self, seat: Seat) {
        let income = self.position.income(seat);
        let shared = income - self.position.local_part(income);
        let stock = &mut self.position.holdings_mut(seat).stock;
        for id in YieldId::ALL {
            stock.credit(id, shared[id]);
        }
    }

    fn lapse_offers(&mut self, seat: Seat) {
        for rival in self.position.seats() {
            self.lapse_offer(seat, rival);
        }
    }

    /// An offer that `seat` has left unanswered counts as declined.
    pub(super) fn lapse_offer(&mut self, seat: Seat, from: Seat) {
        if self.position.decline_truce(seat, from).is_ok() {
            self.report_dealing(EventKind::TruceDeclined, seat, from, 0);
        }
    }

    fn clear_sites(&mut self, seat: Seat) {
        for index in self.position.unit_range(seat) {
            let tile = self.position.layout.units[index].tile;
            let rules = &self.position.rules;
            let (kind, reward) = match self.position.layout.land[tile.index()].site.take() {
                None => continue,
                Some(Site::Camp) => {
                    (EventKind::CampCleared, rules.bandits.as_ref().map(|rules| rules.camp_reward))
                }
                Some(Site::Ruin) => {
                    let mut dice = Dice::new(self.seed, Seat::NEUTRAL, 0, "ruin", tile.0.into());
                    (EventKind::RuinExplored, dice.pick(&rules.ruins.rewards).copied())
                }
            };
            let reward = reward.unwrap_or_default();
            self.position.holdings_mut(seat).stock += reward;
            self.report_at(kind, seat, tile, |viewer, event| {
                event.reward = if viewer == seat { reward } else { Yields::default() };
            });
        }
    }

    /// Heals the units of `owner`, gives them their moves back and brings their strengths up to date.
    pub(super) fn rest_units(&mut self, owner: Seat) {
        let research = self.position.research_effects(owner);
        for index in self.position.unit_range(owner) {
            let unit = self.position.layout.units[index];
            let fresh = Unit::new(&self.position.rules, &research, unit.id, owner, unit.kind, unit.tile);
            let healed = if unit.health < fresh.health { self.position.healing(&unit) } else { 0 };
            let health = fresh.health.min(unit.health + healed);
            self.position.layout.units[index] = Unit {
                health,
                fortified: unit.fortified,
                aboard: unit.aboard,
                camp: unit.camp,
                job: unit.job,
                ..fresh
            };
        }
    }

    pub(super) fn rest_cities(&mut self, owner: Seat) {
        let position = &mut self.position;
        let rules = position.rules.clone();
        for index in 0..position.layout.cities.len() {
            let city = &position.layout.cities[index];
            if city.owner != owner {
                continue;
            }
            let healed = position.city_healing(city);
            let production =
                (owner != Seat::NEUTRAL).then(|| position.city_income(city)[YieldId::PRODUCTION].max(0));
            let research = position.effects_from_outside(city);
            let supplied = position.supplied(owner).to_vec();
            let city = &mut position.layout.cities[index];
            if let Some(production) = production {
                city.refresh_fortifications(&rules, &supplied);
                city.refresh_strength(&rules, &research);
                (city.production, city.ordered, city.rushed) = (production, false, false);
            }
            city.health = city.max_health.min(city.health + healed);
        }
        position.count_garrisons();
    }
}
