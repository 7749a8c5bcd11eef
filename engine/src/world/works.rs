//! The land at upkeep: workers' jobs, and pollution.

use super::{EventKind, World};
use crate::{City, Dice, Job, Seat, Tile};

impl World {
    pub(super) fn advance_jobs(&mut self, seat: Seat) {
        for index in self.position.unit_range(seat) {
            let unit = self.position.layout.units[index];
            let possible = |job: &Job| self.position.check_work(seat, unit.tile, job.work).is_ok();
            let job = unit.job.filter(possible).map(|job| Job { turns_left: job.turns_left - 1, ..job });
            self.position.layout.units[index].job = job.filter(|job| job.turns_left > 0);
            if let Some(Job { work, turns_left: 0 }) = job {
                let land = &mut self.position.layout.land[unit.tile.index()];
                *land = land.after(work);
                self.report_at(EventKind::TileImproved, seat, unit.tile, |_, _| {});
            }
        }
    }

    pub(super) fn pollute(&mut self, seat: Seat) {
        let spoiled: Vec<Tile> =
            self.position.cities_of(seat).filter_map(|city| self.tile_spoiled_by(city)).collect();
        for tile in spoiled {
            self.position.layout.land[tile.index()].polluted = true;
            self.report_at(EventKind::Polluted, seat, tile, |_, _| {});
        }
    }

    fn tile_spoiled_by(&self, city: &City) -> Option<Tile> {
        let position = &self.position;
        let chance = position.pollution_chance(city);
        if chance == 0 {
            return None;
        }
        let mut dice = Dice::new(self.seed, city.owner, position.turn(), "pollution", city.tile.0.into());
        if !dice.chance(chance) {
            return None;
        }
        let mut tiles = position.workable_tiles(city);
        // Only where a worker could stand to clean it.
        tiles.retain(|&tile| {
            let land = position.land(tile);
            !land.polluted && position.rules.is_land(land.terrain) && position.city_at(tile).is_none()
        });
        dice.pick(&tiles).copied()
    }
}
