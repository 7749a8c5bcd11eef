use std::sync::Arc;

use rakip_engine::{Invalid, Rules};

use crate::profile::{CLASSIC, EMPIRES};
use crate::{Opponents, STANDARD};

/// A whole ruleset: the rules, and the opponents who play by them.
#[derive(Debug, Clone)]
pub struct Game {
    /// From `rules.toml`.
    pub rules: Arc<Rules>,
    /// From `opponents.toml`.
    pub opponents: Arc<Opponents>,
}

impl Game {
    /// Ruleset `standard`.
    pub fn standard() -> Result<Self, Invalid> {
        Self::parse(rakip_engine::rules::STANDARD, Some(STANDARD))
    }

    /// Ruleset `classic`.
    pub fn classic() -> Result<Self, Invalid> {
        Self::parse(rakip_engine::rules::CLASSIC, Some(CLASSIC))
    }

    /// Ruleset `empires`.
    pub fn empires() -> Result<Self, Invalid> {
        Self::parse(rakip_engine::rules::EMPIRES, Some(EMPIRES))
    }

    /// What is legal in its two files, and probably not what their author meant.
    pub fn warnings(&self) -> Vec<Invalid> {
        let in_rules =
            |fault: Invalid| Invalid::new(format_args!("rules.toml: {}", fault.field), fault.cause);
        self.rules
            .warnings()
            .into_iter()
            .map(in_rules)
            .chain(self.opponents.warnings.iter().cloned())
            .collect()
    }

    /// Reads the texts of a ruleset's two files. An error's field starts with the file's name.
    ///
    /// Without `opponents`, the personalities and tiers are those of `standard`, which then value items by role.
    pub fn parse(rules: &str, opponents: Option<&str>) -> Result<Self, Invalid> {
        let in_file =
            |file: &str, fault: Invalid| Invalid::new(format_args!("{file}: {}", fault.field), fault.cause);
        let rules = Rules::parse(rules).map_err(|fault| in_file("rules.toml", fault))?;
        let opponents = match opponents {
            Some(text) => Opponents::parse(rules.clone(), text),
            None => Opponents::default_for(rules.clone()),
        };
        Ok(Self { rules, opponents: Arc::new(opponents.map_err(|fault| in_file("opponents.toml", fault))?) })
    }
}
