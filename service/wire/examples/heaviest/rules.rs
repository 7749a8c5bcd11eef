//! Valid rulesets in which each size is small or as large as the engine allows.

use std::fmt::{self, Write};

use rakip_engine::{Dice, limits};
use rakip_planner::Game;

/// The sizes that decide what a ruleset costs.
#[derive(Debug, Clone, Copy)]
pub struct RuleSizes {
    pub square: bool,
    pub local: bool,
    pub nodes: usize,
    pub units: usize,
    pub buildings: usize,
    pub research: usize,
    pub improvements: usize,
    pub moves: i32,
    pub range: i32,
    pub sight: i32,
    pub territory: i32,
    pub queue: usize,
}

const TERRAINS: &str = r#"["plain", "wood"]"#;
const ROLES: [&str; 7] = ["melee", "ranged", "settler", "worker", "scout", "support", "siege"];

/// One of `values`.
pub fn one_of<T: Copy, const N: usize>(dice: &mut Dice, values: [T; N]) -> T {
    values[dice.below(N)]
}

impl RuleSizes {
    pub fn draw(dice: &mut Dice) -> Self {
        let mut content = |least| one_of(dice, [least, limits::CONTENT]);
        let (nodes, units, buildings) = (content(1), content(ROLES.len()), content(4));
        let (research, improvements) = (content(4), content(1));
        Self {
            square: dice.chance(50),
            local: dice.chance(50),
            nodes,
            units,
            buildings,
            research,
            improvements,
            moves: one_of(dice, [2, limits::RADIUS]),
            range: one_of(dice, [2, limits::RADIUS]),
            sight: one_of(dice, [limits::CITY_RADIUS, limits::RADIUS]),
            territory: one_of(dice, [1, 2, limits::CITY_RADIUS]),
            queue: one_of(dice, [4, limits::QUEUE]),
        }
    }

    pub fn game(&self) -> Game {
        let mut text = self.settings();
        self.write_content(&mut text).expect("a string takes any text");
        Game::parse(&text, None).expect("the sizes are within the limits")
    }

    fn settings(&self) -> String {
        let Self { local, sight, territory, queue, .. } = *self;
        let shape = if self.square { "square" } else { "hex" };
        let eaten = i32::from(local);
        format!(
            r#"name = "extreme"
grid = {{ shape = "{shape}", wrap = true }}
start = {{ units = ["unit2"] }}
map = {{ tiles_per_seat = 200, ruins_per_seat = 256, camps_per_seat = 256, villages_per_seat = 16 }}
truce = {{ turns = 5 }}
bandits = {{ unit = "unit0", leash = {sight}, per_camp = 9, respawn_turns = 1 }}
villages = {{ population = 1, health = 10, defence = 1, annex_gold = 1 }}
roads = {{ turns = 2, move_cost = 1, income = {{ gold = 1 }} }}
pollution = {{ above_population = 1, percent_per_citizen = 9, income_percent = 50, turns = 2 }}
score = {{ city = 9, citizen = 2, tiles_per_point = 2, research = 3, gold_per_point = 9 }}
lengths = [{{ name = "long", turns = 900, wake_after = 9, conquest = true, escalation_percent = 1 }}]
terrain = [
  {{ name = "plain", symbol = ".", move_cost = 1, income = {{ food = 1, production = 1 }} }},
  {{ name = "wood", symbol = "f", move_cost = 2, income = {{ production = 3 }}, map_percent = 20 }},
  {{ name = "sea", symbol = "~", map_percent = 10, patch = 9 }},
]
[city]
spacing = {territory}
territory = {territory}
sight = {sight}
population_cap = 200
health = 50
defence = 5
healing = 5
income = {{ food = 2, production = 2 }}
captured_health_percent = 50
[economy]
local = {local}
food_per_citizen = {eaten}
growth_cost = 9
growth_cost_per_citizen = 2
draw = 50
rush_gold_per_production = 1
queue_length = {queue}
work_weights = {{ food = 1, production = 2, gold = 1 }}
[combat]
damage = 30
counter_damage = 15
least_damage = 3
wounded_strength_percent = 50
fortify_percent = 25
healing = 5
territory_healing = 10
city_healing = 20
fortify_healing = 5
"#
        )
    }

    fn write_content(&self, text: &mut String) -> fmt::Result {
        for n in 0..self.nodes {
            writeln!(text, "[[nodes]]\nname = 'node{n}'\nterrain = {TERRAINS}\nper_seat = 32")?;
        }
        for n in 0..self.units {
            self.write_unit(text, n)?;
        }
        for n in 0..self.buildings {
            writeln!(text, "[[buildings]]\nname = 'building{n}'\ncost = {}", 20 + n)?;
            writeln!(text, "effects = {{ income = {{ gold = 1 }}, sight = 1, city_health = {} }}", n % 2)?;
            writeln!(text, "nearby = {{ income = {{ gold = 1 }}, most = 3, terrain = {TERRAINS} }}")?;
            if n % 2 == 1 {
                writeln!(text, "wonder = true\nsupplies = 'building{}'", n - 1)?;
            }
            if n % 3 == 2 {
                writeln!(text, "needs_research = 'lore{}'", n % self.research)?;
            }
        }
        for n in 0..self.research {
            let earlier: Vec<String> = (0..n / 2).map(|other| format!("lore{other}")).collect();
            writeln!(text, "[[research]]\nname = 'lore{n}'\ncost = 30\nrequires = {earlier:?}")?;
            writeln!(text, "repeats = true\neffects = {{ income = {{ gold = 1 }} }}")?;
        }
        for n in 0..self.improvements {
            writeln!(text, "[[improvements]]\nname = 'work{n}'\nterrain = {TERRAINS}")?;
            writeln!(text, "turns = {}\nincome = {{ production = {} }}", 1 + n / 2, 1 + n)?;
        }
        Ok(())
    }

    fn write_unit(&self, text: &mut String, n: usize) -> fmt::Result {
        let role = ROLES[n % ROLES.len()];
        writeln!(text, "[[units]]\nname = 'unit{n}'\nrole = '{role}'\ncost = {}\nupkeep = 1", 20 + n)?;
        writeln!(
            text,
            "health = 100\ndefence = {}\nmoves = {}\nsight = {}",
            9 + n / 9,
            self.moves,
            self.sight
        )?;
        match role {
            "melee" => writeln!(text, "attack = {}", 10 + n / 9)?,
            "ranged" | "siege" => writeln!(text, "attack = {}\nrange = {}", 10 + n / 9, self.range)?,
            _ => {}
        }
        if n >= 6 {
            writeln!(text, "needs_node = 'node{}'", n % self.nodes)?;
        }
        Ok(())
    }
}
