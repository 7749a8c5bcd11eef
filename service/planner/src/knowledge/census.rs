//! Sums over all the seat's units and cities. They are taken once, and then follow each queue as it is filled.

use std::cell::OnceCell;

use rakip_engine::rules::{NodeId, UnitKind};
use rakip_engine::{City, Item, Rules, Tile, Yields};

use crate::knowledge::backlog::Backlog;
use crate::knowledge::facts::Facts;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;

pub(crate) struct Census {
    /// Units in the field or in a queue, by kind.
    pub by_kind: Vec<i32>,
    /// The production that the queues still need.
    pub queues_need: i64,
    pub queued_upkeep: Yields,
    pub due_upkeep: Yields,
    /// The gold that cities on coinage add.
    pub coined: i64,
    /// The cities that are large enough to want workers.
    pub large_cities: i32,
    /// The soldiers that the seat keeps in garrisons.
    pub garrisons: i32,
    /// The city to which the capital should move.
    pub refuge: Option<Tile>,
    lacks_a_node: OnceCell<bool>,
    backlog: OnceCell<Backlog>,
}

impl Census {
    pub fn take(input: &TurnInput<'_>, facts: &Facts, view: &PlannedView<'_>) -> Self {
        input.work.spend(view.units_of(input.seat).len() + view.cities().len());
        let mut by_kind = vec![0; view.rules().units.len()];
        for unit in view.units_of(input.seat) {
            by_kind[unit.kind.index()] += 1;
        }
        let large = |city: &&City| city.population >= input.weights.worker_city_size;
        let mut census = Self {
            by_kind,
            queues_need: 0,
            queued_upkeep: Yields::default(),
            due_upkeep: view.upkeep(input.seat),
            coined: 0,
            large_cities: view.cities_of(input.seat).filter(large).count() as i32,
            garrisons: facts.garrisons(input),
            refuge: refuge(facts),
            lacks_a_node: OnceCell::new(),
            backlog: OnceCell::new(),
        };
        for city in view.cities_of(input.seat) {
            census.count_queue(view, city.tile, 1);
        }
        census
    }

    /// Adds the queue of the city on `tile`, or with a `sign` of -1 takes it out.
    pub fn count_queue(&mut self, view: &PlannedView<'_>, tile: Tile, sign: i32) {
        let Some(city) = view.city_at(tile) else { return };
        for item in &city.queue {
            if let Item::Unit(kind) = *item {
                self.by_kind[kind.index()] += sign;
            }
            let upkeep = view.rules().upkeep_of(*item);
            self.queued_upkeep =
                if sign > 0 { self.queued_upkeep + upkeep } else { self.queued_upkeep - upkeep };
        }
        self.queues_need += i64::from(sign) * view.queue_needs(city);
        self.coined += i64::from(sign) * coined(view, city);
    }

    /// The units, in the field or in a queue, of the kinds that are `wanted`.
    pub fn count(&self, rules: &Rules, wanted: impl Fn(&UnitKind) -> bool) -> i32 {
        rules.units.iter().zip(&self.by_kind).filter(|(kind, _)| wanted(kind)).map(|(_, count)| count).sum()
    }

    pub fn backlog(&self, input: &TurnInput<'_>, view: &PlannedView<'_>) -> Backlog {
        *self.backlog.get_or_init(|| Backlog::count(input, view))
    }

    /// Whether some unit needs a node that the seat's territory lacks.
    pub fn lacks_a_node(&self, view: &PlannedView<'_>) -> bool {
        *self.lacks_a_node.get_or_init(|| !missing_nodes(view).is_empty())
    }
}

fn coined(view: &PlannedView<'_>, city: &City) -> i64 {
    let gold = |percent: i32| i64::from(view.economy_of(city).draw_limit) * i64::from(percent) / 100;
    view.coinage_percent(city).map_or(0, gold)
}

fn refuge(facts: &Facts) -> Option<Tile> {
    let safest =
        facts.cities.iter().filter(|city| !city.capital).min_by_key(|city| city.garrison.soldiers)?;
    // It must not become untenable in its turn.
    let mut untenable = facts.cities.iter().filter(|city| city.garrison.untenable);
    untenable.any(|city| safest.garrison.soldiers < city.garrison.soldiers).then_some(safest.tile)
}

/// The nodes that some unit needs and the seat's territory lacks.
pub(crate) fn missing_nodes(view: &PlannedView<'_>) -> Vec<NodeId> {
    let mut nodes: Vec<NodeId> = view.rules().units.iter().filter_map(|kind| kind.needs_node).collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes.retain(|&node| !view.owns(node));
    nodes
}
