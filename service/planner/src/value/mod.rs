//! What a result is worth. Nothing here changes anything.

pub(crate) mod attack;
pub(crate) mod final_points;
pub(crate) mod force;
pub(crate) mod harvest;
pub(crate) mod item;
pub(crate) mod job;
pub(crate) mod odds;
pub(crate) mod option_prices;
pub(crate) mod preview;
pub(crate) mod prices;
pub(crate) mod purchase;
pub(crate) mod rush;
pub(crate) mod single_attack;
pub(crate) mod site;
pub(crate) mod target;
pub(crate) mod tile;
pub(crate) mod truce;
pub(crate) mod unlisted;
pub(crate) mod valuation;
pub(crate) mod winning;
