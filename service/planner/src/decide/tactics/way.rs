//! Clears a tile beside a fallen city for a soldier that can take it.

use rakip_engine::rules::Role;
use rakip_engine::{City, Command, CommandKind, Tile, Unit};

use crate::decide::{Desk, may_move};
use crate::{Reason, ReasonCode, Score};

/// Whether anyone stepped aside.
pub(crate) fn make_way(desk: &mut Desk<'_>) -> bool {
    let (brief, view) = (desk.brief, desk.orders.view());
    let fallen =
        |city: &&City| city.health == 0 && view.sees(city.tile) && view.hostile(brief.seat, city.owner);
    let cities: Vec<Tile> = view.cities().iter().filter(fallen).map(|city| city.tile).collect();
    let mut cleared = false;
    for city in cities.into_iter().take_while(|_| brief.work.affords(brief.start.units().len())) {
        cleared |= blockers(desk, city).iter().any(|blocker| step_aside(desk, blocker, city));
    }
    cleared
}

/// The friends on tiles beside `city` that a captor could reach; none if a captor can get there already.
fn blockers(desk: &mut Desk<'_>, city: Tile) -> Vec<Unit> {
    let (view, grid) = (desk.orders.view(), desk.brief.start.grid());
    let mut blockers = Vec::new();
    let near =
        |unit: &&Unit| grid.distance(unit.tile, city) <= i32::from(unit.moves_left) + 1 && unit.may_attack();
    for captor in
        view.units_of(view.seat()).iter().filter(|unit| view.kind(unit).role == Role::Melee).filter(near)
    {
        view.reach(captor, &mut desk.routes.reach);
        desk.brief.work.spend(desk.routes.reach.steps().len());
        let steps = desk.routes.reach.steps().iter().take(if may_move(captor) { usize::MAX } else { 1 });
        for step in steps.filter(|step| grid.distance(step.tile, city) == 1) {
            match view.unit_at(step.tile).filter(|friend| friend.id != captor.id) {
                Some(friend) => blockers.extend(may_move(friend).then_some(*friend)),
                None => return Vec::new(),
            }
        }
    }
    blockers
}

fn step_aside(desk: &mut Desk<'_>, blocker: &Unit, city: Tile) -> bool {
    let view = desk.orders.view();
    view.reach(blocker, &mut desk.routes.reach);
    let reach = &desk.routes.reach;
    let empty = reach.steps().iter().filter(|step| view.unit_at(step.tile).is_none());
    let mut walks = empty.map(|step| Command::Move { unit: blocker.id, path: reach.path_to(step.tile) });
    let walk = walks.find(|walk| desk.orders.permit(CommandKind::Move, || walk.clone()).is_ok());
    walk.is_some_and(|walk| {
        desk.orders.give(walk, Reason::new(ReasonCode::MakeWay, Score::default()).at(city))
    })
}
