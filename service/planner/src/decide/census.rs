//! Sums over all the seat's units and cities. They are taken once, and then follow each queue as it is filled.

use std::cell::OnceCell;

use rakip_engine::{City, Item, Tile};

use super::needs::missing_nodes;
use crate::brief::Brief;
use crate::perceive::Facts;
use crate::working::Working;

pub(super) struct Census {
    /// Units in the field or in a queue, by kind.
    pub by_kind: Vec<i32>,
    /// The production that the queues still need.
    pub queues_need: i64,
    pub queued_upkeep: i64,
    pub due_upkeep: i64,
    /// The gold that cities on coinage add.
    pub coined: i64,
    /// The cities that are large enough to want workers.
    pub large_cities: i32,
    /// The soldiers that the seat keeps in garrisons.
    pub garrisons: i32,
    /// The city to which the capital should move.
    pub refuge: Option<Tile>,
    lacks_a_node: OnceCell<bool>,
}

impl Census {
    pub fn take(brief: &Brief<'_>, facts: &Facts, view: &Working<'_>) -> Self {
        brief.work.spend(view.units_of(brief.seat).len() + view.cities().len());
        let mut by_kind = vec![0; view.rules().units.len()];
        view.units_of(brief.seat).iter().for_each(|unit| by_kind[unit.kind.index()] += 1);
        let large = |city: &&City| city.population >= brief.weights.worker_city_size;
        let mut census = Self {
            by_kind,
            queues_need: 0,
            queued_upkeep: 0,
            due_upkeep: view.unit_upkeep(brief.seat),
            coined: 0,
            large_cities: view.cities_of(brief.seat).filter(large).count() as i32,
            garrisons: facts.garrisons(brief),
            refuge: refuge(facts),
            lacks_a_node: OnceCell::new(),
        };
        view.cities_of(brief.seat).for_each(|city| census.count_queue(view, city.tile, 1));
        census
    }

    /// Adds the queue of the city on `tile`, or with a `sign` of -1 takes it out.
    pub fn count_queue(&mut self, view: &Working<'_>, tile: Tile, sign: i32) {
        let Some(city) = view.city_at(tile) else { return };
        for item in &city.queue {
            if let Item::Unit(kind) = *item {
                self.by_kind[kind.index()] += sign;
                self.queued_upkeep += i64::from(sign * view.rules().unit(kind).upkeep);
            }
        }
        self.queues_need += i64::from(sign) * view.queue_needs(city);
        self.coined += i64::from(sign) * coined(view, city);
    }

    /// Whether some unit needs a node that the seat's territory lacks.
    pub fn lacks_a_node(&self, view: &Working<'_>) -> bool {
        *self.lacks_a_node.get_or_init(|| !missing_nodes(view).is_empty())
    }
}

pub(super) fn coined(view: &Working<'_>, city: &City) -> i64 {
    let gold = |percent: i32| i64::from(view.estate_of(city).draw_limit) * i64::from(percent) / 100;
    view.coinage_percent(city).map_or(0, gold)
}

fn refuge(facts: &Facts) -> Option<Tile> {
    let safest = facts.homes.iter().filter(|home| !home.capital).min_by_key(|home| home.garrison.soldiers)?;
    // It must not become untenable in its turn.
    let mut untenable = facts.homes.iter().filter(|home| home.garrison.untenable);
    untenable.any(|home| safest.garrison.soldiers < home.garrison.soldiers).then_some(safest.tile)
}
