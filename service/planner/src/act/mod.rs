//! Ranks options by their value and gives the commands. Only this folder writes to the plan.

pub(crate) mod asking_again;
pub(crate) mod attacks;
pub(crate) mod battles;
pub(crate) mod captures;
pub(crate) mod garrisons;
pub(crate) mod governors;
pub(crate) mod make_way;
pub(crate) mod marching;
pub(crate) mod movement;
pub(crate) mod orders;
pub(crate) mod other_options;
pub(crate) mod patrols;
pub(crate) mod purchases;
pub(crate) mod queues;
pub(crate) mod research;
pub(crate) mod retreats;
pub(crate) mod rushing;
pub(crate) mod scouts;
pub(crate) mod settlers;
pub(crate) mod truces;
pub(crate) mod voyages;
pub(crate) mod workers;
pub(crate) mod worklists;
