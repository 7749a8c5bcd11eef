//! The board that the tests of building, research and gold share.

use rakip_engine::YieldId;
use rakip_planner::{Choice, Obstacle, Topic};

use crate::scene::{At, Planned, Scene};

pub const PERSONALITIES: [&str; 3] = ["expansionist", "defensive", "opportunist"];

/// A full quota of cities, both strategic resources, a scout, and a rival that is not found yet.
const REALM: &str = "
    H I  . . .  . . .  . . . . . .  .  .  .  .
    . 1C . . 1C . . 1C . . . . . .  ?  ?  ?  ?
    . .  . . .  . . .  . . . . . .  ?  ?  ?  ?
    . .  . . .  . . .  . . . . . .  ?  ?  ?  2C?
    . 1C . . 1C . . 1C . . . . . .  ?  ?  ?  ?
    . .  . . .  . . .  . . . . . 1e ?  ?  ?  ?";

/// It is the first to choose, so no other city's order changes its ranking.
pub const CAPITAL: At = (1, 1);

pub type Change = (At, &'static str);
pub const ROOM_FOR_A_CITY: Change = ((7, 4), ".");
pub const RIVAL_KNOWN: Change = ((17, 3), "2C");
pub const NO_SCOUT: Change = ((13, 5), ".");
pub const NO_HORSES: Change = ((0, 0), ".");
pub const NO_IRON: Change = ((1, 0), ".");
/// Near the capital, and too weak to threaten it.
pub const ENEMY_NEAR: Change = ((5, 0), "2s");

/// The realm with some of its cells drawn anew.
pub fn realm(personality: &str, changes: &[Change]) -> Scene {
    let mut rows: Vec<Vec<&str>> = REALM.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    changes.iter().for_each(|&((x, y), cell)| rows[y as usize][x as usize] = cell);
    let rows: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    Scene::new(&rows.join("\n")).plays(personality, "hard")
}

impl Scene {
    pub fn pool(self, production: i32) -> Self {
        self.holdings(|holdings| holdings.stock[YieldId::PRODUCTION] = production)
    }

    pub fn purse(self, gold: i32) -> Self {
        self.holdings(|holdings| holdings.stock[YieldId::GOLD] = gold)
    }

    /// The value that the ruleset gives one of the personality's weights.
    #[track_caller]
    pub fn shipped_weight(&self, name: &str) -> i32 {
        let mut personalities = self.game.opponents.personalities.iter();
        let personality = personalities.find(|known| known.name == self.profile.personality).unwrap();
        personality.weights().iter().find(|weight| weight.name == name).unwrap().value
    }
}

/// The capital's ranking.
impl Planned {
    #[track_caller]
    pub fn worth(&self, item: &str) -> i64 {
        self.ranking(CAPITAL, item).score.total()
    }

    #[track_caller]
    pub fn barred(&self, item: &str) -> Option<Obstacle> {
        self.ranking(CAPITAL, item).excluded
    }

    #[track_caller]
    pub fn best_of<'a>(&self, items: &[&'a str]) -> &'a str {
        items.iter().rev().max_by_key(|item| self.worth(item)).unwrap()
    }

    /// The research that was weighed, best first.
    pub fn research_ranked(&self) -> Vec<&str> {
        let weighed =
            self.decision(Topic::Build, CAPITAL).candidates.iter().filter(|it| it.excluded.is_none());
        weighed
            .filter_map(|candidate| match candidate.choice {
                Choice::Item(item @ rakip_engine::Item::Research(_)) => {
                    Some(self.view.rules().item_name(item))
                }
                _ => None,
            })
            .collect()
    }
}
