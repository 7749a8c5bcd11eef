//! What is legal in a ruleset, and probably not what its author meant.

use super::{Ability, Effects, Rules};
use crate::{Invalid, YieldId};

impl Rules {
    /// Content that no match on a generated map can use.
    pub fn warnings(&self) -> Vec<Invalid> {
        let mut warnings = Vec::new();
        if !self.units.iter().any(|kind| kind.can(Ability::Capture) && kind.cost.is_some()) {
            warnings.push(Invalid::new("units", "no melee unit can be built, and only those take cities"));
        }
        let incomes = self
            .terrain
            .iter()
            .map(|terrain| terrain.income)
            .chain(self.nodes.iter().map(|node| node.income));
        if incomes.chain([self.city.income]).all(|income| income[YieldId::PRODUCTION] == 0) {
            warnings.push(Invalid::new("city.income", "nothing yields production, so cities build nothing"));
        }
        if self.economy.unit_cap == Some(0) && self.economy.unit_cap_per_city == 0 {
            warnings.push(Invalid::new(
                "economy.unit_cap",
                "is 0 however many cities a seat has, so no unit can be built",
            ));
        }
        if self.dice.is_some() && self.combat.counter_damage > 0 {
            warnings.push(Invalid::new("combat.counter_damage", "has no effect in a game with [dice]"));
        }
        if self.economy.research_yield.is_some_and(|id| !self.is_ever_gained(id)) {
            warnings.push(Invalid::new(
                "economy.research_yield",
                "nothing yields it, so no research is finished",
            ));
        }
        for (index, kind) in self.units.iter().enumerate() {
            let mut warn = |key: &str, cause: &str| {
                warnings.push(Invalid::new(
                    format_args!("units[{index}].{key}"),
                    format_args!("{:?} {cause}", kind.name),
                ));
            };
            if kind.needs_node.is_some_and(|node| self.nodes[node.index()].per_seat == 0) {
                warn("needs_node", "needs a resource whose per_seat is 0, so generated maps have none");
            }
            if kind.obsolete_with.is_some() && kind.obsolete_with == kind.needs_research {
                warn("obsolete_with", "is made obsolete by the research that unlocks it");
            }
            if kind.citizen_cost >= self.city.population_cap
                && self.effects().all(|it| it.population_cap <= 0)
            {
                warn("citizen_cost", "takes more citizens than a city can spare, so it is never finished");
            }
            if kind.can(Ability::Improve) && self.works().next().is_none() {
                warn("role", "is a worker, and the game has no roads, pollution or improvements");
            }
        }
        if self.features.ships
            && self.map.sea.is_none()
            && !self.terrain.iter().any(|it| it.water && it.map_percent > 0)
        {
            warnings.push(Invalid::new("map.sea", "the game has ships, and generated maps have no water"));
        }
        let doctrine_needed =
            |node: &super::Research| node.requires.iter().any(|id| self.research[id.index()].doctrine);
        for (index, node) in
            self.research.iter().enumerate().filter(|(_, node)| node.doctrine && doctrine_needed(node))
        {
            let cause = format_args!(
                "{:?} is a doctrine that requires another, and a seat takes only one",
                node.name
            );
            warnings.push(Invalid::new(format_args!("research[{index}].requires"), cause));
        }
        if self.works().next().is_some() && !self.units.iter().any(|kind| kind.can(Ability::Improve)) {
            warnings.push(Invalid::new("units", "the game has work for workers, and no unit is one"));
        }
        warnings
    }

    fn effects(&self) -> impl Iterator<Item = &Effects> {
        self.buildings.iter().map(|it| &it.effects).chain(self.research.iter().map(|it| &it.effects))
    }

    /// Whether some city could have an income of it.
    fn is_ever_gained(&self, id: YieldId) -> bool {
        let mut incomes = vec![self.city.income];
        incomes.extend(self.terrain.iter().map(|it| it.income));
        incomes.extend(self.nodes.iter().map(|it| it.income));
        incomes.extend(self.improvements.iter().map(|it| it.income));
        incomes.extend(self.roads.iter().map(|it| it.income));
        incomes.extend(self.effects().map(|it| it.income));
        incomes.extend(self.buildings.iter().flat_map(|it| &it.nearby).map(|it| it.income));
        let is_coined = id == YieldId::GOLD && self.buildings.iter().any(|it| it.coinage_percent.is_some());
        is_coined || incomes.iter().any(|income| income[id] > 0)
    }
}
