//! The packets that tell a seat of the game as it goes.

use std::collections::BTreeMap;

use super::Set;
use super::fields::{Bytes, Delta, FLAG, Fields, TEXT};
use super::numbers::activity;
use super::ruleset::Outputs;

/// The turn, and the numbers that the ruleset and the settings give the whole game.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Info {
    /// No unit may join a city that would then be larger.
    pub most_after_joining: i64,
    pub has_angry_citizens: u8,
    pub tech_cost_step: i64,
    pub size_to_celebrate: i64,
    pub can_set_rates: bool,
    pub city_distance: i64,
    /// 0 if everybody may negotiate.
    pub diplomacy: u8,
    pub food_per_citizen: i64,
    pub granary_percent: i64,
    pub world_techs: Set,
    pub anarchy: u8,
    pub granary_step: i64,
    pub first_granaries: [i64; 24],
    pub first_granary_count: usize,
    /// For each building, who has it as a great wonder.
    pub wonder_owners: BTreeMap<u8, u8>,
    pub luxury_per_citizen: i64,
    pub city_radius_squared: i64,
    pub stacks_die_together: bool,
    pub least_in_a_centre: Outputs,
    /// 0 if all move at once, 1 if players take turns, and 2 if teams do.
    pub phase_mode: u8,
    pub bars_enemy_roads: bool,
    pub tech_cost_percent: i64,
    pub build_cost_percent: i64,
    pub landing_ends_a_move: bool,
    pub teams_share_research: bool,
    /// 0 if a tech's cost goes by how many are known.
    pub tech_cost_style: u8,
    pub attacks_tire: bool,
    pub turn: i64,
    pub year: i64,
}

impl Delta for Info {
    const FIELDS: usize = 114;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.most_after_joining);
        fields.skip(&[1; 3]);
        fields.u8(&mut self.has_angry_citizens);
        fields.skip(&[2]);
        fields.u8(&mut self.tech_cost_step);
        fields.skip(&[1, 2, 1, 2, 1, 4, 1, 4, 2, 2]);
        fields.u8(&mut self.size_to_celebrate);
        self.can_set_rates = fields.flag();
        fields.skip(&[1, FLAG, 2, 1, 1]);
        fields.u8(&mut self.city_distance);
        fields.skip(&[4, 4]);
        fields.u8(&mut self.diplomacy);
        fields.skip(&[FLAG]);
        fields.u8(&mut self.food_per_citizen);
        fields.i32(&mut self.granary_percent);
        fields.skip(&[1, 1, 1, 1, 1, 1, 2]);
        fields.changes(|tech, is_known| {
            let others = self.world_techs.without(Set::default().with(tech));
            self.world_techs = if is_known == 0 { others } else { others.with(tech) };
        });
        fields.skip(&[FLAG, 4, 4, 1, 1, 1]);
        fields.u8(&mut self.anarchy);
        fields.u8(&mut self.granary_step);
        fields.u8s(&mut self.first_granaries);
        fields.u8(&mut self.first_granary_count);
        fields.changes(|building, owner| {
            self.wonder_owners.insert(building, owner);
        });
        fields.u8(&mut self.luxury_per_citizen);
        fields.skip(&[1, 4, 2, 1, FLAG, 2, 2]);
        fields.u8(&mut self.city_radius_squared);
        fields.skip(&[FLAG; 3]);
        self.stacks_die_together = fields.flag();
        fields.skip(&[FLAG]);
        fields.u8s(&mut self.least_in_a_centre);
        fields.skip(&[FLAG, FLAG, FLAG, 1, FLAG, 4, 2]);
        fields.u8(&mut self.phase_mode);
        fields.skip(&[FLAG; 7]);
        fields.skip(&[1, 2]);
        self.bars_enemy_roads = fields.flag();
        fields.skip(&[FLAG]);
        fields.i32(&mut self.tech_cost_percent);
        fields.i32(&mut self.build_cost_percent);
        fields.skip(&[4]);
        self.landing_ends_a_move = fields.flag();
        fields.skip(&[1]);
        self.teams_share_research = fields.flag();
        fields.skip(&[4]);
        fields.u8(&mut self.tech_cost_style);
        fields.skip(&[1, 2, 1, 2, 1, 1, 4, 4]);
        self.attacks_tire = fields.flag();
        fields.skip(&[2, 1, FLAG, FLAG, FLAG]);
        fields.i16(&mut self.turn);
        fields.skip(&[4, 2]);
        fields.i32(&mut self.year);
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MapShape {
    pub width: usize,
    pub height: usize,
    pub topology: u8,
}

impl Delta for MapShape {
    const FIELDS: usize = 3;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u16(&mut self.width);
        fields.u16(&mut self.height);
        fields.u8(&mut self.topology);
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Land {
    pub sight: u8,
    pub owner: u8,
    /// The city that works it, or 0.
    pub worked_by: u16,
    pub terrain: u8,
    pub extras: Set,
}

impl Delta for Land {
    const FIELDS: usize = 10;
    const KEY: usize = 4;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.skip(&[2]);
        fields.u8(&mut self.sight);
        fields.u8(&mut self.owner);
        fields.skip(&[1]);
        fields.u16(&mut self.worked_by);
        fields.u8(&mut self.terrain);
        fields.skip(&[1]);
        fields.set(&mut self.extras, 16);
    }
}

/// A building or a unit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Product {
    pub kind: u8,
    pub id: u8,
}

/// A foreign one has only the fields up to `is_held`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct City {
    pub id: u16,
    pub tile: usize,
    pub owner: u8,
    pub size: i64,
    pub buildings: Set,
    /// For a foreign one: it has units, which only an attack shows.
    pub is_held: bool,
    pub radius_squared: i64,
    /// By kind.
    pub specialists: Vec<u8>,
    pub nations: usize,
    pub price: i64,
    pub surplus: Outputs,
    pub lost_to_disorder: Outputs,
    pub food: i64,
    pub shields: i64,
    pub product: Product,
    pub founded_on: i64,
    pub last_built_on: i64,
    pub product_before: Product,
    pub shields_before: i64,
    pub last_shield_surplus: i64,
    pub has_bought: bool,
}

impl City {
    pub fn is_in_disorder(&self) -> bool {
        self.lost_to_disorder != Outputs::default()
    }
}

impl Delta for City {
    const FIELDS: usize = 49;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.tile(&mut self.tile);
        fields.u8(&mut self.owner);
        fields.u8(&mut self.size);
        fields.u8(&mut self.radius_squared);
        fields.skip(&[1, 6, 6, 6, 6]);
        fields.counted(&mut self.specialists, Bytes::u8);
        fields.u8(&mut self.nations);
        fields.skip(&[self.nations, self.nations, 4, 4]);
        fields.u16(&mut self.price);
        fields.i16s(&mut self.surplus);
        fields.skip(&[12]);
        fields.i16s(&mut self.lost_to_disorder);
        fields.skip(&[12, 12, 12]);
        fields.i16(&mut self.food);
        fields.u16(&mut self.shields);
        fields.skip(&[1, 2, 2]);
        fields.u8(&mut self.product.kind);
        fields.u8(&mut self.product.id);
        fields.i16(&mut self.founded_on);
        fields.i16(&mut self.last_built_on);
        fields.u8(&mut self.product_before.kind);
        fields.u8(&mut self.product_before.id);
        fields.u16(&mut self.shields_before);
        fields.skip(&[2, 2]);
        fields.u16(&mut self.last_shield_surplus);
        fields.skip(&[1]);
        self.has_bought = fields.flag();
        fields.skip(&[FLAG, FLAG, FLAG, 1, 1]);
        // Its worklist.
        fields.field(&mut 0, |bytes| {
            let items = usize::from(bytes.u8());
            bytes.take(2 * items).len()
        });
        fields.set(&mut self.buildings, 25);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ForeignCity(pub City);

impl Delta for ForeignCity {
    const FIELDS: usize = 11;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.tile(&mut self.0.tile);
        fields.u8(&mut self.0.owner);
        fields.u8(&mut self.0.size);
        fields.skip(&[1]);
        self.0.is_held = fields.flag();
        fields.skip(&[1, FLAG, FLAG, 1]);
        fields.set(&mut self.0.buildings, 25);
    }
}

/// A foreign one has only the fields up to `is_carried`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Unit {
    pub id: u16,
    pub owner: u8,
    pub tile: usize,
    pub kind: u8,
    pub veteran: usize,
    pub health: i64,
    pub activity: u8,
    pub is_carried: bool,
    pub carrier: u16,
    pub home: u16,
    pub must_stay: bool,
    /// In parts of a move.
    pub moves_left: i64,
    /// The extra that it works on.
    pub works_on: u8,
}

impl Unit {
    pub fn is_working(&self) -> bool {
        [activity::CLEAN, activity::MINE, activity::IRRIGATE, activity::ROAD].contains(&self.activity)
    }
}

impl Delta for Unit {
    const FIELDS: usize = 39;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.owner);
        fields.skip(&[1]);
        fields.tile(&mut self.tile);
        fields.skip(&[1]);
        fields.u16(&mut self.home);
        fields.skip(&[6]);
        fields.u8(&mut self.veteran);
        fields.skip(&[FLAG; 3]);
        self.is_carried = fields.flag();
        fields.skip(&[FLAG]);
        self.must_stay = fields.flag();
        fields.u8(&mut self.kind);
        fields.u16(&mut self.carrier);
        fields.skip(&[1]);
        fields.u16(&mut self.moves_left);
        fields.u8(&mut self.health);
        fields.skip(&[1, 2, 2, 4]);
        fields.u8(&mut self.activity);
        fields.u8(&mut self.works_on);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ForeignUnit(pub Unit);

impl Delta for ForeignUnit {
    const FIELDS: usize = 13;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.0.owner);
        fields.tile(&mut self.0.tile);
        fields.skip(&[1]);
        fields.u8(&mut self.0.kind);
        fields.u8(&mut self.0.veteran);
        fields.skip(&[FLAG]);
        self.0.is_carried = fields.flag();
        fields.u8(&mut self.0.health);
        fields.u8(&mut self.0.activity);
        fields.u8(&mut self.0.works_on);
        fields.u16(&mut self.0.carrier);
    }
}

/// The shares of trade, in percent. Science has the rest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rates {
    pub tax: u8,
    pub luxury: u8,
}

impl Rates {
    pub fn science(self) -> u8 {
        100_u8.saturating_sub(self.tax).saturating_sub(self.luxury)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Player {
    pub name: String,
    /// 0 for a rival with whom the seat has no contact now.
    pub score: i64,
    pub government: u8,
    pub next_government: u8,
    pub nation: i64,
    pub team: u8,
    pub is_ready: bool,
    pub is_done: bool,
    pub lives: bool,
    pub gold: i64,
    pub rates: Rates,
    pub tech_upkeep: i64,
    pub barbarian: u8,
    pub is_ai: bool,
}

impl Delta for Player {
    const FIELDS: usize = 43;
    const KEY: usize = 1;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.text(&mut self.name);
        fields.skip(&[TEXT, FLAG]);
        fields.i32(&mut self.score);
        fields.skip(&[FLAG, FLAG]);
        fields.u8(&mut self.government);
        fields.u8(&mut self.next_government);
        fields.skip(&[160, 1, 1, 1]);
        fields.i16(&mut self.nation);
        fields.u8(&mut self.team);
        self.is_ready = fields.flag();
        self.is_done = fields.flag();
        fields.skip(&[2, 2]);
        self.lives = fields.flag();
        fields.i32(&mut self.gold);
        fields.u8(&mut self.rates.tax);
        fields.skip(&[1]);
        fields.u8(&mut self.rates.luxury);
        fields.u16(&mut self.tech_upkeep);
        fields.skip(&[2, FLAG, 2, 1]);
        fields.u8(&mut self.barbarian);
        fields.skip(&[20, 4, 4, 320, FLAG, FLAG, 1, 1, 1]);
        fields.field(&mut self.is_ai, |bytes| bytes.u8() & 1 == 1);
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Relation {
    pub player: u8,
    pub other: u8,
    pub state: u8,
    pub turns_left: i64,
    /// For how many more turns they can meet without an embassy.
    pub contact_turns: i64,
}

impl Delta for Relation {
    const FIELDS: usize = 6;
    const KEY: usize = 4;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.player);
        fields.u8(&mut self.other);
        fields.u8(&mut self.state);
        fields.u16(&mut self.turns_left);
        fields.skip(&[1]);
        fields.u16(&mut self.contact_turns);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Research {
    pub count: i64,
    pub current: u8,
    /// Of the current one.
    pub cost: i64,
    pub bulbs: i64,
    /// A character for each tech: '2' if it is known, and '1' if it can be researched now.
    states: String,
}

impl Research {
    pub fn known(&self) -> Set {
        self.in_state(b'2')
    }

    pub fn open(&self) -> Set {
        self.in_state(b'1')
    }

    fn in_state(&self, wanted: u8) -> Set {
        self.states.bytes().zip(0..=u8::MAX).filter(|&(state, _)| state == wanted).map(|(_, id)| id).collect()
    }
}

impl Delta for Research {
    const FIELDS: usize = 8;
    const KEY: usize = 1;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.i32(&mut self.count);
        fields.skip(&[2]);
        fields.u8(&mut self.current);
        fields.i32(&mut self.cost);
        fields.i32(&mut self.bulbs);
        fields.skip(&[1, 4]);
        fields.text(&mut self.states);
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Connection {
    pub observes: bool,
    pub player: u8,
}

impl Delta for Connection {
    const FIELDS: usize = 8;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.skip(&[FLAG, FLAG]);
        self.observes = fields.flag();
        fields.u8(&mut self.player);
    }
}

/// A term of the treaty that is on the table `with` a player.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Clause {
    pub with: u8,
    pub giver: u8,
    pub kind: u8,
    pub value: i64,
}

impl Delta for Clause {
    const FIELDS: usize = 4;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.with);
        fields.u8(&mut self.giver);
        fields.u8(&mut self.kind);
        fields.i32(&mut self.value);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    pub text: String,
    pub event: i64,
}

impl Message {
    /// Whether it is the server's answer to a command.
    pub fn is_a_notice(&self) -> bool {
        [94, 97].contains(&self.event)
    }
}

impl Delta for Message {
    const FIELDS: usize = 6;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.text(&mut self.text);
        fields.skip(&[4]);
        fields.i16(&mut self.event);
    }
}

/// Any packet of up to eight fields of which only the first matters, and that is one byte.
#[derive(Clone, Default)]
pub struct FirstByte(pub u8);

impl Delta for FirstByte {
    const FIELDS: usize = 8;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.0);
    }
}

/// The same for two bytes.
#[derive(Clone, Default)]
pub struct FirstWord(pub u16);

impl Delta for FirstWord {
    const FIELDS: usize = 8;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u16(&mut self.0);
    }
}

/// A player's line of the report that ends a game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Standing {
    pub player: u8,
    pub score: i64,
    pub cities: i64,
    pub technologies: i64,
}

impl Standing {
    pub(super) fn read(bytes: &mut Bytes<'_>) -> Self {
        let (_columns, player, score) = (bytes.u8(), bytes.u8(), bytes.u16().into());
        // Population, trade and production.
        bytes.take(12);
        Self { player, score, cities: bytes.i32(), technologies: bytes.i32() }
    }
}
