//! What the bridge keeps beside the server's word: what Rakip has ordered, and previews that are slow to make.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Game, Harvest, Realm};
use crate::orders::Order;
use crate::protocol::Set;
use crate::protocol::numbers::{clause, relation};
use crate::protocol::state::{City, Product};

#[derive(Default)]
pub struct Notes {
    /// In this turn so far.
    pub calls: u32,
    pub moved: BTreeSet<u16>,
    pub refused: Vec<Order>,
    /// Where the server has refused a city, as it does near one that the seat has not seen.
    pub barred_sites: BTreeSet<usize>,
    /// The cities that began the turn in disorder, and so cannot buy a unit.
    pub unruly: BTreeSet<u16>,
    /// When the seat last offered each player a pact.
    pub offered_on: BTreeMap<u8, i64>,
    /// What each city was told to build, and when it had then last finished something.
    builds: BTreeMap<u16, (Product, i64)>,
    /// As of the last call.
    pub(super) techs: Set,
    /// What each building was last previewed to add in a city.
    pub(super) incomes: BTreeMap<(u16, Product), Harvest>,
    /// What each wonder would add in all cities, and the turn on which that was worked out.
    pub(super) wonder_gains: BTreeMap<u8, (i64, Harvest)>,
}

impl Notes {
    pub fn begin_turn(&mut self, game: &Game) {
        (self.calls, self.moved, self.refused) = Default::default();
        self.unruly = game.own_cities().filter(|city| city.is_in_disorder()).map(|city| city.id).collect();
        self.builds.retain(|id, _| game.cities.contains_key(id));
    }

    pub fn note(&mut self, game: &Game, order: &Order) {
        if let Order::Build { city, product } = *order {
            self.builds.insert(city, (product, game.cities.get(&city).map_or(0, |city| city.last_built_on)));
        } else if let Order::Offer { to, .. } = *order {
            self.offered_on.insert(to, game.info.turn);
        } else if let Order::Move { unit, .. } = *order {
            self.moved.insert(unit);
        }
    }

    pub fn note_refusal(&mut self, order: &Order) {
        self.refused.push(order.clone());
        if let Order::Found { tile, .. } = *order {
            self.barred_sites.insert(tile);
        }
    }

    /// A city of Freeciv's is never idle: it goes on to something of the server's choosing, which does not count.
    pub fn order_of(&self, realm: &Realm<'_>, city: &City) -> Option<Product> {
        let is_ordered = self.builds.get(&city.id) == Some(&(city.product, city.last_built_on));
        (is_ordered && realm.can_make(city, city.product)).then_some(city.product)
    }

    /// Whether `player` has put a ceasefire or a peace on the table, and asks nothing else of the seat.
    pub fn is_offered_a_pact(&self, game: &Game, player: u8) -> bool {
        let Some(terms) = game.meetings.get(&player) else { return false };
        let pacts: &[u8] = match game.relation(player).state {
            relation::WAR => &[clause::CEASEFIRE, clause::PEACE],
            relation::CEASEFIRE => &[clause::PEACE],
            _ => &[],
        };
        let is_a_gift = |giver: u8, kind: u8| giver == player && kind != clause::ALLIANCE;
        terms.iter().any(|term| pacts.contains(&term.kind) && term.giver == player)
            && terms.iter().all(|term| pacts.contains(&term.kind) || is_a_gift(term.giver, term.kind))
    }
}
