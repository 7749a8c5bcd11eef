//! The options that both commands have.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::opponent::Service;
use crate::seat::Settings;

#[derive(Debug, clap::Args)]
pub struct Player {
    /// Rakip's difficulty: easy, normal, hard, master or adaptive
    #[arg(long, value_name = "NAME", default_value = "master")]
    pub difficulty: String,
    /// Write the ruleset and each request to this folder, for `rakip plan` and `rakip inspect`
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Save only the requests of these turns
    #[arg(long, value_name = "N,N", value_delimiter = ',', requires = "save")]
    save_turns: Vec<i64>,
    #[command(flatten)]
    service: Service,
}

impl Player {
    /// Finds a wrong name or folder before a seat is taken. A remote service may have other ones.
    pub fn check(&self, personality: Option<&str>) -> Result<()> {
        if let Some(folder) = &self.save {
            let made = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
            made.with_context(|| format!("--save: cannot write in {}", folder.display()))?;
        }
        if self.service.remote.is_some() {
            return Ok(());
        }
        let file: toml::Table = self.service.opponents()?.parse().context("--opponents is not TOML")?;
        let names = |lists: &[&str]| -> Vec<&str> {
            let entries = lists.iter().filter_map(|&list| file.get(list)?.as_array()).flatten();
            entries.filter_map(|entry| entry.get("name")?.as_str()).collect()
        };
        for (option, given, known) in [
            ("difficulty", Some(self.difficulty.as_str()), names(&["tiers", "sliding_tiers"])),
            ("personality", personality, names(&["personalities"])),
        ] {
            let is_known =
                given.is_none_or(|given| known.iter().any(|name| name.eq_ignore_ascii_case(given)));
            ensure!(is_known, "--{option} must be one of {}", known.join(", "));
        }
        Ok(())
    }

    pub fn settings(&self, personality: &str, seed: u64) -> Settings {
        Settings {
            personality: personality.into(),
            difficulty: self.difficulty.clone(),
            seed,
            service: self.service.clone(),
            save: self.save.clone(),
            turns_to_save: self.save_turns.clone(),
        }
    }
}
