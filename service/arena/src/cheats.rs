//! What a match grants a cheater. The engine knows nothing of it: the world is taken apart and put together again.

use rakip_engine::{Invalid, KnowledgeParts, Relation, Seat, Sight, World, YieldId, Yields, limits};

/// Sight of the whole map, and a bonus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cheats {
    /// The share of its cities' food, production and gold that the seat gets on top, as each of its turns starts.
    pub bonus_percent: u16,
}

/// One cheater's account.
pub(crate) struct Allowance {
    cheats: Cheats,
    /// Hundredths of food, production and gold that are still owed, so that small incomes get their share.
    owed_centi: [i64; 3],
}

impl Allowance {
    pub fn new(cheats: Cheats) -> Self {
        Self { cheats, owed_centi: [0; 3] }
    }

    /// `world`, with this turn's bonus paid to `seat` and every tile in its sight until it ends the turn.
    pub fn grant(&mut self, world: &World, seat: Seat) -> Result<World, Invalid> {
        let position = world.position();
        let mut parts = world.to_parts();
        let state = &mut parts.layout.seats[seat.index()];
        state.holdings.stock += self.bonus(position.income(seat));
        state.relations.resize(position.seats().count(), Relation::default());
        for rival in position.seats().filter(|&rival| rival != seat && position.lives(rival)) {
            state.relations[rival.index()].met = true;
        }
        let everything = KnowledgeParts {
            sight: vec![Sight::Visible; position.grid().area()],
            ..KnowledgeParts::default()
        };
        parts.knowledge[seat.index()] = everything;
        World::from_parts(position.rules().clone(), parts)
    }

    fn bonus(&mut self, income: Yields) -> Yields {
        let mut pay = |index: usize, amount: i32| {
            let owed = self.owed_centi[index] + i64::from(amount) * i64::from(self.cheats.bonus_percent);
            self.owed_centi[index] = owed % 100;
            (owed / 100).min(limits::STOCK.into()) as i32
        };
        Yields::new(
            pay(0, income[YieldId::FOOD]),
            pay(1, income[YieldId::PRODUCTION]),
            pay(2, income[YieldId::GOLD]),
        )
    }
}
