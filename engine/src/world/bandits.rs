//! The bandits' turn: close on the nearest unit without leaving the leash, and hit the weakest neighbour.

use super::World;
use crate::rules::BanditRules;
use crate::{Dice, Effect, Position, Reach, Seat, Site, Tile, Unit, UnitId};

impl World {
    pub(super) fn run_bandits(&mut self) {
        let rules = self.position.rules.clone();
        if let Some(bandits) = &rules.bandits {
            let ids: Vec<UnitId> = self.position.units_of(Seat::NEUTRAL).iter().map(|unit| unit.id).collect();
            let mut reach = Reach::default();
            for id in ids {
                self.chase(id, bandits.leash, &mut reach);
                self.strike_weakest(id);
            }
            if self.position.turn().is_multiple_of(bandits.respawn_turns) {
                self.man_camps(bandits);
            }
        }
        self.rest_units(Seat::NEUTRAL);
        self.rest_cities(Seat::NEUTRAL);
    }

    /// Each camp that is short of bandits gains one.
    pub(super) fn man_camps(&mut self, bandits: &BanditRules) {
        for camp in self.position.grid.tiles() {
            let band = || {
                self.position.units_of(Seat::NEUTRAL).iter().filter(|unit| unit.camp == Some(camp)).count()
            };
            if self.position.land(camp).site == Some(Site::Camp)
                && band() < bandits.per_camp
                && let Some(bandit) = self.raise_unit(Seat::NEUTRAL, bandits.unit, camp, bandits.leash.min(1))
            {
                self.position.replace_unit(Unit { camp: Some(camp), ..bandit });
            }
        }
    }

    fn chase(&mut self, id: UnitId, leash: i32, reach: &mut Reach) {
        let position = &self.position;
        let Some(&bandit) = position.unit(Seat::NEUTRAL, id) else { return };
        let (grid, camp) = (&position.grid, bandit.camp.unwrap_or(bandit.tile));
        let noticed = prey(position, camp, leash + position.kind(&bandit).sight);
        let quarry = noticed.min_by_key(|unit| (grid.distance(bandit.tile, unit.tile), unit.tile));
        let goal = quarry.map_or(camp, |unit| unit.tile);
        let allowed = |tile: Tile| grid.distance(camp, tile) <= leash && position.city_at(tile).is_none();
        let cost =
            |from, to| if allowed(to) { position.step_or_halt(bandit.mover(), from, to) } else { None };
        reach.explore(grid, bandit.tile, bandit.moves_left, cost);
        let stops = reach.steps().iter().map(|step| step.tile);
        let stops = stops.filter(|&tile| position.can_stop(&bandit, tile));
        let Some(stop) =
            stops.min_by_key(|&tile| grid.distance(tile, goal)).filter(|&tile| tile != bandit.tile)
        else {
            return;
        };
        self.position.replace_unit(Unit { moved: true, aboard: false, ..bandit });
        self.position.move_with_cargo(&bandit, stop);
        self.after_move(&bandit, &reach.path_to(stop));
    }

    fn strike_weakest(&mut self, id: UnitId) {
        let position = &self.position;
        let Some(&bandit) = position.unit(Seat::NEUTRAL, id) else { return };
        let toughness = |unit: &&Unit| (position.defence_centi(unit) * i64::from(unit.health), unit.tile);
        let in_reach = prey(position, bandit.tile, 1).filter(|unit| position.can_strike(&bandit, unit.tile));
        let Some(tile) = in_reach.min_by_key(toughness).map(|victim| victim.tile) else { return };
        let Some((target, struck)) =
            position.target_for(&bandit, tile).zip(self.about_to_be_struck(&bandit, tile))
        else {
            return;
        };
        if position.kind(&bandit).moves_or_attacks && bandit.moved {
            return;
        }
        let dice = Dice::new(self.seed, Seat::NEUTRAL, position.turn(), "fight", id.0);
        // A bandit keeps to its leash, so it does not advance.
        let effect = Effect { advances: false, ..position.fight(&bandit, target, Some(dice)) };
        self.position.resolve_attack(bandit, tile, effect);
        self.after_attack(&bandit, &struck, effect);
    }
}

/// The seats' units near `centre` that are not in a city.
fn prey(position: &Position, centre: Tile, radius: i32) -> impl Iterator<Item = &Unit> {
    let in_the_open = position.grid.within(centre, radius).filter(|&tile| position.city_at(tile).is_none());
    in_the_open.filter_map(|tile| position.defender(tile)).filter(|unit| unit.owner != Seat::NEUTRAL)
}
