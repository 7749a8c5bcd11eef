use rakip_engine::{Command, CommandKind, Item, View};

use crate::{Host, Profile};

/// Everything that decides a plan.
#[derive(Debug, Clone)]
pub struct Request<'a> {
    /// All that the planner knows of the match.
    pub view: &'a View,
    /// How it plays. It must come from the opponents of the view's ruleset.
    pub profile: &'a Profile,
    /// Keys its dice. It need not be the map's seed.
    pub seed: u64,
    /// The memory of this seat's last plan, or nothing.
    pub memory: &'a [u8],
    /// How much to explain. It never changes the commands.
    pub explain: Explain,
    /// Commands that must not be given.
    pub exclusions: Exclusions,
    /// The most work to do, counted in tiles and candidates looked at. Past it the plan is cut short.
    pub work_budget: u64,
    /// What may be done now, for a game whose rules differ from the ruleset. It must have been made for this view.
    pub host: Option<&'a Host>,
}

impl<'a> Request<'a> {
    /// The work budget of a request that names none, which is also the most that a service should allow.
    pub const DEFAULT_WORK_BUDGET: u64 = 20_000_000;

    /// A request with no memory and no exclusions, explained in summary.
    pub fn new(view: &'a View, profile: &'a Profile, seed: u64) -> Self {
        let (explain, exclusions) = (Explain::Summary, Exclusions::default());
        Self {
            view,
            profile,
            seed,
            memory: &[],
            explain,
            exclusions,
            work_budget: Self::DEFAULT_WORK_BUDGET,
            host: None,
        }
    }
}

/// How much of its thinking a plan shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Explain {
    /// No explanation.
    None,
    /// Power ratios, the wake-up, the army's target, tasks and skipped actions.
    #[default]
    Summary,
    /// Also every candidate with its terms, the danger map and the estimates.
    Full,
}

/// What the host does not want. `EndTurn` closes every plan, whatever is excluded.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Exclusions {
    /// Whole kinds of command.
    pub kinds: Vec<CommandKind>,
    /// Single commands. A move stands for every path to its last tile.
    pub commands: Vec<Command>,
    /// Items that no city may start on or buy, and research that the seat may not.
    pub items: Vec<Item>,
}

impl Exclusions {
    /// Whether one of its single commands stands for `command`.
    pub(crate) fn names(&self, command: &Command) -> bool {
        self.commands.iter().any(|excluded| match (excluded, command) {
            (Command::Move { unit, path }, Command::Move { unit: other, path: taken }) => {
                unit == other && path.last() == taken.last()
            }
            _ => excluded == command,
        })
    }
}

rakip_engine::coded! {
    /// A step of planning. A later planner may run other steps, or these in another order.
    pub enum Phase {
        Diplomacy "diplomacy" "Answers and offers truces.",
        Perceive "perceive" "Works out danger, threats and distances.",
        Army "army" "Picks a target and gives each soldier a task.",
        Tactics "tactics" "Attacks.",
        Marching "marching" "Moves the soldiers, and attacks again.",
        Settling "settling" "Moves settlers, founds cities and sets workers to work.",
        Scouting "scouting" "Moves scouts and support units.",
        Production "production" "Assigns citizens, fills queues and spends gold.",
    }
}

/// Watches planning from outside, to time it or to call it off.
///
/// Any method that a later release adds will have a default.
pub trait Observer {
    /// A phase begins, and the one before has ended. Returning false abandons the plan.
    fn begin(&mut self, phase: Phase) -> bool;
}

impl<F: FnMut(Phase) -> bool> Observer for F {
    fn begin(&mut self, phase: Phase) -> bool {
        self(phase)
    }
}
