use std::collections::BTreeMap;

use rakip_engine::{City, Reach, Seat, Site, Surroundings, Tile, Unit, View, limits};

use crate::brief::Brief;

/// What visible enemies and bandits could attack on their next turn.
pub(crate) struct Danger {
    /// For each tile, the summed attack of those who could strike it, in hundredths.
    attack: Vec<u32>,
    /// For each tile, whether the bandits of a known camp could reach it, seen or not.
    near_camp: Vec<bool>,
    /// The possible damage to each of the seat's cities: as it is, and without its garrison.
    cities: BTreeMap<Tile, (i64, i64)>,
}

impl Danger {
    pub fn map(brief: &Brief<'_>, view: &View) -> Self {
        let grid = view.grid();
        let mut danger = Self {
            attack: vec![0; grid.area()],
            near_camp: near_camps(brief, view),
            cities: BTreeMap::new(),
        };
        let (mut reach, mut in_range) = (Reach::default(), Surroundings::default());
        let threatens = |unit: &&Unit| view.hostile(brief.seat, unit.owner) && view.kind(unit).role.fights();
        for enemy in view.units().iter().filter(threatens) {
            view.foreign_reach(enemy, &mut reach);
            let stands = reach.steps().iter().map(|step| step.tile);
            let struck = in_range.of(grid, stands, view.kind(enemy).range);
            if !brief.work.affords(reach.steps().len() + struck.len()) {
                break;
            }
            let attack = view.attack_centi(enemy) as u32;
            for &tile in struck {
                danger.attack[tile.index()] = danger.attack[tile.index()].saturating_add(attack);
                danger.add_siege(view, enemy, tile);
            }
        }
        danger
    }

    #[inline]
    pub fn covers(&self, tile: Tile) -> bool {
        self.attack[tile.index()] > 0
    }

    #[inline]
    pub fn near_camp(&self, tile: Tile) -> bool {
        self.near_camp[tile.index()]
    }

    /// For each tile, whether it is covered or near a camp.
    pub fn risks(&self) -> impl Iterator<Item = bool> {
        self.attack.iter().zip(&self.near_camp).map(|(&attack, &near_camp)| (attack > 0) | near_camp)
    }

    /// The damage that `unit` may take where it stands, with `spared` of the enemies' attack out of the way.
    #[inline]
    pub fn to_unit(&self, view: &View, unit: &Unit, spared_centi: i64) -> i32 {
        let attack = i64::from(self.attack[unit.tile.index()]) - spared_centi;
        // An attack on a city's tile strikes the city.
        if attack <= 0 || view.city_at(unit.tile).is_some() {
            return 0;
        }
        view.damage_between(attack, view.defence_centi(unit)).min(unit.health)
    }

    pub fn to_city(&self, tile: Tile) -> (i64, i64) {
        self.cities.get(&tile).copied().unwrap_or_default()
    }

    pub fn tiles(&self, view: &View) -> impl Iterator<Item = (Tile, i32)> {
        let strength = |tile: Tile| (tile, self.attack[tile.index()].div_ceil(100) as i32);
        view.grid().tiles().filter(|&tile| self.covers(tile)).map(strength)
    }

    #[inline]
    fn add_siege(&mut self, view: &View, enemy: &Unit, tile: Tile) {
        let Some(city) =
            view.city_at(tile).filter(|city| city.owner == view.seat() && enemy.owner != Seat::NEUTRAL)
        else {
            return;
        };
        let mut empty = City::default();
        (empty.tile, empty.defence, empty.last_seen) = (tile, city.defence, Some(view.turn()));
        let blow = |city| {
            i64::from(view.damage_between(view.city_attack_centi(enemy), view.city_defence_centi(city)))
        };
        let (damage, damage_if_empty) = self.cities.entry(tile).or_default();
        *damage += blow(city);
        *damage_if_empty += blow(&empty);
    }
}

fn near_camps(brief: &Brief<'_>, view: &View) -> Vec<bool> {
    let mut near = vec![false; view.grid().area()];
    let Some(bandits) = &view.rules().bandits else { return near };
    let camps = view.layout().land.iter().enumerate().filter(|(_, land)| land.site == Some(Site::Camp));
    for (index, _) in camps.take(limits::BANDITS) {
        for span in view.grid().spans(Tile(index as u16), bandits.leash + 1) {
            brief.work.spend(span.len());
            near[span].fill(true);
        }
    }
    near
}
