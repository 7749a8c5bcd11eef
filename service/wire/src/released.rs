//! The shipped rulesets as each release had them, so that a match outlasts a rebalance.

use std::sync::LazyLock;

use rakip_engine::{Fingerprint, Invalid, names};
use rakip_planner::Game;

macro_rules! texts {
    ($($folder:literal),* $(,)?) => {
        &[$((
            include_str!(concat!("../released/", $folder, "/rules.toml")),
            include_str!(concat!("../released/", $folder, "/opponents.toml")),
        ),)*]
    };
}

/// Oldest first. A release adds the rulesets that it changed.
const TEXTS: &[(&str, &str)] =
    texts!["0.1.0/standard", "0.1.0/classic", "0.2.0/standard", "0.2.0/classic", "0.2.0/empires"];

/// Parsed when a fingerprint first matches no loaded version, so a start pays nothing for them.
static GAMES: LazyLock<Result<Vec<Game>, Invalid>> =
    LazyLock::new(|| TEXTS.iter().map(|&(rules, opponents)| Game::parse(rules, Some(opponents))).collect());

pub(crate) fn all() -> Result<&'static [Game], Invalid> {
    GAMES.as_deref().map_err(Clone::clone)
}

/// That version, with the opponents that were last released with it.
pub(crate) fn find(name: &str, fingerprint: Fingerprint) -> Result<Option<&'static Game>, Invalid> {
    let meant = |game: &&Game| game.rules.fingerprint == fingerprint && names::same(&game.rules.name, name);
    Ok(all()?.iter().rfind(meant))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::TEXTS;

    #[test]
    fn both_files_of_each_release_are_kept() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
        for release in fs::read_dir(fixtures).unwrap() {
            let release = release.unwrap().path();
            for folder in ["standard", "classic", "empires"]
                .map(|name| release.join(name))
                .iter()
                .filter(|it| it.exists())
            {
                let read = |file| fs::read_to_string(folder.join(file)).unwrap();
                let kept = TEXTS.contains(&(&read("rules.toml"), &read("opponents.toml")));
                assert!(kept, "copy {} to service/wire/released, and list it", folder.display());
            }
        }
    }
}
