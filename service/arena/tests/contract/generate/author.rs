//! Writing keys with random values.

use rakip_engine::Dice;
use rakip_engine::limits::{RADIUS, RULE_NUMBER};

pub struct Author {
    pub dice: Dice,
    pub text: String,
    /// How many yields the draft has beyond food, production and gold.
    pub own_yields: usize,
    /// The percent of incomes and modifiers that are negative.
    pub negative_percent: i32,
    wild: i32,
    high: i32,
}

/// How many entries each list has. An entry is named by its list and its place, as in `unit2`.
#[derive(Clone, Copy)]
pub struct Counts {
    pub terrain: usize,
    /// So many of the terrains, the last, are water.
    pub water: usize,
    pub nodes: usize,
    pub research: usize,
    pub land_classes: usize,
    /// These come after the others.
    pub ship_classes: usize,
}

impl Counts {
    pub fn is_water(self, terrain: usize) -> bool {
        terrain >= self.first_water()
    }

    pub fn first_water(self) -> usize {
        self.terrain - self.water
    }

    pub fn classes(self) -> usize {
        self.land_classes + self.ship_classes
    }
}

impl Author {
    /// `wild` percent of its numbers lie at an end of their range, and `high` percent of those at the top.
    pub fn new(dice: Dice, wild: i32, high: i32) -> Self {
        Self { dice, text: String::new(), own_yields: 0, negative_percent: 0, wild, high }
    }

    /// Often none.
    pub fn count(&mut self, most: usize) -> usize {
        if self.dice.chance(20) { 0 } else { 1 + self.dice.below(most) }
    }

    fn draw(&mut self, least: i32, usual: i32, most: i32) -> i32 {
        match self.dice.chance(self.wild) {
            true if self.dice.chance(self.high) => most,
            true => most.min(least.max(self.dice.below(2) as i32)),
            false => least + self.dice.below((usual - least + 1) as usize) as i32,
        }
    }

    fn draw_signed(&mut self, usual: i32) -> i32 {
        let size = self.draw(0, usual, RULE_NUMBER);
        if self.dice.chance(self.negative_percent) { -size } else { size }
    }

    pub fn within(&mut self, key: &str, least: i32, usual: i32, most: i32) -> i32 {
        let value = self.draw(least, usual, most);
        self.line(format!("{key} = {value}"));
        value
    }

    pub fn numbers(&mut self, least: i32, keys: &[(&str, i32)]) {
        for &(key, usual) in keys {
            self.within(key, least, usual, RULE_NUMBER);
        }
    }

    pub fn perhaps(&mut self, key: &str, least: i32, usual: i32) {
        if self.dice.chance(50) {
            self.numbers(least, &[(key, usual)]);
        }
    }

    /// A number that may be negative.
    pub fn modifier(&mut self, key: &str, usual: i32) {
        let value = self.draw_signed(usual);
        self.line(format!("{key} = {value}"));
    }

    /// Whole moves, or now and then a fraction.
    pub fn move_cost(&mut self, key: &str) {
        if self.dice.chance(12) {
            let fraction = self.dice.pick(&["1/2", "1/3", "3/2", "3/4", "1/12"]).unwrap();
            self.line(format!("{key} = {fraction:?}"));
        } else {
            self.within(key, 1, 2, RADIUS);
        }
    }

    pub fn yield_names(&self) -> Vec<String> {
        let own = (0..self.own_yields).map(|id| format!("yield{id}"));
        ["food", "production", "gold"].map(str::to_owned).into_iter().chain(own).collect()
    }

    fn table_of_yields(&mut self, mut amount: impl FnMut(&mut Self) -> i32) -> String {
        let entries: Vec<String> =
            self.yield_names().iter().map(|name| format!("{name} = {}", amount(self))).collect();
        format!("{{ {} }}", entries.join(", "))
    }

    pub fn some_yields(&mut self, usual: i32) -> String {
        self.table_of_yields(|author| author.draw(0, usual, RULE_NUMBER))
    }

    pub fn yields(&mut self, key: &str, usual: i32) {
        let yields = self.some_yields(usual);
        self.line(format!("{key} = {yields}"));
    }

    /// Yields that may be negative.
    pub fn income(&mut self, key: &str, usual: i32) {
        let yields = self.table_of_yields(|author| author.draw_signed(usual));
        self.line(format!("{key} = {yields}"));
    }

    pub fn flag(&mut self, key: &str, percent: i32) -> bool {
        let value = self.dice.chance(percent);
        self.line(format!("{key} = {value}"));
        value
    }

    pub fn name(&mut self, key: &str, list: &str, count: usize) {
        if count > 0 && self.dice.chance(25) {
            let id = self.dice.below(count);
            self.line(format!("{key} = \"{list}{id}\""));
        }
    }

    pub fn names(&mut self, key: &str, list: &str, count: usize) {
        let names: Vec<String> =
            (0..count).filter(|_| self.dice.chance(55)).map(|id| format!("{list}{id}")).collect();
        self.line(format!("{key} = {names:?}"));
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }
}
