//! Rakip's own engine in the part of a foreign host, which shows what playing through options costs in strength.

mod options;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rakip_engine::{Command, CommandKind, View};
use rakip_planner::{Explain, Host, Profile, Request, plan};

use crate::{Decided, Player, PlayerError};
pub use options::legal_options;

/// The planner, told of every kind of command only through a host's options.
#[derive(Debug)]
pub struct ThroughOptions {
    profile: Profile,
    seed: u64,
    independent: bool,
    memory: Vec<u8>,
    /// What the last plan chose, and the world has yet to be given.
    chosen: VecDeque<Command>,
    calls: Arc<Calls>,
}

/// How often some players have been asked.
#[derive(Debug, Default)]
pub struct Calls {
    plans: AtomicU64,
    turns: AtomicU64,
}

impl Calls {
    /// The mean number of plans in a turn.
    pub fn a_turn(&self) -> f64 {
        self.plans.load(Ordering::Relaxed) as f64 / self.turns.load(Ordering::Relaxed).max(1) as f64
    }
}

impl ThroughOptions {
    /// A player that has played no turn yet, and counts into `calls`.
    pub fn new(profile: Profile, seed: u64, independent: bool, calls: Arc<Calls>) -> Self {
        Self { profile, seed, independent, memory: Vec::new(), chosen: VecDeque::new(), calls }
    }

    fn ask(&mut self, view: &View) -> Result<(), PlayerError> {
        let (commands, options): (Vec<_>, _) = legal_options(view).into_iter().unzip();
        let host = Host::new(view, CommandKind::ALL.to_vec(), options, self.independent)?;
        let mut request = Request::new(view, &self.profile, self.seed);
        (request.host, request.memory, request.explain) = (Some(&host), &self.memory, Explain::None);
        let plan = plan(&request);
        for order in plan.orders {
            if let Command::Choose { option } = order.command {
                self.chosen.push_back(
                    commands.get(option as usize).ok_or("it chose no option of the host's")?.clone(),
                );
            } else if order.command == Command::EndTurn {
                self.chosen.push_back(order.command);
            } else {
                return Err(format!("it gave a command of a covered kind: {:?}", order.command).into());
            }
        }
        self.memory = plan.memory;
        self.calls.plans.fetch_add(1, Ordering::Relaxed);
        self.calls.turns.fetch_add(u64::from(!plan.ask_again), Ordering::Relaxed);
        Ok(())
    }
}

impl Player for ThroughOptions {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        if self.chosen.is_empty() {
            self.ask(view)?;
        }
        // A host settles each option before the next. One list would be refused for depending on dice.
        let (mut commands, mut after) = (Vec::new(), view.clone());
        while self.chosen.front().is_some_and(|next| after.apply(next).is_ok() || commands.is_empty()) {
            commands.extend(self.chosen.pop_front());
        }
        Ok(Decided::new(commands, Vec::new()))
    }
}
