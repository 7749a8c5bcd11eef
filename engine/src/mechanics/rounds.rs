//! A fight by rounds of dice. Each round goes to one side with the chance of its share of the two strengths, and
//! costs the other some health.

use crate::{Dice, limits};

/// Chances are counted in this many parts.
const SURE: u64 = 1 << 56;

/// A fight, before its dice are rolled.
#[derive(Clone, Copy)]
pub(super) struct Rounds {
    pub attack: i64,
    pub defence: i64,
    pub attacker: Side,
    pub defender: Side,
    /// For an attack that cannot be answered, how many rounds it has. Any other goes on until one side has no health.
    pub volleys: Option<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Side {
    health: i32,
    /// What each lost round takes.
    wound: i32,
}

/// The health that each side loses.
#[derive(Clone, Copy)]
pub(super) struct Losses {
    pub attacker: i32,
    pub defender: i32,
}

/// The two ways in which a fight may go, each with its mean losses.
pub(super) struct Odds {
    /// The chance that the defender is left with no health. It is 0 or 100 only if that is sure.
    pub win_percent: u8,
    pub if_won: Losses,
    pub if_not: Losses,
}

impl Side {
    /// One with `health` that loses `damage` in a round, or as much more as keeps the fight within the limit.
    pub fn new(health: i32, damage: i32) -> Self {
        Self { health, wound: damage.max((health + limits::ROUNDS - 1) / limits::ROUNDS).max(1) }
    }

    /// The lost rounds that leave it with no health.
    fn lives(self) -> i32 {
        ((self.health + self.wound - 1) / self.wound).max(1)
    }

    /// What it loses, and survives, over so many rounds on average. Those are `weighted` by their `chance`.
    fn mean_loss(self, weighted: u64, chance: u64) -> i32 {
        let centirounds = weighted / (chance / 100).max(1);
        ((centirounds * self.wound as u64 / 100) as i32).min(self.health - 1).max(0)
    }
}

impl Rounds {
    pub fn roll(&self, dice: &mut Dice) -> Losses {
        let (mut won, mut lost) = (0, 0);
        while won < self.defender.lives()
            && self.volleys.map_or(lost < self.attacker.lives(), |volleys| won + lost < volleys)
        {
            if dice.bits() % SURE < self.round_chance() {
                won += 1;
            } else {
                lost += 1;
            }
        }
        let suffered = if self.volleys.is_some() { 0 } else { lost * self.attacker.wound };
        Losses {
            attacker: suffered.min(self.attacker.health),
            defender: (won * self.defender.wound).min(self.defender.health),
        }
    }

    pub fn odds(&self) -> Odds {
        let (chance, needed) = (self.round_chance(), self.defender.lives());
        let if_won = Losses { attacker: 0, defender: self.defender.health };
        if let Some(volleys) = self.volleys {
            let (falls_short, hits) = fewer_wins(chance, volleys, needed);
            let win_percent =
                if needed > volleys { 0 } else { percent(SURE.saturating_sub(falls_short), falls_short) };
            let if_not = Losses { attacker: 0, defender: self.defender.mean_loss(hits, falls_short) };
            return Odds { win_percent, if_won, if_not };
        }
        let (wins, rounds_lost) = race(chance, needed, self.attacker.lives());
        let (losses, rounds_won) = race(SURE - chance, self.attacker.lives(), needed);
        Odds {
            win_percent: percent(wins, losses),
            if_won: Losses { attacker: self.attacker.mean_loss(rounds_lost, wins), ..if_won },
            if_not: Losses {
                attacker: self.attacker.health,
                defender: self.defender.mean_loss(rounds_won, losses),
            },
        }
    }

    /// The mean damage that the attacker would do to a defender whose health never ran out.
    #[inline]
    pub fn mean_damage(&self) -> i32 {
        let (rounds, share_of) = match self.volleys {
            Some(volleys) => (volleys, self.attack + self.defence),
            None => (self.attacker.lives(), self.defence),
        };
        limits::strength(
            i64::from(rounds * self.defender.wound).saturating_mul(self.attack) / share_of.max(1),
        )
    }

    fn round_chance(&self) -> u64 {
        let (attack, defence) = (self.attack.max(1) as u128, self.defence.max(1) as u128);
        (((attack << 24) / (attack + defence)).max(1) as u64) * (SURE >> 24)
    }
}

/// The chance of winning `needed` rounds before losing `lives`, and the rounds lost on the way, weighted by their chance.
fn race(chance: u64, needed: i32, lives: i32) -> (u64, u64) {
    let mut term = (0..needed).fold(SURE, |product, _| times(product, chance));
    let (mut sum, mut weighted) = (0, 0);
    for lost in 0..lives as u64 {
        sum += term;
        weighted += term * lost;
        term = times(term, SURE - chance) * (needed as u64 + lost) / (lost + 1);
    }
    (sum, weighted)
}

/// The chance of winning fewer than `needed` of so many `rounds`, and those that are won, weighted by their chance.
fn fewer_wins(chance: u64, rounds: i32, needed: i32) -> (u64, u64) {
    let mut by_wins = [0; limits::ROUNDS as usize];
    by_wins[0] = SURE;
    let by_wins = &mut by_wins[..needed.min(rounds + 1).min(limits::ROUNDS) as usize];
    for _ in 0..rounds {
        for wins in (0..by_wins.len()).rev() {
            let from_below = if wins > 0 { times(by_wins[wins - 1], chance) } else { 0 };
            by_wins[wins] = times(by_wins[wins], SURE - chance) + from_below;
        }
    }
    (by_wins.iter().sum(), by_wins.iter().zip(0..).map(|(chance, wins)| chance * wins).sum())
}

fn times(one: u64, other: u64) -> u64 {
    (u128::from(one) * u128::from(other) / u128::from(SURE)) as u64
}

fn percent(wins: u64, losses: u64) -> u8 {
    let all = (wins + losses).max(1);
    ((wins * 100 + all / 2) / all).clamp(1, 99) as u8
}
