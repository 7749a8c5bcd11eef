use rakip_engine::{Command, Event, Tile, View};
use rakip_planner::{Explain, Plan, Profile, Request, plan};

use crate::Cheats;

/// Why a player could not decide.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// Plays one seat of one match. It decides from that seat's view.
///
/// Any method that a later release adds will have a default.
pub trait Player {
    /// The seat's next commands. Unless they end the turn, the player is asked again.
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError>;

    /// Tells it what its seat saw happen when its last answer was applied, such as how the dice fell.
    fn witness(&mut self, _events: &[Event]) {}

    /// What the match grants this player beyond the rules. A wrapper around another player must pass it on.
    fn cheats(&self) -> Option<Cheats> {
        None
    }

    /// Tells it where its rivals start, before its first turn. No view shows that, so a fair player ignores it.
    fn leak_starts(&mut self, _rival_starts: &[Tile]) {}
}

/// A player's answer.
#[derive(Debug, Clone)]
pub struct Decided {
    /// The commands to apply.
    pub commands: Vec<Command>,
    /// The memory that the player planned with, which a record needs to rebuild the request.
    pub incoming_memory: Vec<u8>,
    /// The plan behind the commands, if the planner ran in this process.
    pub plan: Option<Plan>,
}

impl Decided {
    /// An answer with no plan behind it.
    pub fn new(commands: Vec<Command>, incoming_memory: Vec<u8>) -> Self {
        Self { commands, incoming_memory, plan: None }
    }
}

/// Rakip's planner, in process, echoing its memory from turn to turn.
#[derive(Debug, Clone)]
pub struct Planner {
    profile: Profile,
    seed: u64,
    explain: Explain,
    memory: Vec<u8>,
}

impl Planner {
    /// A planner that has played no turn yet.
    pub fn new(profile: Profile, seed: u64, explain: Explain) -> Self {
        Self { profile, seed, explain, memory: Vec::new() }
    }
}

impl Player for Planner {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut request = Request::new(view, &self.profile, self.seed);
        (request.memory, request.explain) = (&self.memory, self.explain);
        let plan = plan(&request);
        let incoming_memory = std::mem::replace(&mut self.memory, plan.memory.clone());
        Ok(Decided { commands: plan.commands(), incoming_memory, plan: Some(plan) })
    }
}
