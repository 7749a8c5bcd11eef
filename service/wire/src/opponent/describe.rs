use rakip_engine::rules::Length;
use rakip_engine::{Landform, Rules, Shape};
use rakip_planner::{Game, Personality, Setting, Tier};
use rakip_proto::v1;

use super::content::{building, class, node, research, terrain, unit, work};
use crate::board::write_yields;
use crate::{Error, Library};

/// `OpponentService/DescribeRules`.
pub fn describe_rules(
    library: &Library,
    request: &v1::DescribeRulesRequest,
) -> Result<v1::DescribeRulesResponse, Error> {
    let games = if request.ruleset.is_empty() && request.fingerprint.is_empty() {
        library.games()
    } else {
        std::slice::from_ref(library.find(&request.ruleset, &request.fingerprint)?)
    };
    Ok(v1::DescribeRulesResponse {
        rulesets: games.iter().map(|game| ruleset(game, library.is_newest(game))).collect(),
        engine_revision: rakip_engine::REVISION,
        planner_revision: rakip_planner::REVISION,
    })
}

fn ruleset(game: &Game, newest: bool) -> v1::Ruleset {
    let (rules, opponents) = (&game.rules, &game.opponents);
    let shape = match rules.grid.shape {
        Shape::Hex => v1::Shape::Hex,
        Shape::Square => v1::Shape::Square,
    };
    let default_length = rules.default_length().index();
    v1::Ruleset {
        name: rules.name.clone(),
        fingerprint: rules.fingerprint.to_string(),
        opponents_fingerprint: opponents.fingerprint.to_string(),
        newest,
        rules_toml: rules.text.clone(),
        opponents_toml: opponents.text.clone(),
        shape: shape.into(),
        wraps: rules.grid.wrap,
        legend: rules.terrain.iter().map(|entry| terrain(rules, entry)).collect(),
        lengths: rules
            .lengths
            .iter()
            .zip(0..)
            .map(|(entry, index)| length(entry, index == default_length))
            .collect(),
        nodes: rules.nodes.iter().map(|entry| node(rules, entry)).collect(),
        units: rules.units.iter().map(|entry| unit(rules, entry)).collect(),
        buildings: rules.buildings.iter().map(|entry| building(rules, entry)).collect(),
        research: rules.research.iter().map(|entry| research(rules, entry)).collect(),
        local_economy: rules.economy.local,
        works: rules.works().map(|entry| work(rules, entry)).collect(),
        personalities: opponents.personalities.iter().map(personality).collect(),
        tiers: opponents.all_tiers().map(|entry| tier(rules, entry, &opponents.tiers[entry.rank])).collect(),
        wraps_y: rules.grid.wrap_y,
        yields: rules.own_yields.clone(),
        research_yield: rules.economy.research_yield.map_or("", |id| rules.yield_name(id)).to_owned(),
        move_parts: rules.move_parts.into(),
        classes: rules.classes.iter().map(|entry| class(rules, entry)).collect(),
        stack_size: rules.stacks.size as u32,
        stack_dies_together: rules.stacks.dies_together,
        dice: rules.dice.is_some(),
        cities_lack_health: !rules.cities_have_health(),
        truce_turns: rules.truce.as_ref().map(|truce| truce.turns.into()),
        landforms: landforms(rules),
    }
}

fn landforms(rules: &Rules) -> Vec<String> {
    let others =
        Landform::ALL.into_iter().filter(|&other| other != rules.map.landform && rules.map.sea.is_some());
    std::iter::once(rules.map.landform).chain(others).map(|landform| landform.name().to_owned()).collect()
}

fn length(length: &Length, is_default: bool) -> v1::Length {
    v1::Length {
        name: length.name.clone(),
        turns: length.turns.into(),
        wake_after: length.wake_after.into(),
        conquest: length.conquest,
        is_default,
        escalation_percent: length.escalation_percent,
    }
}

fn personality(personality: &Personality) -> v1::Personality {
    v1::Personality {
        name: personality.name.clone(),
        description: personality.description.clone(),
        weights: personality.weights().into_iter().map(setting).collect(),
        never: personality.never().into_iter().map(str::to_owned).collect(),
    }
}

fn tier(rules: &Rules, tier: &Tier, counts_as: &Tier) -> v1::Tier {
    v1::Tier {
        name: tier.name.clone(),
        description: tier.description.clone(),
        start_bonus: write_yields(rules, tier.start_bonus),
        knobs: tier.knobs().into_iter().map(setting).collect(),
        slides: tier.slides(),
        counts_as: counts_as.name.clone(),
    }
}

fn setting(setting: Setting) -> v1::Setting {
    v1::Setting {
        name: setting.name,
        value: Some(setting.value),
        least: Some(setting.least),
        most: Some(setting.most),
        description: setting.description.to_owned(),
    }
}
