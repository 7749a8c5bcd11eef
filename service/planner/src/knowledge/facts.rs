//! What a turn works out from the board once, for all of its steps.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rakip_engine::rules::Ability;
use rakip_engine::{City, Seat, Target, Tile, Unit, UnitId, View};

use crate::knowledge::approaching::outmatched_by;
use crate::knowledge::danger::Danger;
use crate::knowledge::estimates::strongest_army;
use crate::knowledge::fronts::Fronts;
use crate::knowledge::garrisons::Garrison;
use crate::knowledge::hidden::hidden_forces;
use crate::knowledge::input::TurnInput;
use crate::knowledge::nearby::nearest;
use crate::knowledge::seas::Seas;
use crate::knowledge::villages::{grows_by_villages, open_villages, searchers};
use crate::memory::Sighting;

#[derive(Default)]
pub(crate) struct Facts {
    pub danger: Danger,
    pub fronts: Fronts,
    pub seas: Seas,
    /// The visible soldiers of seats that are at war with this one or soon will be, in reading order. Bandits ignore cities, and are not among them.
    pub enemies: Vec<Unit>,
    /// Rivals' soldiers that it remembers in the fog.
    pub hidden: Vec<Sighting>,
    /// The soldiers that the strongest rival is estimated to have. 0 for a tier that makes no use of it.
    pub estimated_soldiers: i32,
    /// Every known city of a rival, in reading order.
    pub rival_cities: Vec<Tile>,
    /// Those whose owner is at war with the seat or soon will be.
    pub hostile_cities: Vec<Tile>,
    /// The game has no settlers, so the seats race for its villages.
    pub grows_by_villages: bool,
    /// The known villages that a soldier could walk into, in reading order.
    pub open_villages: Vec<Tile>,
    /// How many soldiers should look for more of them.
    pub village_searchers: i32,
    /// The soldiers that the capital keeps against an army that the seat has not seen.
    pub home_guard: i32,
    /// The seat's own cities, in reading order.
    pub cities: Vec<CityFacts>,
    /// The units whose city would be threatened without them.
    posted: BTreeSet<UnitId>,
    /// If not, whoever comes to stand in such a city holds its post too.
    has_stacks: bool,
}

/// One of the seat's cities.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CityFacts {
    pub tile: Tile,
    pub capital: bool,
    /// Next turn's possible damage, in percent of its health.
    pub threat_percent: i32,
    pub threatened: bool,
    /// It would be threatened if its garrison left.
    pub needs_garrison: bool,
    pub enemy_near: bool,
    /// The attack, in hundredths, of an army that could threaten it in two turns and is stronger than its defenders.
    pub outmatched_by: i64,
    /// It has no health of its own, and an enemy could walk up to it.
    pub lies_open: bool,
    /// The distance to the nearest hostile city.
    pub frontier: Option<i32>,
    pub garrison: Garrison,
}

impl Facts {
    pub fn gather(input: &TurnInput<'_>, view: &View) -> Self {
        let seat = input.seat;
        let is_enemy = |unit: &&Unit| is_soon_at_war(input, view, unit.owner) && view.kind(unit).fights();
        let rival_cities = view.cities().iter().filter(|city| view.is_rival(seat, city.owner));
        let mut facts = Self {
            danger: Danger::map(input, view),
            fronts: Fronts::survey(input, view),
            seas: Seas::chart(input, view),
            posted: BTreeSet::new(),
            has_stacks: view.rules().features.shared_tiles,
            enemies: view.units().iter().filter(is_enemy).copied().collect(),
            rival_cities: rival_cities.clone().map(|city| city.tile).collect(),
            hostile_cities: rival_cities
                .filter(|city| is_soon_at_war(input, view, city.owner))
                .map(|city| city.tile)
                .collect(),
            grows_by_villages: grows_by_villages(input),
            open_villages: open_villages(view),
            village_searchers: searchers(input, view),
            home_guard: home_guard(input),
            cities: Vec::new(),
            hidden: hidden_forces(input),
            estimated_soldiers: strongest_army(input),
        };
        facts.enemies.sort_unstable_by_key(|enemy| enemy.tile);
        facts.cities = view.cities_of(seat).map(|city| facts.assess(input, view, city)).collect();
        let needy =
            facts.cities.iter().filter(|city| city.needs_garrison).filter_map(|city| view.city_at(city.tile));
        facts.posted = needy.flat_map(|city| facts.posts_in(input, view, city)).collect();
        facts
    }

    /// The facts of one of the seat's cities, which may have been founded this turn.
    pub fn of_any_city(&self, input: &TurnInput<'_>, view: &View, city: &City) -> CityFacts {
        self.city(city.tile).copied().unwrap_or_else(|| self.assess(input, view, city))
    }

    pub fn city(&self, tile: Tile) -> Option<&CityFacts> {
        self.cities.binary_search_by_key(&tile, |city| city.tile).ok().map(|index| &self.cities[index])
    }

    /// Whether `unit` must stay, because its city would be threatened without it.
    pub fn holds_post(&self, unit: &Unit) -> bool {
        self.city(unit.tile).is_some_and(|city| city.needs_garrison)
            && (self.posted.contains(&unit.id) || !self.has_stacks)
    }

    pub fn is_threatened(&self, tile: Tile) -> bool {
        self.city(tile).is_some_and(|city| city.threatened)
    }

    /// The soldiers that the seat keeps in garrisons.
    pub fn garrisons(&self, input: &TurnInput<'_>) -> i32 {
        let (weights, full) =
            (input.weights, self.cities.iter().map(|city| city.garrison.soldiers).sum::<i32>());
        let open = self.cities.iter().filter(|city| city.lies_open).count() as i32;
        (full * weights.garrison_percent / 100).max((open * weights.open_city_percent + 50) / 100)
    }

    /// The index in `cities` of the city nearest to `tile`, and its distance.
    pub fn nearest_city(&self, input: &TurnInput<'_>, tile: Tile) -> Option<(usize, i32)> {
        nearest(input, &self.cities, |city| city.tile, tile).map(|(distance, index)| (index, distance))
    }

    /// The distance from `tile` to the nearest known city of a rival.
    pub fn frontier(&self, input: &TurnInput<'_>, tile: Tile) -> Option<i32> {
        nearest(input, &self.rival_cities, |&city| city, tile).map(|(distance, _)| distance)
    }

    pub fn enemies_near<'a>(
        &'a self,
        input: &'a TurnInput<'_>,
        tile: Tile,
    ) -> impl Iterator<Item = &'a Unit> {
        let (grid, radius) = (input.at_start.grid(), input.weights.enemy_near_distance);
        let rows = grid.in_rows_near(&self.enemies, |enemy| enemy.tile, tile, radius);
        input.work.spend(rows.len());
        rows.iter().filter(move |enemy| grid.distance(tile, enemy.tile) <= radius)
    }

    /// The best defenders in `city`, as many as keep it from being threatened.
    fn posts_in(&self, input: &TurnInput<'_>, view: &View, city: &City) -> Vec<UnitId> {
        let mut soldiers: Vec<&Unit> =
            view.garrison_at(city.tile).filter(|unit| unit.owner == input.seat).collect();
        soldiers.sort_by_key(|soldier| Reverse(i64::from(soldier.defence) * i64::from(soldier.health)));
        let are_enough = |count: &usize| {
            let held = view.held_by(city, soldiers[..*count].iter().copied());
            view.rules().cities_have_health()
                || self.danger.to_city(input, view, &held) * 100
                    < i64::from(held.health) * i64::from(input.weights.defend_percent)
        };
        let needed = (1..soldiers.len()).find(are_enough).unwrap_or(soldiers.len());
        soldiers[..needed].iter().map(|soldier| soldier.id).collect()
    }

    fn assess(&self, input: &TurnInput<'_>, view: &View, city: &City) -> CityFacts {
        let damage = self.danger.to_city(input, view, city);
        let damage_if_empty = self.danger.to_city(input, view, &view.held_by(city, std::iter::empty()));
        let percent =
            |damage: i64| (damage * 100 / i64::from(city.health.max(1))).min(i32::MAX.into()) as i32;
        let enemy_near = self.enemies_near(input, city.tile).next().is_some();
        let frontier =
            nearest(input, &self.hostile_cities, |&city| city, city.tile).map(|(distance, _)| distance);
        let fears_raiders =
            input.knobs.replies == 1 && i32::from(view.turn()) >= input.weights.all_manned_turn;
        let is_in_reach = || {
            let is_near_the_front =
                frontier.is_some_and(|distance| distance <= input.weights.open_city_distance);
            enemy_near
                || fears_raiders
                || is_near_the_front && self.seas.may_share_land(city.tile) && !input.buys_soldiers_at_once()
                || city.capital && frontier.is_some()
        };
        // Where some enemies are seen, others may be out of sight.
        let could_be_walked_into = !view.rules().cities_have_health()
            && input.knobs.replies == 1
            && !input.buys_soldiers_at_once()
            && (enemy_near
                || fears_raiders
                || frontier.is_some_and(|distance| distance <= input.weights.manned_city_distance));
        CityFacts {
            tile: city.tile,
            capital: city.capital,
            threat_percent: percent(damage),
            threatened: percent(damage) >= input.weights.defend_percent,
            needs_garrison: (percent(damage_if_empty) >= input.weights.defend_percent
                || could_be_walked_into)
                && view.defender(city.tile).is_some(),
            enemy_near,
            lies_open: !view.rules().cities_have_health() && is_in_reach(),
            outmatched_by: outmatched_by(&self.enemies, input, view, city),
            frontier,
            garrison: Garrison::of(input, view, city),
        }
    }
}

/// Whether `other` is a rival with no truce, or with one that is about to end.
pub(crate) fn is_soon_at_war(input: &TurnInput<'_>, view: &View, other: Seat) -> bool {
    view.is_rival(input.seat, other)
        && i32::from(view.turns_of_peace(input.seat, other)) <= input.weights.truce_notice_turns.max(1)
}

/// In a conquest match the capital is the match. The guard grows as an army could have been raised and come.
fn home_guard(input: &TurnInput<'_>) -> i32 {
    let view = input.at_start;
    let by_now = 1 + i32::from(view.turn()) / input.weights.home_guard_turns;
    let wanted = if view.length().conquest { by_now } else { i32::from(has_one_frail_city(input)) };
    wanted.min(input.knobs.home_guard)
}

/// A seat's only city is its match at any length. Rivals start with soldiers like its own.
fn has_one_frail_city(input: &TurnInput<'_>) -> bool {
    let view = input.at_start;
    let mut cities = view.cities_of(input.seat);
    let (Some(city), None) = (cities.next(), cities.next()) else { return false };
    if !view.rules().cities_have_health() {
        // Where soldiers are the only way to grow, the first cannot be spared.
        return !grows_by_villages(input);
    }
    let empty = view.held_by(city, std::iter::empty());
    let mut captors = view.units_of(input.seat).iter().filter(|unit| view.can(unit, Ability::Capture));
    captors.any(|unit| {
        let damage = i64::from(view.mean_damage(unit, Target::City(&empty)));
        damage * 100 >= i64::from(city.max_health) * i64::from(input.weights.defend_percent)
    })
}
