//! The `--rules` flag, and which ruleset a command means.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use rakip_engine::names;
use rakip_planner::Game;
use rakip_proto::v1;
use rakip_wire::{Library, load_ruleset};

use crate::output;

#[derive(Debug, clap::Args)]
pub struct Rulesets {
    /// Also load the ruleset in this folder; repeat it for more. Of two versions of a name, the later is the
    /// newest [env: RAKIP_RULES, folders separated as in PATH]
    #[arg(long = "rules", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

/// The shipped rulesets and the user's.
pub struct Loaded {
    pub library: Library,
    /// The name and the folder of each of the user's, in the order given.
    given: Vec<(String, PathBuf)>,
}

impl Rulesets {
    /// The shipped rulesets, and then the user's.
    pub fn load(&self) -> Result<Library> {
        Ok(self.read()?.library)
    }

    /// The same, for a command that must pick one of them.
    pub fn read(&self) -> Result<Loaded> {
        let mut loaded = Loaded { library: Library::shipped()?, given: Vec::new() };
        for folder in self.folders() {
            let game = load_ruleset(&folder)?;
            for warning in &game.opponents.warnings {
                output::note(format_args!(
                    "warning: {}: {}",
                    folder.join(&warning.field).display(),
                    warning.cause
                ));
            }
            loaded.given.push((game.rules.name.clone(), folder));
            loaded.library.add(game);
        }
        Ok(loaded)
    }

    /// The files that loading reads, if they exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for folder in self.folders() {
            files.extend([folder.join("rules.toml"), folder.join("opponents.toml")]);
        }
        files
    }

    fn folders(&self) -> Vec<PathBuf> {
        if !self.folders.is_empty() {
            return self.folders.clone();
        }
        // clap would split a flag's value on the variable's separator too, and a folder's name may hold one.
        let variable = env::var_os("RAKIP_RULES").unwrap_or_default();
        env::split_paths(&variable).filter(|folder| !folder.as_os_str().is_empty()).collect()
    }
}

impl Loaded {
    /// The ruleset that `--ruleset` names. Without that flag it is the user's own, or else `standard`.
    pub fn choose(&self, name: Option<&str>) -> Result<&Game> {
        let name = match name {
            Some(name) if !name.trim().is_empty() => name,
            _ => self.only_name("--ruleset NAME")?,
        };
        self.library.find(name, "").map_err(|error| anyhow!("{error}. `--rules DIR` loads another"))
    }

    /// The user's `opponents.toml` for the newest version of a ruleset, whether or not it exists yet.
    pub fn opponents_file(&self, game: &Game) -> Option<PathBuf> {
        let (_, folder) = self.given.iter().rfind(|(name, _)| names::same(name, &game.rules.name))?;
        Some(folder.join("opponents.toml"))
    }

    /// Gives the user's own ruleset to a request that names none.
    pub fn name_in(&self, request: &mut v1::PlanTurnRequest) -> Result<()> {
        let Some(view) = &mut request.view else { return Ok(()) };
        if !view.ruleset.trim().is_empty() || !view.fingerprint.trim().is_empty() {
            return Ok(());
        }
        let name = self.only_name("view.ruleset in the request")?;
        if !names::same(name, Library::DEFAULT) {
            view.ruleset = name.to_owned();
            output::note(format_args!(
                "note: view.ruleset is empty, so {name} is used; a service would use {}",
                Library::DEFAULT
            ));
        }
        Ok(())
    }

    /// `remedy` is how the user can choose, if there are several.
    fn only_name(&self, remedy: &str) -> Result<&str> {
        let mut distinct: Vec<&str> = Vec::new();
        for (name, _) in &self.given {
            if !distinct.iter().any(|earlier| names::same(earlier, name)) {
                distinct.push(name);
            }
        }
        match distinct[..] {
            [] => Ok(Library::DEFAULT),
            [name] => Ok(name),
            _ => bail!(
                "--rules or RAKIP_RULES gives several rulesets ({}); choose one with {remedy}",
                distinct.join(", ")
            ),
        }
    }
}

/// How much of a game is known without `--rules`.
#[derive(PartialEq, Eq)]
pub enum Shipped {
    Nothing,
    /// The opponents are the user's, or another release's.
    RulesOnly,
    RulesAndOpponents,
}

pub fn shipped(game: &Game) -> Result<Shipped> {
    let library = Library::shipped()?;
    Ok(match library.find(&game.rules.name, &game.rules.fingerprint.to_string()) {
        Ok(ours) if ours.opponents.fingerprint == game.opponents.fingerprint => Shipped::RulesAndOpponents,
        Ok(_) => Shipped::RulesOnly,
        Err(_) => Shipped::Nothing,
    })
}
