//! The view as the orders so far have left it, with its cities' figures worked out once.

use std::cell::OnceCell;
use std::ops::Deref;

use rakip_engine::rules::NodeId;
use rakip_engine::{City, Command, Effect, Estate, Rejection, View, Yields};

use crate::work::{WorkBudget, work_of_income};

pub(crate) struct Working<'a> {
    view: View,
    work: &'a WorkBudget<'a>,
    /// By place among the view's cities.
    estates: Vec<OnceCell<Box<Estate>>>,
    own_income: OnceCell<Yields>,
}

impl<'a> Working<'a> {
    pub fn new(view: View, work: &'a WorkBudget<'a>) -> Self {
        Self { estates: unknown(view.cities().len()), own_income: OnceCell::new(), view, work }
    }

    /// Applies `command`, and forgets whatever it may have changed.
    pub fn apply(&mut self, command: &Command) -> Result<Effect, Rejection> {
        let effect = self.view.apply(command)?;
        match command {
            Command::Move { .. }
            | Command::Fortify { .. }
            | Command::Improve { .. }
            | Command::SetQueue { .. }
            | Command::Rush { .. }
            | Command::EndTurn => return Ok(effect),
            Command::Attack { .. } if !effect.captures => return Ok(effect),
            &Command::AssignTiles { city, .. } => {
                let place = self.view.city_place(city);
                place.and_then(|place| self.estates[place].take());
            }
            _ => self.estates = unknown(self.view.cities().len()),
        }
        self.own_income.take();
        Ok(effect)
    }

    /// For one of this view's cities.
    #[inline]
    pub fn estate_of(&self, city: &City) -> &Estate {
        let place = self.view.city_place(city.tile).unwrap_or_default();
        self.estates[place].get_or_init(|| {
            self.work.spend(work_of_income(&self.view, city));
            Box::new(self.view.estate(city))
        })
    }

    /// The income of all the seat's cities.
    pub fn own_income(&self) -> Yields {
        let cities = self.view.cities_of(self.view.seat()).take_while(|_| !self.work.is_cancelled());
        *self
            .own_income
            .get_or_init(|| cities.fold(Yields::default(), |sum, city| sum + self.estate_of(city).income))
    }

    /// Whether a `node` lies in the seat's territory.
    pub fn owns(&self, node: NodeId) -> bool {
        self.view.has_node(self.view.seat(), node)
    }
}

fn unknown<T: Clone>(count: usize) -> Vec<OnceCell<T>> {
    vec![OnceCell::new(); count]
}

impl Deref for Working<'_> {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        &self.view
    }
}
