//! What every command that writes a file must hold to.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Output};
use std::thread;

use crate::harness::{EXAMPLE, Folder, SHORT_MATCH, Server, assert_has, succeeded};

const ARENA: &str = "arena passive easy --matches 2 --length short";
const TUNE: &str = "tune defensive --budget 100 --only kill_worth --length short";

/// Runs a command as if the disk were full after `blocks` of 512 bytes of any file.
fn with_little_room(folder: &Folder, blocks: usize, line: &str) -> Output {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_rakip")]).current_dir(folder.path(""));
    shell.env_remove("RAKIP_RULES").output().unwrap()
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("requests/one.json", EXAMPLE);
    let server = Server::start(folder.command("serve"));
    for line in [
        format!("{SHORT_MATCH} --record"),
        "inspect requests/one.json -o".to_owned(),
        format!("{TUNE} --out"),
        format!("{ARENA} --html"),
        format!("load --remote {} --requests requests --warm-up 0s --calls 2 --html", server.url()),
    ] {
        folder.write("out/old", "earlier");
        let output = with_little_room(&folder, 1, &format!("{line} out/old"));
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write out/old"]);
        assert!(folder.read("out/old") == b"earlier", "{line}");
        assert_eq!(names_in(&folder, "out"), ["old"], "{line}");
    }
}

#[test]
fn no_command_replaces_an_input_by_any_of_its_names() {
    let folder = Folder::new();
    for name in ["mine", "other"] {
        folder.write_ruleset(name);
        folder.write(&format!("{name}/opponents.toml"), rakip_planner::STANDARD);
    }
    folder.write("requests/one.json", EXAMPLE);
    folder.write("token", "sesame");
    let server = Server::start(folder.command("serve"));
    let load = format!("load --remote {} --requests requests --warm-up 0s --calls 2", server.url());
    for (line, input) in [
        (format!("{SHORT_MATCH} --rules mine --record"), "mine/rules.toml"),
        (format!("{SHORT_MATCH} --rules mine --record"), "mine/opponents.toml"),
        (format!("{SHORT_MATCH} --remote {} --token-file token --record", server.url()), "token"),
        ("inspect requests/one.json -o".to_owned(), "requests/one.json"),
        ("inspect requests/one.json --rules mine -o".to_owned(), "mine/rules.toml"),
        (format!("{ARENA} --rules mine --html"), "mine/rules.toml"),
        ("arena passive easy,opponents=mine/opponents.toml --html".to_owned(), "mine/opponents.toml"),
        (format!("{ARENA} --tls-ca token --html"), "token"),
        (format!("{load} --html"), "requests/one.json"),
        (format!("{load} --token-file token --html"), "token"),
        (format!("{TUNE} --rules mine --out"), "mine/rules.toml"),
        (format!("{TUNE} --rules mine --rules other --ruleset mine --out"), "other/opponents.toml"),
        (format!("{TUNE} --rules mine --ruleset standard --out"), "mine/opponents.toml"),
    ] {
        let before = folder.read(input);
        symlink(input, folder.path("soft")).unwrap();
        fs::hard_link(folder.path(input), folder.path("hard")).unwrap();
        for name in [input, &format!("mine/../{input}"), "soft", "hard"] {
            folder.refuses(&format!("{line} {name}"), &[input, "nothing was written"]);
        }
        assert!(folder.read(input) == before, "{line}");
        fs::remove_file(folder.path("soft")).unwrap();
        fs::remove_file(folder.path("hard")).unwrap();
    }

    let mut piped = folder.command("inspect - -o requests/one.json");
    piped.stdin(File::open(folder.path("requests/one.json")).unwrap());
    assert_eq!(piped.output().unwrap().status.code(), Some(1));
    assert!(folder.read("requests/one.json") == EXAMPLE.as_bytes());
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_the_links_to_it() {
    let folder = Folder::new();
    folder.write("real/old", "earlier");
    fs::set_permissions(folder.path("real/old"), Permissions::from_mode(0o640)).unwrap();
    for target in ["real/old", "real/new"] {
        symlink(target, folder.path("link")).unwrap();
        folder.words(&format!("{SHORT_MATCH} --record link"));
        assert!(folder.path("link").is_symlink());
        assert_eq!(folder.json(&format!("replay {target} --json"))["verified"], true);
        fs::remove_file(folder.path("link")).unwrap();
    }
    assert_eq!(mode(&folder, "real/old"), 0o640);
    assert_eq!(names_in(&folder, "real"), ["new", "old"]);
}

#[test]
fn a_pipe_or_standard_output_gets_the_result_and_nothing_else() {
    let folder = Folder::new();
    let words = folder.words(&format!("{SHORT_MATCH} --record plain"));
    let record = folder.read("plain");

    let line = format!("{SHORT_MATCH} --record /dev/stdout");
    let output = folder.command(&line).output().unwrap();
    assert!(output.stdout == record, "the record was damaged");
    assert_eq!(output.stderr, words.as_bytes());

    folder.write("log", "earlier");
    let log = File::options().append(true).open(folder.path("log")).unwrap();
    succeeded(folder.command(&line).stdout(log).output().unwrap());
    assert!(folder.read("log") == [b"earlier", &record[..]].concat(), "the log was damaged");

    let pipe = folder.path("pipe");
    succeeded(Command::new("mkfifo").arg(&pipe).output().unwrap());
    let reader = thread::spawn(move || fs::read(pipe).unwrap());
    assert_eq!(folder.words(&format!("{SHORT_MATCH} --record pipe")), words);
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap() == record, "the pipe got another record");
}

#[test]
fn tune_keeps_every_file_that_it_replaces() {
    let folder = Folder::new();
    folder.write_ruleset("mine");
    folder.write("mine/opponents.toml", rakip_planner::STANDARD);
    folder.write("out/tuned", "first");
    fs::set_permissions(folder.path("out/tuned"), Permissions::from_mode(0o600)).unwrap();
    let line = format!("{TUNE} --rules mine --out out/tuned");
    let output = folder.command(&line).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["kept as", "tuned.old-1"]);
    // The same result again replaces nothing.
    folder.words(&line);
    folder.write("out/tuned", "second");
    folder.words(&line);
    assert_eq!(names_in(&folder, "out"), ["tuned", "tuned.old-1", "tuned.old-2"]);
    assert_eq!(folder.read("out/tuned.old-1"), b"first");
    assert_eq!(folder.read("out/tuned.old-2"), b"second");
    assert_eq!(mode(&folder, "out/tuned.old-1"), 0o600);
}

#[test]
fn an_export_writes_both_files_or_neither() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    succeeded(folder.command("rules export standard piped").stdout(writer).output().unwrap());
    assert_eq!(
        names_in(&folder, "piped"),
        ["opponents.schema.json", "opponents.toml", "rules.schema.json", "rules.toml"]
    );

    assert_eq!(with_little_room(&folder, 1, "rules export standard full").status.code(), Some(1));
    assert_eq!(names_in(&folder, "full"), [""; 0]);

    symlink("nowhere", folder.path("full/opponents.toml")).unwrap();
    folder.refuses("rules export standard full", &["opponents.toml exists already"]);
    assert_eq!(names_in(&folder, "full"), ["opponents.toml"]);
}
