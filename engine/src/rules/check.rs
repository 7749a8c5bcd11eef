//! Refuses rules under which the engine could divide by zero, stall or reject a fogged plan.

use super::{Ability, Building, Class, Role, Rules, Terrain, UnitKind, Work};
use crate::limits::{self, RULE_NUMBER};
use crate::{Invalid, Landform, YieldId, names};

/// What can be checked before names are resolved.
pub(super) fn declarations(rules: &Rules) -> Result<(), Invalid> {
    names::check_new(&rules.name, std::iter::empty())?;
    let mut items = Vec::new();
    named("units", 1, rules.units.iter().map(|entry| &entry.name), &mut items)?;
    named("buildings", 0, rules.buildings.iter().map(|entry| &entry.name), &mut items)?;
    named("research", 0, rules.research.iter().map(|entry| &entry.name), &mut items)?;
    named("terrain", 1, rules.terrain.iter().map(|entry| &entry.name), &mut Vec::new())?;
    named("classes", 0, rules.classes.iter().map(|entry| &entry.name), &mut Vec::new())?;
    Invalid::check_range("yields", rules.own_yields.len(), 0..=limits::YIELDS - YieldId::BASIC.len())?;
    named("yields", 0, rules.own_yields.iter(), &mut YieldId::BASIC_NAMES.to_vec())?;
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
    each("classes", &rules.classes, |_, entry| class(entry, rules))?;
    each("units", &rules.units, |_, entry| unit_in_class(entry))?;
    seas(rules)?;
    research_yield(rules)?;
    let ashore = rules.start.units.iter().all(|&kind| !rules.unit(kind).ship);
    Invalid::check(ashore, "start.units", "cannot hold a ship, since a start need not lie by the sea")?;
    let settles = rules.start.units.iter().any(|&kind| rules.unit(kind).can(Ability::FoundCity));
    Invalid::check(
        settles || rules.start.city,
        "start.units",
        "needs a settler or start.city = true, or no seat ever has a city",
    )?;
    let idle = rules.economy.idle_research.map(|node| &rules.research[node.index()]);
    let always_open = idle.is_none_or(|node| node.repeats && !node.doctrine && node.requires.is_empty());
    Invalid::check(always_open, "economy.idle_research", "must repeat, require nothing and be no doctrine")?;
    let fights = rules.bandits.as_ref().is_none_or(|bandits| rules.unit(bandits.unit).fights_on_land());
    Invalid::check(fights, "bandits.unit", "must be a unit that fights, and no ship")?;
    each("buildings", &rules.buildings, |_, entry| {
        let plain =
            |supplied: &Building| !supplied.wonder && !supplied.palace && supplied.coinage_percent.is_none();
        Invalid::check(
            entry.supplies.is_none_or(|id| plain(&rules.buildings[id.index()])),
            "supplies",
            "must be an ordinary building",
        )?;
        let needed =
            std::iter::successors(entry.needs_building, |id| rules.buildings[id.index()].needs_building);
        Invalid::check(
            needed.clone().nth(rules.buildings.len()).is_none(),
            "needs_building",
            "leads into a cycle",
        )?;
        let stands = entry.needs_building.is_none_or(|id| rules.buildings[id.index()].stands());
        Invalid::check(stands, "needs_building", "names a palace or coinage, which leaves no building")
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
    if let Some(health) = city.health {
        positive("city.health", health)?;
        positive("city.defence", city.defence)?;
        Invalid::check_range("city.captured_health_percent", city.captured_health_percent, 1..=100)?;
        Invalid::check(city.cover_percent == 0, "city.cover_percent", "is for cities with no health")?;
    } else {
        let own_strength = city.defence + city.defence_per_citizen + city.garrison_percent + city.healing;
        let cause = "is missing, and only a city with health has a defence, a garrison_percent or healing";
        Invalid::check(own_strength == 0, "city.health", cause)?;
    }
    Invalid::check_range("stacks.size", rules.stacks.size, 1..=limits::STACK)?;
    Invalid::check_range("afloat.attack_percent", rules.afloat.attack_percent, 1..=100)?;
    Invalid::check_range("afloat.defence_percent", rules.afloat.defence_percent, 1..=100)?;
    match &rules.dice {
        Some(dice) => Invalid::check_range("dice.volleys", dice.volleys, 1..=limits::ROUNDS).map(drop)?,
        None => positive("combat.least_damage", rules.combat.least_damage)?,
    }
    let basic = YieldId::BASIC.iter().all(|&id| rules.score.yields_per_point[id] == 0);
    Invalid::check(
        basic,
        "score.yields_per_point",
        "is for the ruleset's own yields, and gold has gold_per_point",
    )?;
    Invalid::check_range("combat.wounded_strength_percent", rules.combat.wounded_strength_percent, 1..=100)?;
    Invalid::check_range("economy.queue_length", rules.economy.queue_length, 1..=limits::QUEUE)?;
    Invalid::check_range("map.site_distance", rules.map.site_distance, 0..=limits::RADIUS)?;
    for (field, value) in [
        ("city.quota", city.quota.unwrap_or(1) as i32),
        ("city.population_cap", city.population_cap),
        ("city.work_radius_squared", city.work_radius_squared.unwrap_or(1)),
        ("economy.growth_cost", rules.economy.growth_cost),
        ("economy.draw", if rules.economy.local { 1 } else { rules.economy.draw }),
        ("economy.rush_gold_per_production", rules.economy.rush_gold_per_production),
        ("combat.damage", rules.combat.damage),
        ("truce.turns", rules.truce.as_ref().map_or(1, |truce| truce.turns.into())),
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
        roads.written_cost.check("roads.move_cost", false)?;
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
    let walkable = entry.written_cost.is_some() || !earlier.is_empty();
    Invalid::check(walkable, "move_cost", "the first terrain is the map's ground, and must not block")?;
    let Some(cost) = entry.written_cost else { return Ok(()) };
    Invalid::check(!entry.water, "move_cost", "water has none; give it a cost in each class that enters it")?;
    cost.check("move_cost", false)
}

fn class(entry: &Class, rules: &Rules) -> Result<(), Invalid> {
    for (terrain, cost) in &entry.costs {
        let terrain = &rules.terrain[terrain.index()];
        let field = format!("move_costs.{}", terrain.name);
        cost.check(&field, true)?;
        let suits = !entry.ships || terrain.water || cost.parts == 0;
        Invalid::check(suits, &field, "ships enter only terrain with water = true")?;
    }
    let sails = !entry.ships || entry.costs.iter().any(|(_, cost)| cost.parts > 0);
    Invalid::check(sails, "move_costs", "gives its ships no water to sail on")
}

fn unit_in_class(entry: &UnitKind) -> Result<(), Invalid> {
    let is_transport = entry.role == Role::Transport;
    Invalid::check(
        !is_transport || entry.capacity > 0,
        "capacity",
        "a transport needs room for at least one unit",
    )?;
    Invalid::check_range("capacity", entry.capacity, 0..=limits::STACK)?;
    Invalid::check(
        entry.ship || entry.capacity == 0,
        "class",
        "only a unit of a class of ships has a capacity",
    )?;
    let works_the_land = matches!(entry.role, Role::Settler | Role::Worker);
    Invalid::check(
        !entry.ship || !works_the_land,
        "class",
        format_args!("a {} is no ship", entry.role.name()),
    )?;
    let both = entry.moves_after_attack && entry.moves_or_attacks;
    Invalid::check(!both, "moves_after_attack", "contradicts moves_or_attacks")
}

fn seas(rules: &Rules) -> Result<(), Invalid> {
    let map = &rules.map;
    for (field, terrain) in [("map.sea", map.sea), ("map.deep_sea", map.deep_sea)] {
        let is_water = terrain.is_none_or(|terrain| rules.is_water(terrain));
        Invalid::check(is_water, field, "must be a terrain with water = true")?;
    }
    let needs_sea = map.deep_sea.is_some() || map.landform != Landform::OneMass;
    Invalid::check(
        map.sea.is_some() || !needs_sea,
        "map.sea",
        "is missing, and deep_sea and landform need it",
    )
}

fn research_yield(rules: &Rules) -> Result<(), Invalid> {
    let Some(paid_in) = rules.economy.research_yield else { return Ok(()) };
    let is_stored = paid_in != YieldId::FOOD && paid_in != YieldId::PRODUCTION;
    Invalid::check(is_stored, "economy.research_yield", "must be gold or one of the ruleset's own yields")?;
    let cause = "is fed by cities' queues, so it cannot go with research_yield";
    Invalid::check(rules.economy.idle_research.is_none(), "economy.idle_research", cause)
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
    let stands = !kinds[1] && !kinds[2]
        || entry.effects == Default::default()
            && entry.nearby.is_none()
            && entry.upkeep == Default::default()
            && entry.written_defence.is_empty();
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
