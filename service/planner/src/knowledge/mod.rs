//! What the seat knows and can work out. Nothing here decides anything.

mod approaching;
pub(crate) mod backlog;
pub(crate) mod census;
pub(crate) mod chance;
pub(crate) mod danger;
pub(crate) mod distances;
pub(crate) mod duties;
pub(crate) mod estimates;
pub(crate) mod facts;
pub(crate) mod fronts;
pub(crate) mod garrisons;
pub(crate) mod hidden;
pub(crate) mod host;
pub(crate) mod input;
pub(crate) mod nearby;
pub(crate) mod passes;
pub(crate) mod planned_view;
pub(crate) mod power;
pub(crate) mod routes;
pub(crate) mod scale;
pub(crate) mod seas;
pub(crate) mod upkeep_forecast;
pub(crate) mod villages;
pub(crate) mod work;
