//! A turn in the making: all that its steps share.

use std::rc::Rc;

use rakip_engine::rules::Ability;
use rakip_engine::{Reach, Unit, UnitId, View};

use crate::decision_log::DecisionLog;
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duties;
use crate::knowledge::facts::Facts;
use crate::knowledge::host::choices::Choices;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;
use crate::knowledge::routes::Routes;
use crate::value::option_prices::OptionPrices;
use crate::value::prices::Prices;
use crate::value::valuation::Valuation;
use crate::{Actor, Order, Skip, Subject};

pub(crate) struct Turn<'a> {
    pub input: &'a TurnInput<'a>,
    /// The view before any of this plan's commands.
    pub at_start: &'a View,
    /// The view with every order so far applied.
    pub now: PlannedView<'a>,
    /// Blank until [`Turn::perceive`]. Later orders do not change them.
    pub facts: Rc<Facts>,
    pub values: Valuation<'a>,
    pub routes: Routes<'a>,
    /// Scratch space, which `find_reach` fills.
    pub reach: Reach,
    /// Whose it is, and the count of orders as of which it holds.
    pub reach_of: Option<(UnitId, usize)>,
    pub duties: Duties<'a>,
    /// The soldiers have marched, so one that is still in danger cannot get out of it.
    pub has_marched: bool,
    /// An attack or a move had to be left out, since it depends on how an earlier command turns out.
    pub was_held_up: bool,
    /// The plan stops here, to see how its commands turn out.
    pub asks_again: bool,
    pub log: DecisionLog,
    /// Only `act::orders` adds to them.
    pub orders: Vec<Order>,
    /// Only for a request with a host.
    pub hosted: Option<Box<Hosted<'a>>>,
}

pub(crate) struct Hosted<'a> {
    pub choices: Choices<'a>,
    pub prices: OptionPrices,
}

impl<'a> Turn<'a> {
    pub fn new(input: &'a TurnInput<'a>) -> Self {
        let (at_start, facts) = (input.at_start, Rc::<Facts>::default());
        let now = PlannedView::new(at_start.clone(), input.request.host, &input.work);
        let hosted = input.menu.map(|menu| {
            Box::new(Hosted {
                choices: Choices::new(at_start, menu),
                prices: OptionPrices::of(input, &now, menu),
            })
        });
        Self {
            input,
            at_start,
            now,
            hosted,
            routes: Routes::new(input, facts.clone()),
            facts,
            values: Valuation::new(input),
            reach: Reach::default(),
            reach_of: None,
            duties: Duties::new(at_start),
            has_marched: false,
            was_held_up: false,
            asks_again: false,
            log: DecisionLog::new(input.request.explain),
            orders: Vec::with_capacity(at_start.units_of(input.seat).len() + 4),
        }
    }

    /// Works out the facts from the board as it is now.
    pub fn perceive(&mut self) {
        self.facts = Rc::new(Facts::gather(self.input, &self.now));
        self.routes = Routes::new(self.input, self.facts.clone());
    }

    /// The prices by which citizens and workers go, for a tier that has them.
    pub fn prices(&self) -> Option<Prices> {
        let (input, now) = (self.input, &self.now);
        if input.knobs.prices == 0 || !input.work.affords(now.cities().len()) {
            return None;
        }
        Some(Prices::of(input, now))
    }

    pub fn choices(&self) -> Option<&Choices<'a>> {
        self.hosted.as_ref().map(|hosted| &hosted.choices)
    }

    /// The seat's units that have `ability`, as they stood at the start.
    pub fn units_that_can(&self, ability: Ability) -> impl Iterator<Item = &'a Unit> + use<'a> {
        let at_start = self.at_start;
        at_start.units_of(at_start.seat()).iter().filter(move |unit| at_start.can(unit, ability))
    }

    /// Whether `unit` can get to the goal of its duty only by ship. The transports then move it, and nothing else does.
    pub fn is_passenger(&self, unit: &Unit) -> bool {
        unit.aboard
            || self
                .duties
                .of(unit.id)
                .goal
                .is_some_and(|goal| self.facts.seas.needs_a_ship(&self.now, unit, goal))
    }

    /// The most tiles that `unit` could still cross this turn.
    #[inline]
    pub fn steps_left(&self, unit: &Unit) -> i32 {
        let by_rules = self.at_start.rules().most_steps(unit.kind, unit.moves_left);
        let Some(menu) = self.input.menu.filter(|_| unit.moves_left > 0 && !unit.moved) else {
            return by_rules;
        };
        let distances =
            menu.moves(Actor::Unit(unit.id)).map(|(tile, _)| self.at_start.grid().distance(unit.tile, tile));
        distances.fold(by_rules, i32::max)
    }

    /// One of the seat's units as it stands now.
    pub fn unit(&self, id: UnitId) -> Option<Unit> {
        self.now.unit(self.input.seat, id).copied()
    }

    /// Rolls one of the tier's chances for an action that is about to be taken, and notes a failure.
    pub fn passes_roll(&mut self, chance: Chance, subject: Subject) -> bool {
        let passes = self.input.passes(chance, subject);
        if !passes {
            self.log.note_skip(Skip { subject, knob: chance.knob() });
        }
        passes
    }
}
