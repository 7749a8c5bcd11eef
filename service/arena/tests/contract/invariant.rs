//! A list that applies to a view applies to every world that gives that view, and does the same there.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rakip_engine::*;

use crate::case::Case;
use crate::games::{dice, named};
use crate::moments::moments;
use crate::random::legal_commands;

/// The cases of each named ruleset.
pub static GAMES: LazyLock<[Vec<Case>; 5]> = LazyLock::new(|| {
    named().map(|game| (0..).zip(moments(&game)).map(|(seed, real)| Case::new(real, seed)).collect())
});

#[test]
fn the_scramble_changes_every_kind_of_secret() {
    // Late in a match a seat may see nearly the whole of a small board.
    let fogged = |case: &&Case| case.view.grid().tiles().filter(|&tile| !case.view.sees(tile)).count() >= 80;
    assert!(GAMES.iter().all(|cases| 2 * cases.iter().filter(fogged).count() > cases.len()));
    for Case { real, forged, .. } in GAMES.iter().flatten().filter(fogged) {
        let (truth, lie) = (real.world.to_parts(), forged.to_parts());
        assert!(truth.layout.land != lie.layout.land && truth.seed != lie.seed, "{}", real.name);
        assert!(truth.layout.units != lie.layout.units && truth.last_ids != lie.last_ids, "{}", real.name);
        assert!(truth.layout.cities != lie.layout.cities, "{}", real.name);
        for rival in forged.position().seats().filter(|&rival| rival != real.seat) {
            let (had, has) = (real.world.position().holdings(rival), forged.position().holdings(rival));
            // A small tree is now and then redrawn as it was.
            let redrawn = had.research != has.research || had.research.len() < 16;
            assert!(had.stock != has.stock && redrawn, "{}", real.name);
        }
    }
}

#[test]
fn the_scramble_changes_works_food_and_wonders() {
    let secrets = |world: &World| {
        let (position, layout) = (world.position(), world.position().layout());
        let land = |has: fn(&Land) -> bool| layout.land.iter().filter(|land| has(land)).count();
        [
            ("roads", land(|land| land.road)),
            ("improvements", land(|land| land.improvement.is_some())),
            ("pollution", land(|land| land.polluted)),
            ("jobs", layout.units.iter().filter(|unit| unit.job.is_some()).count()),
            ("food", layout.cities.iter().map(|city| city.food as usize).sum()),
            (
                "wonders",
                layout
                    .cities
                    .iter()
                    .flat_map(|city| &city.buildings)
                    .filter(|id| position.rules().buildings[id.index()].wonder)
                    .count(),
            ),
        ]
    };
    let classic = GAMES.iter().find(|cases| cases[0].view.rules().name == "classic").unwrap();
    for (index, (secret, _)) in secrets(&classic[0].forged).into_iter().enumerate() {
        let changed = |case: &&Case| secrets(&case.real.world)[index] != secrets(&case.forged)[index];
        assert!(2 * classic.iter().filter(changed).count() > classic.len(), "{secret}");
    }
}

#[test]
fn the_view_is_the_same_byte_for_byte() {
    GAMES.iter().flatten().for_each(Case::check_view);
}

#[test]
fn the_planners_whole_plan_is_accepted_whatever_the_fog_hides() {
    let mut kinds = std::collections::BTreeSet::new();
    for case in GAMES.iter().flatten() {
        let commands = case.check_plan();
        kinds.extend(commands.iter().map(|command| command.kind().code()));
    }
    for kind in ["move", "attack", "found_city", "set_queue"] {
        assert!(kinds.contains(kind), "no plan had a {kind}");
    }
}

#[test]
fn random_legal_lists_of_every_kind_are_accepted_whatever_the_fog_hides() {
    for cases in &*GAMES {
        let (mut dice, mut kinds, mut effects) = (dice(0, "lists"), BTreeSet::new(), Vec::new());
        for case in cases.iter().flat_map(|case| [case; 3]) {
            let mut commands = legal_commands(&case.view, &mut dice);
            commands.push(if dice.chance(10) { Command::Resign } else { Command::EndTurn });
            kinds.extend(commands.iter().map(Command::kind));
            effects.extend(case.check_list(&commands));
        }
        let rules = cases[0].view.rules();
        let possible = CommandKind::ALL.iter().copied().filter(|kind| match kind {
            CommandKind::Annex => rules.villages.is_some(),
            CommandKind::Improve => rules.works().next().is_some(),
            CommandKind::SetResearch => rules.economy.research_yield.is_some(),
            // Few of these moments have a ship in port. The crowded boards do.
            CommandKind::SetAboard => false,
            CommandKind::Choose => false,
            _ => true,
        });
        let missing = Vec::from_iter(possible.filter(|kind| !kinds.contains(kind)));
        assert_eq!(missing, [], "{}", rules.name);
        assert!(effects.iter().any(|effect| effect.destroys_target), "no unit was killed");
        assert!(effects.iter().any(|effect| effect.loses_attacker), "no attacker fell");
        assert!(effects.iter().any(|effect| effect.captures && effect.gold == 0), "no city was stormed");
    }
}
