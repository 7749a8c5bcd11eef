//! What each release stored, in tests/fixtures, opens whole. Nothing here depends on today's plans, maps or balance.

use std::fs;
use std::path::{Path, PathBuf};

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage};

use rakip_proto::v1;
use rakip_wire::{
    Library, apply_commands, get_view, load_ruleset, plan_turn, read_record, read_state, state_hash, verify,
};

use crate::support::LIBRARY;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
const SHIPPED: [&str; 3] = ["standard", "classic", "empires"];
/// A ruleset that came after this release, whose fixtures are never written again.
const ADDED_AFTER: [(&str, &str); 1] = [("empires", "0.1.0")];

fn folders(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty(), "{} has no fixtures", parent.display());
    folders
}

/// Each ruleset's folder in each release. A test that fails shows the one that it had reached.
fn rulesets() -> impl Iterator<Item = PathBuf> {
    let releases = folders(Path::new(FIXTURES)).into_iter();
    releases.flat_map(|release| folders(&release)).inspect(|folder| println!("{}", folder.display()))
}

fn shipped_name(ruleset: &Path) -> Option<&'static str> {
    SHIPPED.into_iter().find(|name| ruleset.ends_with(name))
}

/// A server's library, which is given a folder only for a user's own ruleset.
fn library_for(ruleset: &Path) -> Library {
    let mut library = LIBRARY.clone();
    if shipped_name(ruleset).is_none() {
        library.add(load_ruleset(ruleset).unwrap());
    }
    library
}

fn record(ruleset: &Path, file: &str) -> v1::Record {
    read_record(&fs::read(ruleset.join(file)).unwrap()).unwrap()
}

struct Moment {
    state: Vec<u8>,
    /// For each seat, with its view and its memory.
    requests: Vec<v1::PlanTurnRequest>,
}

fn moments(ruleset: &Path) -> impl Iterator<Item = Moment> {
    folders(ruleset).into_iter().map(|folder| {
        println!("{}", folder.display());
        let files = (1..).map_while(|seat| fs::read(folder.join(format!("seat-{seat}.request"))).ok());
        let requests: Vec<_> = files.map(|bytes| Message::decode(bytes.as_slice()).unwrap()).collect();
        assert!(requests.len() > 1);
        Moment { state: fs::read(folder.join("state")).unwrap(), requests }
    })
}

fn request(state: &[u8], call: v1::Call) -> v1::ApplyCommandsRequest {
    let v1::Call { seat, step, commands, .. } = call;
    v1::ApplyCommandsRequest { state: state.to_vec(), seat, step, commands, ..Default::default() }
}

#[test]
fn this_version_has_fixtures() {
    let release = Path::new(FIXTURES).join(env!("CARGO_PKG_VERSION"));
    for game in LIBRARY.games() {
        let came_later = ADDED_AFTER.contains(&(&game.rules.name, env!("CARGO_PKG_VERSION")));
        assert!(came_later || release.join(&game.rules.name).is_dir(), "run .ci/fixtures");
        assert!(SHIPPED.contains(&game.rules.name.as_str()));
    }
}

#[test]
fn a_ruleset_keeps_its_fingerprint() {
    for ruleset in rulesets() {
        let stored = fs::read_to_string(ruleset.join("fingerprint")).unwrap();
        assert_eq!(load_ruleset(&ruleset).unwrap().rules.fingerprint.to_string(), stored);
    }
}

#[test]
fn a_shipped_ruleset_stays_built_in_and_keeps_its_names() {
    for ruleset in rulesets() {
        let Some(name) = shipped_name(&ruleset) else { continue };
        let (then, now) = (load_ruleset(&ruleset).unwrap(), LIBRARY.find(name, "").unwrap());
        let kept = LIBRARY.find(name, &then.rules.fingerprint.to_string());
        kept.expect("a released version was changed, and service/wire/src/released.rs does not keep it");
        for item in then.rules.items() {
            now.rules.find_item(then.rules.item_name(item)).unwrap();
        }
        for terrain in &then.rules.terrain {
            let id = now.rules.find_terrain(&terrain.name).unwrap();
            assert_eq!(now.rules.terrain[id.index()].symbol, terrain.symbol);
        }
        then.rules.nodes.iter().try_for_each(|it| now.rules.find_node(&it.name).map(drop)).unwrap();
        then.rules.lengths.iter().try_for_each(|it| now.rules.find_length(&it.name).map(drop)).unwrap();
        then.rules
            .improvements
            .iter()
            .try_for_each(|it| now.rules.find_improvement(&it.name).map(drop))
            .unwrap();
        for personality in &then.opponents.personalities {
            for tier in then.opponents.all_tiers() {
                now.opponents.profile(&personality.name, &tier.name).unwrap();
            }
        }
    }
}

#[test]
fn a_record_verifies_in_binary_and_in_json() {
    for ruleset in rulesets() {
        let (mut whole, opening) = (record(&ruleset, "record.rakip"), record(&ruleset, "record.json"));
        assert!(verify(&whole).unwrap().status().outcome.is_some());
        assert!(verify(&opening).unwrap().status().turn > 1);
        whole.calls.truncate(opening.calls.len());
        assert!(whole == opening, "the JSON reads as another record");
    }
}

#[test]
fn a_state_gives_its_stored_views() {
    for ruleset in rulesets() {
        // As a client of that release reads a view: without the fields that came later.
        let image = fs::read(ruleset.with_file_name("api.binpb")).unwrap();
        let shape = DescriptorPool::decode(image.as_slice()).unwrap().get_message_by_name("rakip.v1.View");
        let as_then = |view: Option<v1::View>| {
            let bytes = view.unwrap().encode_to_vec();
            serde_json::to_value(DynamicMessage::decode(shape.clone().unwrap(), bytes.as_slice()).unwrap())
                .unwrap()
        };
        let library = library_for(&ruleset);
        for Moment { state, requests } in moments(&ruleset) {
            for (stored, seat) in requests.into_iter().zip(1..) {
                let view =
                    get_view(&library, &v1::GetViewRequest { state: state.clone(), seat }).unwrap().view;
                assert_eq!(as_then(view), as_then(stored.view), "seat {seat}");
            }
        }
    }
}

#[test]
fn a_state_plays_on_as_its_record_did() {
    for ruleset in rulesets() {
        let (library, calls) = (library_for(&ruleset), record(&ruleset, "record.rakip").calls);
        for Moment { mut state, .. } in moments(&ruleset) {
            let world = read_state(&library, &state).unwrap();
            let (before, after) = calls.split_at(world.status().step as usize);
            assert_eq!(state_hash(&world).unwrap().to_string(), before.last().unwrap().state_hash);
            for call in after.iter().take(10) {
                let response = apply_commands(&library, &request(&state, call.clone())).unwrap();
                assert_eq!((response.rejection, &response.state_hash), (None, &call.state_hash));
                state = response.state;
            }
        }
    }
}

#[test]
fn a_memory_is_used_and_its_plan_is_accepted() {
    for ruleset in rulesets() {
        let (library, mut played) = (library_for(&ruleset), 0);
        for Moment { state, requests } in moments(&ruleset) {
            let world = read_state(&library, &state).unwrap();
            let status = world.status();
            for (seat, stored) in world.position().seats().zip(requests) {
                if status.outcome.is_some() || !world.position().lives(seat) || stored.memory.is_empty() {
                    continue;
                }
                let plan = plan_turn(&library, &stored).unwrap();
                assert_eq!(plan.memory_status(), v1::MemoryStatus::Used, "seat {seat}");
                if seat == status.seat {
                    let (seat, step, commands) = (seat.0.into(), Some(status.step), plan.commands);
                    let call = v1::Call { seat, step, commands, ..Default::default() };
                    assert_eq!(apply_commands(&library, &request(&state, call)).unwrap().rejection, None);
                    played += 1;
                }
            }
        }
        assert!(played > 0);
    }
}

#[test]
fn a_match_keeps_the_format_in_which_it_began() {
    let format = |state: &[u8]| state[12];
    for ruleset in rulesets() {
        for Moment { state, .. } in moments(&ruleset) {
            let world = read_state(&library_for(&ruleset), &state).unwrap();
            assert_eq!(format(&rakip_wire::write_state(&world).unwrap().bytes), format(&state));
        }
    }
}

/// Old matches hold every kind of thing that a state can, at every stage of a match.
#[test]
fn the_latest_format_holds_all_that_earlier_ones_did() {
    for ruleset in rulesets() {
        let library = library_for(&ruleset);
        for Moment { state, .. } in moments(&ruleset) {
            let old = read_state(&library, &state).unwrap();
            let parts = rakip_engine::WorldParts { first_revision: rakip_engine::REVISION, ..old.to_parts() };
            let new = rakip_engine::World::from_parts(old.position().rules().clone(), parts.clone()).unwrap();
            let state = rakip_wire::write_state(&new).unwrap().bytes;
            assert_eq!(read_state(&library, &state).unwrap().to_parts(), parts);
        }
    }
}

#[test]
fn a_record_verifies_whatever_its_opponents_say() {
    let ruleset = rulesets().next().unwrap();
    let record = v1::Record { opponents_toml: "[no such table".into(), ..record(&ruleset, "record.json") };
    assert!(verify(&record).unwrap().status().turn > 1);
    assert_eq!(rakip_wire::Replay::new(&record).unwrap().game().unwrap_err().field, "opponents_toml");
}

#[test]
fn a_retired_weight_warns_and_an_unknown_one_is_refused() {
    let folder = Path::new(FIXTURES).join("0.1.0/standard");
    let game = load_ruleset(&folder).unwrap();
    let warnings: Vec<_> = game.warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.iter().any(|it| it.contains("city_damage_worth: is retired")), "{warnings:?}");
    let misspelt = game.opponents.text.replace("city_damage_worth", "city_damage_wort");
    assert!(rakip_planner::Game::parse(&game.rules.text, Some(&misspelt)).is_err());

    let mut request = moments(&folder).next().unwrap().requests.remove(0);
    let plain = plan_turn(&LIBRARY, &request).unwrap();
    request.weights.insert("city_damage_worth".into(), 1000);
    assert_eq!(plan_turn(&LIBRARY, &request).unwrap(), plain);
}
