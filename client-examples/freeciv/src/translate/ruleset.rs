//! Writes the Rakip ruleset that comes nearest to the server's. The planner thinks about later turns by it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::names::{self, Ground, Names};
use crate::game::{Game, Realm, Scene};
use crate::protocol::numbers::{
    COINAGE_FLAG, NO_TECH, about, action, building_kind, cause, class_flag, effect, output, unit_flag,
    unit_role,
};
use crate::protocol::ruleset::{Building, Outputs, Requirement, UnitKind};
use crate::protocol::state::{City, Land, Product};

/// The weights that suit Freeciv.
pub const OPPONENTS: &str = include_str!("../../opponents.toml");

/// Freeciv's strengths and healths are small whole numbers, and veterans have fractions of them.
pub const STRENGTH_SCALE: i64 = 10;
/// A road takes a third of a move.
pub const MOVE_PARTS: i64 = 3;
/// The share of trade that is taken to become science.
const SCIENCE_PERCENT: i64 = 60;
/// A city is taken to work at most so many tiles of the terrain that a building improves.
const TILES_OF_A_KIND: i64 = 4;
const MOST: i64 = 10_000;

pub struct Ruleset {
    /// It ends with a digest of the rules, so a service never plans under those of another game.
    pub name: String,
    /// Its `rules.toml`.
    pub text: String,
}

impl Ruleset {
    pub fn of(game: &Game, names: &Names) -> Result<Self> {
        let writer = Writer { game, names, realm: Realm::at_the_start(game) };
        let (wrap, wrap_y) = game.board.grid_wraps();
        let turns = game.setting("endturn").unwrap_or(MOST).clamp(1, MOST);
        let mut rules = json!({
            "yields": ["science"],
            "grid": {"shape": if game.board.is_hex() { "hex" } else { "square" }, "wrap": wrap, "wrap_y": wrap_y},
            "city": writer.city(),
            "economy": writer.economy(),
            "combat": {
                "damage": STRENGTH_SCALE, "fortify_percent": Game::FORTIFIED_PERCENT, "healing": STRENGTH_SCALE,
                "territory_healing": STRENGTH_SCALE, "city_healing": 4 * STRENGTH_SCALE, "fortify_healing": STRENGTH_SCALE,
            },
            "dice": {"volleys": 1},
            "stacks": {"size": 64, "dies_together": game.info.stacks_die_together},
            "afloat": {"attack_percent": 1},
            "truce": {"turns": 16},
            "score": {"citizen": 1, "research": 2},
            "lengths": [{"name": "game", "turns": turns, "wake_after": turns * 3 / 4}],
            "roads": {"turns": 2, "move_cost": format!("1/{MOVE_PARTS}")},
            "pollution": {"above_population": MOST, "percent_per_citizen": 0, "income_percent": 50, "turns": 3},
            "ruins": {"rewards": [{"gold": 50}]},
            "terrain": Vec::from_iter(names.grounds.iter().map(|(ground, symbol, name)| writer.terrain(*ground, *symbol, name))),
            "classes": writer.classes(),
            "units": Vec::from_iter(game.rules.units.iter().map(|kind| writer.unit(kind))),
            "buildings": Vec::from_iter(game.rules.buildings.iter().filter_map(|building| writer.building(building))),
            "research": writer.research(),
            "improvements": writer.improvements(),
        });
        drop_nulls(&mut rules);
        let body = toml::to_string(&rules)?;
        let name = format!("freeciv_{:08x}", xxh3_64(body.as_bytes()) as u32);
        Ok(Self { text: format!("name = \"{name}\"\n{body}"), name })
    }

    /// As a folder that `rakip serve --rules` takes.
    pub fn save(&self, folder: &Path, opponents: &str) -> Result<()> {
        let written = fs::create_dir_all(folder)
            .and_then(|()| fs::write(folder.join("rules.toml"), &self.text))
            .and_then(|()| fs::write(folder.join("opponents.toml"), opponents));
        written.with_context(|| format!("cannot write to {}", folder.display()))
    }
}

/// Whether Rakip's ruleset has it. It lacks the palace and the parts of a spaceship.
pub fn has_building(game: &Game, building: &Building) -> bool {
    let is_ordinary = building.kind <= building_kind::ORDINARY && !is_a_palace(game, building);
    is_ordinary || building.flags.has(COINAGE_FLAG)
}

pub fn is_a_palace(game: &Game, building: &Building) -> bool {
    let effects = game.rules.effects[effect::CAPITAL].iter();
    effects.flat_map(|effect| &effect.needs).any(|need| names_it(need, building))
}

/// Its role, and whether the planner has a use for it. It has none for aircraft, missiles, diplomats and caravans.
pub fn role(game: &Game, kind: &UnitKind) -> (&'static str, bool) {
    let (rules, is_ship) = (&game.rules, game.rules.is_ship(kind.class));
    let flies = kind.fuel > 0
        || rules.class_has(kind, class_flag::UNREACHABLE)
        || rules.class_has(kind, class_flag::MISSILE);
    let role = if kind.attack > 0 && game.kind_can(kind, action::ATTACK) {
        if is_ship || rules.class_has(kind, class_flag::TAKES_CITIES) { "melee" } else { "siege" }
    } else if is_ship && kind.capacity > 0 {
        "transport"
    } else if !is_ship && game.kind_can(kind, action::FOUND_CITY) {
        "settler"
    } else if !is_ship && kind.flags.has(unit_flag::WORKS) {
        "worker"
    } else if kind.roles.has(unit_role::EXPLORER)
        || kind.flags.has(unit_flag::IGNORES_ZONES) && kind.moves > rules.move_parts()
    {
        "scout"
    } else {
        "support"
    };
    let is_fit = role != "support" && (role != "scout" || kind.roles.has(unit_role::EXPLORER));
    (role, is_fit && !flies && !game.kind_can(kind, action::NUKE) && game.is_ever_built(kind))
}

/// Firepower counts as strength, since Rakip's rounds all do the same damage.
pub fn strength(kind: &UnitKind, plain: i64, percent: i64) -> i64 {
    (plain * kind.firepower.max(1) * STRENGTH_SCALE * percent / 100).clamp(1, MOST)
}

struct Writer<'a> {
    game: &'a Game,
    names: &'a Names,
    realm: Realm<'a>,
}

impl Writer<'_> {
    /// Rakip founds no city within the land of another, even where Freeciv would allow it.
    fn spacing(&self) -> i64 {
        (self.game.info.city_distance - 1).clamp(self.game.city_radius(), 5)
    }

    fn city(&self) -> Value {
        let (game, plain) = (self.game, Scene { city: Some((1, Default::default())), ..Scene::default() });
        let cap = Some(self.realm.sum(effect::SIZE_CAP, &plain)).filter(|&cap| cap > 0);
        json!({
            "spacing": self.spacing(), "territory": game.city_radius(), "sight": game.city_radius(),
            "work_radius_squared": (!game.board.is_hex()).then_some(game.info.city_radius_squared.max(2)),
            "population_cap": cap.unwrap_or(MOST), "income": {"food": 1, "production": 1, "science": 1},
            "cover_percent": Game::FORTIFIED_PERCENT,
        })
    }

    fn economy(&self) -> Value {
        let (first, sixth) = (self.game.granary(1), self.game.granary(6));
        let step = ((sixth - first) / 5).clamp(0, first - 1);
        json!({
            "local": true, "food_per_citizen": self.game.info.food_per_citizen, "growth_cost": first - step,
            "growth_cost_per_citizen": step, "rush_gold_per_production": 3, "queue_length": 1,
            "work_weights": {"food": 10, "production": 5, "science": 3}, "research_yield": "science",
        })
    }

    fn terrain(&self, ground: Ground, symbol: char, name: &str) -> Value {
        let (rules, terrain) = (&self.game.rules, &self.game.rules.terrain[ground.terrain]);
        let resource = ground.resource.map_or_else(Outputs::default, |id| rules.resources[id]);
        let river = ground.river.map_or_else(Outputs::default, |id| rules.roads[id].added);
        let made =
            |output: usize| (terrain.outputs[output] + resource[output] + river[output]).clamp(0, 1_000);
        let river_percent = ground.river.map_or(0, |id| rules.extras[id].defence_percent);
        json!({
            "name": name, "symbol": symbol, "water": rules.is_water(terrain.id),
            "move_cost": rules.is_walkable(terrain.id).then_some(terrain.move_cost.clamp(1, 12)),
            "defence_percent": ((100 + terrain.defence_percent) * (100 + river_percent) / 100 - 100).clamp(-90, MOST),
            "income": {
                "food": made(output::FOOD), "production": made(output::SHIELD),
                "science": (made(output::TRADE) * SCIENCE_PERCENT + 50) / 100,
            },
        })
    }

    /// A unit that ignores terrain moves unlike the rest of its class, and so has one of its own.
    fn class_name(&self, kind: &UnitKind) -> String {
        let swift = if kind.flags.has(unit_flag::IGNORES_TERRAIN) { ", ignoring terrain" } else { "" };
        let name = &self.game.rules.classes[kind.class].name;
        format!("{} {}{swift}", kind.class, &name[..name.floor_char_boundary(40)])
    }

    fn classes(&self) -> Vec<Value> {
        let rules = &self.game.rules;
        let kinds: BTreeMap<String, &UnitKind> =
            rules.units.iter().map(|kind| (self.class_name(kind), kind)).collect();
        let mut classes = Vec::new();
        for (name, kind) in kinds {
            let (ships, mut costs) = (rules.is_ship(kind.class), Map::new());
            for (ground, _, name) in &self.names.grounds {
                let is_native = rules.terrain[ground.terrain].native_to.has(kind.class);
                if ships && is_native {
                    costs.insert(name.clone(), json!(1));
                } else if !ships && rules.is_walkable(ground.terrain) && !is_native {
                    costs.insert(name.clone(), json!(0));
                } else if !ships
                    && rules.is_walkable(ground.terrain)
                    && kind.flags.has(unit_flag::IGNORES_TERRAIN)
                {
                    costs.insert(name.clone(), json!(format!("1/{MOVE_PARTS}")));
                }
            }
            let zones = rules.class_has(kind, class_flag::HEEDS_ZONES);
            classes.push(json!({"name": name, "ships": ships, "zones": zones, "move_costs": costs}));
        }
        classes
    }

    fn tech(&self, id: u8) -> Option<String> {
        self.game.rules.techs.get(id).filter(|_| id != NO_TECH).map(|_| self.names.tech(id))
    }

    fn unit(&self, kind: &UnitKind) -> Value {
        let (game, rules, (role, has_use)) = (self.game, &self.game.rules, role(self.game, kind));
        let (fights, moves) =
            (["melee", "siege"].contains(&role), (kind.moves / rules.move_parts()).clamp(1, 12));
        let is_built = has_use && (kind.needs_tech == NO_TECH || self.tech(kind.needs_tech).is_some());
        let attacks_again = moves > 1 && !kind.flags.has(unit_flag::ONE_ATTACK);
        let least_sight = if role == "settler" { self.spacing() } else { 1 };
        json!({
            "name": self.names.unit(kind.id), "role": role, "class": self.class_name(kind),
            "cost": is_built.then(|| game.cost(Product { kind: about::UNIT, id: kind.id }).min(MOST)),
            "citizen_cost": kind.citizen_cost,
            "upkeep": {"production": kind.upkeep[output::SHIELD].min(1)},
            "health": kind.health.max(1) * STRENGTH_SCALE,
            "attack": fights.then(|| strength(kind, kind.attack, 100)),
            "defence": strength(kind, kind.defence, 100),
            "moves": moves, "sight": kind.sight_squared.isqrt().clamp(least_sight, 12),
            "capacity": rules.is_ship(kind.class).then_some(kind.capacity.min(64)),
            "ignores_zones": kind.flags.has(unit_flag::IGNORES_ZONES),
            "moves_after_attack": fights && attacks_again, "moves_or_attacks": fights && moves == 1,
            "needs_research": self.tech(kind.needs_tech),
            "obsolete_with": rules.units.get(kind.replaced_by).filter(|next| next.needs_tech != kind.needs_tech).and_then(|next| self.tech(next.needs_tech)),
        })
    }

    fn building(&self, building: &Building) -> Option<Value> {
        let (game, name) = (self.game, self.names.building(building.id));
        if !has_building(game, building) {
            return None;
        }
        let needs_research = building.needs.iter().find(|need| need.about == about::TECH && need.wanted);
        let needs_research = needs_research.and_then(|need| self.tech(need.id()));
        if building.flags.has(COINAGE_FLAG) {
            return Some(
                json!({"name": name, "cost": 1, "coinage_percent": 100, "needs_research": needs_research}),
            );
        }
        let is_wonder = building.kind == building_kind::GREAT_WONDER;
        let added = |kind, scene: Scene<'_>| self.added_by(building, kind, scene);
        let percent = |output| added(effect::OUTPUT_PERCENT, Scene::default().for_output(output));
        let soldier = game.rules.units.iter().find(|kind| role(game, kind).0 == "melee");
        let calmed =
            added(effect::CONTENT, Scene::default()) + added(effect::FORCED_CONTENT, Scene::default());
        Some(json!({
            "name": name, "wonder": is_wonder, "needs_research": needs_research,
            "cost": game.cost(Product { kind: about::BUILDING, id: building.id }).min(MOST),
            "nearby": self.nearby(building),
            "effects": {
                // A calmed citizen works and does not entertain.
                "income": {"science": calmed.clamp(0, 2)},
                "income_percent": {"production": percent(output::SHIELD), "science": percent(output::SCIENCE) + percent(output::GOLD) / 2},
                "population_cap": added(effect::SIZE_CAP, Scene::default()).max(0),
                "city_defence_percent": added(effect::DEFENCE_PERCENT, Scene { kind: soldier, ..Scene::default() }).max(0),
                "score": if is_wonder { WONDER_POINTS } else { 0 },
            },
        }))
    }

    /// What it adds to the tiles of some terrains, as a harbour does at sea. Without this, its tech would seem useless.
    fn nearby(&self, building: &Building) -> Option<Value> {
        let (mut terrain, mut income) = (Vec::new(), None);
        for (ground, _, name) in &self.names.grounds {
            let land = Land { terrain: ground.terrain, ..Land::default() };
            let scene = Scene { tile: Some((0, &land)), ..Scene::default() };
            let added = [output::FOOD, output::SHIELD].map(|output| {
                self.added_by(building, effect::ADDED_TO_TILE, scene.for_output(output)).max(0)
            });
            if added != [0; 2] && *income.get_or_insert(added) == added {
                terrain.push(name);
            }
        }
        let [food, production] = income?;
        Some(
            json!({"terrain": terrain, "income": {"food": food, "production": production}, "most": TILES_OF_A_KIND}),
        )
    }

    /// What `building` adds to an effect in a plain city that has the buildings which it needs.
    fn added_by(&self, building: &Building, kind: u8, scene: Scene<'_>) -> i64 {
        let needed = building.needs.iter().filter(|need| need.about == about::BUILDING && need.wanted);
        let city = City { size: 1, buildings: needed.map(Requirement::id).collect(), ..City::default() };
        let with = Scene { city: Some((1, city.buildings.with(building.id))), ..scene };
        let without = Scene { city: Some((1, city.buildings)), ..scene };
        self.realm.with_wonder(building.id).sum(kind, &with) - self.realm.sum(kind, &without)
    }

    fn research(&self) -> Vec<Value> {
        let techs = self.game.rules.techs.iter().filter(|tech| tech.id != NO_TECH);
        let nodes = techs.map(|tech| {
            let needs = tech.needs.iter().filter(|need| need.about == about::TECH && need.wanted);
            let requires: BTreeSet<String> = needs.filter_map(|need| self.tech(need.id())).collect();
            json!({"name": self.names.tech(tech.id), "cost": self.realm.tech_cost(tech.id, 10).min(MOST), "requires": requires})
        });
        nodes.collect()
    }

    fn improvements(&self) -> Vec<Value> {
        let (rules, mut kinds) = (&self.game.rules, BTreeMap::<String, (Value, i64, Vec<&String>)>::new());
        let has = |cause| rules.extras_by(cause).members().next().is_some();
        for (ground, _, name) in self.names.grounds.iter().filter(|it| rules.is_walkable(it.0.terrain)) {
            let terrain = &rules.terrain[ground.terrain];
            let (irrigation, mining) = (terrain.irrigation, terrain.mining);
            let works = [
                (
                    has(cause::IRRIGATION) && irrigation.result == terrain.id,
                    names::irrigation(irrigation.gain),
                    json!({"food": irrigation.gain}),
                    irrigation.work,
                ),
                (
                    has(cause::MINE) && mining.result == terrain.id,
                    names::mine(mining.gain),
                    json!({"production": mining.gain}),
                    mining.work,
                ),
                (true, names::OTHER_TERRAIN.into(), json!({}), 5),
            ];
            for (_, work, income, turns) in works.into_iter().filter(|work| work.0) {
                kinds.entry(work).or_insert((income, turns.max(1), Vec::new())).2.push(name);
            }
        }
        let described = |(name, (income, turns, terrain))| json!({"name": name, "income": income, "turns": turns, "terrain": terrain});
        kinds.into_iter().map(described).collect()
    }
}

pub const WONDER_POINTS: i32 = 5;

pub fn names_it(need: &Requirement, building: &Building) -> bool {
    need.about == about::BUILDING && need.id() == building.id && need.wanted
}

/// TOML says "none" by leaving the key out.
fn drop_nulls(value: &mut Value) {
    if let Some(table) = value.as_object_mut() {
        table.retain(|_, value| !value.is_null());
        table.values_mut().for_each(drop_nulls);
    } else if let Some(list) = value.as_array_mut() {
        list.iter_mut().for_each(drop_nulls);
    }
}
