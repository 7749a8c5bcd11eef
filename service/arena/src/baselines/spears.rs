//! A rush on the capital: one city, one kind of soldier, and a walk to where the rival started.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Command, Item, Tile, Unit, View};

use super::draft::Draft;
use super::research;
use super::routes::Routes;
use crate::{Decided, Player, PlayerError};

/// The soldiers with which it sets out.
const PARTY: usize = 3;

#[derive(Default)]
pub struct Spears {
    rival_starts: Vec<Tile>,
    has_set_out: bool,
}

impl Player for Spears {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut draft = Draft::new(view.clone());
        let units = view.units_of(draft.seat);
        for settler in units.iter().filter(|unit| view.can(unit, Ability::FoundCity)) {
            draft.give(Command::FoundCity { unit: settler.id });
        }
        build_soldiers(&mut draft);
        research::choose_cheapest(&mut draft);

        let mut soldiers: Vec<&Unit> = units.iter().filter(|unit| view.can(unit, Ability::Capture)).collect();
        self.has_set_out |= soldiers.len() >= PARTY;
        let is_opposed = |city: &City| view.standing(view.seat(), city.owner).is_opposed();
        self.rival_starts.retain(|&start| view.city_at(start).is_none_or(is_opposed));
        if self.has_set_out {
            let routes = Routes::to(view, self.rival_starts.iter().copied());
            soldiers.sort_by_key(|soldier| routes.steps(soldier.tile));
            for soldier in soldiers {
                self.advance(&mut draft, soldier, &routes);
            }
        }
        Ok(Decided::new(draft.end_turn(), Vec::new()))
    }

    fn leak_starts(&mut self, rival_starts: &[Tile]) {
        self.rival_starts = rival_starts.to_vec();
    }
}

impl Spears {
    /// Walks on, and attacks the capital if it can. It fights other units only when they bar its way.
    fn advance(&self, draft: &mut Draft, soldier: &Unit, routes: &Routes) {
        let stops = draft.stops(soldier);
        let nearest = stops.into_iter().min_by_key(|&tile| routes.steps(tile).unwrap_or(i64::MAX));
        let has_walked = nearest.is_some_and(|tile| draft.walk(soldier, tile));
        let mut targets = self.rival_starts.clone();
        if !has_walked {
            targets.extend(draft.view.grid().neighbours(soldier.tile));
        }
        for target in targets {
            if draft.give(Command::Attack { unit: soldier.id, target }) {
                return;
            }
        }
    }
}

/// The cheapest that can take a city.
fn build_soldiers(draft: &mut Draft) {
    for tile in draft.city_tiles() {
        let view = &draft.view;
        let Some(city) = view.city_at(tile).filter(|city| city.queue.is_empty()) else { continue };
        let mut items = draft.buildable(city);
        items.retain(
            |&item| matches!(item, Item::Unit(kind) if view.rules().unit(kind).can(Ability::Capture)),
        );
        if let Some(item) = items.into_iter().min_by_key(|&item| view.cost(draft.seat, item)) {
            draft.give(Command::SetQueue { city: tile, items: vec![item] });
        }
    }
}
