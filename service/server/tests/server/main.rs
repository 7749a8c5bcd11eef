//! The services, tested over a real socket on the loopback interface.

mod admission;
mod lifetimes;
mod methods;
mod running;
mod security;
