use rakip_engine::rules::Role;
use rakip_engine::{Command, CommandKind, View};
use rakip_planner::{Request, Subject, plan};

use crate::asked::{Asked, gather};

/// The bound that docs/api.md states.
fn most_calls(view: &View) -> usize {
    let units = view.units_of(view.seat());
    let settlers = units.iter().filter(|unit| view.kind(unit).role == Role::Settler).count();
    let (rules, mut calls) = (view.rules(), 2 * (units.len() + view.seats().count()));
    calls += 3 * (settlers + view.city_count(view.seat()));
    calls += usize::from(rules.economy.research_yield.is_some());
    calls += if rules.features.ships { units.len() } else { 0 };
    for unit in units.iter().filter(|unit| view.kind(unit).moves_after_attack) {
        calls += rules.most_steps(unit.kind, unit.moves_left) as usize;
    }
    calls
}

/// The bound holds because no turn uses one of these twice.
fn allowance(command: &Command) -> (Subject, &'static str) {
    match *command {
        Command::Move { unit, .. } => (Subject::Unit(unit), "move"),
        Command::Attack { unit, .. }
        | Command::Improve { unit, .. }
        | Command::Fortify { unit }
        | Command::FoundCity { unit } => (Subject::Unit(unit), "action"),
        Command::SetQueue { city, .. } => (Subject::City(city), "queue"),
        Command::Rush { city } => (Subject::City(city), "rush"),
        Command::AssignTiles { city, .. } => (Subject::City(city), "tiles"),
        Command::AcceptTruce { from } | Command::DeclineTruce { from } => (Subject::Rival(from), "answer"),
        Command::OfferTruce { to, .. } => (Subject::Rival(to), "offer"),
        Command::SetIdleDefault { .. } => (Subject::Seat, "idle default"),
        Command::SetResearch { .. } => (Subject::Seat, "research"),
        Command::SetAboard { unit, .. } => (Subject::Unit(unit), "boarding"),
        _ => panic!("the bound does not count {command:?}"),
    }
}

/// Applies up to `taken` commands of each plan, and counts the calls up to the lone `EndTurn`.
fn calls_to_finish(asked: &Asked, echoes: bool, taken: usize) -> usize {
    let (mut world, seat, mut used) = (asked.world.clone(), asked.view.seat(), Vec::new());
    let mut memory = if echoes { asked.memory.clone() } else { Vec::new() };
    for call in 1..=most_calls(&asked.view) {
        let view = world.view(seat).unwrap();
        let mut request = Request::new(&view, &asked.profile, asked.seed);
        request.memory = &memory;
        let plan = plan(&request);
        let mut commands = plan.commands();
        commands.retain(|command| *command != Command::EndTurn);
        assert!(!plan.ask_again || !commands.is_empty(), "{}", asked.name);
        commands.truncate(taken);
        for command in &commands {
            let unit = command.unit().and_then(|unit| view.unit(seat, unit));
            let rides_off = unit.is_some_and(|unit| {
                view.kind(unit).moves_after_attack && command.kind() == CommandKind::Move
            });
            assert!(rides_off || !used.contains(&allowance(command)), "{}: a second {command:?}", asked.name);
            used.push(allowance(command));
            if let Command::SetQueue { city, .. }
            | Command::AssignTiles { city, .. }
            | Command::Rush { city } = *command
            {
                let captured = asked.view.city_at(city).is_some_and(|city| city.owner != seat);
                assert!(!captured, "{}: the bound does not count {command:?}", asked.name);
            }
        }
        assert!(world.apply(seat, &commands).is_ok(), "{}: {commands:?}", asked.name);
        if commands.is_empty() || world.status().outcome.is_some() {
            return call;
        }
        memory = if echoes { plan.memory } else { Vec::new() };
    }
    panic!("{}: no lone EndTurn within the bound", asked.name)
}

#[test]
fn asking_again_reaches_a_lone_end_of_turn_with_or_without_memory() {
    let calls =
        gather(|asked| [true, false].map(|echoes| calls_to_finish(asked, echoes, usize::MAX)).to_vec());
    assert!(calls.iter().any(|&calls| calls > 2), "no seat acted on what its moves revealed");
}

#[test]
fn asking_again_after_every_single_command_stays_within_the_same_bound() {
    let calls = gather(|asked| vec![calls_to_finish(asked, asked.dice().chance(50), 1)]);
    assert!(calls.iter().any(|&calls| calls > 10));
}

#[test]
fn an_excluded_command_is_never_given_again() {
    let refused = gather(|asked| {
        let (mut dice, mut excluded) = (asked.dice(), Vec::new());
        for round in 0..5 {
            let mut commands =
                asked.plan(|request| request.exclusions.commands = excluded.clone()).commands();
            commands.retain(|command| *command != Command::EndTurn);
            assert!(commands.iter().all(|command| !excluded.contains(command)), "{}", asked.name);
            // First one command at a time, then whole plans.
            dice.shuffle(&mut commands);
            excluded.extend(commands.into_iter().take(if round < 2 { 1 } else { usize::MAX }));
        }
        excluded.iter().map(Command::kind).collect()
    });
    use CommandKind::*;
    for kind in
        [Move, Attack, Fortify, FoundCity, SetQueue, Rush, OfferTruce, AcceptTruce, AssignTiles, Improve]
    {
        assert!(refused.contains(&kind), "no {kind:?} was excluded");
    }
}

#[test]
fn an_excluded_kind_is_never_given_and_the_turn_still_ends() {
    let refused = gather(|asked| {
        let given = asked.plan(|_| {}).commands();
        let mut kinds = CommandKind::ALL.to_vec();
        kinds.retain(|&kind| {
            kind != CommandKind::EndTurn && given.iter().any(|command| command.kind() == kind)
        });
        for &kind in &kinds {
            let commands = asked.plan(|request| request.exclusions.kinds = vec![kind]).commands();
            assert!(commands.iter().all(|command| command.kind() != kind), "{}: {kind:?}", asked.name);
        }
        let silenced = asked.plan(|request| request.exclusions.kinds = CommandKind::ALL.to_vec());
        assert_eq!(silenced.commands(), [Command::EndTurn], "{}", asked.name);
        kinds
    });
    assert!(refused.contains(&CommandKind::AcceptTruce) && refused.contains(&CommandKind::Attack));
}
