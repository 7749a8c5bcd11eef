//! What the numbers in packets stand for. These are the same under every ruleset.

pub mod output {
    pub const FOOD: usize = 0;
    pub const SHIELD: usize = 1;
    pub const TRADE: usize = 2;
    pub const GOLD: usize = 3;
    pub const LUXURY: usize = 4;
    pub const SCIENCE: usize = 5;
    pub const COUNT: usize = 6;
}

/// What a requirement asks about. A city's product is a `BUILDING` or a `UNIT`.
pub mod about {
    pub const NOTHING: u8 = 0;
    pub const TECH: u8 = 1;
    pub const GOVERNMENT: u8 = 2;
    pub const BUILDING: u8 = 3;
    pub const TERRAIN: u8 = 4;
    pub const NATION: u8 = 5;
    pub const UNIT: u8 = 6;
    pub const UNIT_FLAG: u8 = 7;
    pub const CLASS: u8 = 8;
    pub const CLASS_FLAG: u8 = 9;
    pub const OUTPUT: u8 = 10;
    pub const SPECIALIST: u8 = 11;
    pub const CITY_SIZE: u8 = 12;
    pub const AI_LEVEL: u8 = 13;
    pub const TERRAIN_CLASS: u8 = 14;
    pub const YEAR: u8 = 15;
    pub const ALTERATION: u8 = 16;
    pub const CITY_TILE: u8 = 17;
    pub const TERRAIN_FLAG: u8 = 19;
    pub const ROAD_FLAG: u8 = 22;
    pub const EXTRA: u8 = 23;
    pub const TECH_FLAG: u8 = 24;
    pub const RELATION: u8 = 26;
    pub const UNITS_ON_TILE: u8 = 27;
    pub const UNIT_STATE: u8 = 30;
    pub const MOVES: u8 = 31;
    pub const VETERAN: u8 = 32;
    pub const HEALTH: u8 = 33;
    pub const TOPOLOGY: u8 = 36;
    pub const TECH_COUNT: u8 = 39;
    pub const EXTRA_FLAG: u8 = 40;
}

/// Where a requirement looks.
pub mod range {
    pub const LOCAL: u8 = 0;
    pub const CARDINAL: u8 = 1;
    pub const ADJACENT: u8 = 2;
    pub const CITY: u8 = 3;
    pub const TRADE_ROUTE: u8 = 4;
    pub const WORLD: u8 = 9;
}

pub mod effect {
    pub const ANY_GOVERNMENT: u8 = 2;
    pub const CAPITAL: u8 = 3;
    pub const SPECIALIST_OUTPUT: u8 = 6;
    pub const OUTPUT_PERCENT: u8 = 7;
    pub const SECOND_OUTPUT_PERCENT: u8 = 8;
    pub const ADDED_TO_TILE: u8 = 9;
    pub const ADDED_TO_YIELDING_TILE: u8 = 10;
    pub const TILE_PERCENT: u8 = 11;
    pub const WASTE_SAVED_PERCENT: u8 = 12;
    pub const FORCED_CONTENT: u8 = 13;
    pub const FREE_TECHS: u8 = 14;
    pub const FOOD_KEPT_PERCENT: u8 = 15;
    pub const CONTENT: u8 = 18;
    pub const FREE_SOLDIERS_ABROAD: u8 = 19;
    pub const CALM_PER_SOLDIER_ABROAD: u8 = 20;
    pub const HAPPY: u8 = 21;
    pub const NO_ANARCHY: u8 = 22;
    pub const NO_UNHAPPY: u8 = 23;
    pub const SIZE_CAP: u8 = 30;
    pub const NO_SIZE_CAP: u8 = 31;
    pub const FREE_BUILDING_UPKEEP: u8 = 40;
    pub const DEFENCE_PERCENT: u8 = 48;
    pub const EMPIRE_SIZE: u8 = 55;
    pub const EMPIRE_SIZE_STEP: u8 = 56;
    pub const HIGHEST_RATE: u8 = 57;
    pub const MARTIAL_LAW: u8 = 58;
    pub const MARTIAL_LAW_SOLDIERS: u8 = 59;
    pub const GROWS_BY_CELEBRATING: u8 = 60;
    pub const UNREST_FACTOR: u8 = 68;
    pub const UPKEEP_FACTOR: u8 = 69;
    pub const FREE_UNIT_UPKEEP: u8 = 70;
    pub const WASTE: u8 = 71;
    pub const WASTE_BY_DISTANCE: u8 = 72;
    pub const TILE_LIMIT: u8 = 73;
    pub const ADDED_WHILE_CELEBRATING: u8 = 74;
    pub const BORN_CONTENT: u8 = 75;
    pub const TECH_COST_FACTOR: u8 = 80;
    pub const WORKABLE: u8 = 82;
    pub const CAN_IRRIGATE: u8 = 84;
    pub const SEAT_OF_GOVERNMENT: u8 = 86;
    pub const CAN_MINE: u8 = 88;
    pub const CAN_CLEAR: u8 = 89;
    pub const CAN_PLANT: u8 = 90;
    pub const IRRIGATION_PERCENT: u8 = 93;
    pub const MINING_PERCENT: u8 = 94;
    pub const TILE_LOSS_PERCENT: u8 = 95;
    pub const WASTE_BY_SHARE_OF_MAP: u8 = 113;
}

pub mod action {
    pub const CAPTURE_UNITS: u8 = 24;
    pub const FOUND_CITY: u8 = 25;
    pub const JOIN_CITY: u8 = 26;
    pub const NUKE: u8 = 32;
    pub const ATTACK: u8 = 41;
    pub const CONQUER_CITY: u8 = 42;
    pub const NONE: u8 = 44;
}

pub mod activity {
    pub const IDLE: u8 = 0;
    pub const CLEAN: u8 = 1;
    pub const MINE: u8 = 3;
    pub const IRRIGATE: u8 = 4;
    pub const FORTIFIED: u8 = 5;
    pub const FORTIFYING: u8 = 15;
    pub const ROAD: u8 = 19;
}

pub mod unit_flag {
    pub const CANNOT_FORTIFY: u8 = 0;
    pub const HAS_NO_ZONE: u8 = 1;
    pub const IGNORES_ZONES: u8 = 2;
    pub const CIVILIAN: u8 = 3;
    pub const IGNORES_TERRAIN: u8 = 4;
    pub const ONE_ATTACK: u8 = 5;
    pub const ALWAYS_ABROAD: u8 = 6;
    pub const WORKS: u8 = 9;
    pub const KEEPS_TO_THE_COAST: u8 = 11;
    pub const ATTACKS_ONLY_ITS_TERRAIN: u8 = 15;
    pub const UNIQUE: u8 = 18;
    pub const NOT_BUILT: u8 = 24;
    pub const BARBARIANS_ONLY: u8 = 27;
    pub const LANDS_FREELY: u8 = 28;
}

pub mod unit_role {
    pub const EXPLORER: u8 = 1;
}

pub mod unit_state {
    pub const CARRIED: i64 = 0;
    pub const ON_LIVABLE_TILE: i64 = 1;
    pub const AT_HOME: i64 = 2;
    pub const ON_NATIVE_TILE: i64 = 5;
}

pub mod class_flag {
    pub const SLOWED_BY_TERRAIN: u8 = 0;
    pub const COVERED_BY_TERRAIN: u8 = 1;
    pub const TAKES_CITIES: u8 = 3;
    pub const MISSILE: u8 = 4;
    pub const BUILT_ANYWHERE: u8 = 5;
    pub const UNREACHABLE: u8 = 6;
    pub const HEEDS_ZONES: u8 = 8;
    pub const FORTIFIES: u8 = 9;
    pub const ATTACKS_ANY_TERRAIN: u8 = 12;
}

pub mod terrain_flag {
    pub const NO_CITIES: u8 = 1;
    pub const UNSAFE_COAST: u8 = 4;
    pub const NO_ZONES: u8 = 7;
    pub const NO_FORTIFYING: u8 = 8;
}

/// How an extra comes to be on a tile.
pub mod cause {
    pub const IRRIGATION: u8 = 0;
    pub const MINE: u8 = 1;
    pub const ROAD: u8 = 2;
    pub const POLLUTION: u8 = 4;
    pub const HUT: u8 = 6;
    pub const RESOURCE: u8 = 8;
}

pub mod extra_flag {
    pub const MAKES_NATIVE: u8 = 0;
}

pub mod road_flag {
    pub const NEEDS_A_BRIDGE: u8 = 0;
    pub const MUST_BE_BRIDGED: u8 = 1;
    pub const OPEN_TO_ENEMIES: u8 = 3;
}

pub mod building_kind {
    pub const GREAT_WONDER: u8 = 0;
    pub const SMALL_WONDER: u8 = 1;
    pub const ORDINARY: u8 = 2;
}

pub mod relation {
    pub const ARMISTICE: u8 = 0;
    pub const WAR: u8 = 1;
    pub const CEASEFIRE: u8 = 2;
    pub const PEACE: u8 = 3;
    pub const ALLIANCE: u8 = 4;
    pub const UNMET: u8 = 5;
    pub const TEAM: u8 = 6;
    /// Only in requirements.
    pub const FOREIGN: u8 = 15;
}

pub mod clause {
    pub const CEASEFIRE: u8 = 5;
    pub const PEACE: u8 = 6;
    pub const ALLIANCE: u8 = 7;
}

pub mod topology {
    pub const WRAPS_X: u8 = 1;
    pub const WRAPS_Y: u8 = 2;
    pub const ISOMETRIC: u8 = 4;
    pub const HEX: u8 = 8;
}

pub mod sight {
    pub const UNSEEN: u8 = 0;
    pub const VISIBLE: u8 = 2;
}

pub const NOBODY: u8 = 255;
/// The tech that everybody knows, which stands for "none needed".
pub const NO_TECH: u8 = 0;
pub const FUTURE_TECH: u8 = 201;
pub const BRIDGE_TECH_FLAG: u8 = 1;
pub const COINAGE_FLAG: u8 = 2;
