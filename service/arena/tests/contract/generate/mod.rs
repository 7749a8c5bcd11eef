//! Random rulesets that pass the check.

mod author;
mod warfare;

use rakip_engine::limits::{CITY_RADIUS, NODES_PER_SEAT, QUEUE, RADIUS, YIELDS};
use rakip_engine::{Landform, Rules, YieldId};
use rakip_planner::Game;

use crate::games::dice;
use author::{Author, Counts};

const ROLES: [&str; 7] = ["scout", "settler", "melee", "ranged", "siege", "support", "worker"];
const EFFECTS: [&str; 9] = [
    "population_cap",
    "draw",
    "slots",
    "sight",
    "city_health",
    "city_defence_percent",
    "healing",
    "clean_percent",
    "score",
];
/// By seed, the percent of numbers that lie at an end of their range, and the percent of those at the top.
const WILDNESS: [(i32, i32); 7] = [(0, 0), (8, 50), (25, 50), (60, 50), (100, 50), (70, 90), (70, 10)];

/// The ruleset of `seed`, with the default opponents.
pub fn game(seed: u64) -> Game {
    let (wild, high) = WILDNESS[seed as usize % WILDNESS.len()];
    let mut author = Author::new(dice(seed, "ruleset"), wild, high);
    let mut refusals = Vec::new();
    // The check has the last word on what is valid, so a draft that it refuses is drawn again.
    while refusals.len() < 200 {
        let text = author.draft();
        match Rules::parse(&text) {
            Ok(rules) if cannot_be_conquered(&rules) => refusals.push("no conquest can be won".to_owned()),
            Ok(_) => return Game::parse(&text, None).unwrap(),
            Err(fault) => refusals.push(fault.to_string()),
        }
    }
    panic!("no valid ruleset for seed {seed}: {:?}", &refusals[..5]);
}

/// No match starts on a board where a sea that nobody can cross parts the capitals that must be taken.
fn cannot_be_conquered(rules: &Rules) -> bool {
    rules.lengths[0].conquest && rules.map.landform != Landform::OneMass && !rules.features.crossings
}

impl Author {
    fn draft(&mut self) -> String {
        let counts = self.counts();
        let mut roles: Vec<&str> = (0..=self.count(7)).map(|_| *self.dice.pick(&ROLES).unwrap()).collect();
        if roles.len() > 2 && self.dice.chance(70) {
            roles[..2].copy_from_slice(&["settler", "melee"]);
        }
        self.line("name = \"random\"");
        self.own_yields = if self.dice.chance(50) { self.count(YIELDS - YieldId::BASIC.len()) } else { 0 };
        let own_yields: Vec<String> = (0..self.own_yields).map(|id| format!("yield{id}")).collect();
        self.line(format!("yields = {own_yields:?}"));
        self.negative_percent = if self.dice.chance(50) { 15 } else { 0 };
        self.start(&roles);
        let spacing = self.cities();
        self.economy(counts.research);
        self.combat();
        self.settings();
        self.neutrals(&roles, counts);
        self.land(counts);
        self.works(counts);
        self.classes(counts);
        self.units(&roles, spacing, counts);
        self.buildings(counts);
        self.research(counts.research);
        std::mem::take(&mut self.text)
    }

    fn counts(&mut self) -> Counts {
        let water = if self.dice.chance(65) { 1 + self.dice.below(2) } else { 0 };
        let has_ships = water > 0 && self.dice.chance(85);
        Counts {
            terrain: 1 + self.dice.below(5) + water,
            water,
            nodes: self.count(4),
            research: self.count(8),
            land_classes: self.count(3),
            ship_classes: if has_ships { 1 + self.dice.below(2) } else { 0 },
        }
    }

    fn start(&mut self, roles: &[&str]) {
        let shape = if self.dice.chance(50) { "hex" } else { "square" };
        self.line(format!("[grid]\nshape = {shape:?}"));
        self.flag("wrap", 50);
        self.flag("wrap_y", 30);
        let settler = roles.iter().position(|&role| role == "settler");
        let others = (0..self.count(6)).map(|_| self.dice.below(roles.len()));
        let units: Vec<String> = settler.into_iter().chain(others).map(|id| format!("unit{id}")).collect();
        self.line(format!("[start]\nunits = {units:?}"));
        self.flag("city", if settler.is_some() { 30 } else { 100 });
        self.yields("stock", 60);
    }

    fn cities(&mut self) -> i32 {
        self.line("[city]");
        let spacing = self.within("spacing", 1, 3, CITY_RADIUS);
        let territory = self.within("territory", 1, spacing, spacing);
        self.within("sight", territory, territory + 2, RADIUS);
        self.numbers(1, &[("population_cap", 12)]);
        self.numbers(0, &[("plunder_per_citizen", 9)]);
        if self.dice.chance(55) {
            self.within("captured_health_percent", 1, 100, 100);
            self.numbers(1, &[("health", 90), ("defence", 12)]);
            self.numbers(0, &[("defence_per_citizen", 2), ("garrison_percent", 60), ("healing", 9)]);
        } else {
            self.numbers(0, &[("cover_percent", 60)]);
        }
        self.perhaps("work_radius_squared", 1, 6);
        self.perhaps("quota", 1, 6);
        self.perhaps("slots", 0, 6);
        self.income("income", 6);
        spacing
    }

    /// The last research node is the one that may be idle research.
    fn economy(&mut self, research: usize) {
        self.line("[economy]");
        let has_science = self.dice.chance(45);
        if has_science {
            let paid_in = if self.own_yields > 0 { "yield0" } else { "gold" };
            self.line(format!("research_yield = {paid_in:?}"));
        }
        self.perhaps("research_percent_per_city", 0, 20);
        if self.flag("local", 50) {
            self.numbers(0, &[("food_per_citizen", 2)]);
        } else if research > 0 && !has_science && self.dice.chance(80) {
            self.line(format!("idle_research = \"research{}\"", research - 1));
        }
        self.numbers(1, &[("growth_cost", 12), ("draw", 9), ("rush_gold_per_production", 4)]);
        self.numbers(
            0,
            &[
                ("growth_cost_per_citizen", 7),
                ("granary_release", 9),
                ("draw_per_citizen", 2),
                ("unit_cap_per_city", 4),
            ],
        );
        self.within("queue_length", 1, 8, QUEUE as i32);
        self.perhaps("unit_cap", 0, 9);
        self.yields("work_weights", 4);
    }

    fn settings(&mut self) {
        if self.dice.chance(70) {
            self.line("[truce]");
            self.numbers(1, &[("turns", 12)]);
        }
        self.line("[score]");
        self.numbers(0, &[("city", 12), ("citizen", 4), ("research", 6)]);
        self.numbers(1, &[("tiles_per_point", 6), ("gold_per_point", 50)]);
        for id in 0..self.own_yields {
            self.perhaps(&format!("yields_per_point.yield{id}"), 0, 30);
        }
        // Long matches and huge boards cost time, and reach nothing that the states at the limits do not.
        self.line("[[lengths]]\nname = \"only\"");
        let turns = if self.dice.chance(4) { 1 } else { 20 + self.dice.below(30) };
        self.line(format!("turns = {turns}"));
        self.numbers(0, &[("wake_after", 30), ("escalation_percent", 30)]);
        self.flag("conquest", 40);
    }

    fn neutrals(&mut self, roles: &[&str], counts: Counts) {
        let soldier = roles.iter().position(|role| fights(role)).filter(|_| self.dice.chance(50));
        let villages = self.dice.chance(50);
        self.line("[map]");
        self.within("tiles_per_seat", 1, 200, 400);
        self.within("site_distance", 0, 5, RADIUS);
        self.perhaps("ruins_per_seat", 0, 3);
        self.seas(counts);
        if villages {
            self.numbers(0, &[("villages_per_seat", 3)]);
        }
        if let Some(id) = soldier {
            self.numbers(0, &[("camps_per_seat", 2)]);
            self.line(format!("[bandits]\nunit = \"unit{id}\""));
            self.within("leash", 0, 3, RADIUS);
            self.numbers(0, &[("per_camp", 2)]);
            self.numbers(1, &[("respawn_turns", 9)]);
            self.yields("camp_reward", 30);
        }
        if villages {
            self.line("[villages]");
            self.numbers(1, &[("population", 3), ("health", 80), ("defence", 12)]);
            self.numbers(0, &[("annex_gold", 90)]);
        }
        if self.dice.chance(60) {
            let rewards: Vec<String> = (0..self.count(3)).map(|_| self.some_yields(25)).collect();
            self.line(format!("[ruins]\nrewards = [{}]", rewards.join(", ")));
        }
    }

    fn land(&mut self, counts: Counts) {
        let mut unpainted = 90;
        for id in 0..counts.terrain {
            self.line(format!("[[terrain]]\nname = \"terrain{id}\"\nsymbol = \"{id}\""));
            if counts.is_water(id) {
                self.line("water = true");
            } else if id == 0 || self.dice.chance(70) {
                self.move_cost("move_cost");
            }
            if id > 0 {
                unpainted -= self.within("map_percent", 0, unpainted.min(25), unpainted);
            }
            self.numbers(0, &[("patch", 12)]);
            self.modifier("defence_percent", 40);
            self.income("income", 3);
        }
        for id in 0..counts.nodes {
            self.line(format!("[[nodes]]\nname = \"node{id}\""));
            self.flag("strategic", 50);
            self.within("per_seat", 0, 3, NODES_PER_SEAT as i32);
            self.names("terrain", "terrain", counts.terrain);
            self.income("income", 3);
        }
    }

    fn works(&mut self, counts: Counts) {
        if self.dice.chance(50) {
            self.line("[roads]");
            self.within("turns", 1, 3, u8::MAX.into());
            self.move_cost("move_cost");
            self.income("income", 1);
        }
        if self.dice.chance(50) {
            self.line("[pollution]");
            self.numbers(0, &[("above_population", 4), ("percent_per_citizen", 30)]);
            self.within("income_percent", 0, 100, 100);
            self.within("turns", 1, 3, u8::MAX.into());
        }
        for id in 0..self.count(3) {
            self.line(format!("[[improvements]]\nname = \"improvement{id}\""));
            self.within("turns", 1, 4, u8::MAX.into());
            self.income("income", 3);
            self.names("terrain", "terrain", counts.terrain);
            self.name("needs_research", "research", counts.research);
        }
    }

    fn units(&mut self, roles: &[&str], spacing: i32, counts: Counts) {
        // Ships come last, so that no start and no camp has one.
        let ships = self.roles_of_ships(counts);
        for (id, &role) in roles.iter().chain(&ships).enumerate() {
            self.line(format!("[[units]]\nname = \"unit{id}\"\nrole = {role:?}"));
            self.ways_of_unit(role, id >= roles.len(), counts);
            if self.dice.chance(92) {
                self.numbers(1, &[("cost", 25)]);
            }
            self.numbers(1, &[("health", 100), ("defence", 15)]);
            if fights(role) {
                self.numbers(1, &[("attack", 25)]);
            }
            if role != "melee" {
                self.within("range", 1, 3, RADIUS);
            }
            self.within("moves", 1, 5, RADIUS);
            self.within("sight", if role == "settler" { spacing } else { 1 }, spacing + 1, RADIUS);
            self.perhaps("cost_per_city", 0, 6);
            self.perhaps("heals", 0, 15);
            if self.dice.chance(50) {
                self.modifier("city_attack_percent", 150);
            }
            if self.dice.chance(20) {
                self.numbers(0, &[("citizen_cost", 2)]);
            }
            self.upkeep();
            self.name("needs_node", "node", counts.nodes);
            self.name("needs_research", "research", counts.research);
            self.name("obsolete_with", "research", counts.research);
        }
    }

    fn buildings(&mut self, counts: Counts) {
        for id in 0..self.count(8) {
            self.line(format!("[[buildings]]\nname = \"building{id}\""));
            self.numbers(1, &[("cost", 30)]);
            self.name("branch", "branch", 3);
            self.name("needs_research", "research", counts.research);
            if self.dice.chance(20) {
                self.names("needs_terrain", "terrain", counts.terrain);
            }
            self.name("needs_building", "building", id.min(1));
            // The first is ordinary, so that a wonder has one to supply, and others one to need.
            match if id == 0 { usize::MAX } else { self.dice.below(8) } {
                0 => self.line("palace = true"),
                1 => self.numbers(0, &[("coinage_percent", 100)]),
                kind => {
                    if kind < 4 {
                        self.line("wonder = true");
                    }
                    if kind == 2 {
                        self.line("supplies = \"building0\"");
                    }
                    self.effects(&[]);
                    self.upkeep();
                    self.bonuses("defence_against", counts);
                    if self.dice.chance(30) {
                        self.names("nearby.terrain", "terrain", counts.terrain);
                        self.income("nearby.income", 2);
                        self.numbers(0, &[("nearby.most", 4)]);
                    }
                }
            }
        }
    }

    fn research(&mut self, count: usize) {
        for id in 0..count {
            self.line(format!("[[research]]\nname = \"research{id}\""));
            self.numbers(1, &[("cost", 40)]);
            self.perhaps("cost_per_level", 0, 15);
            self.name("branch", "branch", 3);
            let idle = id + 1 == count && self.text.contains("idle_research");
            self.flag("repeats", if idle { 100 } else { 20 });
            if !idle {
                self.flag("doctrine", 20);
                self.names("requires", "research", id);
            }
            self.effects(&["attack_percent", "defence_percent"]);
        }
    }

    /// None, so much gold, or an amount of any one yield.
    fn upkeep(&mut self) {
        match self.dice.below(4) {
            0 => self.numbers(0, &[("upkeep", 1)]),
            1 => {
                let names = self.yield_names();
                let key = format!("upkeep.{}", self.dice.pick(&names).unwrap());
                self.numbers(0, &[(&key, 2)]);
            }
            _ => {}
        }
    }

    fn effects(&mut self, more: &[&str]) {
        for key in EFFECTS.iter().chain(more) {
            if self.dice.chance(25) {
                self.modifier(&format!("effects.{key}"), 9);
            }
        }
        for (key, usual) in [("effects.income", 4), ("effects.income_percent", 50)] {
            if self.dice.chance(40) {
                self.income(key, usual);
            }
        }
    }
}

fn fights(role: &str) -> bool {
    ["melee", "ranged", "siege"].contains(&role)
}
