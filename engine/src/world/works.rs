//! The land at upkeep: workers' jobs, and pollution.

use super::{EventKind, World};
use crate::{Dice, Job, Seat, Tile};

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
        let position = &self.position;
        let spoil = |city| {
            let chance = Some(position.pollution_chance(city)).filter(|&chance| chance > 0)?;
            let mut dice = Dice::new(self.seed, seat, position.turn(), "pollution", city.tile.0.into());
            let mut tiles = dice.chance(chance).then(|| position.workable_tiles(city))?;
            // Only where a worker could stand to clean it.
            tiles.retain(|&tile| {
                !position.land(tile).polluted
                    && position.rules.move_cost(position.land(tile).terrain).is_some()
                    && position.city_at(tile).is_none()
            });
            dice.pick(&tiles).copied()
        };
        for tile in position.cities_of(seat).filter_map(spoil).collect::<Vec<Tile>>() {
            self.position.layout.land[tile.index()].polluted = true;
            self.report_at(EventKind::Polluted, seat, tile, |_, _| {});
        }
    }
}
