//! What stays fixed through a turn.

use rakip_engine::rules::UnitKindId;
use rakip_engine::{Cancel, City, Command, CommandKind, Dice, Item, Seat, View};

use crate::knowledge::chance::Chance;
use crate::knowledge::host::menu::Menu;
use crate::knowledge::power::is_awake;
use crate::knowledge::scale::Scale;
use crate::knowledge::work::WorkBudget;
use crate::memory::Memory;
use crate::profile::{Knobs, Weights};
use crate::{Exclusions, Obstacle, Profile, Request, Subject};

pub(crate) struct TurnInput<'a> {
    pub request: &'a Request<'a>,
    /// The view before any of this plan's commands.
    pub at_start: &'a View,
    pub seat: Seat,
    pub profile: &'a Profile,
    pub weights: &'a Weights,
    pub knobs: &'a Knobs,
    pub memory: &'a Memory,
    /// The options of the request's host.
    pub menu: Option<&'a Menu<'a>>,
    /// The late-game wake-up is on.
    pub awake: bool,
    pub scale: Scale,
    pub work: WorkBudget<'a>,
    /// A bit for each kind of command that nothing forbids, since every candidate asks.
    free_kinds: u64,
}

impl<'a> TurnInput<'a> {
    pub fn new(
        request: &'a Request<'a>,
        memory: &'a Memory,
        menu: Option<&'a Menu<'a>>,
        cancel: Cancel<'a>,
    ) -> Self {
        let (at_start, profile, exclusions) = (request.view, request.profile, &request.exclusions);
        let mut free_kinds = 0;
        for &kind in CommandKind::ALL {
            if exclusions.commands.is_empty() && !exclusions.kinds.contains(&kind) && !profile.never(kind) {
                free_kinds |= 1 << kind as u32;
            }
        }
        Self {
            request,
            at_start,
            seat: at_start.seat(),
            profile,
            weights: &profile.weights,
            knobs: &profile.knobs,
            memory,
            menu,
            awake: is_awake(at_start, at_start.seat(), profile),
            scale: if menu.is_some_and(|menu| menu.covers(CommandKind::SetQueue)) {
                Scale::by_costs(at_start.rules())
            } else {
                Scale::of(at_start.rules())
            },
            work: WorkBudget::new(request.work_budget, cancel),
            free_kinds,
        }
    }

    /// Whether the personality and the request allow a command. It is only made if single ones are excluded.
    #[inline]
    pub fn permit(&self, kind: CommandKind, command: impl FnOnce() -> Command) -> Result<(), Obstacle> {
        if self.free_kinds >> kind as u32 & 1 == 1 {
            return Ok(());
        }
        if self.profile.never(kind) {
            return Err(Obstacle::Never);
        }
        self.permit_by_request(kind, command)
    }

    #[inline]
    pub fn permit_by_request(
        &self,
        kind: CommandKind,
        command: impl FnOnce() -> Command,
    ) -> Result<(), Obstacle> {
        let exclusions @ Exclusions { kinds, commands, .. } = &self.request.exclusions;
        self.work.spend(commands.len() / 4);
        if kinds.contains(&kind) || !commands.is_empty() && exclusions.names(&command()) {
            return Err(Obstacle::ByRequest);
        }
        Ok(())
    }

    /// Whether the request allows `item`.
    pub fn permit_item(&self, item: Item) -> Result<(), Obstacle> {
        if self.request.exclusions.items.contains(&item) { Err(Obstacle::ByRequest) } else { Ok(()) }
    }

    /// The host's options, if they take the place of the commands of `kind`.
    #[inline]
    pub fn menu_for(&self, kind: CommandKind) -> Option<&'a Menu<'a>> {
        self.menu.filter(|menu| menu.covers(kind))
    }

    /// Whether a city can have a defender on the turn that it needs one, and so keeps none before.
    pub fn buys_soldiers_at_once(&self) -> bool {
        self.memory.host.as_ref().is_some_and(|notes| notes.sells_soldiers)
    }

    /// Whether some commands of `kind` are allowed.
    pub fn permits_kind(&self, kind: CommandKind) -> bool {
        !self.profile.never(kind) && !self.request.exclusions.kinds.contains(&kind)
    }

    /// The steps of a route that a unit of `kind` goes in a turn.
    pub fn steps_a_turn(&self, kind: UnitKindId) -> i32 {
        self.scale.steps(self.at_start.rules().unit(kind).moves).into()
    }

    /// The turns after this one.
    pub fn turns_left(&self) -> i64 {
        i64::from(self.at_start.length().turns) - i64::from(self.at_start.turn())
    }

    /// Whether the tier picks a tile by the attack that can be made from it.
    pub fn moves_to_attack(&self) -> bool {
        self.knobs.horizon > 1 && self.knobs.second_look == 1
    }

    /// The dice depend on the turn and the subject alone, so asking again in mid-turn rolls the same.
    pub fn dice(&self, purpose: &str, subject: Subject) -> Dice {
        let subject = match subject {
            Subject::Seat => 0,
            Subject::Unit(unit) => unit.0,
            Subject::City(tile) => tile.0.into(),
            Subject::Rival(seat) => seat.0.into(),
        };
        Dice::new(self.request.seed, self.seat, self.at_start.turn(), purpose, subject)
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

    /// Whether `city` is a capital that the tier does not assault yet.
    pub fn is_too_early_for(&self, city: &City) -> bool {
        city.capital && i32::from(self.at_start.turn()) < self.knobs.capital_turn
    }
}
