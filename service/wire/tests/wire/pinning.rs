use std::fs;
use std::path::PathBuf;

use rakip_engine::rules::STANDARD;
use rakip_planner::Game;
use rakip_proto::v1;
use rakip_wire::{Code, Library, Reason, describe_rules, get_view, load_ruleset, new_match, plan_turn};
use serde_json::json;

use crate::support::{LIBRARY, assert_fault, game, message, strip, strip_match, with, written_request};

fn rebalanced() -> Game {
    Game::parse(&STANDARD.replace("quota = 6", "quota = 7"), None).unwrap()
}

fn library_of(games: &[&Game]) -> Library {
    let mut library = Library::default();
    games.iter().for_each(|&game| library.add(game.clone()));
    library
}

#[test]
fn a_bare_name_is_the_newest_and_a_match_keeps_its_own_version() {
    let new = rebalanced();
    let both = library_of(&[game(), &new]);
    let (old_print, new_print) = (game().rules.fingerprint.to_string(), new.rules.fingerprint.to_string());
    assert_eq!(new_match(&both, &message(&strip())).unwrap().fingerprint, new_print);
    assert_eq!(plan_turn(&both, &message(&written_request())).unwrap().fingerprint, new_print);
    let pinned = with(strip(), "/fingerprint", json!(old_print));
    assert_eq!(new_match(&both, &message(&pinned)).unwrap(), strip_match());

    let view = get_view(&both, &v1::GetViewRequest { state: strip_match().state, seat: 1 }).unwrap().view;
    let request = v1::PlanTurnRequest { view, ..message(&written_request()) };
    assert_eq!(plan_turn(&both, &request).unwrap().fingerprint, old_print);

    let listed = describe_rules(&both, &Default::default()).unwrap().rulesets;
    let listed: Vec<_> = listed.into_iter().map(|ruleset| (ruleset.fingerprint, ruleset.newest)).collect();
    assert_eq!(listed, [(old_print, false), (new_print, true)]);
}

#[test]
fn a_version_that_is_not_loaded_is_a_failed_precondition() {
    let new = rebalanced();
    let (only_new, loaded) = (library_of(&[&new]), format!("loaded: {}", new.rules.fingerprint));
    let request = v1::GetViewRequest { state: strip_match().state, seat: 1 };
    assert_fault(get_view(&only_new, &request), Reason::RulesetNotLoaded, "state", &loaded);
    assert_fault(get_view(&Library::default(), &request), Reason::RulesetNotLoaded, "state", "loaded: none");
    let view = get_view(&LIBRARY, &request).unwrap().view;
    let request = v1::PlanTurnRequest { view, ..message(&written_request()) };
    assert_fault(plan_turn(&only_new, &request), Reason::RulesetNotLoaded, "view.fingerprint", &loaded);
    assert_eq!(Reason::RulesetNotLoaded.code(), Code::FailedPrecondition);
}

#[test]
fn tuned_opponents_strand_no_match() {
    let opponents = rakip_planner::STANDARD.replacen("description = \"", "description = \"Tuned. ", 1);
    let tuned = Game::parse(STANDARD, Some(&opponents)).unwrap();
    let library = library_of(&[game(), &tuned]);
    let view = get_view(&library, &v1::GetViewRequest { state: strip_match().state, seat: 1 }).unwrap().view;
    let plan = plan_turn(&library, &v1::PlanTurnRequest { view, ..message(&written_request()) }).unwrap();
    assert_ne!(tuned.opponents.fingerprint, game().opponents.fingerprint);
    assert_eq!(plan.opponents_fingerprint, tuned.opponents.fingerprint.to_string());
}

#[test]
fn a_folder_is_loaded_and_its_faults_name_the_file() {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("ruleset-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let (rules, opponents) = (folder.join("rules.toml"), folder.join("opponents.toml"));
    assert_eq!(load_ruleset(&folder).unwrap_err().field, rules.display().to_string());
    fs::write(&rules, format!("\u{feff}{}", STANDARD.replace('\n', "\r\n"))).unwrap();
    assert_eq!(load_ruleset(&folder).unwrap().rules.fingerprint, game().rules.fingerprint);
    fs::write(&opponents, "\n[").unwrap();
    assert_eq!(load_ruleset(&folder).unwrap_err().field, format!("{}: line 2", opponents.display()));
    fs::remove_dir_all(&folder).unwrap();
}
