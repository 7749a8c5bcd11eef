//! The view as the orders so far have left it, with its cities' figures worked out once.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use rakip_engine::rules::NodeId;
use rakip_engine::{
    City, CityEconomy, Command, CommandKind, Effect, Item, Rejection, Tile, Unit, View, Yields,
};

use crate::Host;
use crate::knowledge::host::assuming::assume;
use crate::knowledge::host::menu::Entry;
use crate::knowledge::work::{WorkBudget, work_of_income};

pub(crate) struct PlannedView<'a> {
    view: View,
    work: &'a WorkBudget<'a>,
    /// By index among the view's cities.
    economies: Vec<OnceCell<Box<CityEconomy>>>,
    own_income: OnceCell<Yields>,
    /// What a host says that cities make.
    surpluses: BTreeMap<Tile, Yields>,
}

impl<'a> PlannedView<'a> {
    pub fn new(view: View, host: Option<&Host>, work: &'a WorkBudget<'a>) -> Self {
        let surpluses = host.map(|host| host.surpluses().clone()).unwrap_or_default();
        Self { economies: unknown(view.cities().len()), own_income: OnceCell::new(), surpluses, view, work }
    }

    /// Applies `command`, and forgets whatever it may have changed.
    pub fn apply(&mut self, command: &Command) -> Result<Effect, Rejection> {
        let effect = self.view.apply(command)?;
        if effect.captures || command.kind() == CommandKind::FoundCity {
            self.economies = unknown(self.view.cities().len());
            self.own_income.take();
        } else if let Command::AssignTiles { city, .. } = *command
            && let Some(index) = self.view.city_index(city)
        {
            self.economies[index].take();
            self.own_income.take();
        }
        Ok(effect)
    }

    /// Applies the likeliest outcome of one of the host's options.
    pub fn assume(&mut self, entry: &Entry<'_>) {
        assume(&mut self.view, entry);
        let preview = entry.preview;
        if preview.takes.or(preview.founds).is_some()
            || matches!(preview.item(), Some(Item::Building(_) | Item::Research(_)))
        {
            self.economies = unknown(self.view.cities().len());
            self.own_income.take();
        }
    }

    /// Takes `unit` to have made a move that the host has yet to offer.
    pub fn assume_move(&mut self, unit: &Unit, tile: Tile) {
        let aboard = self.view.would_board(unit.mover(), tile);
        self.view.assume_unit(Unit { moves_left: 0, aboard, ..unit.on_tile(tile) });
    }

    /// For one of this view's cities.
    #[inline]
    pub fn economy_of(&self, city: &City) -> &CityEconomy {
        let index = self.view.city_index(city.tile).unwrap_or_default();
        self.economies[index].get_or_init(|| {
            self.work.spend(work_of_income(&self.view, city));
            let mut economy = Box::new(self.view.city_economy(city));
            if let Some(&surplus) = self.surpluses.get(&city.tile) {
                economy.assume_surplus(surplus, self.view.rules().economy.local);
            }
            economy
        })
    }

    pub fn has_surplus_of(&self, city: &City) -> bool {
        self.surpluses.contains_key(&city.tile)
    }

    /// The income of all the seat's cities.
    pub fn own_income(&self) -> Yields {
        let cities = self.view.cities_of(self.view.seat()).take_while(|_| !self.work.is_cancelled());
        *self
            .own_income
            .get_or_init(|| cities.fold(Yields::default(), |sum, city| sum + self.economy_of(city).income))
    }

    /// Whether a `node` lies in the seat's territory.
    pub fn owns(&self, node: NodeId) -> bool {
        self.view.has_node(self.view.seat(), node)
    }
}

fn unknown<T: Clone>(count: usize) -> Vec<OnceCell<T>> {
    vec![OnceCell::new(); count]
}

impl Deref for PlannedView<'_> {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        &self.view
    }
}
