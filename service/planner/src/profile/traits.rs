use std::collections::BTreeMap;

use rakip_engine::{Faults, Invalid};
use serde::Deserialize;

use super::Weights;

const NEUTRAL: u32 = 3;

/// A temperament on four scales from 1 to 5. 3 changes nothing, and 5 is the field's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    /// 1 is pacifist. It moves the appetite for attack.
    pub aggressive: u32,
    /// 1 is noble. It moves preying on civilians and on the beaten.
    pub brutal: u32,
    /// 1 is diplomatic. It moves the liking for truces.
    pub xenophobe: u32,
    /// 1 is industrialist. It moves the army's share of production.
    pub militarist: u32,
}

impl Default for Traits {
    fn default() -> Self {
        Self { aggressive: NEUTRAL, brutal: NEUTRAL, xenophobe: NEUTRAL, militarist: NEUTRAL }
    }
}

/// For each trait, the percent by which one step changes each weight.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct TraitEffects {
    /// By weight: its change in percent for each step of `aggressive` above 3.
    aggressive: BTreeMap<String, i32>,
    /// By weight: its change in percent for each step of `brutal` above 3.
    brutal: BTreeMap<String, i32>,
    /// By weight: its change in percent for each step of `xenophobe` above 3.
    xenophobe: BTreeMap<String, i32>,
    /// By weight: its change in percent for each step of `militarist` above 3.
    militarist: BTreeMap<String, i32>,
}

impl TraitEffects {
    pub fn by_name(&mut self) -> [(&'static str, &mut BTreeMap<String, i32>); 4] {
        [
            ("aggressive", &mut self.aggressive),
            ("brutal", &mut self.brutal),
            ("xenophobe", &mut self.xenophobe),
            ("militarist", &mut self.militarist),
        ]
    }

    /// Each is a fault here, and then none in the personalities.
    pub fn drop_unknown_weights(&mut self, faults: &Faults) {
        for (name, effects) in self.by_name() {
            let faults = faults.under(name);
            effects.retain(|weight, _| {
                faults.attempt(weight, || Weights::default().entry(weight).map(drop)).is_some()
            });
        }
    }

    pub fn apply(&self, traits: Traits, mut weights: Weights) -> Result<Weights, Invalid> {
        for (name, level, effects) in [
            ("aggressive", traits.aggressive, &self.aggressive),
            ("brutal", traits.brutal, &self.brutal),
            ("xenophobe", traits.xenophobe, &self.xenophobe),
            ("militarist", traits.militarist, &self.militarist),
        ] {
            let steps = Invalid::check_range(name, level, 1..=5)? as i32 - NEUTRAL as i32;
            for (weight, percent) in effects {
                let (value, range) = weights.entry(weight).map_err(|fault| fault.under(name))?;
                *value = (*value * (100 + steps * percent) / 100).clamp(*range.start(), *range.end());
            }
        }
        Ok(weights)
    }
}
