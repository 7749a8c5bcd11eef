//! Closes a socket without losing what was written to it.
//!
//! If the peer sends anything to a closed socket, even an acknowledgement, the system answers with a reset, and
//! the peer may then throw away answers that it has not yet read. So the peer gets to close first.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout_at};

use super::Peer;
use crate::limits::BRIEF_WAIT;

pub(super) async fn close(mut socket: TcpStream, peer: &Peer) {
    // hyper has usually done this already.
    let _ = socket.shutdown().await;
    // An answer that was written long ago has been read, so only a recent one earns a long wait.
    let deadline = (peer.last_active() + crate::limits::PATIENCE).max(Instant::now() + BRIEF_WAIT);
    let _ = timeout_at(deadline, discard_until_closed(&mut socket, peer)).await;
}

async fn discard_until_closed(socket: &mut TcpStream, peer: &Peer) {
    let mut discarded = vec![0; 4 << 10];
    loop {
        let hurried = async {
            peer.until_asked_to_leave().await;
            sleep(BRIEF_WAIT).await;
        };
        tokio::select! {
            read = socket.read(&mut discarded) => {
                if read.unwrap_or(0) == 0 {
                    return;
                }
            }
            () = hurried => return,
        }
    }
}
