//! Advice keeps the promises of a plan: it is legal, repeatable, blind to the fog, and within what was delegated.

use rakip_engine::{Command, Dice, View};
use rakip_planner::{AdviceRequest, Game, advise};

use crate::case::Case;
use crate::delegation::{is_delegated, random_delegation};

pub fn check_advice(game: &Game, case: &Case, dice: &mut Dice) {
    let (delegation, name) = (random_delegation(&case.view, dice), &case.real.name);
    let profile = game.opponents.advisor_profile().unwrap();
    let ask = |view: &View| advise(&AdviceRequest::new(view, &profile, 7, &delegation)).expect(name);
    let advice = ask(&case.view);
    assert_eq!(advice, ask(&case.forged.view(case.real.seat).unwrap()), "{name}");
    for order in &advice.orders {
        assert!(is_delegated(&delegation, &order.command), "{name}: {order:?}");
        assert!(!order.reason.sentence(&case.view).is_empty());
    }
    case.check_list(&[advice.commands(), vec![Command::EndTurn]].concat());
}
