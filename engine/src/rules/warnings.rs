//! What is legal in a ruleset, and probably not what its author meant.

use super::{Ability, Rules};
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
}
