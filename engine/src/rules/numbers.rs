//! The numbers that each key of `rules.toml` takes. `check/` has the limits that depend on other keys.

use std::ops::RangeInclusive;

use crate::Ranges;
use crate::limits::{CITY_RADIUS, NODES_PER_SEAT, QUEUE, RADIUS, ROUNDS, RULE_NUMBER, STACK};

const POSITIVE: RangeInclusive<i32> = 1..=RULE_NUMBER;
const SIGNED: RangeInclusive<i32> = -RULE_NUMBER..=RULE_NUMBER;
const TURNS_OF_WORK: RangeInclusive<i32> = 1..=u8::MAX as i32;

pub(super) const RANGES: Ranges = Ranges {
    usual: 0..=RULE_NUMBER,
    by_key: &[
        ("map.tiles_per_seat", POSITIVE),
        ("map.site_distance", 0..=RADIUS),
        ("city.quota", POSITIVE),
        ("city.spacing", 1..=CITY_RADIUS),
        ("city.territory", 1..=CITY_RADIUS),
        ("city.work_radius_squared", POSITIVE),
        ("city.sight", 1..=RADIUS),
        ("city.population_cap", POSITIVE),
        ("city.health", POSITIVE),
        ("city.income", SIGNED),
        ("city.captured_health_percent", 0..=100),
        ("economy.growth_cost", POSITIVE),
        ("economy.rush_gold_per_production", POSITIVE),
        ("economy.queue_length", 1..=QUEUE as i32),
        ("combat.damage", POSITIVE),
        ("combat.wounded_strength_percent", 1..=100),
        ("dice.volleys", 1..=ROUNDS),
        ("stacks.size", 1..=STACK as i32),
        ("afloat", 1..=100),
        ("truce.turns", POSITIVE),
        ("bandits.leash", 0..=RADIUS),
        ("bandits.respawn_turns", POSITIVE),
        ("villages.population", POSITIVE),
        ("villages.health", POSITIVE),
        ("villages.defence", POSITIVE),
        ("roads.turns", TURNS_OF_WORK),
        ("roads.move_cost", 1..=RADIUS),
        ("roads.income", SIGNED),
        ("pollution.income_percent", 0..=100),
        ("pollution.turns", TURNS_OF_WORK),
        ("score.tiles_per_point", POSITIVE),
        ("score.gold_per_point", POSITIVE),
        ("lengths.turns", POSITIVE),
        ("terrain.move_cost", 1..=RADIUS),
        ("terrain.defence_percent", SIGNED),
        ("terrain.income", SIGNED),
        ("nodes.income", SIGNED),
        ("nodes.per_seat", 0..=NODES_PER_SEAT as i32),
        ("classes.move_costs", 0..=RADIUS),
        ("classes.attack_percent", SIGNED),
        ("classes.defence_percent", SIGNED),
        ("units.cost", POSITIVE),
        ("units.health", POSITIVE),
        ("units.defence", POSITIVE),
        ("units.range", 1..=RADIUS),
        ("units.city_attack_percent", SIGNED),
        ("units.moves", 1..=RADIUS),
        ("units.sight", 1..=RADIUS),
        ("units.capacity", 0..=STACK as i32),
        ("buildings.cost", POSITIVE),
        ("buildings.effects", SIGNED),
        ("buildings.defence_against", SIGNED),
        ("buildings.nearby.income", SIGNED),
        ("improvements.turns", TURNS_OF_WORK),
        ("improvements.income", SIGNED),
        ("research.cost", POSITIVE),
        ("research.effects", SIGNED),
    ],
};
