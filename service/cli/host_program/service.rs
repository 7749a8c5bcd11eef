//! A service on loopback, for as long as the value lives.

use anyhow::Result;
use rakip_planner::Game;
use rakip_server::{Library, Server, TcpListener};
use tokio::runtime::Runtime;

#[derive(Debug)]
pub struct Service {
    pub game: Game,
    pub address: String,
    _runtime: Runtime,
}

impl Service {
    pub fn start(game: Game) -> Result<Self> {
        let (runtime, mut library) = (Runtime::new()?, Library::default());
        library.add(game.clone());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0"))?;
        let address = listener.local_addr()?.to_string();
        runtime.spawn(Server::new(library).serve(listener, std::future::pending()));
        Ok(Self { game, address, _runtime: runtime })
    }
}
