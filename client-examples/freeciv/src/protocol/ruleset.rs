//! The packets in which a server describes its ruleset and its settings.

use super::Set;
use super::fields::{Bytes, Delta, FLAG, Fields, TEXT};
use super::numbers::output;

pub type Outputs = [i64; output::COUNT];

/// Holds if what it is `about` is `value` within `range`, or if that is not so and it is not `wanted`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Requirement {
    pub about: u8,
    pub value: i64,
    pub range: u8,
    pub wanted: bool,
}

impl Requirement {
    fn read(bytes: &mut Bytes<'_>) -> Self {
        let (about, value, range) = (bytes.u8(), bytes.i32(), bytes.u8());
        let wanted = bytes.take(3).get(1) == Some(&1);
        Self { about, value, range, wanted }
    }

    /// The tech, building or other thing that it names.
    pub fn id(&self) -> u8 {
        self.value as u8
    }
}

/// The strength of each level of veteran, in percent.
fn read_veterans(fields: &mut Fields<'_, '_>, percents: &mut Vec<i64>) {
    let mut levels = percents.len();
    fields.u8(&mut levels);
    fields.list(&mut Vec::new(), levels, Bytes::text);
    fields.list(percents, levels, |bytes| bytes.u16().into());
    fields.skip(&[2 * levels, levels, levels]);
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Basics {
    pub usual_specialist: u8,
    first_techs: Vec<u8>,
    first_buildings: Vec<u8>,
    pub veteran_percents: Vec<i64>,
}

impl Delta for Basics {
    const FIELDS: usize = 14;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.usual_specialist);
        fields.counted(&mut self.first_techs, Bytes::u8);
        fields.counted(&mut self.first_buildings, Bytes::u8);
        read_veterans(fields, &mut self.veteran_percents);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct MoveRules {
    pub parts: i64,
    pub cost_ignoring_terrain: i64,
}

impl Delta for MoveRules {
    const FIELDS: usize = 11;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.skip(&[1; 6]);
        fields.u16(&mut self.parts);
        fields.u16(&mut self.cost_ignoring_terrain);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnitKind {
    pub id: u8,
    pub name: String,
    pub class: u8,
    pub cost: i64,
    pub citizen_cost: i64,
    pub attack: i64,
    pub defence: i64,
    /// In parts of a move.
    pub moves: i64,
    pub needs_tech: u8,
    pub needs_building: u8,
    pub needs_government: u8,
    pub sight_squared: i64,
    pub capacity: i64,
    pub health: i64,
    pub firepower: i64,
    pub replaced_by: u8,
    pub fuel: i64,
    pub unrest: i64,
    pub upkeep: Outputs,
    /// Empty if it has the ruleset's.
    pub veteran_percents: Vec<i64>,
    pub cargo_classes: Set,
    pub target_classes: Set,
    pub flags: Set,
    pub roles: Set,
}

impl Delta for UnitKind {
    const FIELDS: usize = 47;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.skip(&[TEXT]);
        fields.text(&mut self.name);
        fields.skip(&[TEXT; 6]);
        fields.u8(&mut self.class);
        fields.u16(&mut self.cost);
        fields.u8(&mut self.citizen_cost);
        fields.u8(&mut self.attack);
        fields.u8(&mut self.defence);
        fields.u16(&mut self.moves);
        fields.u8(&mut self.needs_tech);
        fields.u8(&mut self.needs_building);
        fields.u8(&mut self.needs_government);
        fields.u16(&mut self.sight_squared);
        fields.u8(&mut self.capacity);
        fields.u8(&mut self.health);
        fields.u8(&mut self.firepower);
        fields.u8(&mut self.replaced_by);
        fields.skip(&[1, 1]);
        fields.u8(&mut self.fuel);
        fields.u8(&mut self.unrest);
        fields.u8s(&mut self.upkeep);
        fields.skip(&[2, 1, 1]);
        read_veterans(fields, &mut self.veteran_percents);
        fields.skip(&[1, 1, 1]);
        fields.set(&mut self.cargo_classes, 4);
        fields.set(&mut self.target_classes, 4);
        fields.skip(&[4, 4, TEXT]);
        fields.set(&mut self.flags, 9);
        fields.set(&mut self.roles, 8);
    }
}

/// A kind of unit's edge over those with a flag.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bonus {
    pub unit: u8,
    pub against: u8,
    /// 0 multiplies its own defence, and 1 divides the other's.
    pub way: u8,
    pub value: i64,
}

impl Delta for Bonus {
    const FIELDS: usize = 5;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.unit);
        fields.u8(&mut self.against);
        fields.u8(&mut self.way);
        fields.u8(&mut self.value);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Class {
    pub id: u8,
    pub name: String,
    pub flags: Set,
}

impl Delta for Class {
    const FIELDS: usize = 9;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.skip(&[TEXT]);
        fields.text(&mut self.name);
        fields.skip(&[2, 1, 1, 2]);
        fields.set(&mut self.flags, 3);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tech {
    pub id: u8,
    pub needs: Vec<Requirement>,
    pub removed: bool,
    pub flags: Set,
    /// In hundredths.
    pub cost: i64,
    pub name: String,
}

impl Delta for Tech {
    const FIELDS: usize = 14;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.skip(&[1]);
        fields.counted(&mut self.needs, Requirement::read);
        fields.skip(&[1]);
        self.removed = fields.flag();
        fields.set(&mut self.flags, 2);
        fields.i32(&mut self.cost);
        fields.skip(&[4, TEXT]);
        fields.text(&mut self.name);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Government {
    pub id: u8,
    pub needs: Vec<Requirement>,
    pub name: String,
}

impl Delta for Government {
    const FIELDS: usize = 8;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.counted(&mut self.needs, Requirement::read);
        fields.skip(&[TEXT]);
        fields.text(&mut self.name);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Building {
    pub id: u8,
    pub kind: u8,
    pub name: String,
    pub needs: Vec<Requirement>,
    /// Any one of them does it.
    pub obsolete_with: Vec<Requirement>,
    pub cost: i64,
    pub upkeep: i64,
    pub flags: Set,
}

impl Delta for Building {
    const FIELDS: usize = 17;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.u8(&mut self.kind);
        fields.skip(&[TEXT]);
        fields.text(&mut self.name);
        fields.skip(&[TEXT, TEXT]);
        fields.counted(&mut self.needs, Requirement::read);
        fields.counted(&mut self.obsolete_with, Requirement::read);
        fields.u16(&mut self.cost);
        fields.u8(&mut self.upkeep);
        fields.skip(&[1]);
        fields.set(&mut self.flags, 1);
    }
}

/// What irrigating or mining does to a terrain.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Alteration {
    /// The same terrain if the work builds an extra.
    pub result: u8,
    pub gain: i64,
    pub work: i64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Terrain {
    pub id: u8,
    /// 0 is land, and 1 is water.
    pub class: u8,
    pub flags: Set,
    pub native_to: Set,
    pub name: String,
    pub move_cost: i64,
    pub defence_percent: i64,
    pub outputs: Outputs,
    pub resources: Vec<u8>,
    pub road_percents: Outputs,
    pub road_work: i64,
    pub irrigation: Alteration,
    pub mining: Alteration,
    pub cleaning_work: i64,
}

impl Delta for Terrain {
    const FIELDS: usize = 32;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.u8(&mut self.class);
        fields.set(&mut self.flags, 3);
        fields.set(&mut self.native_to, 4);
        fields.skip(&[TEXT]);
        fields.text(&mut self.name);
        fields.skip(&[TEXT, TEXT]);
        fields.u8(&mut self.move_cost);
        fields.i16(&mut self.defence_percent);
        fields.u8s(&mut self.outputs);
        fields.counted(&mut self.resources, Bytes::u8);
        fields.i16s(&mut self.road_percents);
        fields.skip(&[1]);
        fields.u8(&mut self.road_work);
        for alteration in [&mut self.irrigation, &mut self.mining] {
            fields.u8(&mut alteration.result);
            fields.u8(&mut alteration.gain);
            fields.u8(&mut alteration.work);
        }
        fields.skip(&[2, 1, 1]);
        fields.u8(&mut self.cleaning_work);
    }
}

/// Anything on a tile beside its terrain: a road, a river, irrigation, a resource or a hut.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extra {
    pub id: u8,
    pub name: String,
    pub causes: Set,
    pub needs: Vec<Requirement>,
    unused_needs: [Vec<Requirement>; 3],
    pub can_be_built: bool,
    /// If 0, it is the terrain's times `work_factor`.
    pub work: i64,
    pub work_factor: i64,
    pub defence_percent: i64,
    pub native_to: Set,
    pub flags: Set,
    pub replaces: Set,
}

impl Delta for Extra {
    const FIELDS: usize = 37;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.skip(&[TEXT]);
        fields.text(&mut self.name);
        fields.skip(&[1]);
        fields.field(&mut self.causes, |bytes| Set::from_bytes(&bytes.u16().to_le_bytes()));
        fields.skip(&[1]);
        fields.skip(&[TEXT; 7]);
        fields.counted(&mut self.needs, Requirement::read);
        for (needs, next) in self.unused_needs.iter_mut().zip([2, 2, 1]) {
            fields.counted(needs, Requirement::read);
            fields.skip(&[next]);
        }
        self.can_be_built = fields.flag();
        fields.skip(&[FLAG]);
        fields.u8(&mut self.work);
        fields.u8(&mut self.work_factor);
        fields.skip(&[1, 1]);
        fields.u8(&mut self.defence_percent);
        fields.skip(&[1]);
        fields.set(&mut self.native_to, 4);
        fields.set(&mut self.flags, 3);
        fields.skip(&[16]);
        fields.set(&mut self.replaces, 16);
    }
}

/// The part of a road or a river that other extras lack. Roads are numbered in the order of their extras.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Road {
    pub id: u8,
    pub first_needs: Vec<Requirement>,
    /// In parts of a move. Negative if it speeds nobody up.
    pub move_cost: i64,
    /// 2 if it also serves diagonal steps.
    pub move_mode: u8,
    pub added: Outputs,
    pub added_by_terrain: Outputs,
    pub percents: Outputs,
    pub joins: Set,
    pub flags: Set,
}

impl Delta for Road {
    const FIELDS: usize = 11;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.counted(&mut self.first_needs, Requirement::read);
        fields.i16(&mut self.move_cost);
        fields.u8(&mut self.move_mode);
        fields.i16s(&mut self.added);
        fields.i16s(&mut self.added_by_terrain);
        fields.i16s(&mut self.percents);
        fields.skip(&[1]);
        fields.set(&mut self.joins, 16);
        fields.set(&mut self.flags, 1);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resource {
    pub extra: u8,
    pub outputs: Outputs,
}

impl Delta for Resource {
    const FIELDS: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.extra);
        fields.u8s(&mut self.outputs);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effect {
    pub kind: u8,
    pub value: i64,
    /// Its value depends on a policy of the player's.
    pub is_scaled: bool,
    pub needs: Vec<Requirement>,
}

impl Delta for Effect {
    const FIELDS: usize = 6;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.kind);
        fields.i32(&mut self.value);
        self.is_scaled = fields.flag();
        fields.skip(&[1]);
        fields.counted(&mut self.needs, Requirement::read);
    }
}

/// One set of conditions under which a unit may take an action.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Enabler {
    pub action: u8,
    pub of_actor: Vec<Requirement>,
    pub of_target: Vec<Requirement>,
}

impl Delta for Enabler {
    const FIELDS: usize = 5;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.action);
        fields.counted(&mut self.of_actor, Requirement::read);
        fields.counted(&mut self.of_target, Requirement::read);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Action {
    pub id: u8,
    /// It is illegal while any of these is possible.
    pub blocked_by: Set,
}

impl Delta for Action {
    const FIELDS: usize = 8;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.u8(&mut self.id);
        fields.skip(&[TEXT, FLAG, 1, 1, 4, 4]);
        fields.set(&mut self.blocked_by, 6);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SettingName(pub String);

impl Delta for SettingName {
    const FIELDS: usize = 4;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.text(&mut self.0);
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SettingNumber(pub i64);

impl Delta for SettingNumber {
    const FIELDS: usize = 8;
    const KEY: usize = 2;

    fn update(&mut self, fields: &mut Fields<'_, '_>) {
        fields.skip(&[FLAG, FLAG, FLAG, 1]);
        fields.i32(&mut self.0);
    }
}
