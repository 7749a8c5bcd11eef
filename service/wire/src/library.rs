//! The rulesets that are loaded, and which of them a message means.

use std::path::Path;
use std::{fs, io};

use rakip_engine::{Fingerprint, Invalid, limits, names};
use rakip_planner::Game;

use crate::field::{Under, given};
use crate::{Error, Reason, released};

/// Rulesets by name and version. One name may have several versions, and the one added last is its newest.
#[derive(Debug, Clone, Default)]
pub struct Library {
    /// Oldest first.
    games: Vec<Game>,
    /// Whether a fingerprint may also name a version that an earlier release shipped.
    with_released: bool,
}

impl Library {
    /// The ruleset of a message that names none.
    pub const DEFAULT: &str = "standard";

    /// The rulesets that Rakip ships. Their versions in earlier releases are found too, by fingerprint alone.
    pub fn shipped() -> Result<Self, Error> {
        Ok(Self { games: vec![Game::standard()?, Game::classic()?, Game::empires()?], with_released: true })
    }

    /// Adds `game` as the newest version of its name. It replaces one with the same rules, and so its opponents.
    pub fn add(&mut self, game: Game) {
        self.games.retain(|loaded| loaded.rules.fingerprint != game.rules.fingerprint);
        self.games.push(game);
    }

    /// Every version of every ruleset, oldest first, without those that only earlier releases shipped.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The ruleset that a message's `ruleset` and `fingerprint` fields mean. Either may be empty.
    pub fn find(&self, ruleset: &str, fingerprint: &str) -> Result<&Game, Error> {
        let name = given(ruleset).unwrap_or(Self::DEFAULT);
        let newest = self.newest(name).under("ruleset")?;
        let Some(fingerprint) = given(fingerprint) else { return Ok(newest) };
        self.pinned(name, fingerprint.parse().under("fingerprint")?)
            .map_err(|error| error.under("fingerprint"))
    }

    pub(crate) fn pinned(&self, name: &str, fingerprint: Fingerprint) -> Result<&Game, Error> {
        let mut found = self.versions(name).find(|game| game.rules.fingerprint == fingerprint);
        if found.is_none() && self.with_released {
            found = released::find(name, fingerprint)?;
        }
        found.ok_or_else(|| {
            let loaded: Vec<_> = self.versions(name).map(|game| game.rules.fingerprint.to_string()).collect();
            let loaded = if loaded.is_empty() { "none".to_owned() } else { loaded.join(", ") };
            let name: String = name.chars().take(limits::NAME_BYTES).collect();
            let cause =
                format_args!("version {fingerprint} of ruleset {name:?} is not loaded; loaded: {loaded}");
            Error::new(Reason::RulesetNotLoaded, "", cause)
        })
    }

    pub(crate) fn is_newest(&self, game: &Game) -> bool {
        let newest = self.versions(&game.rules.name).next_back();
        newest.is_some_and(|newest| newest.rules.fingerprint == game.rules.fingerprint)
    }

    fn newest(&self, name: &str) -> Result<&Game, Invalid> {
        let newest: Vec<_> = self.games.iter().filter(|game| self.is_newest(game)).collect();
        names::find("ruleset", name, newest.iter().map(|game| game.rules.name.as_str()))
            .map(|index| newest[index])
    }

    fn versions(&self, name: &str) -> impl DoubleEndedIterator<Item = &Game> {
        self.games.iter().filter(move |game| names::same(&game.rules.name, name))
    }
}

/// Reads the ruleset in `folder`: its `rules.toml`, and its `opponents.toml` if it has one.
pub fn load_ruleset(folder: &Path) -> Result<Game, Error> {
    let (rules, opponents) = read_ruleset(folder)?;
    let in_folder = |fault: Invalid| Invalid::new(folder.join(fault.field).display(), fault.cause);
    Ok(Game::parse(&rules, opponents.as_deref()).map_err(in_folder)?)
}

/// The texts of the same two files, unchecked.
pub fn read_ruleset(folder: &Path) -> Result<(String, Option<String>), Error> {
    Invalid::check(!folder.is_file(), folder.display(), "is a file; give the folder that holds rules.toml")?;
    // Some systems would load a file in other letters, and others would pass over it in silence.
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if let Some(meant) = ["rules.toml", "opponents.toml"]
            .into_iter()
            .find(|&meant| name != meant && name.eq_ignore_ascii_case(meant))
        {
            return Err(Invalid::new(entry.path().display(), format_args!("rename it to {meant}")).into());
        }
    }
    let unreadable = |file: &str, error: io::Error| Invalid::new(folder.join(file).display(), error);
    let rules =
        fs::read_to_string(folder.join("rules.toml")).map_err(|error| unreadable("rules.toml", error))?;
    let opponents = match fs::read_to_string(folder.join("opponents.toml")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| unreadable("opponents.toml", error))?),
    };
    Ok((rules, opponents))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_version_outlives_a_rebalance() -> Result<(), Error> {
        let all = released::all()?;
        for (index, old) in all.iter().enumerate() {
            // Where two releases share their rules, the later one's opponents play.
            if all[index + 1..].iter().any(|later| later.rules.fingerprint == old.rules.fingerprint) {
                continue;
            }
            let (name, fingerprint) = (&old.rules.name, old.rules.fingerprint.to_string());
            let longer =
                format!("{}\n[[lengths]]\nname = 'epic'\nturns = 400\nwake_after = 90", old.rules.text);
            let new = Game::parse(&longer, None)?;
            let library = Library { games: vec![new.clone()], ..Library::shipped()? };
            assert_eq!(library.find(name, "")?.rules.fingerprint, new.rules.fingerprint);
            let found = library.find(name, &fingerprint)?;
            assert_eq!((&found.rules.text, &found.opponents.text), (&old.rules.text, &old.opponents.text));
            assert!(!library.is_newest(found));
        }
        Ok(())
    }
}
