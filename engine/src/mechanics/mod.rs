//! The rules, one mechanic a file. Each gives the queries through which all other code learns that rule.

mod building;
mod cities;
mod city_economy;
mod combat;
mod economy;
mod forecast;
mod garrisons;
mod healing;
mod movement;
mod occupancy;
mod reach;
mod rounds;
mod ships;
mod standing;
mod strength;
mod supplies;
mod upkeep;
mod works;
mod zones;

pub use building::Catalogue;
pub use city_economy::{CityEconomy, WorkableTile};
pub use forecast::{Forecast, Target, WeightedEffect};
pub use reach::{Reach, Step};
pub use standing::Standing;
pub(crate) use zones::{ALL_MOVES, Halt};
