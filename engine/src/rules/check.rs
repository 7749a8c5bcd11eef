//! Refuses rules under which the engine could divide by zero, stall or reject a fogged plan.

use super::{Ability, Building, Role, Rules, Terrain, UnitKind, Work};
use crate::limits::{self, RULE_NUMBER};
use crate::{Invalid, names};

/// What can be checked before names are resolved.
pub(super) fn declarations(rules: &Rules) -> Result<(), Invalid> {
    names::check_new(&rules.name, std::iter::empty())?;
    let mut items = Vec::new();
    named("units", 1, rules.units.iter().map(|entry| &entry.name), &mut items)?;
    named("buildings", 0, rules.buildings.iter().map(|entry| &entry.name), &mut items)?;
    named("research", 0, rules.research.iter().map(|entry| &entry.name), &mut items)?;
    named("terrain", 1, rules.terrain.iter().map(|entry| &entry.name), &mut Vec::new())?;
    named("nodes", 0, rules.nodes.iter().map(|entry| &entry.name), &mut Vec::new())?;
    named("lengths", 1, rules.lengths.iter().map(|entry| &entry.name), &mut Vec::new())?;
    named(
        "improvements",
        0,
        rules.improvements.iter().map(|entry| &entry.name),
        &mut Work::RESERVED.to_vec(),
    )?;
    each("improvements", &rules.improvements, |_, entry| positive("turns", entry.turns.into()))?;
    settings(rules)?;
    works(rules)?;

    each("lengths", &rules.lengths, |_, length| positive("turns", length.turns.into()))?;
    each("terrain", &rules.terrain, |index, entry| terrain(entry, &rules.terrain[..index]))?;
    let defaults = rules.lengths.iter().filter(|length| length.default).count();
    Invalid::check(defaults <= 1, "lengths", "more than one is the default")?;
    each("nodes", &rules.nodes, |_, node| {
        Invalid::check_range("per_seat", node.per_seat, 0..=limits::NODES_PER_SEAT).map(drop)
    })?;
    each("units", &rules.units, |_, entry| unit(entry, rules))?;
    each("buildings", &rules.buildings, |_, entry| building(entry))?;
    each("research", &rules.research, |_, entry| positive("cost", entry.cost))?;
    let painted: usize = rules.terrain.iter().skip(1).map(|entry| entry.map_percent).sum();
    Invalid::check(
        painted <= 90,
        "terrain",
        format_args!("the map_percent values add up to {painted}, over 90"),
    )
}

/// What needs resolved names.
pub(super) fn references(rules: &Rules) -> Result<(), Invalid> {
    Invalid::check_range("start.units", rules.start.units.len(), 0..=7)?;
    let settles = rules.start.units.iter().any(|&kind| rules.unit(kind).can(Ability::FoundCity));
    Invalid::check(
        settles || rules.start.city,
        "start.units",
        "needs a settler or start.city = true, or no seat ever has a city",
    )?;
    let idle = rules.economy.idle_research.map(|node| &rules.research[node.index()]);
    let always_open = idle.is_none_or(|node| node.repeats && !node.doctrine && node.requires.is_empty());
    Invalid::check(always_open, "economy.idle_research", "must repeat, require nothing and be no doctrine")?;
    let fights = rules.bandits.as_ref().is_none_or(|bandits| rules.unit(bandits.unit).fights());
    Invalid::check(fights, "bandits.unit", "must be a unit that fights")?;
    each("buildings", &rules.buildings, |_, entry| {
        let plain =
            |supplied: &Building| !supplied.wonder && !supplied.palace && supplied.coinage_percent.is_none();
        Invalid::check(
            entry.supplies.is_none_or(|id| plain(&rules.buildings[id.index()])),
            "supplies",
            "must be an ordinary building",
        )
    })?;
    let mut reachable = vec![false; rules.research.len()];
    while let Some(next) = (0..reachable.len()).find(|&node| {
        !reachable[node] && rules.research[node].requires.iter().all(|id| reachable[id.index()])
    }) {
        reachable[next] = true;
    }
    let Some(first) = reachable.iter().position(|reached| !reached) else { return Ok(()) };
    let mut path = vec![first];
    while let [earlier @ .., last] = &path[..]
        && !earlier.contains(last)
        && let Some(next) = rules.research[*last].requires.iter().find(|id| !reachable[id.index()])
    {
        path.push(next.index());
    }
    let names: Vec<&str> = path.iter().map(|&node| rules.research[node].name.as_str()).collect();
    Err(Invalid::new(
        format_args!("research[{first}].requires"),
        format_args!("leads into a cycle: {}", names.join(", ")),
    ))
}

fn settings(rules: &Rules) -> Result<(), Invalid> {
    let city = &rules.city;
    Invalid::check_range("city.spacing", city.spacing, 1..=limits::CITY_RADIUS)?;
    let hidden_claim =
        "must be from 1 to city.spacing, or founding would claim tiles that the founder cannot see";
    Invalid::check((1..=city.spacing).contains(&city.territory), "city.territory", hidden_claim)?;
    Invalid::check_range("city.sight", city.sight, city.territory..=limits::RADIUS)?;
    Invalid::check_range("city.captured_health_percent", city.captured_health_percent, 1..=100)?;
    Invalid::check_range("combat.wounded_strength_percent", rules.combat.wounded_strength_percent, 1..=100)?;
    Invalid::check_range("economy.queue_length", rules.economy.queue_length, 1..=limits::QUEUE)?;
    Invalid::check_range("map.site_distance", rules.map.site_distance, 0..=limits::RADIUS)?;
    for (field, value) in [
        ("city.quota", city.quota.unwrap_or(1) as i32),
        ("city.population_cap", city.population_cap),
        ("city.health", city.health),
        ("city.defence", city.defence),
        ("economy.growth_cost", rules.economy.growth_cost),
        ("economy.draw", if rules.economy.local { 1 } else { rules.economy.draw }),
        ("economy.rush_gold_per_production", rules.economy.rush_gold_per_production),
        ("combat.damage", rules.combat.damage),
        ("combat.least_damage", rules.combat.least_damage),
        ("truce.turns", rules.truce.turns.into()),
        ("map.tiles_per_seat", rules.map.tiles_per_seat as i32),
        ("score.tiles_per_point", rules.score.tiles_per_point),
        ("score.gold_per_point", rules.score.gold_per_point),
    ] {
        positive(field, value)?;
    }
    if let Some(bandits) = &rules.bandits {
        Invalid::check_range("bandits.leash", bandits.leash, 0..=limits::RADIUS)?;
        positive("bandits.respawn_turns", bandits.respawn_turns.into())?;
    }
    if let Some(villages) = &rules.villages {
        positive("villages.population", villages.population)?;
        positive("villages.health", villages.health)?;
        positive("villages.defence", villages.defence)?;
    }
    let camps = rules.map.camps_per_seat == 0 || rules.bandits.is_some();
    Invalid::check(camps, "map.camps_per_seat", "camps need a [bandits] table")?;
    let villages = rules.map.villages_per_seat == 0 || rules.villages.is_some();
    Invalid::check(villages, "map.villages_per_seat", "villages need a [villages] table")
}

fn works(rules: &Rules) -> Result<(), Invalid> {
    if let Some(roads) = &rules.roads {
        positive("roads.turns", roads.turns.into())?;
        Invalid::check_range("roads.move_cost", roads.move_cost.into(), 1..=limits::RADIUS)?;
    }
    if let Some(pollution) = &rules.pollution {
        positive("pollution.turns", pollution.turns.into())?;
        Invalid::check_range("pollution.income_percent", pollution.income_percent, 0..=100)?;
    }
    let eats = rules.economy.local || rules.economy.food_per_citizen == 0;
    Invalid::check(eats, "economy.food_per_citizen", "needs economy.local")?;
    let idles = !rules.economy.local || rules.economy.idle_research_name.is_none();
    Invalid::check(
        idles,
        "economy.idle_research",
        "needs a pooled economy; with economy.local, use a building with coinage_percent",
    )
}

fn terrain(entry: &Terrain, earlier: &[Terrain]) -> Result<(), Invalid> {
    let printable = entry.symbol.is_ascii_graphic() && entry.symbol != Terrain::UNKNOWN_SYMBOL;
    Invalid::check(printable, "symbol", "must be a printable ASCII character other than '?'")?;
    Invalid::check(earlier.iter().all(|other| other.symbol != entry.symbol), "symbol", "is used twice")?;
    let walkable = entry.move_cost.is_some() || !earlier.is_empty();
    Invalid::check(walkable, "move_cost", "the first terrain is the map's ground, and must not block")?;
    Invalid::check_range("move_cost", entry.move_cost.unwrap_or(1).into(), 1..=limits::RADIUS).map(drop)
}

fn unit(entry: &UnitKind, rules: &Rules) -> Result<(), Invalid> {
    positive("cost", entry.cost.unwrap_or(1))?;
    positive("health", entry.health)?;
    positive("defence", entry.defence)?;
    Invalid::check_range("moves", entry.moves.into(), 1..=limits::RADIUS)?;
    Invalid::check_range(
        "range",
        entry.range,
        1..=if entry.role == Role::Melee { 1 } else { limits::RADIUS },
    )?;
    // A settler that sees less than the spacing radius could never found a city alone.
    let least_sight = if entry.can(Ability::FoundCity) { rules.city.spacing } else { 1 };
    Invalid::check_range("sight", entry.sight, least_sight..=limits::RADIUS)?;
    if entry.fights() {
        return positive("attack", entry.attack);
    }
    Invalid::check(entry.attack == 0, "attack", format_args!("a {} does not fight", entry.role.name()))
}

fn building(entry: &Building) -> Result<(), Invalid> {
    positive("cost", entry.cost)?;
    let kinds = [entry.wonder, entry.palace, entry.coinage_percent.is_some()];
    Invalid::check(
        kinds.iter().filter(|&&is| is).count() <= 1,
        "",
        "can be only one of a wonder, a palace and coinage",
    )?;
    Invalid::check(
        entry.wonder || entry.supplied_name.is_none(),
        "supplies",
        "only a wonder supplies a building",
    )?;
    let stands = !kinds[1] && !kinds[2] || entry.effects == Default::default() && entry.nearby.is_none();
    Invalid::check(stands, "effects", "a palace or coinage leaves no building to have them")?;
    let local = entry.effects.attack_percent == 0 && entry.effects.defence_percent == 0;
    Invalid::check(local, "effects", "attack_percent and defence_percent belong to research")
}

fn positive(field: &str, value: i32) -> Result<(), Invalid> {
    Invalid::check_range(field, value, 1..=RULE_NUMBER).map(drop)
}

fn each<T>(
    list: &str,
    entries: &[T],
    check: impl Fn(usize, &T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    entries.iter().enumerate().try_for_each(|(index, entry)| {
        check(index, entry).map_err(|fault| fault.under(format_args!("{list}[{index}]")))
    })
}

fn named<'a>(
    list: &str,
    least: usize,
    entries: impl ExactSizeIterator<Item = &'a String>,
    taken: &mut Vec<&'a str>,
) -> Result<(), Invalid> {
    let (count, most) = (entries.len(), limits::CONTENT);
    let cause = format_args!("has {count} entries; {least} to {most} are allowed");
    Invalid::check((least..=most).contains(&count), list, cause)?;
    for (index, name) in entries.enumerate() {
        names::check_new(name, taken.iter().copied())
            .map_err(|fault| fault.under(format_args!("{list}[{index}]")))?;
        taken.push(name);
    }
    Ok(())
}
