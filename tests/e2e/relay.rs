//! Stands before a server, and ends connections as a test tells it to.

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, copy_bidirectional, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;

/// An empty SETTINGS frame, and a GOAWAY with NO_ERROR which says that no call was taken.
const GO_AWAY: &[u8] = b"\0\0\0\x04\0\0\0\0\0\0\0\x08\x07\0\0\0\0\0\0\0\0\0\0\0\0\0";
const PREFACE_BYTES: usize = 24;
const HEADERS_FRAME: u8 = 1;

pub struct Relay {
    pub address: String,
    _runtime: Runtime,
}

impl Relay {
    /// The first connection gets a graceful GOAWAY in answer to its first call. Later ones reach `server`.
    pub fn going_away(server: &str) -> Self {
        let server = server.to_owned();
        Self::start(|listener| async move {
            tokio::spawn(go_away(listener.accept().await.unwrap().0));
            loop {
                let (mut client, _) = listener.accept().await.unwrap();
                let mut server = TcpStream::connect(&server).await.unwrap();
                client.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
                tokio::spawn(async move { copy_bidirectional(&mut client, &mut server).await });
            }
        })
    }

    /// Passes on `bytes` of answers over one connection, and then hangs up on all, as if `server` had died.
    pub fn dying(server: &str, bytes: u64) -> Self {
        let server = server.to_owned();
        Self::start(|listener| async move {
            let (client, _) = listener.accept().await.unwrap();
            let server = TcpStream::connect(&server).await.unwrap();
            client.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
            let (mut from_client, mut to_client) = client.into_split();
            let (from_server, mut to_server) = server.into_split();
            let mut answers = from_server.take(bytes);
            tokio::select! {
                _ = copy(&mut from_client, &mut to_server) => {}
                _ = copy(&mut answers, &mut to_client) => {}
            }
            drop((from_client, to_client));
            // The port stays taken, so that no other test's server gets it.
            while listener.accept().await.is_ok() {}
        })
    }

    fn start<Work>(work: impl FnOnce(TcpListener) -> Work) -> Self
    where
        Work: Future<Output = ()> + Send + 'static,
    {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        runtime.spawn(work(listener));
        Self { address, _runtime: runtime }
    }
}

async fn go_away(mut client: TcpStream) -> std::io::Result<u64> {
    client.read_exact(&mut [0; PREFACE_BYTES]).await?;
    // A frame begins with three bytes of length and one of type.
    let mut head = [0; 9];
    while head[3] != HEADERS_FRAME {
        client.read_exact(&mut head).await?;
        let length = u32::from_be_bytes([0, head[0], head[1], head[2]]);
        client.read_exact(&mut vec![0; length as usize]).await?;
    }
    client.write_all(GO_AWAY).await?;
    copy(&mut client, &mut sink()).await
}
