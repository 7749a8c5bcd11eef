//! Lists all that the seat may do now as Rakip's host options, each with a preview by Freeciv's rules.

mod cities;
mod notes;
mod seat;
mod units;

use rakip_proto::v1;

pub use notes::Notes;

use super::{Names, Seats};
use crate::game::{Game, Harvest, Realm, Town};
use crate::orders::Order;
use crate::protocol::state::City;

/// The most that Rakip takes.
const MOST_OPTIONS: usize = 16_384;
/// In steps.
const NEAR: i64 = 6;
const REVIEW_TURNS: i64 = 4;

pub struct Menu {
    pub host: v1::Host,
    /// By the id of its option. One that is blocked has none.
    pub orders: Vec<Option<Order>>,
}

struct Lister<'a> {
    realm: &'a Realm<'a>,
    game: &'a Game,
    names: &'a Names,
    seats: &'a Seats,
    notes: &'a mut Notes,
    /// The tiles of the enemy's units.
    enemies: Vec<usize>,
    menu: Menu,
}

impl Menu {
    pub fn new(realm: &Realm<'_>, names: &Names, seats: &Seats, notes: &mut Notes) -> Self {
        let covers = (v1::CommandKind::Move as i32..=v1::CommandKind::SetAboard as i32).collect();
        let surplus = |city: &City| {
            let [food, shields, _, gold, _, science] =
                std::array::from_fn(|at| city.surplus[at] + city.lost_to_disorder[at]);
            v1::Surplus {
                city: Some(super::view::tile(realm.game, city.tile)),
                yields: yields(Harvest { food, shields, gold, science }),
            }
        };
        let surpluses = realm.game.own_cities().map(surplus).collect();
        let menu = Self {
            host: v1::Host { covers, options: Vec::new(), independent: true, surpluses },
            orders: Vec::new(),
        };
        let enemies = realm.game.units.values().filter(|unit| realm.game.is_enemy(unit.owner));
        let enemies = enemies.map(|unit| unit.tile).collect();
        let mut lister = Lister { realm, game: realm.game, names, seats, notes, enemies, menu };
        // Citizens, rates and governments bear on each other, so they are listed once, as the turn begins.
        let cities = realm.game.own_cities().filter(|_| lister.notes.calls == 0);
        let towns: Vec<(&City, Town)> = cities.map(|city| (city, Town::of(realm, city))).collect();
        lister.list_for_the_seat(&towns);
        lister.list_for_cities(&towns);
        lister.list_for_units();
        lister.menu
    }
}

impl Lister<'_> {
    fn add(&mut self, option: v1::HostOption, order: Option<Order>) {
        let was_refused = order.as_ref().is_some_and(|order| self.notes.refused.contains(order));
        if !was_refused && self.menu.orders.len() < MOST_OPTIONS {
            let blocked = order.is_none().then(v1::Blocked::default);
            self.menu.host.options.push(v1::HostOption {
                id: Some(self.menu.orders.len() as u64),
                blocked,
                ..option
            });
            self.menu.orders.push(order);
        }
    }

    fn is_near_an_enemy(&self, tile: usize) -> bool {
        self.enemies.iter().any(|&enemy| self.game.board.distance(tile, enemy) <= NEAR)
    }

    /// What is slow to list and seldom changes is listed every few turns, each `subject` on its own.
    fn is_due(&self, subject: u16) -> bool {
        self.notes.calls == 0 && (self.game.info.turn + i64::from(subject)) % REVIEW_TURNS == 0
    }

    fn tile(&self, tile: usize) -> Option<v1::Tile> {
        Some(super::view::tile(self.game, tile))
    }
}

fn option(label: impl Into<String>, preview: v1::Preview) -> v1::HostOption {
    v1::HostOption { label: label.into(), outcomes: vec![preview], ..v1::HostOption::default() }
}

fn yields<M: FromIterator<(String, i32)>>(harvest: Harvest) -> M {
    let Harvest { food, shields, gold, science } = harvest;
    let named = [("food", food), ("production", shields), ("gold", gold), ("science", science)];
    let amounts = named.into_iter().filter(|&(_, amount)| amount != 0);
    amounts.map(|(name, amount)| (name.to_owned(), amount.clamp(-1_000_000, 1_000_000) as i32)).collect()
}
