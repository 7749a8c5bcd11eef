//! The services, tested over a real socket on the loopback interface.

mod admission;
mod connections;
mod lifetimes;
mod methods;
mod protocols;
mod proxies;
mod running;
mod security;
