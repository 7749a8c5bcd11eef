use std::net::TcpListener;
use std::thread;

use crate::harness::{Folder, SHORT_MATCH, Server, assert_has};

#[test]
fn a_remote_match_gives_the_same_record_and_words() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let line = "match --seed 9007199254740993 --seats expansionist:hard,defensive:normal,opportunist:hard,mixed:easy";
    let remote = format!("{line} --remote {}", server.url());
    assert_eq!(
        folder.json(&format!("{line} --record here --json")),
        folder.json(&format!("{remote} --record there --json"))
    );
    assert!(folder.read("here") == folder.read("there"), "the records differ");

    let watched = format!("{SHORT_MATCH} --watch");
    assert!(folder.words(&watched) == folder.words(&format!("{watched} --remote {}", server.address)));
}

#[test]
fn a_remote_classic_match_gives_the_same_record() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let line = "match --ruleset classic --seed 4 --seats expansionist:hard,defensive:normal";
    let watched = folder.words(&format!("{line} --watch --record here"));
    folder.words(&format!("{line} --record there --remote {}", server.url()));
    assert!(folder.read("here") == folder.read("there"), "the records differ");
    assert_eq!(folder.json("replay there --json")["verified"], true);
    assert_has(&watched, &["= road", "% pollution", "i irrigation, m mine"]);
}

#[test]
fn the_result_names_the_winner_in_words_and_in_json() {
    let folder = Folder::new();
    let result = folder.json(&format!("{SHORT_MATCH} --size 22x18 --json"));
    assert_eq!([&result["turns"], &result["width"], &result["height"]], [40, 22, 18]);
    let seats = result["seats"].as_array().unwrap();
    let best = seats.iter().max_by_key(|seat| seat["score"].as_i64()).unwrap();
    assert_eq!(result["winner"], best["seat"]);
    assert!(best["cities"].as_u64() > Some(1), "{best}");

    let verdict = format!("Seat {} wins on score after 40 turns.", result["winner"]);
    let hash = result["state_hash"].as_str().unwrap();
    assert_has(&folder.words(&format!("{SHORT_MATCH} --size 22x18")), &[&verdict, "expansionist", hash]);
}

#[test]
fn the_seed_the_ruleset_and_the_start_bonus_each_change_the_match() {
    let folder = Folder::new();
    folder.write_ruleset("mine");
    let hash = |line: &str| folder.json(&format!("{line} --json"))["state_hash"].clone();
    let plain = hash(SHORT_MATCH);
    assert_eq!(plain, hash(&SHORT_MATCH.replace("expansionist:hard", "Expansionist:HARD")));
    assert_ne!(plain, hash(&SHORT_MATCH.replace("--seed 5", "--seed 0")));
    assert_ne!(plain, hash(&format!("{SHORT_MATCH} --no-start-bonus")));
    assert_ne!(plain, hash(&format!("{SHORT_MATCH} --rules mine --ruleset mine")));
}

#[test]
fn watching_shows_every_turn_and_leaves_the_record_alone() {
    let folder = Folder::new();
    let watched = folder.words(&format!("{SHORT_MATCH} --watch --record watched"));
    assert_eq!(watched.matches("== Turn ").count(), 40);
    assert_has(
        &watched,
        &["Turn 1, seat 1 (expansionist, hard)", "Founds the capital at", "@1", "== The end"],
    );
    folder.words(&format!("{SHORT_MATCH} --record plain"));
    assert!(folder.read("watched") == folder.read("plain"), "the records differ");
}

#[test]
fn a_closed_pipe_is_no_error_and_the_record_is_still_written() {
    let folder = Folder::new();
    for flags in ["--json", "--watch", "--watch --record kept"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(&format!("{SHORT_MATCH} {flags}")).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{flags}");
    }
    assert_eq!(folder.json("replay kept --json")["ending"], "score");
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let folder = Folder::new();
    folder.refuses("match --seats expansionist,defensive", &["--seats", "as in expansionist:hard"]);
    folder.refuses("match --seats mixed:hard", &["seats", "2 to 16"]);
    folder.refuses(
        "match --seats mixed:hard,defensiv:hard",
        &["seats[1].personality", "did you mean \"defensive\""],
    );
    folder.refuses("match --seats mixed:hard,mixed:brutal", &["seats[1].difficulty", "easy, normal, hard"]);
    folder.refuses("match --seed 1.5", &["--seed"]);
    folder.refuses("match --length endless", &["length", "short, standard"]);
    folder.refuses("match --ruleset chess", &["unknown ruleset \"chess\"", "standard", "--rules DIR"]);
    folder.refuses("match --size 32", &["--size", "as in 32x24"]);
    folder.refuses("match --size 300x300", &["65536"]);
    folder.refuses("match --size 2x2", &["width"]);
    folder.refuses("match --watch --json", &["--watch", "--json"]);
    folder.refuses(
        &format!("{SHORT_MATCH} --watch --record no/such/folder"),
        &["--record: cannot write no/such/folder"],
    );
    folder.refuses("fight", &["fight"]);
}

#[test]
fn a_service_that_cannot_play_the_match_is_named_as_the_cause() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let remote = format!("{SHORT_MATCH} --remote {}", server.url());
    folder.refuses(&remote.replace("http:", "ftp:"), &["only http:// and https://"]);

    folder.write_ruleset("mine");
    folder.refuses(&format!("{remote} --rules mine --ruleset mine"), &["turn 1, seat 1", "\"mine\""]);

    folder.write("tuned/rules.toml", rakip_engine::rules::STANDARD);
    folder.write(
        "tuned/opponents.toml",
        rakip_planner::STANDARD.replacen("description = \"", "description = \"Tuned. ", 1),
    );
    folder.refuses(&format!("{remote} --rules tuned"), &["the service has opponents", "--rules"]);

    let hangs_up = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = hangs_up.local_addr().unwrap();
    thread::spawn(move || hangs_up.incoming().for_each(drop));
    folder.refuses(&format!("{SHORT_MATCH} --remote {address} --retries 2"), &[&address.to_string()]);
}
