//! The flags of `rakip-freeciv duel`.

use std::num::NonZeroUsize;

use crate::options::Player;

const SKILLS: [&str; 6] = ["handicapped", "novice", "easy", "normal", "hard", "cheating"];

#[derive(Debug, clap::Args)]
pub struct Duel {
    /// One of Freeciv's rulesets
    #[arg(long, value_name = "NAME", default_value = "classic", value_parser = word)]
    pub ruleset: String,
    /// The level of Freeciv's AI
    #[arg(long, value_name = "LEVEL", default_value = "hard", value_parser = SKILLS)]
    pub skill: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub games: u32,
    /// The seed of the first game. Each further one has the next
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=2_000_000_000))]
    pub seed: u32,
    /// The last turn
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub turns: u32,
    /// Rakip's personality. By default the three take turns, by seed
    #[arg(long, value_name = "NAME")]
    pub personality: Option<String>,
    /// A setting for the server, such as topology=WRAPX. It may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// How many games to play at once. By default, one for each core
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Tell of each turn, and of each refused order
    #[arg(long)]
    pub watch: bool,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub player: Player,
}

/// These go to the server's console, where anything else could be another command.
fn word(text: &str) -> Result<String, String> {
    let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || "_-|".contains(it));
    if is_plain && !text.is_empty() {
        Ok(text.into())
    } else {
        Err("use only letters, digits, `_`, `-` and `|`".into())
    }
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((word(name)?, word(value)?))
}
