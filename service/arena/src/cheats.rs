//! What a match grants a cheater. The engine knows nothing of it: the world is taken apart and put together again.

use rakip_engine::{Invalid, KnowledgeParts, Relation, Seat, Sight, World, Yields, limits};

/// Sight of the whole map, and a bonus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cheats {
    /// The share of each of its cities' yields that the seat gets on top, as each of its turns starts.
    pub bonus_percent: u16,
}

/// One cheater's account.
pub(crate) struct Allowance {
    cheats: Cheats,
    /// Hundredths of each yield that are still owed, so that small incomes get their share.
    owed_centi: [i64; limits::YIELDS],
}

impl Allowance {
    pub fn new(cheats: Cheats) -> Self {
        Self { cheats, owed_centi: [0; limits::YIELDS] }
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
        Yields::from_fn(|id| {
            // A bonus never makes a loss larger.
            let earned = i64::from(income[id].max(0));
            let owed = self.owed_centi[id.index()] + earned * i64::from(self.cheats.bonus_percent);
            self.owed_centi[id.index()] = owed % 100;
            (owed / 100).min(limits::STOCK.into()) as i32
        })
    }
}
