//! Reading a `rules.toml`.

use std::sync::Arc;

use super::{Rules, check, link};
use crate::{Document, Invalid, limits};

/// The text of ruleset `standard`.
pub const STANDARD: &str = include_str!("../../rulesets/standard/rules.toml");

/// The text of ruleset `classic`.
pub const CLASSIC: &str = include_str!("../../rulesets/classic/rules.toml");

impl Rules {
    /// Reads and checks the text of a `rules.toml`.
    pub fn parse(text: &str) -> Result<Arc<Self>, Invalid> {
        let document = Document::parse(text, 0, limits::RULE_NUMBER)?;
        let mut rules: Self = document.read()?;
        for kind in &mut rules.units {
            kind.abilities = kind.role.abilities();
        }
        check::declarations(&rules)?;
        link::resolve_names(&mut rules)?;
        check::references(&rules)?;
        rules.fingerprint = document.fingerprint();
        rules.text = text.to_owned();
        link::sort_into_movement_classes(&mut rules);
        Ok(Arc::new(rules))
    }

    /// Ruleset `standard`.
    pub fn standard() -> Result<Arc<Self>, Invalid> {
        Self::parse(STANDARD)
    }

    /// Ruleset `classic`.
    pub fn classic() -> Result<Arc<Self>, Invalid> {
        Self::parse(CLASSIC)
    }
}
