//! Weighs an item that `opponents.toml` gives no weight, by its role and by what it does.

use rakip_engine::rules::{BuildingId, ResearchId, UnitKind, UnitKindId};
use rakip_engine::{City, Item, Rules};

use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;
use crate::profile::{ItemPreference, only_fortifies};
use crate::strategy::needs::Needs;
use crate::value::final_points::{Outlook, turns_to_build};
use crate::{Profile, Score, TermName};

/// No item is taken for more than this many times as good as an ordinary one, in percent.
pub(crate) const MOST_UNLISTED_VALUE: i64 = 1000;

/// The preference whose situations apply to `item`: its own if the file mentions it, else its model's, else its role's.
pub(crate) fn preference_for<'a>(
    profile: &'a Profile,
    rules: &Rules,
    item: Item,
) -> Option<&'a ItemPreference> {
    let own = profile.preference(item)?;
    if profile.listed_weight(item).is_some() || *own != ItemPreference::default() {
        return Some(own);
    }
    model(profile, rules, item)
        .map_or(Some(profile.role_preference(item)), |(kind, _)| profile.preference(Item::Unit(kind)))
}

/// The listed unit of its role after which `item` is valued, and that one's weight: the best liked of those
/// that it outclasses, else the nearest in might.
fn model(profile: &Profile, rules: &Rules, item: Item) -> Option<(UnitKindId, i32)> {
    let Item::Unit(id) = item else { return None };
    let kind = rules.unit(id);
    let peers = kinds(rules).filter(|&(peer, other)| {
        is_peer(other, kind)
            && other.cost.is_some()
            && profile.preference(Item::Unit(peer)).is_some_and(|it| !it.never)
    });
    let listed = peers.filter_map(|(peer, _)| Some((peer, profile.listed_weight(Item::Unit(peer))?)));
    listed.filter(|&(_, weight)| weight > 0).min_by_key(|&(peer, weight)| match rules.unit(peer) {
        other if outclasses(kind, other) => -i64::from(weight) - 1,
        other => (might(kind) - might(other)).abs(),
    })
}

/// Whether the city could build a unit that is strictly better than `id`. Between two listed ones the weights decide.
pub(crate) fn is_outclassed(
    profile: &Profile,
    rules: &Rules,
    can_build: impl Fn(Item) -> bool,
    id: UnitKindId,
) -> bool {
    let listed = |id| profile.listed_weight(Item::Unit(id));
    kinds(rules).any(|(rival, other)| {
        (listed(id).is_none() || listed(rival).is_none())
            && outclasses(other, rules.unit(id))
            && listed(rival) != Some(0)
            && profile.preference(Item::Unit(rival)).is_some_and(|preference| !preference.never)
            && can_build(Item::Unit(rival))
    })
}

/// Whether the two do the same work, on land or at sea.
fn is_peer(kind: &UnitKind, other: &UnitKind) -> bool {
    kind.role == other.role && kind.ship == other.ship
}

fn outclasses(kind: &UnitKind, other: &UnitKind) -> bool {
    let virtues = |it: &UnitKind| {
        let (cost, moves) = (it.cost.unwrap_or(i32::MAX), it.moves.into());
        [
            -cost,
            -it.cost_per_city,
            -(it.upkeep.total() as i32),
            it.health,
            it.attack,
            it.defence,
            it.range,
            it.city_attack_percent,
            it.heals,
            moves,
            it.sight,
            it.capacity as i32,
            -it.citizen_cost,
        ]
    };
    is_peer(kind, other) && kind.class == other.class && {
        let (ours, theirs) = (virtues(kind), virtues(other));
        ours.iter().zip(&theirs).all(|(ours, theirs)| ours >= theirs) && ours != theirs
    }
}

/// Strength counts twice, since it both deals damage and spares it. A unit that shoots is seldom struck.
fn might(kind: &UnitKind) -> i64 {
    if !kind.fights() {
        return 1;
    }
    let attack = i64::from(kind.attack) * i64::from(400 + kind.city_attack_percent) / 400;
    let strength = attack * if kind.range > 1 { 3 } else { 1 } + i64::from(kind.defence);
    let might = strength.saturating_mul(strength).saturating_mul(kind.health.into());
    (might.saturating_mul(10 + i64::from(kind.moves.min(10))) / 10).clamp(1, 1 << 48)
}

fn might_for_cost(kind: &UnitKind) -> i64 {
    (might(kind) * 100 / i64::from(kind.cost.unwrap_or(1).max(1))).max(1)
}

fn kinds(rules: &Rules) -> impl Iterator<Item = (UnitKindId, &UnitKind)> {
    rules.units.iter().enumerate().map(|(index, kind)| (UnitKindId(index as u8), kind))
}

/// Values items for one city.
pub(crate) struct UnlistedValue<'a> {
    pub input: &'a TurnInput<'a>,
    pub view: &'a PlannedView<'a>,
    pub city: &'a City,
    pub needs: &'a Needs,
    pub outlook: &'a Outlook,
}

impl UnlistedValue<'_> {
    /// The weight of an ordinary item of this role and cost, times `scale`, times how much better this one is.
    pub fn weigh(&self, item: Item, scale: i32) -> Score {
        let (input, view, rules) = (self.input, self.view, self.view.rules());
        input.work.spend(rules.units.len() + 16);
        let (weight, value) = if let Item::Unit(id) = item
            && let Some((model, weight)) = model(input.profile, rules, item)
        {
            (weight.into(), might(rules.unit(id)) * 100 / might(rules.unit(model)))
        } else {
            // A unit that gets dearer with each city is worth no more for that.
            let price =
                i64::from(input.profile.list_price(item).unwrap_or_else(|| view.cost(input.seat, item)));
            (
                (price * input.profile.role_percent(item) + 99) / 100,
                self.merit_percent(item, view.cost(input.seat, item)),
            )
        };
        Score::of(TermName::RoleWeight, weight)
            .times(TermName::Scale, scale)
            .percent(TermName::Merit, value.min(MOST_UNLISTED_VALUE))
    }

    fn merit_percent(&self, item: Item, cost: i32) -> i64 {
        let (input, view, rules) = (self.input, self.view, self.view.rules());
        let par = input.scale.yields(i64::from(cost) * i64::from(input.weights.par_payoff)).max(1);
        match item {
            Item::Unit(id) if rules.unit(id).fights() => {
                let kind = rules.unit(id);
                (might_for_cost(kind) * 100 / self.best_in_service(kind).unwrap_or(1)).clamp(1, 100)
            }
            Item::Unit(_) => 100,
            Item::Building(id) if only_fortifies(&rules.buildings[id.index()]) => {
                self.use_of_walls_percent(id)
            }
            Item::Building(id) => self.building_points(id) * 100 / par,
            Item::Research(node) => {
                let own = self.outlook.final_points(input, view, self.city, item).unwrap_or(0);
                let next =
                    rules.research.iter().enumerate().filter(|(_, next)| next.requires.contains(&node));
                // A node that only leads on is still worth a step.
                let beyond =
                    next.map(|(next, _)| self.unlocked_by(ResearchId(next as u8)) / 3 + par / 10).max();
                (own + self.unlocked_by(node) + beyond.unwrap_or(0)) * 100 / par
            }
        }
    }

    /// With what it supplies to the seat's cities.
    fn building_points(&self, id: BuildingId) -> i64 {
        let (input, view, city) = (self.input, self.view, self.city);
        input.work.spend(64);
        let points = |id| self.outlook.final_points(input, view, city, Item::Building(id)).unwrap_or(0);
        let turns = self.outlook.turns_left - turns_to_build(view, city, Item::Building(id));
        let gift = view.rules().buildings[id.index()].supplies.map_or(0, |gift| {
            let lacking = view.cities_of(input.seat).filter(|city| !city.buildings.contains(&gift)).count();
            points(gift) * lacking as i64 * turns.max(0) / self.outlook.turns_left.max(1)
        });
        let opened =
            view.rules().buildings.iter().zip(0..).filter(|(next, _)| next.needs_building == Some(id));
        let next = opened.map(|(_, next)| points(BuildingId(next))).fold(0, i64::max);
        (points(id) + gift + next / 4).clamp(0, i32::MAX.into())
    }

    /// For walls against some classes, the share of the enemies that it knows of, or else of all soldiers, that they hold off.
    fn use_of_walls_percent(&self, id: BuildingId) -> i64 {
        let rules = self.view.rules();
        let building = &rules.buildings[id.index()];
        if building.effects.city_defence_percent + building.effects.city_health > 0 {
            return 100;
        }
        let soldiers = kinds(rules).filter(|(_, kind)| kind.fights()).map(|(id, _)| (id, 1));
        let foes = self.needs.foes().map(|(id, count)| (id, count * rules.units.len() as i32));
        let (mut held_off, mut all) = (0, 0);
        for (kind, count) in soldiers.chain(foes) {
            all += i64::from(count);
            held_off +=
                i64::from(count) * i64::from(building.defence_against.against(rules.unit(kind).class) > 0);
        }
        held_off * 100 * i64::from(self.input.weights.heeds_class_bonuses) / all.max(1)
    }

    /// What it is worth that `node` opens the first transport, or more of the sea, to a seat that needs the sea.
    fn seas_opened_by(&self, node: ResearchId, turns: i64) -> i64 {
        let (rules, fleet) = (self.view.rules(), self.needs.fleet);
        let is_new_ferry = |kind: &UnitKind| kind.capacity > 0 && kind.needs_research == Some(node);
        let opens_water = |(id, _): (UnitKindId, _)| {
            rules
                .gates(rules.movement_class(id))
                .iter()
                .any(|&(terrain, key)| key == node && rules.is_water(terrain))
        };
        if !fleet.needs_the_sea || !rules.units.iter().any(is_new_ferry) && !kinds(rules).any(opens_water) {
            return 0;
        }
        i64::from(self.input.weights.new_city_worth) * turns / if fleet.is_shut_in { 1 } else { 8 }
    }

    /// What the seat would gain by the buildings, the units and the improvements that `node` opens.
    fn unlocked_by(&self, node: ResearchId) -> i64 {
        let (input, view, rules, outlook) = (self.input, self.view, self.view.rules(), self.outlook);
        if !input.work.affords(rules.units.len() + rules.buildings.len()) {
            return 0;
        }
        let buildings = rules.buildings.iter().enumerate().filter(|(_, it)| it.needs_research == Some(node));
        let built = buildings.map(|(index, building)| {
            // They must still be paid for, and not every city will.
            self.building_points(BuildingId(index as u8)) * if building.wonder { 1 } else { outlook.cities }
                / 4
        });
        let units = rules.units.iter().filter(|kind| {
            let has_use = !kind.ship || kind.fights() && self.needs.fleet.warships > 0;
            kind.needs_research == Some(node) && self.has_node_for(kind) && has_use
        });
        let gain_percent = units.map(|kind| {
            self.best_in_service(kind)
                .map_or(50, |best| (might_for_cost(kind) * 100 / best - 100).clamp(0, 100))
        });
        let turns = (outlook.turns_left - turns_to_build(view, self.city, Item::Research(node))).max(0);
        let army = outlook.soldiers.max(outlook.cities) * i64::from(input.weights.strength_worth) * turns;
        let army = army * gain_percent.max().unwrap_or(0) / 100;
        (built.sum::<i64>()
            + army
            + self.improvements_opened_by(node, turns)
            + self.seas_opened_by(node, turns))
        .min(i32::MAX.into())
    }

    /// What the best of them would add to each tile that this city works, if every city were like it.
    fn improvements_opened_by(&self, node: ResearchId, turns: i64) -> i64 {
        let (input, view, improvements) = (self.input, self.view, &self.view.rules().improvements);
        let opened = || improvements.iter().filter(|it| it.needs_research == Some(node));
        let tiles = view.economy_of(self.city).tiles();
        if opened().next().is_none() || !input.work.affords(tiles.len() * improvements.len()) {
            return 0;
        }
        let prices = self.outlook.prices.in_city(input, view, self.city);
        let mut each_turn = 0;
        for land in tiles.iter().filter(|tile| tile.worked).map(|tile| view.land(tile.tile)) {
            let has = land.improvement.map_or(0, |id| improvements[id.index()].income.weighed(prices));
            let suited = opened().filter(|it| it.terrain.contains(&land.terrain));
            each_turn += suited.map(|it| it.income.weighed(prices) - has).fold(0, i64::max);
        }
        // Workers take about half of the time to build them.
        input.scale.yields(each_turn).min(i32::MAX.into()) * self.outlook.cities * turns / 2
    }

    /// The most might for its cost among the peers of a unit that the seat can build.
    fn best_in_service(&self, like: &UnitKind) -> Option<i64> {
        let knows = |node| self.view.holdings(self.input.seat).level(node) > 0;
        let open = self.view.rules().units.iter().filter(|kind| {
            is_peer(kind, like)
                && kind.cost.is_some()
                && kind.needs_research.is_none_or(knows)
                && !kind.obsolete_with.is_some_and(knows)
                && self.has_node_for(kind)
        });
        open.map(might_for_cost).max()
    }

    fn has_node_for(&self, kind: &UnitKind) -> bool {
        kind.needs_node.is_none_or(|node| self.view.owns(node))
    }
}
