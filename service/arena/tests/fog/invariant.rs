//! A list that applies to a view applies to every world that gives that view, and does the same there.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rakip_arena::Player;
use rakip_engine::*;

use crate::moments::{Moment, hexes, moments, square_cylinder};
use crate::random::{guess, legal_commands};
use crate::scramble::scramble;

struct Case {
    real: Moment,
    forged: World,
    view: View,
}

/// The cases of each grid.
static GRIDS: LazyLock<[Vec<Case>; 2]> = LazyLock::new(|| {
    let case = |(seed, real): (u64, Moment)| {
        let forged = scramble(&real.world, real.seat, &real.mask, &mut dice(seed, "scramble"));
        Case { view: real.world.view(real.seat).unwrap(), real, forged }
    };
    [hexes(), square_cylinder()].map(|rules| (0..).zip(moments(&rules)).map(case).collect())
});

fn dice(seed: u64, purpose: &str) -> Dice {
    Dice::new(seed, Seat::NEUTRAL, 0, purpose, 0)
}

#[test]
fn the_scramble_changes_every_kind_of_secret() {
    for Case { real, forged, .. } in GRIDS.iter().flatten() {
        let (truth, lie) = (real.world.to_parts(), forged.to_parts());
        assert!(truth.layout.land != lie.layout.land && truth.seed != lie.seed, "{}", real.name);
        assert!(truth.layout.units != lie.layout.units && truth.last_ids != lie.last_ids, "{}", real.name);
        assert!(truth.layout.cities != lie.layout.cities, "{}", real.name);
        for rival in forged.position().seats().filter(|&rival| rival != real.seat) {
            let (had, has) = (real.world.position().holdings(rival), forged.position().holdings(rival));
            assert!(had.stock != has.stock && had.research != has.research, "{}", real.name);
        }
    }
}

#[test]
fn the_view_is_the_same_byte_for_byte() {
    let bytes = |view: &View| postcard::to_allocvec(&(view.layout(), view.sight())).unwrap();
    for Case { real, forged, view } in GRIDS.iter().flatten() {
        let wrong = view.grid().tiles().find(|&tile| view.sees(tile) != real.mask.shows(tile));
        assert_eq!(wrong, None, "{}: the engine's sight is not the mask", real.name);
        let other = forged.view(real.seat).unwrap();
        assert!(view.layout() == other.layout() && view.sight() == other.sight(), "{}", real.name);
        assert!(bytes(view) == bytes(&other), "{}", real.name);
    }
}

#[test]
fn the_planners_whole_plan_is_accepted_whatever_the_fog_hides() {
    let mut kinds = std::collections::BTreeSet::new();
    for case in GRIDS.iter().flatten() {
        let plan = |view: &View| case.real.planner.clone().decide(view).unwrap().commands;
        let commands = plan(&case.view);
        assert_eq!(commands, plan(&case.forged.view(case.real.seat).unwrap()), "{}", case.real.name);
        case.check_list(&commands);
        kinds.extend(commands.iter().map(|command| command.kind().name()));
    }
    for kind in ["move", "attack", "found_city", "set_queue"] {
        assert!(kinds.contains(kind), "no plan had a {kind}");
    }
}

#[test]
fn random_legal_lists_of_every_kind_are_accepted_whatever_the_fog_hides() {
    for cases in &*GRIDS {
        let (mut dice, mut kinds, mut effects) = (dice(0, "lists"), BTreeSet::new(), Vec::new());
        for case in cases.iter().flat_map(|case| [case; 3]) {
            let mut commands = legal_commands(&case.view, &mut dice);
            commands.push(if dice.chance(10) { Command::Resign } else { Command::EndTurn });
            kinds.extend(commands.iter().map(Command::kind));
            effects.extend(case.check_list(&commands));
        }
        assert_eq!(Vec::from_iter(kinds), CommandKind::ALL);
        assert!(effects.iter().any(|effect| effect.destroys_target), "no unit was killed");
        assert!(effects.iter().any(|effect| effect.loses_attacker), "no attacker fell");
        assert!(effects.iter().any(|effect| effect.captures && effect.gold == 0), "no city was stormed");
    }
}

#[test]
fn a_refusal_tells_nothing_of_what_the_fog_hides() {
    for cases in &*GRIDS {
        let (mut dice, mut reasons) = (dice(0, "probes"), BTreeSet::new());
        for Case { real, forged, view } in cases {
            for source in [&real.world, forged].repeat(30) {
                let probe = [guess(source.position(), real.seat, &mut dice)];
                let Err(reason) = view.clone().apply(&probe[0]) else { continue };
                for world in [&real.world, forged] {
                    let answer = world.clone().apply(real.seat, &probe).map_err(|rejected| rejected.reason);
                    assert_eq!(answer, Err(reason), "{}: {probe:?}", real.name);
                }
                reasons.insert(reason.code());
            }
        }
        let about_the_board =
            ["NOT_VISIBLE", "BLOCKED", "NO_TARGET", "NO_SUCH_UNIT", "NO_SUCH_CITY", "TOO_CLOSE"];
        assert!(about_the_board.iter().all(|code| reasons.contains(code)), "{reasons:?}");
    }
}

impl Case {
    /// `commands` close the turn. Up to that last one they must do in both worlds what they do in the view.
    fn check_list(&self, commands: &[Command]) -> Vec<Effect> {
        let (Moment { seat, name, .. }, mut view) = (&self.real, self.view.clone());
        let (open, closing) = commands.split_at(commands.len() - 1);
        let effects = open.iter().map(|command| view.apply(command).expect(name)).collect();
        let expected = self.foreseeable(&view);
        for world in [&self.real.world, &self.forged] {
            assert_eq!(world.clone().apply(*seat, commands), Ok(()), "{name}: {commands:?}");
            let mut world = world.clone();
            world.apply(*seat, open).unwrap();
            assert!(self.foreseeable(world.position()) == expected, "{name}: another effect of {open:?}");
            assert_eq!(world.apply(*seat, closing), Ok(()), "{name}");
        }
        effects
    }

    /// The seat's own state, and the outside of whatever is on the tiles that it saw at the start.
    fn foreseeable(&self, position: &Position) -> impl PartialEq + use<> {
        let Moment { seat, ref mask, .. } = self.real;
        let seen = position.grid().tiles().filter(|&tile| mask.shows(tile));
        let tiles = seen.map(|tile| {
            let unit =
                position.unit_at(tile).map(|u| (u.owner, u.kind, u.health, u.attack, u.defence, u.fortified));
            let city =
                position.city_at(tile).map(|c| (c.owner, c.capital, c.population, c.health, c.defence));
            (*position.land(tile), unit, city)
        });
        let cities = position.cities_of(seat).cloned().map(|mut city| {
            city.buildings.retain(|_| city.taken_from.is_none());
            city
        });
        // Whom it has met is knowledge, which a world adds to as it reveals tiles.
        let relations = position.seats().map(|rival| {
            let mut relation = position.relation(seat, rival);
            relation.met = false;
            relation
        });
        let own = (position.units_of(seat).to_vec(), Vec::from_iter(cities), position.holdings(seat).clone());
        (Vec::from_iter(tiles), own, Vec::from_iter(relations))
    }
}
