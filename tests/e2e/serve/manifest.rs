//! What the Kubernetes manifest says must work.

use crate::harness::{Folder, Server, succeeded};

const DEPLOYMENT: &str = include_str!("../../../service/deploy/kubernetes/deployment.yaml");

/// The rest of each line that begins with `start`, whether or not it is commented out.
fn after(start: &str) -> Vec<&'static str> {
    DEPLOYMENT.lines().filter_map(|line| line.trim_start_matches([' ', '#']).strip_prefix(start)).collect()
}

#[test]
fn a_rollout_is_slower_than_dns() {
    let [seconds] = after("minReadySeconds: ")[..] else { panic!("minReadySeconds is not set") };
    let (client_refresh, cluster_cache) = (30, 30);
    assert!(seconds.parse::<u32>().unwrap() >= client_refresh + cluster_cache);
}

#[test]
fn the_probe_for_tls_passes_as_written() {
    let folder = Folder::new();
    let made = rcgen::generate_simple_self_signed(["rakip".into()]).unwrap();
    folder.write("tls/tls.crt", made.cert.pem());
    folder.write("tls/ca.crt", made.cert.pem());
    folder.write("tls/tls.key", made.signing_key.serialize_pem());
    let in_folder = |line: &str| folder.command(&line.replace("=/tls/", "=tls/"));

    let [certificate, key] = after("- --tls-")[..] else { panic!("the flags for TLS are not shown") };
    let server = Server::start(in_folder(&format!("serve --tls-{certificate} --tls-{key}")));
    let [probe] = after("exec: { command: [rakip, ")[..] else { panic!("the probe is not shown") };
    let mut probe = in_folder(&probe.trim_end_matches("] }").replace(',', ""));
    // As the image sets it.
    probe.env("RAKIP_LISTEN", server.address.replace("127.0.0.1", "0.0.0.0"));
    assert_eq!(succeeded(probe.args(["--timeout", "10m"]).output().unwrap()), "SERVING\n");
}
