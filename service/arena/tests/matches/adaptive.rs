//! Adaptive in whole duels with Easy, where it has most cause to hold back.

use std::sync::LazyLock;

use rakip_arena::{Match, MatchSpec, Turn};
use rakip_engine::{Command, Seat};
use rakip_planner::{Explain, MIXED, Plan, Request, SeatChoice, Stance, plan};
use rayon::prelude::*;

use crate::asked::GAME;

const DUELS: u64 = 16;

static ADAPTIVE: LazyLock<Vec<Duel>> = LazyLock::new(|| duels("adaptive"));

struct Duel {
    seed: u64,
    personality: String,
    /// Those of the seat under test.
    turns: Vec<Turn>,
    final_gap: i32,
}

fn duels(tier: &str) -> Vec<Duel> {
    let duel = |seed| {
        let seat = Seat::from_index(seed as usize % 2);
        let mut spec = MatchSpec::new(seed, vec![SeatChoice::computer(MIXED, "easy"); 2]);
        spec.seats[seat.index()] = SeatChoice::computer(MIXED, tier);
        let mut running = Match::of_planners(&GAME, &spec, Explain::Summary).unwrap();
        let turns = std::iter::from_fn(|| running.step().unwrap());
        let turns: Vec<Turn> = turns.filter(|turn| turn.before.seat == seat).collect();
        let score = |seat| running.world().position().seat_state(Seat(seat)).score;
        let personality = planned(&turns[0]).indicator.personality.clone();
        Duel { seed, personality, turns, final_gap: (score(1) - score(2)).abs() }
    };
    (0..DUELS).into_par_iter().map(duel).collect()
}

fn planned(turn: &Turn) -> &Plan {
    turn.decided.plan.as_ref().unwrap()
}

fn stance(plan: &Plan) -> &Stance {
    plan.explanation.as_ref().unwrap().stance.as_ref().unwrap()
}

#[test]
fn it_ends_much_closer_than_normal_does() {
    let gaps = |duels: &[Duel]| duels.iter().map(|duel| duel.final_gap).sum::<i32>();
    let (adaptive, normal) = (gaps(&ADAPTIVE), gaps(&duels("normal")));
    assert!(2 * adaptive < normal, "{adaptive} against {normal}");
}

#[test]
fn it_plays_exactly_as_a_fixed_tier_with_the_knobs_that_it_reports() {
    for duel in ADAPTIVE.iter().take(4) {
        for turn in &duel.turns {
            let mut profile = GAME.opponents.profile(&duel.personality, "easy").unwrap();
            for knob in &stance(planned(turn)).knobs {
                profile.set_knob(&knob.name, knob.value).unwrap();
            }
            let mut request = Request::new(&turn.view, &profile, duel.seed);
            request.memory = &turn.decided.incoming_memory;
            assert_eq!(plan(&request).commands(), turn.decided.commands);
        }
    }
}

#[test]
fn asked_again_in_mid_turn_it_stands_where_it_stood() {
    for duel in ADAPTIVE.iter().take(4) {
        let profile = GAME.opponents.profile(&duel.personality, "adaptive").unwrap();
        for turn in &duel.turns {
            let (first, mut view) = (planned(turn), turn.view.clone());
            for command in turn.decided.commands.iter().filter(|&command| *command != Command::EndTurn) {
                view.apply(command).unwrap();
            }
            for memory in [&first.memory, &turn.decided.incoming_memory] {
                let mut request = Request::new(&view, &profile, duel.seed);
                request.memory = memory;
                assert_eq!(stance(&plan(&request)), stance(first));
            }
        }
    }
}

/// The attackers that a plan loses, the health that its attacks cost, and the danger in which it leaves its units.
fn risks(duel: &Duel, turn: &Turn, tier: &str) -> [i32; 3] {
    let profile = GAME.opponents.profile(&duel.personality, tier).unwrap();
    let mut request = Request::new(&turn.view, &profile, duel.seed);
    (request.memory, request.explain) = (&turn.decided.incoming_memory, Explain::Full);
    let (plan, mut end) = (plan(&request), turn.view.clone());
    let effects: Vec<_> = plan.orders.iter().map(|order| end.apply(&order.command).unwrap()).collect();
    let danger = plan.explanation.unwrap().detail.unwrap().danger;
    let held = danger.iter().filter(|(tile, _)| end.defender(*tile).is_some_and(|it| it.owner == end.seat()));
    [
        effects.iter().map(|effect| i32::from(effect.loses_attacker)).sum(),
        effects.iter().map(|effect| effect.counter_damage).sum(),
        held.map(|(_, attack)| attack).sum(),
    ]
}

#[test]
fn below_easy_it_risks_its_units_no_more_than_easy_would_in_its_place() {
    let turns = ADAPTIVE.iter().flat_map(|duel| duel.turns.iter().map(move |turn| (duel, turn)));
    let held_back: Vec<_> = turns.filter(|(_, turn)| stance(planned(turn)).place < 100).collect();
    assert!(held_back.len() > 100);
    let [adaptive, easy] = ["adaptive", "easy"].map(|tier| {
        let each = held_back.iter().map(|(duel, turn)| risks(duel, turn, tier));
        each.fold([0; 3], |sum, risks| [0, 1, 2].map(|index| sum[index] + risks[index]))
    });
    // A soldier that stays out of an attack stands somewhere else, so the sums differ a little either way.
    assert!(
        adaptive.iter().zip(easy).all(|(&ours, easy)| ours * 100 <= easy * 105),
        "{adaptive:?} against {easy:?}"
    );
}
