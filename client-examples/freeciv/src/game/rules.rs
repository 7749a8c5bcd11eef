//! The ruleset that the server has sent.

use std::collections::BTreeMap;
use std::ops::Index;

use crate::protocol::numbers::{building_kind, cause, unit_flag};
use crate::protocol::ruleset::{
    Action, Basics, Bonus, Building, Class, Effect, Enabler, Extra, Government, MoveRules, Outputs, Road,
    Tech, Terrain, UnitKind,
};
use crate::protocol::{Rule, Set};

/// The things of one kind, by id. An id that the server never described gives a blank one.
#[derive(Debug, Default)]
pub struct Table<T> {
    entries: Vec<Option<T>>,
    blank: T,
}

impl<T> Table<T> {
    pub fn put(&mut self, id: u8, entry: T) {
        *self.slot(id) = Some(entry);
    }

    pub fn get(&self, id: u8) -> Option<&T> {
        self.entries.get(usize::from(id))?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().flatten()
    }

    fn slot(&mut self, id: u8) -> &mut Option<T> {
        self.entries.resize_with(self.entries.len().max(usize::from(id) + 1), || None);
        &mut self.entries[usize::from(id)]
    }
}

impl<T> Table<Vec<T>> {
    pub fn push(&mut self, id: u8, entry: T) {
        self.slot(id).get_or_insert_default().push(entry);
    }
}

impl<T> Index<u8> for Table<T> {
    type Output = T;

    fn index(&self, id: u8) -> &T {
        self.get(id).unwrap_or(&self.blank)
    }
}

#[derive(Debug, Default)]
pub struct Rules {
    pub basics: Basics,
    pub moves: MoveRules,
    pub units: Table<UnitKind>,
    pub classes: Table<Class>,
    pub techs: Table<Tech>,
    pub governments: Table<Government>,
    pub buildings: Table<Building>,
    pub terrain: Table<Terrain>,
    pub extras: Table<Extra>,
    pub actions: Table<Action>,
    /// By their extras.
    pub roads: Table<Road>,
    pub resources: Table<Outputs>,
    /// By the unit that has them.
    pub bonuses: Table<Vec<Bonus>>,
    /// By kind.
    pub effects: Table<Vec<Effect>>,
    /// By action.
    pub enablers: Table<Vec<Enabler>>,
    /// The extras that have each cause.
    caused: BTreeMap<u8, Set>,
}

impl Rules {
    pub fn learn(&mut self, rule: Rule) {
        match rule {
            Rule::Begins => *self = Self::default(),
            Rule::Basics(basics) => self.basics = basics,
            Rule::MoveRules(moves) => self.moves = moves,
            Rule::UnitKind(kind) => self.units.put(kind.id, kind),
            Rule::Bonus(bonus) => self.bonuses.push(bonus.unit, bonus),
            Rule::Class(class) => self.classes.put(class.id, class),
            Rule::Tech(tech) if !tech.removed => self.techs.put(tech.id, tech),
            Rule::Government(government) => self.governments.put(government.id, government),
            Rule::Building(building) => self.buildings.put(building.id, building),
            Rule::Terrain(terrain) => self.terrain.put(terrain.id, terrain),
            Rule::Extra(extra) => self.add_extra(extra),
            Rule::Road(road) => self.add_road(road),
            Rule::Resource(resource) => self.resources.put(resource.extra, resource.outputs),
            Rule::Effect(effect) if !effect.is_scaled => self.effects.push(effect.kind, effect),
            Rule::Enabler(enabler) => self.enablers.push(enabler.action, enabler),
            Rule::Action(action) => self.actions.put(action.id, action),
            Rule::Tech(_) | Rule::Effect(_) => {}
        }
    }

    fn add_extra(&mut self, extra: Extra) {
        for cause in extra.causes.members() {
            self.caused.insert(cause, self.extras_by(cause).with(extra.id));
        }
        self.extras.put(extra.id, extra);
    }

    /// The extras come first. From here on a road goes by the id of its extra.
    fn add_road(&mut self, road: Road) {
        let extras: Vec<u8> = self.extras_by(cause::ROAD).members().collect();
        let extra_of = |id: u8| extras.get(usize::from(id)).copied();
        if let Some(id) = extra_of(road.id) {
            let joins = road.joins.members().filter_map(extra_of).collect::<Set>().with(id);
            self.roads.put(id, Road { id, joins, ..road });
        }
    }

    pub fn extras_by(&self, cause: u8) -> Set {
        self.caused.get(&cause).copied().unwrap_or_default()
    }

    /// The parts of one move.
    pub fn move_parts(&self) -> i64 {
        self.moves.parts.max(1)
    }

    pub fn class_has(&self, kind: &UnitKind, flag: u8) -> bool {
        self.classes[kind.class].flags.has(flag)
    }

    pub fn is_water(&self, terrain: u8) -> bool {
        self.terrain[terrain].class == 1
    }

    pub fn is_walkable(&self, terrain: u8) -> bool {
        !self.is_water(terrain) && self.terrain[terrain].native_to != Set::default()
    }

    /// Whether water is its only terrain.
    pub fn is_ship(&self, class: u8) -> bool {
        let mut native = self.terrain.iter().filter(|terrain| terrain.native_to.has(class)).peekable();
        native.peek().is_some() && native.all(|terrain| self.is_water(terrain.id))
    }

    pub fn is_soldier(&self, kind: &UnitKind) -> bool {
        !kind.flags.has(unit_flag::CIVILIAN)
    }

    pub fn is_great_wonder(&self, building: u8) -> bool {
        self.buildings[building].kind == building_kind::GREAT_WONDER
    }

    /// The strength of a veteran of this level, in percent.
    pub fn veteran_percent(&self, kind: &UnitKind, level: usize) -> i64 {
        let percents = if kind.veteran_percents.is_empty() {
            &self.basics.veteran_percents
        } else {
            &kind.veteran_percents
        };
        percents.get(level).copied().unwrap_or(100)
    }
}
