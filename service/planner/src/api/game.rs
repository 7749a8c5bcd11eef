use std::sync::Arc;

use rakip_engine::{Faults, Invalid, Lines, Rules};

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

/// Something that is wrong in one of a ruleset's files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// "rules.toml" or "opponents.toml".
    pub file: &'static str,
    /// Its line, from 1. For a key that is missing, that of the table which lacks it.
    pub line: usize,
    /// The path of its key, such as `units[3].health`. Empty if the line is not TOML.
    pub key: String,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    /// The faults that were `found` in `file`, whose text this is, in the order of their lines.
    pub fn in_file(file: &'static str, text: &str, found: Vec<Invalid>) -> Vec<Self> {
        let lines = Lines::of(text);
        let mut faults = Vec::new();
        for Invalid { field, cause } in found {
            let line = lines.find(&field);
            let key = if Lines::named_by(&field).is_some() { String::new() } else { field };
            faults.push(Self { file, line, key, cause });
        }
        faults.sort_by_key(|fault| fault.line);
        faults
    }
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

    /// Every fault in the texts of a ruleset's two files. There is none exactly if [`Game::parse`] takes them.
    pub fn faults(rules: &str, opponents: Option<&str>) -> Vec<Fault> {
        let draft = match Rules::draft(rules) {
            Ok(draft) => draft,
            Err(fault) => return Fault::in_file("rules.toml", rules, vec![fault]),
        };
        let mut all = Fault::in_file("rules.toml", rules, draft.faults.all());
        if let Some(text) = opponents {
            let faults = Faults::default();
            faults.attempt("", || Opponents::draft(&draft, text, &faults));
            all.extend(Fault::in_file("opponents.toml", text, faults.all()));
        }
        all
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
