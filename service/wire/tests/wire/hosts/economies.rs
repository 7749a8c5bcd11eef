//! A host whose cities grow, build and research as a ruleset's do, by figures of its own.

use std::sync::LazyLock;

use rakip_planner::Game;
use rakip_wire::{Error, Library, plan_turn};
use serde_json::{Value, json};

use super::{at, choices, enemy, harm, of_city, of_seat, of_unit, own, request, step};
use crate::support::{message, with};

const RULES: &str = r#"
name = "bare"
yields = ["science"]
grid = { shape = "square" }
city = { spacing = 2, territory = 2, sight = 2, population_cap = 8, income = { production = 2, science = 2 } }
economy = { local = true, food_per_citizen = 2, growth_cost = 20, rush_gold_per_production = 2, queue_length = 1, research_yield = "science" }
score = { citizen = 1, research = 2 }
truce = { turns = 10 }
lengths = [{ name = "game", turns = 100 }]
terrain = [{ name = "field", symbol = ".", move_cost = 1, income = { food = 3 } }, { name = "lake", symbol = "~" }]
improvements = [{ name = "farm", terrain = ["field"], turns = 3, income = { food = 1 } }]
buildings = [{ name = "mill", cost = 40 }]
research = [{ name = "cheap", cost = 10 }, { name = "step", cost = 20 }, { name = "goal", cost = 30, requires = ["step"] }]
units = [
  { name = "spear", role = "melee", cost = 20, health = 10, attack = 2, defence = 4, moves = 1, sight = 2 },
  { name = "ram", role = "melee", cost = 20, health = 10, attack = 10, defence = 3, moves = 1, sight = 2 },
  { name = "settler", role = "settler", cost = 20, citizen_cost = 1, health = 10, defence = 1, moves = 1, sight = 2 },
  { name = "worker", role = "worker", cost = 20, health = 10, defence = 1, moves = 1, sight = 2 },
]
"#;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::default();
    library.add(Game::parse(RULES, None).unwrap());
    library
});

fn ask(request: &Value) -> Result<Vec<u64>, Error> {
    let request = with(request.clone(), "/knobs/expansion_chance", json!(100));
    Ok(choices(&plan_turn(&LIBRARY, &message(&request))?.commands))
}

fn chosen(request: &Value, weights: Value) -> Vec<u64> {
    ask(&with(request.clone(), "/weights", weights)).unwrap()
}

fn order(id: u64, item: &str) -> Value {
    of_city(id, json!({"creates": item, "turns": 5}))
}

fn blocked(option: Value) -> Value {
    with(option, "/blocked", json!({}))
}

fn with_food(request: &Value, food: i32) -> Value {
    with(
        request.clone(),
        "/host/surpluses",
        json!([{"city": at(1, 1), "yields": {"food": food, "production": 2}}]),
    )
}

fn settler_or_mill() -> Value {
    let mill = of_city(2, json!({"creates": "mill", "turns": 20, "income": {"production": 2}}));
    request(&[own(1, "spear", 1, 1)], &[order(1, "settler"), mill])
}

#[test]
fn a_city_builds_a_settler_only_if_it_really_grows() {
    assert_eq!(chosen(&with_food(&settler_or_mill(), 4), json!({})), [1]);
    assert_eq!(chosen(&with_food(&settler_or_mill(), 0), json!({})), [2]);
    assert_eq!(chosen(&with_food(&settler_or_mill(), 1), json!({})), [2]);
    assert_eq!(chosen(&with_food(&settler_or_mill(), 1), json!({"settler_wait_turns": 12})), [1]);
    assert_eq!(chosen(&with_food(&settler_or_mill(), 4), json!({"last_settler_turns": 100})), [2]);
}

#[test]
fn a_faulty_surplus_is_named() {
    let fault =
        |surpluses| ask(&with(settler_or_mill(), "/host/surpluses", surpluses)).unwrap_err().to_string();
    assert!(fault(json!([{"city": at(2, 2)}])).contains("host.surpluses[0].city"));
    assert!(fault(json!([{"city": at(1, 1)}, {"city": at(1, 1)}])).contains("host.surpluses[1].city"));
    assert!(fault(json!([{"city": at(1, 1), "yields": {"faith": 1}}])).contains("host.surpluses[0].yields"));
}

#[test]
fn a_worker_goes_to_the_best_job_that_the_host_lists() {
    let job = |id, x, food| {
        blocked(of_city(
            id,
            json!({"creates": "farm", "ends_at": at(x, 3), "turns": 3, "income": {"food": food}}),
        ))
    };
    let worker = |left, right| {
        let here = of_unit(3, 1, json!({"creates": "farm", "turns": 3}));
        request(
            &[own(1, "worker", 2, 3)],
            &[step(1, 1, 1, 3), step(2, 1, 3, 3), here, job(4, 1, left), job(5, 3, right)],
        )
    };
    assert_eq!(chosen(&worker(3, 1), json!({})), [1]);
    assert_eq!(chosen(&worker(1, 3), json!({})), [2]);
}

#[test]
fn research_leads_toward_a_blocked_goal() {
    let study = |id, name| of_seat(id, json!({"learns": name, "turns": 1}));
    let goal = blocked(with(study(3, "goal"), "/outcomes/0/income", json!({"production": 20})));
    assert_eq!(chosen(&request(&[], &[study(1, "cheap"), study(2, "step")]), json!({})), [1]);
    assert_eq!(chosen(&request(&[], &[study(1, "cheap"), study(2, "step"), goal]), json!({})), [2]);
}

#[test]
fn a_revolution_must_pay_for_itself_with_a_margin() {
    let revolution = |income| {
        request(&[], &[of_seat(1, json!({"gain": {"production": -30}, "income": {"production": income}}))])
    };
    assert_eq!(chosen(&revolution(1), json!({})), [1]);
    assert!(chosen(&revolution(1), json!({"least_return_percent": 400})).is_empty());
    assert_eq!(chosen(&revolution(5), json!({"least_return_percent": 400})), [1]);
}

#[test]
fn a_settler_joins_a_city_only_if_it_has_no_site() {
    let joining = of_unit(1, 1, json!({"harms": [harm(1, 1, 10)], "score": 50}));
    let asked =
        request(&[own(1, "settler", 1, 1)], &[joining, step(2, 1, 2, 1), step(3, 1, 2, 2), step(4, 1, 2, 0)]);
    assert!(!chosen(&asked, json!({})).contains(&1));
    assert_eq!(chosen(&with(asked, "/view/terrain", json!(vec!["...~"; 3])), json!({})), [1]);
}

#[test]
fn a_threatened_city_builds_what_defends_it_best() {
    let asked = request(&[enemy("ram", 2, 2)], &[order(1, "spear"), order(2, "ram")]);
    assert_eq!(chosen(&asked, json!({})), [2]);
    assert_eq!(chosen(&asked, json!({"defender_percent": 120})), [1]);
}

#[test]
fn gold_goes_to_the_purchase_that_earns_it_back() {
    let buying = |income| {
        let option =
            of_city(1, json!({"creates": "mill", "cost": {"gold": 80}, "income": {"production": income}}));
        let asked = with(request(&[], &[option]), "/view/cities/0/queue", json!(["mill"]));
        chosen(&with(asked, "/view/holdings/gold", json!(100)), json!({"turn_worth": 1, "gold_rate": 10}))
    };
    assert_eq!([buying(0), buying(10)], [vec![], vec![1]]);
}

#[test]
fn a_seat_that_values_peace_renews_a_truce_that_is_running_out() {
    let renewal = |turns| {
        let asked = request(&[], &[of_seat(1, json!({"truce_with": 2}))]);
        with(asked, "/view/rivals", json!([{"seat": 2, "truce_turns": turns}]))
    };
    assert_eq!(chosen(&renewal(2), json!({"peace_worth": 100})), [1]);
    assert!(chosen(&renewal(9), json!({"peace_worth": 100})).is_empty());
    assert!(chosen(&renewal(2), json!({})).is_empty());
}
