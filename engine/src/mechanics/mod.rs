//! The rules, one mechanic a file. Each gives the queries through which all other code learns that rule.

mod building;
mod cities;
mod city_economy;
mod combat;
mod economy;
mod forecast;
mod healing;
mod movement;
mod occupancy;
mod reach;
mod standing;
mod supplies;
mod works;

pub use building::Catalogue;
pub use city_economy::{CityEconomy, WorkableTile};
pub use forecast::{Forecast, Target, WeightedEffect};
pub use reach::{Reach, Step};
pub use standing::Standing;
