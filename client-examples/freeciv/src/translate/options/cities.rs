//! The options of cities: what to build, where the citizens work, and the jobs that their land has for workers.

use std::collections::BTreeSet;

use rakip_proto::v1::{self, host_option::Actor};

use super::{Lister, option, yields};
use crate::game::{Harvest, Realm, Scene, Taste, Town};
use crate::orders::Order;
use crate::protocol::numbers::{COINAGE_FLAG, about, activity, building_kind, effect, output, range};
use crate::protocol::ruleset::Building;
use crate::protocol::state::{City, Product, Rates, Unit};
use crate::translate::names;
use crate::translate::ruleset::{WONDER_POINTS, has_building, is_a_palace, names_it, role};

/// A city is offered the best arrangement by each of these.
const TASTES: [Taste; 5] =
    [Taste::SERVERS, Taste([20, 3, 1]), Taste([6, 7, 2]), Taste([2, 8, 1]), Taste([4, 3, 4])];
/// What a wonder would add in the other cities is worked out anew after so many turns.
const WONDER_GAIN_TURNS: i64 = 10;

const CITIZENS_AHEAD: i64 = 2;
/// Rates change from turn to turn, so what lasts is previewed at these.
const USUAL_RATES: Rates = Rates { tax: 40, luxury: 10 };

impl<'a> Lister<'a> {
    pub(super) fn list_for_cities(&mut self, towns: &[(&City, Town)]) {
        let (game, mut wanted_tiles) = (self.game, BTreeSet::new());
        for (city, town) in towns {
            self.list_arrangements(city, town, &mut wanted_tiles);
        }
        let mut has_an_idle_city = false;
        for city in game.own_cities().filter(|city| !city.has_bought) {
            let head = self.notes.order_of(self.realm, city);
            let is_idle = head.is_none();
            // Coinage, a settler or a worker may have lost its use.
            let may_go_stale = |it: Product| {
                self.is_coinage(it) || it.kind == about::UNIT && game.rules.units[it.id].attack == 0
            };
            if is_idle || self.is_due(city.id) && head.is_some_and(may_go_stale) {
                self.list_units(city, head);
                self.list_buildings(city);
            } else if self.notes.calls == 0 && self.is_near_an_enemy(city.tile) {
                self.list_units(city, head);
            }
            if let Some(head) = head.filter(|&head| !self.is_coinage(head)) {
                self.list_buying(city, head);
            }
            has_an_idle_city |= is_idle;
        }
        let is_worker = |unit: &&Unit| role(game, &game.rules.units[unit.kind]).0 == "worker";
        let is_free = |unit: &Unit| {
            !unit.is_working()
                && unit.moves_left > 0
                && (self.notes.calls == 0 || self.notes.moved.contains(&unit.id))
        };
        if has_an_idle_city && self.notes.calls == 0 || game.own_units().filter(is_worker).any(is_free) {
            self.list_open_jobs();
        }
    }

    fn add_in(&mut self, city: &City, option: v1::HostOption, order: Option<Order>) {
        self.add(v1::HostOption { actor: self.tile(city.tile).map(Actor::City), ..option }, order);
    }

    fn is_coinage(&self, product: Product) -> bool {
        product.kind == about::BUILDING && self.game.rules.buildings[product.id].flags.has(COINAGE_FLAG)
    }

    /// Two cities cannot take one free tile, so it is offered to the first that has a use for it.
    fn list_arrangements(&mut self, city: &City, town: &Town, wanted_tiles: &mut BTreeSet<usize>) {
        let (rates, worked) = (self.game.player().rates, self.game.worked_tiles(city));
        let present = self.realm.present_harvest(city, town);
        let mut offered = Vec::new();
        for arrangement in TASTES.map(|taste| town.arrange(taste, rates)) {
            let change = arrangement.harvest - present;
            let gains =
                [change.food, change.shields, change.gold, change.science].iter().any(|&amount| amount > 0);
            let is_new = !offered.contains(&arrangement.tiles)
                && (arrangement.tiles != worked || city.is_in_disorder());
            if gains && is_new && !arrangement.tiles.iter().any(|tile| wanted_tiles.contains(tile)) {
                offered.push(arrangement.tiles.clone());
                let preview = v1::Preview { income: yields(change), ..Default::default() };
                self.add_in(
                    city,
                    option("rearrange the citizens", preview),
                    Some(Order::Arrange { city: city.id, tiles: arrangement.tiles }),
                );
            }
        }
        wanted_tiles.extend(offered.into_iter().flatten());
    }

    fn list_units(&mut self, city: &City, head: Option<Product>) {
        let game = self.game;
        for kind in game.rules.units.iter().filter(|kind| self.realm.techs.has(kind.needs_tech)) {
            let product = Product { kind: about::UNIT, id: kind.id };
            if head != Some(product) && self.realm.can_train(city, kind) && role(game, kind).1 {
                // A settler's citizens go to a new city, and any other's are lost.
                let lost = if role(game, kind).0 == "settler" { 0 } else { kind.citizen_cost };
                self.add_order(city, product, v1::Preview { score: -lost as i32, ..Default::default() });
            }
        }
    }

    fn list_buildings(&mut self, city: &City) {
        let (game, realm) = (self.game, self.realm);
        let without = self.future_harvest(realm, city, None);
        for building in game.rules.buildings.iter().filter(|building| realm.can_build(city, building)) {
            let Some((with_it, income)) = self.with_building(city, building, without) else { continue };
            let free_techs = |realm: &Realm<'_>| realm.sum(effect::FREE_TECHS, &Scene::default());
            let science = (free_techs(&with_it) - free_techs(realm)).max(0) * game.research().cost;
            let preview = v1::Preview {
                income: yields(income),
                gain: yields(Harvest { science, ..Harvest::default() }),
                score: if game.rules.is_great_wonder(building.id) { WONDER_POINTS } else { 0 },
                ..Default::default()
            };
            let product = Product { kind: about::BUILDING, id: building.id };
            self.notes.incomes.insert((city.id, product), income);
            self.add_order(city, product, preview);
        }
    }

    /// The realm that has it, and what it adds to the harvest that `city` would have `without` it.
    fn with_building(
        &mut self,
        city: &City,
        building: &Building,
        without: Harvest,
    ) -> Option<(Realm<'a>, Harvest)> {
        let (game, realm) = (self.game, self.realm);
        let is_wonder = building.kind <= building_kind::SMALL_WONDER;
        let mut with_it = if is_wonder { realm.with_wonder(building.id) } else { realm.clone() };
        if is_a_palace(game, building) && realm.seats_of_government.is_empty() {
            with_it.seats_of_government.push(city.tile);
        } else if !has_building(game, building) {
            return None;
        }
        let here = self.future_harvest(&with_it, city, Some(building.id)) - without;
        let elsewhere = if is_wonder { self.gain_elsewhere(&with_it, building) } else { Harvest::default() };
        Some((with_it, here + elsewhere))
    }

    /// A building is for the city that there will be once it has stood for a while.
    fn future_harvest(&self, realm: &Realm<'_>, city: &City, building: Option<u8>) -> Harvest {
        let size = (city.size + CITIZENS_AHEAD)
            .min(self.realm.size_cap(&Scene::of_city(self.game, city)))
            .max(city.size);
        lasting_harvest(realm, city, size, building)
    }

    fn gain_elsewhere(&mut self, with_it: &Realm<'_>, wonder: &Building) -> Harvest {
        let (game, realm) = (self.game, self.realm);
        if let Some(&(turn, gain)) = self.notes.wonder_gains.get(&wonder.id)
            && game.info.turn - turn < WONDER_GAIN_TURNS
        {
            return gain;
        }
        let mut needs = game.rules.effects.iter().flatten().flat_map(|effect| &effect.needs);
        let reaches_others = is_a_palace(game, wonder)
            || needs.any(|need| names_it(need, wonder) && need.range > range::TRADE_ROUTE);
        let gains = game.own_cities().filter(|_| reaches_others).map(|city| {
            lasting_harvest(with_it, city, city.size + 1, None)
                - lasting_harvest(realm, city, city.size + 1, None)
        });
        let gain = gains.sum();
        self.notes.wonder_gains.insert(wonder.id, (game.info.turn, gain));
        gain
    }

    fn add_order(&mut self, city: &City, product: Product, preview: v1::Preview) {
        let (game, speed) = (self.game, city.surplus[output::SHIELD].max(1));
        let shields = game.shields_toward(city, product);
        let turns = ((game.cost(product) - shields + speed - 1) / speed).clamp(1, 10_000) as u32;
        let preview = v1::Preview { creates: self.names.product(product), turns, ..preview };
        let is_a_wonder = product.kind == about::BUILDING
            && game.rules.buildings[product.id].kind <= building_kind::SMALL_WONDER;
        // Only one city can finish it.
        let is_begun =
            |other: &City| other.id != city.id && self.notes.order_of(self.realm, other) == Some(product);
        if is_a_wonder && game.own_cities().any(is_begun) {
            return;
        }
        let group = if is_a_wonder { preview.creates.clone() } else { String::new() };
        self.add_in(
            city,
            v1::HostOption { group, ..option("", preview) },
            Some(Order::Build { city: city.id, product }),
        );
    }

    fn list_buying(&mut self, city: &City, head: Product) {
        let game = self.game;
        if (1..=game.player().gold).contains(&city.price)
            && city.founded_on != game.info.turn
            && !(head.kind == about::UNIT && (city.is_in_disorder() || self.notes.unruly.contains(&city.id)))
        {
            let cost = yields(Harvest { gold: city.price, ..Harvest::default() });
            let income = yields(self.notes.incomes.get(&(city.id, head)).copied().unwrap_or_default());
            let preview =
                v1::Preview { creates: self.names.product(head), cost, income, ..Default::default() };
            self.add_in(city, option("buy", preview), Some(Order::Buy { city: city.id }));
        }
    }

    /// These are blocked, since they wait for a worker to come.
    fn list_open_jobs(&mut self) {
        let (game, realm) = (self.game, self.realm);
        let mut listed: BTreeSet<usize> =
            game.units.values().filter(|it| it.is_working()).map(|it| it.tile).collect();
        let is_worker = |kind| role(game, kind).0 == "worker";
        let kind = game
            .own_units()
            .map(|unit| &game.rules.units[unit.kind])
            .chain(game.rules.units.iter())
            .find(|&kind| is_worker(kind));
        let Some(worker) = kind.map(|kind| Unit { owner: game.me, kind: kind.id, ..Unit::default() }) else {
            return;
        };
        for city in game.own_cities() {
            let gain_of = realm.job_gains(city);
            for tile in realm.workable_tiles(city).filter(|&tile| listed.insert(tile)) {
                for job in realm.jobs(&worker, tile) {
                    let [food, shields, trade, ..] = gain_of(tile, &job);
                    if job.activity != activity::ROAD && food <= 0 && shields <= 0 && trade <= 0 {
                        continue;
                    }
                    let preview = v1::Preview {
                        creates: names::work(&game.rules, game.land(tile), &job),
                        ends_at: self.tile(tile),
                        turns: game.turns_of(&worker, &job),
                        income: yields(Harvest { food, shields, science: trade, gold: 0 }),
                        ..Default::default()
                    };
                    self.add_in(city, option("", preview), None);
                }
            }
        }
    }
}

/// What `city` would make at this size, with one more building, once the server had arranged its citizens.
pub(super) fn lasting_harvest(realm: &Realm<'_>, city: &City, size: i64, building: Option<u8>) -> Harvest {
    let buildings = building.map_or(city.buildings, |id| city.buildings.with(id));
    Town::new(realm, city, size, buildings).in_the_long_run().arrange(Taste::SERVERS, USUAL_RATES).harvest
}
