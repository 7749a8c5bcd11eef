//! Which items one city may choose from.

use rakip_engine::rules::{Ability, ResearchId, Role, UnitKind};
use rakip_engine::{Catalogue, City, Command, CommandKind, Item, Rules, View};

use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;
use crate::profile::Situations;
use crate::strategy::needs::Needs;
use crate::value::final_points::turns_to_build;
use crate::value::unlisted::{is_outclassed, preference_for};
use crate::{Obstacle, TermName};

pub(crate) struct BuildChoice<'a> {
    pub input: &'a TurnInput<'a>,
    pub view: &'a PlannedView<'a>,
    pub city: &'a City,
    pub needs: &'a Needs,
    pub situations: Situations,
    /// A settler from this city could walk to a known site.
    pub site_known: bool,
    /// The city's water leads to other land.
    pub on_the_sea: bool,
    /// Only what defends the city counts.
    pub defence: bool,
}

impl BuildChoice<'_> {
    /// Why the city may not choose `item`, if anything. `check` says what it can build.
    pub fn admit(&self, check: impl Fn(Item) -> Result<(), Obstacle>, item: Item) -> Result<(), Obstacle> {
        let (profile, rules) = (self.input.profile, self.view.rules());
        self.input.permit_item(item)?;
        preference_for(profile, rules, item).ok_or(Obstacle::NoWeight)?.check(self.situations)?;
        if self.defence && !defends(self.view.rules(), item) {
            return Err(Obstacle::NotDefensive);
        }
        let research_open =
            self.situations.has(TermName::QuotaFull) || self.situations.has(TermName::Surplus);
        if matches!(item, Item::Research(_)) && !research_open && research_waits(rules) {
            return Err(Obstacle::ResearchGated);
        }
        self.check_use(item)?;
        check(item)?;
        match item {
            Item::Research(node) if self.is_second_best_doctrine(node) => {
                return Err(Obstacle::OtherDoctrine);
            }
            Item::Unit(kind)
                if is_outclassed(
                    profile,
                    rules,
                    |other| check(other).is_ok() && self.input.permit_item(other).is_ok(),
                    kind,
                ) =>
            {
                return Err(Obstacle::Outclassed);
            }
            Item::Unit(kind) if !self.defence && !self.needs.bears(rules.unit(kind).upkeep) => {
                return Err(Obstacle::Upkeep);
            }
            Item::Building(_) if !self.defence && !self.needs.bears(rules.upkeep_of(item)) => {
                return Err(Obstacle::Upkeep);
            }
            Item::Unit(kind)
                if !self.will_have_citizens_for(item, rules.unit(kind).citizen_cost)
                    && !self.may_save_for(item) =>
            {
                return Err(Obstacle::TooFewCitizens);
            }
            Item::Unit(kind)
                if !self.defence
                    && rules.unit(kind).fights_on_land()
                    && self.needs.has_most_army(self.input) =>
            {
                return Err(Obstacle::NotWorthwhile);
            }
            Item::Unit(kind) if rules.unit(kind).ship => self.check_ship(rules.unit(kind))?,
            Item::Building(id) if rules.buildings[id.index()].wonder && self.has_faster_sister(item) => {
                return Err(Obstacle::SlowerCity);
            }
            Item::Research(_) | Item::Unit(_) | Item::Building(_) => {}
        }
        let command = || Command::SetQueue { city: self.city.tile, items: self.queue_led_by(item) };
        self.input.permit(CommandKind::SetQueue, command)
    }

    /// The same for research that a yield of its own pays for.
    pub fn admit_research(&self, node: ResearchId) -> Result<(), Obstacle> {
        let (profile, item) = (self.input.profile, Item::Research(node));
        self.input.permit_item(item)?;
        preference_for(profile, self.view.rules(), item).ok_or(Obstacle::NoWeight)?.check(self.situations)?;
        if self.input.menu_for(CommandKind::SetResearch).is_none() {
            self.view.check_research(self.input.seat, node).map_err(Obstacle::Rules)?;
        }
        if self.is_second_best_doctrine(node) { Err(Obstacle::OtherDoctrine) } else { Ok(()) }
    }

    fn check_ship(&self, kind: &UnitKind) -> Result<(), Obstacle> {
        if !self.on_the_sea {
            return Err(Obstacle::NoSea);
        }
        let is_wanted = kind.role == Role::Scout || self.needs.fleet_need_percent(self.input, kind).is_some();
        if is_wanted { Ok(()) } else { Err(Obstacle::EnoughShips) }
    }

    /// Whether the city will have more than so many `citizens` by the time that it has paid for `item`.
    pub fn will_have_citizens_for(&self, item: Item, citizens: i32) -> bool {
        let (view, city) = (self.view, self.city);
        if city.population > citizens {
            return true;
        }
        let economy = view.economy_of(city);
        let wait = i64::from(self.input.weights.settler_wait_turns);
        let food = i64::from(city.food)
            + economy.food_surplus(economy.income) * (turns_to_build(view, city, item) + 1 + wait);
        let lacking = i64::from(citizens + 1 - city.population);
        (lacking == 1 || wait > 0)
            && citizens < economy.population_cap
            && food >= lacking * i64::from(view.growth_cost(city))
    }

    /// A seat that lets settlers wait at all would rather have production wait for one than go to waste.
    fn may_save_for(&self, item: Item) -> bool {
        self.input.weights.settler_wait_turns > 0 && is_settler(self.view.rules(), item)
    }

    /// Whether the city is too small for `item`, and is not growing.
    fn waits_in_vain_for_citizens(&self, item: Item) -> bool {
        let economy = self.view.economy_of(self.city);
        unit_kind(self.view.rules(), item).is_some_and(|kind| kind.citizen_cost >= self.city.population)
            && self.view.rules().economy.local
            && economy.food_surplus(economy.income) <= 0
    }

    /// Why `item` would be of no use once it is built, if it would not.
    pub fn check_use(&self, item: Item) -> Result<(), Obstacle> {
        let rules = self.view.rules();
        match item {
            Item::Unit(_) if is_settler(rules, item) => {
                if !self.input.permits_kind(CommandKind::FoundCity) {
                    return Err(Obstacle::ByRequest);
                }
                if !self.needs.settler_wanted {
                    return Err(Obstacle::EnoughSettlers);
                }
                let citizens = unit_kind(rules, item).map_or(0, |kind| kind.citizen_cost);
                if self.input.turns_left() < i64::from(self.input.weights.last_settler_turns * citizens) {
                    return Err(Obstacle::TooLate);
                }
                if self.waits_in_vain_for_citizens(item) {
                    return Err(Obstacle::TooFewCitizens);
                }
                if self.site_known { Ok(()) } else { Err(Obstacle::NoSite) }
            }
            Item::Unit(kind) if rules.unit(kind).role == Role::Worker && !self.needs.has_jobs => {
                Err(Obstacle::NoJobs)
            }
            Item::Building(id) if self.view.supplied(self.input.seat).contains(&id) => {
                Err(Obstacle::Supplied)
            }
            Item::Research(_) | Item::Unit(_) | Item::Building(_) => Ok(()),
        }
    }

    /// A wonder is a race, so it is left to a city that would build it at least twice as fast.
    fn has_faster_sister(&self, wonder: Item) -> bool {
        let view = self.view;
        let draw = view.economy_of(self.city).draw_limit;
        let mut faster = view
            .cities_of(self.input.seat)
            .filter(|city| view.economy_of(city).draw_limit >= 2 * draw.max(1));
        self.input.work.spend(view.cities().len());
        faster.any(|city| {
            self.input.work.affords(view.cities().len()) && Catalogue::new(view, city).check(wonder).is_ok()
        })
    }

    /// A seat gets one doctrine, so it waits for its favourite even when another is open sooner.
    fn is_second_best_doctrine(&self, node: ResearchId) -> bool {
        let tree = &self.view.rules().research;
        let weight = |index: usize| {
            let item = Item::Research(ResearchId(index as u8));
            let allowed = self.input.profile.preference(item).is_some_and(|preference| !preference.never);
            self.input.profile.listed_weight(item).filter(|_| allowed && tree[index].doctrine)
        };
        tree[node.index()].doctrine && (0..tree.len()).any(|other| weight(other) > weight(node.index()))
    }

    /// `item`, then as much of the present queue as the city may still build.
    pub fn queue_led_by(&self, item: Item) -> Vec<Item> {
        let (rules, mut items) = (self.view.rules(), vec![item]);
        if self.city.queue.is_empty() {
            return items;
        }
        let mut catalogue = Catalogue::new(self.view, self.city);
        catalogue.reserve(item);
        for &kept in &self.city.queue {
            if items.len() < rules.economy.queue_length
                && !is_coinage(rules, kept)
                && self.check_use(kept).and(self.input.permit_item(kept)).is_ok()
                && catalogue.check(kept).is_ok()
            {
                catalogue.reserve(kept);
                items.push(kept);
            }
        }
        items
    }
}

/// Whether research has a quota to wait for, and a pool whose surplus would end the wait.
fn research_waits(rules: &Rules) -> bool {
    let settles = rules
        .units
        .iter()
        .any(|kind| kind.can(Ability::FoundCity) && kind.cost.is_some() && kind.needs_research.is_none());
    rules.city.quota.is_some() && settles && !rules.economy.local
}

/// A city on coinage chooses afresh each turn.
pub(crate) fn is_idle(view: &View, city: &City) -> bool {
    city.queue.first().is_none_or(|&head| is_coinage(view.rules(), head))
}

pub(crate) fn is_coinage(rules: &Rules, item: Item) -> bool {
    matches!(item, Item::Building(id) if rules.buildings[id.index()].coinage_percent.is_some())
}

pub(crate) fn defends(rules: &Rules, item: Item) -> bool {
    match item {
        Item::Unit(kind) => {
            matches!(rules.unit(kind).role, Role::Melee | Role::Ranged) && !rules.unit(kind).ship
        }
        Item::Building(building) => {
            // Walls are no use to a city that has only its soldiers, until it has some.
            let building = &rules.buildings[building.index()];
            let effects = &building.effects;
            rules.cities_have_health()
                && (effects.city_defence_percent > 0
                    || effects.city_health > 0
                    || !building.defence_against.0.is_empty())
        }
        Item::Research(_) => false,
    }
}

pub(crate) fn unit_kind(rules: &Rules, item: Item) -> Option<&UnitKind> {
    if let Item::Unit(kind) = item { Some(rules.unit(kind)) } else { None }
}

pub(crate) fn is_settler(rules: &Rules, item: Item) -> bool {
    unit_kind(rules, item).is_some_and(|kind| kind.can(Ability::FoundCity))
}
