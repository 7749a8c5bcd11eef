use rakip_engine::{Cancel, Dice, Item, Seat, Unit, View};

use crate::indicator::awake;
use crate::memory::Memory;
use crate::profile::{Knobs, Weights};
use crate::work::WorkBudget;
use crate::{Profile, Request, Score, Subject, TermName};

/// What stays fixed through a turn, with its dice and the count of its work.
pub(crate) struct Brief<'a> {
    pub request: &'a Request<'a>,
    /// The view before any of this plan's commands.
    pub start: &'a View,
    pub seat: Seat,
    pub profile: &'a Profile,
    pub weights: &'a Weights,
    pub knobs: &'a Knobs,
    pub memory: &'a Memory,
    pub awake: bool,
    pub work: WorkBudget<'a>,
}

/// A chance that a tier may fail. Its name is that of its knob.
#[derive(Clone, Copy)]
pub(crate) enum Chance {
    Build,
    Expansion,
    Attack,
    Attention,
}

impl Chance {
    pub fn knob(self) -> &'static str {
        match self {
            Self::Build => "build_chance",
            Self::Expansion => "expansion_chance",
            Self::Attack => "attack_chance",
            Self::Attention => "skip_chance",
        }
    }
}

impl<'a> Brief<'a> {
    pub fn new(request: &'a Request<'a>, memory: &'a Memory, cancel: Cancel<'a>) -> Self {
        let (start, profile) = (request.view, request.profile);

        Self {
            request,
            start,
            seat: start.seat(),
            profile,
            weights: &profile.weights,
            knobs: &profile.knobs,
            memory,
            awake: awake(start, start.seat(), profile),
            work: WorkBudget::new(request.work_budget, cancel),
        }
    }

    /// The dice depend on the turn and the subject alone, so asking again in mid-turn rolls the same.
    pub fn dice(&self, purpose: &str, subject: Subject) -> Dice {
        let subject = match subject {
            Subject::Seat => 0,
            Subject::Unit(unit) => unit.0,
            Subject::City(tile) => tile.0.into(),
            Subject::Rival(seat) => seat.0.into(),
        };
        Dice::new(self.request.seed, self.seat, self.start.turn(), purpose, subject)
    }

    pub fn passes(&self, chance: Chance, subject: Subject) -> bool {
        let percent = match chance {
            Chance::Build => self.knobs.build_chance,
            Chance::Expansion => self.knobs.expansion_chance,
            Chance::Attack => self.knobs.attack_chance,
            Chance::Attention => 100 - self.knobs.skip_chance,
        };
        percent >= 100 || self.dice(chance.knob(), subject).chance(percent)
    }

    /// Multiplies a gain by one of the two appetites, and by the wake-up if it is on.
    #[inline]
    pub fn with_appetite(&self, gain: Score, appetite: i32) -> Score {
        gain.percent(TermName::Aggression, appetite).percent(TermName::WakeUp, self.wake_percent())
    }

    /// The same as one percentage.
    pub fn appetite_percent(&self, appetite: i32) -> i64 {
        i64::from(appetite) * i64::from(self.wake_percent()) / 100
    }

    fn wake_percent(&self) -> i32 {
        if self.awake { self.weights.wake_percent } else { 100 }
    }

    /// What `unit` is worth in production. One that cannot be built goes by its strength.
    #[inline]
    pub fn price(&self, unit: &Unit) -> i64 {
        let kind = self.start.kind(unit);
        match kind.cost {
            Some(cost) if kind.cost_per_city == 0 => cost.into(),
            Some(_) => self.start.cost(self.seat, Item::Unit(unit.kind)).into(),
            None => i64::from(kind.attack + kind.defence),
        }
    }

    /// The points in `damage` to `unit`, its loss included if that is all of its health.
    #[inline]
    pub fn harm(&self, unit: &Unit, damage: i32) -> i64 {
        let loss = if damage >= unit.health { self.weights.kill_worth } else { 0 };
        self.wound(unit, damage) + self.price(unit) * i64::from(loss)
    }

    /// The points in the health that `damage` takes from `unit`.
    #[inline]
    pub fn wound(&self, unit: &Unit, damage: i32) -> i64 {
        let share = i64::from(self.weights.damage_worth) * i64::from(damage.min(unit.health));
        self.price(unit) * share / i64::from(self.start.kind(unit).health)
    }
}
