//! Requirements and effects, of which a Freeciv ruleset is mostly made.

use super::Game;
use crate::protocol::Set;
use crate::protocol::numbers::{NOBODY, about, building_kind, cause, effect, range, relation, unit_state};
use crate::protocol::ruleset::{Requirement, UnitKind};
use crate::protocol::state::{City, Land, Unit};

/// No effect adds up to more, which keeps the products of several in range.
const MOST_EFFECT: i64 = 1_000;

/// The seat's state as requirements see it: as it is, or as it would be after some change.
#[derive(Clone)]
pub struct Realm<'a> {
    pub game: &'a Game,
    pub government: u8,
    pub techs: Set,
    /// The great and small wonders that it has.
    pub wonders: Set,
    obsolete: Set,
    pub city_count: i64,
    /// The cities from which waste is reckoned.
    pub seats_of_government: Vec<usize>,
}

/// What a requirement is asked about. One about something that is left out does not hold, whether wanted or not.
#[derive(Clone, Copy, Default)]
pub struct Scene<'a> {
    /// A size and buildings.
    pub city: Option<(i64, Set)>,
    /// Its land may be a what-if.
    pub tile: Option<(usize, &'a Land)>,
    pub kind: Option<&'a UnitKind>,
    pub unit: Option<&'a Unit>,
    /// The player on the other side of an action.
    pub other: Option<u8>,
    pub output: Option<usize>,
    pub specialist: Option<u8>,
}

impl<'a> Scene<'a> {
    pub fn of_city(game: &'a Game, city: &City) -> Self {
        Self { city: Some((city.size, city.buildings)), ..Self::of_tile(game, city.tile) }
    }

    pub fn of_tile(game: &'a Game, tile: usize) -> Self {
        Self { tile: Some((tile, game.land(tile))), ..Self::default() }
    }

    pub fn of_unit(game: &'a Game, unit: &'a Unit) -> Self {
        Self { kind: Some(&game.rules.units[unit.kind]), unit: Some(unit), ..Self::of_tile(game, unit.tile) }
    }

    pub fn for_output(self, output: usize) -> Self {
        Self { output: Some(output), ..self }
    }
}

impl<'a> Realm<'a> {
    pub fn of(game: &'a Game) -> Self {
        let buildings = game.own_cities().fold(Set::default(), |all, city| all.union(city.buildings));
        let is_wonder = |&id: &u8| game.rules.buildings[id].kind <= building_kind::SMALL_WONDER;
        let mut realm = Self {
            game,
            government: game.player().government,
            techs: game.research().known(),
            wonders: buildings.members().filter(is_wonder).collect(),
            obsolete: Set::default(),
            city_count: game.own_cities().count() as i64,
            seats_of_government: Vec::new(),
        };
        realm.note_obsolete();
        let governs = |city: &&City| realm.sum(effect::SEAT_OF_GOVERNMENT, &Scene::of_city(game, city)) > 0;
        realm.seats_of_government = game.own_cities().filter(governs).map(|city| city.tile).collect();
        realm
    }

    /// With no tech, no city and no particular government.
    pub fn at_the_start(game: &'a Game) -> Self {
        let (techs, wonders, obsolete) = Default::default();
        Self {
            game,
            government: NOBODY,
            techs,
            wonders,
            obsolete,
            city_count: 0,
            seats_of_government: Vec::new(),
        }
    }

    pub fn with_tech(&self, tech: u8) -> Self {
        let mut realm = Self { techs: self.techs.with(tech), ..self.clone() };
        realm.note_obsolete();
        realm
    }

    pub fn with_government(&self, government: u8) -> Self {
        Self { government, ..self.clone() }
    }

    pub fn with_wonder(&self, wonder: u8) -> Self {
        Self { wonders: self.wonders.with(wonder), ..self.clone() }
    }

    fn note_obsolete(&mut self) {
        let buildings = self.game.rules.buildings.iter();
        let is_met = |need| self.holds(need, &Scene::default());
        self.obsolete = buildings.filter(|it| it.obsolete_with.iter().any(is_met)).map(|it| it.id).collect();
    }

    /// Of the effects of this kind whose requirements hold.
    pub fn sum(&self, kind: u8, scene: &Scene<'_>) -> i64 {
        let effects = self.game.rules.effects[kind].iter();
        let sum: i64 =
            effects.filter(|effect| self.all_hold(&effect.needs, scene)).map(|effect| effect.value).sum();
        sum.clamp(-MOST_EFFECT, MOST_EFFECT)
    }

    pub fn all_hold(&self, needs: &[Requirement], scene: &Scene<'_>) -> bool {
        needs.iter().all(|need| self.holds(need, scene))
    }

    pub fn holds(&self, need: &Requirement, scene: &Scene<'_>) -> bool {
        self.is_so(need, scene) == Some(need.wanted)
    }

    /// Whether none of them is known not to hold.
    pub fn may_hold(&self, needs: &[Requirement], scene: &Scene<'_>) -> bool {
        needs.iter().all(|need| self.is_so(need, scene) != Some(!need.wanted))
    }

    /// Nothing if the scene, or the seat's knowledge, does not say.
    pub fn is_so(&self, need: &Requirement, scene: &Scene<'_>) -> Option<bool> {
        let (game, rules, id) = (self.game, &self.game.rules, need.id());
        let techs = if need.range == range::WORLD { game.info.world_techs } else { self.techs };
        Some(match need.about {
            about::NOTHING => true,
            about::TECH => techs.has(id),
            about::TECH_FLAG => techs.members().any(|tech| rules.techs[tech].flags.has(id)),
            about::TECH_COUNT => techs.members().count() as i64 > need.value,
            about::GOVERNMENT => self.government == id,
            about::NATION => game.player().nation == need.value,
            about::AI_LEVEL => false,
            about::YEAR => game.info.year >= need.value,
            about::TOPOLOGY => game.board.has(id),
            about::BUILDING => self.has_building(need, scene)?,
            about::CITY_SIZE => scene.city?.0 >= need.value,
            about::OUTPUT => scene.output? == usize::from(id),
            about::SPECIALIST => scene.specialist? == id,
            about::UNIT => scene.kind?.id == id,
            about::UNIT_FLAG => scene.kind?.flags.has(id),
            about::CLASS => scene.kind?.class == id,
            about::CLASS_FLAG => rules.class_has(scene.kind?, id),
            about::MOVES => scene.unit?.moves_left >= need.value,
            about::VETERAN => scene.unit?.veteran as i64 >= need.value,
            about::HEALTH => scene.unit?.health >= need.value,
            about::UNIT_STATE => self.is_in_state(scene.unit?, need.value)?,
            about::RELATION if id == relation::FOREIGN => scene.other? != game.me,
            about::RELATION => scene.other? != game.me && game.relation(scene.other?).state == id,
            _ => return self.is_so_nearby(need, scene),
        })
    }

    fn has_building(&self, need: &Requirement, scene: &Scene<'_>) -> Option<bool> {
        let has_it = match need.range {
            _ if self.obsolete.has(need.id()) => false,
            range::LOCAL => return None,
            range::CITY | range::TRADE_ROUTE => scene.city?.1.has(need.id()),
            range::WORLD => self.game.is_wonder_built(need.id()) || self.wonders.has(need.id()),
            _ => self.wonders.has(need.id()),
        };
        Some(has_it)
    }

    fn is_in_state(&self, unit: &Unit, state: i64) -> Option<bool> {
        let (game, kind) = (self.game, &self.game.rules.units[unit.kind]);
        match state {
            unit_state::CARRIED => Some(unit.is_carried),
            unit_state::ON_LIVABLE_TILE => Some(game.can_stand(kind, unit.tile)),
            unit_state::AT_HOME => Some(game.land(unit.tile).owner == game.me),
            unit_state::ON_NATIVE_TILE => Some(game.is_native(kind.class, unit.tile)),
            _ => None,
        }
    }

    fn is_so_nearby(&self, need: &Requirement, scene: &Scene<'_>) -> Option<bool> {
        let (game, (tile, land)) = (self.game, scene.tile?);
        let is_so_here = self.is_so_on(need, tile, land)?;
        if is_so_here || need.range == range::LOCAL {
            return Some(is_so_here);
        }
        let is_so = |tile| game.knows(tile) && self.is_so_on(need, tile, game.land(tile)) == Some(true);
        let mut neighbours = game.board.neighbours(tile).iter();
        match need.range {
            range::CARDINAL => {
                Some(neighbours.any(|&(way, next)| game.board.is_cardinal(way) && is_so(next)))
            }
            range::ADJACENT => Some(neighbours.any(|&(_, next)| is_so(next))),
            range::CITY => {
                Some(game.board.around(tile, game.info.city_radius_squared).into_iter().any(is_so))
            }
            _ => None,
        }
    }

    fn is_so_on(&self, need: &Requirement, tile: usize, land: &Land) -> Option<bool> {
        let (game, rules, id) = (self.game, &self.game.rules, need.id());
        let terrain = &rules.terrain[land.terrain];
        Some(match (need.about, id) {
            (about::TERRAIN, _) => land.terrain == id,
            (about::TERRAIN_CLASS, _) => terrain.class == id,
            (about::TERRAIN_FLAG, _) => terrain.flags.has(id),
            (about::EXTRA, _) => land.extras.has(id),
            (about::EXTRA_FLAG, _) => land.extras.members().any(|extra| rules.extras[extra].flags.has(id)),
            (about::ROAD_FLAG, _) => land
                .extras
                .common(rules.extras_by(cause::ROAD))
                .members()
                .any(|it| rules.roads[it].flags.has(id)),
            (about::ALTERATION, 0) => terrain.irrigation.result == terrain.id,
            (about::ALTERATION, 1) => terrain.mining.result == terrain.id,
            (about::ALTERATION, _) => terrain.road_work > 0,
            (about::CITY_TILE, 0) => game.city_at(tile).is_some(),
            (about::CITY_TILE, _) => land.owner != NOBODY,
            (about::UNITS_ON_TILE, _) => {
                game.units.values().filter(|unit| unit.tile == tile).count() as i64 <= need.value
            }
            _ => return None,
        })
    }

    /// Whether some enabler lets `unit` take `action` on `target`.
    pub fn enables(&self, action: u8, unit: &Unit, target: usize, other: Option<u8>) -> bool {
        let actor = Scene { other, ..Scene::of_unit(self.game, unit) };
        let target = Scene { other, ..Scene::of_tile(self.game, target) };
        let enablers = &self.game.rules.enablers[action];
        enablers.iter().any(|it| self.all_hold(&it.of_actor, &actor) && self.may_hold(&it.of_target, &target))
    }
}

impl Game {
    /// Whether units of this kind can ever take `action`.
    pub fn kind_can(&self, kind: &UnitKind, action: u8) -> bool {
        let suits = |need: &Requirement| match need.about {
            about::UNIT => (kind.id == need.id()) == need.wanted,
            about::UNIT_FLAG => kind.flags.has(need.id()) == need.wanted,
            about::CLASS => (kind.class == need.id()) == need.wanted,
            about::CLASS_FLAG => self.rules.class_has(kind, need.id()) == need.wanted,
            _ => true,
        };
        self.rules.enablers[action].iter().any(|enabler| enabler.of_actor.iter().all(suits))
    }

    pub fn is_wonder_built(&self, wonder: u8) -> bool {
        const NOT_BUILT: u8 = 162;
        // One that the server has never mentioned is player 0's, as a delta leaves out zeros.
        self.rules.is_great_wonder(wonder) && self.info.wonder_owners.get(&wonder) != Some(&NOT_BUILT)
    }
}
