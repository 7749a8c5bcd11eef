//! `--host`: a studio's own program plays the matches, and calls a service that runs in this process.

mod process;
mod service;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use rakip_arena::{HostResult, MatchHost, Seated};
use rakip_engine::Fingerprint;
use rakip_planner::{Game, Opponents, Profile, Setting};
use serde_json::{Value, json};

use crate::output;
use process::Process;
use service::Service;

#[derive(Debug)]
pub struct HostProgram {
    command: String,
    /// For the ruleset's own opponents.
    service: Service,
    /// For those that an entrant names.
    others: Mutex<Vec<Service>>,
    /// One is started for each match that is played at the same time.
    idle: Mutex<Vec<Process>>,
}

impl HostProgram {
    pub fn new(command: &str, game: &Game) -> Result<Self> {
        let service = Service::start(game.clone())?;
        Ok(Self { command: command.to_owned(), service, others: Mutex::default(), idle: Mutex::default() })
    }

    /// Lets seats be played by `opponents`.
    pub fn serve(&self, opponents: Arc<Opponents>) -> Result<()> {
        locked(&self.others).push(Service::start(Game { opponents, ..self.service.game.clone() })?);
        Ok(())
    }

    /// Where the seat's calls go, and the fields that make them play as `profile`.
    fn planner(&self, profile: &Profile, opponents: Fingerprint, seed: u64) -> Result<Value> {
        let others = locked(&self.others);
        let service =
            others.iter().find(|it| it.game.opponents.fingerprint == opponents).unwrap_or(&self.service);
        let usual = service.game.opponents.profile(&profile.personality, &profile.difficulty)?;
        let request = json!({
            "seed": seed,
            "personality": profile.personality,
            "difficulty": profile.difficulty,
            "weights": changes(profile.weights(), &usual.weights()),
            "knobs": changes(profile.knobs(), &usual.knobs()),
            "explain": "EXPLAIN_NONE",
        });
        Ok(json!({ "address": service.address, "request": request }))
    }

    fn ask(&self, seed: u64, seats: &[Seated<'_>]) -> Result<HostResult> {
        let mut listed = Vec::new();
        for (index, seat) in seats.iter().enumerate() {
            let mut fields = match *seat {
                Seated::Planner(profile, opponents) => self.planner(profile, opponents, seed)?,
                Seated::Bot(name) => json!({ "bot": name }),
            };
            fields["team"] = json!(index % 2 + 1);
            listed.push(fields);
        }
        let line = json!({ "seed": seed, "seats": listed }).to_string();
        let used = locked(&self.idle).pop();
        // A program may play only one match and exit.
        let (process, answer) = match used.and_then(|process| process.ask(&line).ok()) {
            Some(answered) => answered,
            None => Process::start(&self.command)?.ask(&line)?,
        };
        locked(&self.idle).push(process);
        serde_json::from_str(&answer).map_err(|error| {
            let shown = &answer[..answer.floor_char_boundary(200)];
            anyhow::anyhow!(
                "its line {:?} is not a result: {error}. All else goes to standard error",
                shown.trim_end()
            )
        })
    }
}

impl MatchHost for HostProgram {
    fn name(&self) -> &str {
        &self.command
    }

    fn play(&self, seed: u64, seats: &[Seated<'_>]) -> Result<HostResult, String> {
        self.ask(seed, seats).map_err(|error| output::with_causes(&error))
    }
}

fn changes(settings: Vec<Setting>, usual: &[Setting]) -> BTreeMap<String, i32> {
    settings.into_iter().filter(|setting| !usual.contains(setting)).map(|it| (it.name, it.value)).collect()
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
