//! The weights that tuning may turn, and what is known of each.

use rakip_engine::{Invalid, Item, Rules, names};
use rakip_planner::Personality;

/// They define a behaviour, and are not a matter of strength.
const FIXED: &[&str] =
    &["wake_percent", "defend_percent", "surplus_threshold", "estimate_*", "gold_rate", "win_*", "heeds_*"];
/// Each refused step makes the next one finer.
const FACTORS: [f64; 3] = [2.0, 1.5, 1.2];

#[derive(Clone)]
pub(super) struct Dial {
    pub name: String,
    pub value: i32,
    least: i32,
    most: i32,
    refusals: usize,
    /// The margins of surveyed pairs, each signed by the way that this weight was turned.
    pub evidence: f64,
}

impl Dial {
    /// The value one step up or down.
    pub fn stepped(&self, up: bool) -> i32 {
        let (value, factor) = (f64::from(self.value), FACTORS[self.refusals % FACTORS.len()]);
        let stepped = match up {
            true if self.value == 0 => (self.most / 10).clamp(1, 50),
            true => (value * factor).ceil() as i32,
            // Only the author switches a behaviour off.
            false => ((value / factor) as i32).max(self.value.min(1)),
        };
        stepped.clamp(self.least, self.most)
    }

    pub fn refuse(&mut self) {
        (self.refusals, self.evidence) = (self.refusals + 1, 0.0);
    }
}

/// The weights that `only` names or, if it is empty, all that are neither fixed nor 0; less those in `keep`.
pub(super) fn dials(
    rules: &Rules,
    personality: &Personality,
    only: &[String],
    keep: &[String],
) -> Result<Vec<Dial>, Invalid> {
    let dial = |name, value, least, most| Dial { name, value, least, most, refusals: 0, evidence: 0.0 };
    let mut dials: Vec<_> =
        personality.weights().into_iter().map(|one| dial(one.name, one.value, one.least, one.most)).collect();
    // An item that the file does not list starts from the weight that its cost gives it.
    let percent =
        dials.iter().find(|dial| dial.name == "unlisted_item_percent").map_or(100, |dial| dial.value);
    for item in rules.items() {
        let cost = match item {
            Item::Unit(kind) => rules.unit(kind).cost,
            Item::Building(kind) => Some(rules.buildings[kind.index()].cost),
            Item::Research(_) => None,
        };
        let (name, most) = (format!("items.{}", rules.item_name(item)), rakip_engine::limits::RULE_NUMBER);
        if let Some(cost) = cost.filter(|_| dials.iter().all(|dial| dial.name != name)) {
            dials.push(dial(name, (cost.saturating_mul(percent) / 100).min(most), 0, most));
        }
    }
    for (field, patterns) in [("only", only), ("keep", keep)] {
        for pattern in patterns.iter().filter(|pattern| !dials.iter().any(|dial| fits(pattern, &dial.name))) {
            names::find("weight", pattern, dials.iter().map(|dial| dial.name.as_str()))
                .map_err(|fault| fault.under(field))?;
        }
    }
    let never = personality.never();
    dials.retain(|Dial { name, value, .. }| {
        let named = |patterns: &[String]| patterns.iter().any(|pattern| fits(pattern, name));
        let usual = *value != 0 && !FIXED.iter().any(|pattern| fits(pattern, name));
        let forbidden = name.strip_prefix("items.").is_some_and(|item| never.contains(&item));
        (if only.is_empty() { usual } else { named(only) }) && !named(keep) && !forbidden
    });
    Ok(dials)
}

/// A pattern is a name, or the start of names and a star.
fn fits(pattern: &str, name: &str) -> bool {
    match pattern.trim().strip_suffix('*') {
        Some(start) => name.to_lowercase().starts_with(&start.to_lowercase()),
        None => names::same(pattern.trim(), name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_weights_turn_only_on_request_and_never_lists_not_at_all() {
        let game = rakip_planner::Game::standard().unwrap();
        let turned = |only: &[String], name: &str| {
            let dials =
                dials(&game.rules, &game.opponents.personalities[0], only, &["site_*".into()]).unwrap();
            dials.iter().any(|dial| dial.name == name)
        };
        assert!(turned(&[], "kill_worth") && turned(&[], "items.pioneer"));
        for name in ["wake_percent", "estimate_turns_ahead", "gold_rate", "turn_worth"] {
            assert!(!turned(&[], name) && turned(&[name.into()], name), "{name}");
        }
        assert!(!turned(&["*".into()], "items.market") && !turned(&[], "site_camp_cost"));
    }
}
