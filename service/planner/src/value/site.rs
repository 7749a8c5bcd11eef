//! What a tile is worth as the site of a city.

use std::rc::Rc;

use rakip_engine::rules::NodeId;
use rakip_engine::{Seat, Tile, View, YieldId};
use smallvec::SmallVec;

use crate::knowledge::facts::Facts;
use crate::knowledge::input::TurnInput;
use crate::{Obstacle, Score, TermName};

pub(crate) struct SiteValues<'a> {
    pub input: &'a TurnInput<'a>,
    pub facts: Rc<Facts>,
    /// The nodes that some unit needs and the seat lacks.
    pub missing: Vec<NodeId>,
    /// Sites that other settlers are bound for.
    pub claimed: Vec<Tile>,
}

impl SiteValues<'_> {
    /// For a settler that is `steps` away.
    pub fn score(&self, view: &View, site: Tile, steps: i32) -> Result<Score, Obstacle> {
        let (input, weights, rules) = (self.input, self.input.weights, &view.rules().city);
        if self.facts.danger.covers(site) {
            return Err(Obstacle::Dangerous);
        }
        if view.units_at(site).any(|unit| {
            unit.owner != input.seat
                && (view.stack_size() == 1 || view.standing(input.seat, unit.owner).is_opposed())
        }) {
            return Err(Obstacle::Occupied);
        }
        input.work.spend(self.claimed.len());
        if self.claimed.iter().any(|&other| view.grid().distance(other, site) <= rules.spacing) {
            return Err(Obstacle::Taken);
        }
        // In hundredths.
        let worth = |tile: Tile| {
            let income = view.land_income(view.land(tile));
            100 * income.total()
                + i64::from(income[YieldId::FOOD]) * i64::from(weights.site_food_percent - 100)
        };
        let (mut yields, mut nodes, mut richest) = (0, 0, [0; 3]);
        let mut gained = SmallVec::<[NodeId; 4]>::new();
        for tile in view.grid().within(site, rules.territory) {
            let land = view.land(tile);
            if land.owner != Seat::NEUTRAL || !view.is_in_work_radius(site, tile) {
                continue;
            }
            yields += worth(tile);
            if tile != site && weights.site_best_percent > 0 {
                richest[0] = richest[0].max(worth(tile));
                richest.sort_unstable();
            }
            let Some(node) = land.node else { continue };
            nodes += 1;
            if self.missing.contains(&node) && !gained.contains(&node) {
                gained.push(node);
            }
        }
        yields += (worth(site) + richest.iter().sum::<i64>()) * i64::from(weights.site_best_percent) / 100;
        let spread = self.facts.nearest_city(input, site).map_or(0, |(_, distance)| distance);
        let border = 2 * weights.enemy_near_distance;
        let crowding = self.facts.frontier(input, site).map_or(0, |distance| (border - distance).max(0));
        let seas = &self.facts.seas;
        let is_first_port = seas.ports.is_empty() && seas.is_on_the_sea(view, site);
        Ok(Score::of(
            TermName::Yields,
            input.scale.yields(yields * i64::from(weights.site_yield_worth) / 100),
        )
        .plus(TermName::Nodes, nodes * weights.node_worth)
        .plus(TermName::MissingResource, gained.len() as i32 * weights.missing_resource_worth)
        .plus(TermName::Port, if is_first_port { weights.port_worth } else { 0 })
        .minus(TermName::Distance, steps * weights.site_distance_cost)
        .minus(TermName::Spread, spread * weights.site_spread_cost)
        .minus(TermName::RivalNear, crowding * weights.site_rival_cost)
        .minus(
            TermName::CampNear,
            if self.facts.danger.near_camp(site) { weights.site_camp_cost } else { 0 },
        ))
    }
}
