use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;

use tonic::Status;

use crate::harness::{Folder, SHORT_MATCH, Server, succeeded};
use crate::mock::Mock;

#[test]
fn health_passes_only_for_a_server_that_is_serving() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let wide = server.address.replace("127.0.0.1", "0.0.0.0");
    assert_eq!(succeeded(folder.command("health").env("RAKIP_LISTEN", wide).output().unwrap()), "SERVING\n");

    let draining = Mock::start(|_| None);
    folder.refuses(&format!("health --timeout 10m --remote {}", draining.address), &["NOT_SERVING"]);
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!("health --timeout 100ms --remote {}", silent.local_addr().unwrap());
    folder.refuses(&line, &["no answer in 100ms"]);
}

#[test]
fn mutual_tls_and_a_token_need_every_part() {
    let folder = Folder::new();
    for name in ["server", "client"] {
        let made = rcgen::generate_simple_self_signed([format!("{name}.test")]).unwrap();
        folder.write(&format!("{name}.pem"), made.cert.pem());
        folder.write(&format!("{name}.key"), made.signing_key.serialize_pem());
    }
    folder.write("token", "sesame\r\n");
    let serve =
        "serve --tls-cert server.pem --tls-key server.key --tls-client-ca client.pem --token-file token";
    let server = Server::start(folder.command(serve));
    let identity = " --tls-cert client.pem --tls-key client.key";
    let flags = format!("--remote {} --tls-ca server.pem --tls-domain server.test{identity}", server.address);
    let (health, play) = (format!("health --timeout 10m {flags}"), format!("{SHORT_MATCH} {flags}"));

    assert_eq!(folder.words(&health), "SERVING\n");
    assert_eq!(folder.words(&format!("{play} --token-file token")), folder.words(SHORT_MATCH));
    folder.refuses(&play, &["Unauthenticated"]);
    folder.refuses(&health.replace(identity, ""), &[&server.address]);
    folder.refuses(&health.replace("server.test", "other.test"), &["certificate"]);
    folder.refuses(&health.replace("server.pem", "client.pem"), &["certificate"]);
    folder.refuses(&health.replace("--remote ", "--remote http://"), &["https://"]);
}

#[test]
fn a_match_outlives_broken_connections() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let (proxy, backend) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address.clone());
    let (address, (accepted, connections)) = (proxy.local_addr().unwrap(), mpsc::channel());
    // The first three connections are cut in the middle of an answer.
    thread::spawn(move || {
        for (client, bytes) in proxy.incoming().zip([3_000, 5_000, 7_000, u64::MAX]) {
            let (mut client, server) = (client.unwrap(), TcpStream::connect(&backend).unwrap());
            accepted.send(()).unwrap();
            [&client, &server].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
            let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut from, &mut to));
            let _ = io::copy(&mut server.take(bytes), &mut client);
            let _ = client.shutdown(Shutdown::Both);
        }
    });
    assert_eq!(folder.words(&format!("{SHORT_MATCH} --remote {address}")), folder.words(SHORT_MATCH));
    assert_eq!(connections.try_iter().count(), 4);
}

#[test]
fn only_a_failure_that_may_pass_is_retried() {
    let folder = Folder::new();
    let busy = Mock::start(|_| Some(Err(Status::unavailable("busy"))));
    let strict = Mock::start(|_| Some(Err(Status::invalid_argument("never"))));
    for (mock, cause, calls) in [(busy, "busy", 3), (strict, "never", 1)] {
        folder.refuses(&format!("{SHORT_MATCH} --retries 2 --remote {}", mock.address), &[cause]);
        assert_eq!(mock.calls(), calls);
    }
}
