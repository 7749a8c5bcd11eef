//! What visible enemies and bandits could attack on their next turn.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Reach, Seat, Site, Step, Surroundings, Target, Tile, Unit, View, limits};

use crate::knowledge::input::TurnInput;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Danger {
    /// The visible soldiers that could strike some tile.
    attackers: Vec<Unit>,
    /// For each tile, the first link of the chain of its attackers.
    first_links: Vec<u32>,
    links: Vec<Link>,
    /// For each tile, whether the bandits of a known camp could reach it, seen or not.
    near_camp: Vec<bool>,
}

/// One attacker of one tile.
struct Link {
    attacker: u16,
    next: u32,
}

impl Danger {
    pub fn map(input: &TurnInput<'_>, view: &View) -> Self {
        let grid = view.grid();
        let mut danger = Self {
            first_links: vec![NONE; grid.area()],
            near_camp: near_camps(input, view),
            ..Self::default()
        };
        let (mut reach, mut in_range) = (Reach::default(), Surroundings::default());
        for enemy in view.units() {
            if !view.may_attack_before_next_turn(input.seat, enemy.owner) || !view.kind(enemy).fights() {
                continue;
            }
            let stands = stands_of(view, enemy, &mut reach);
            let struck = in_range.of(grid, stands.iter().map(|step| step.tile), view.kind(enemy).range);
            if !input.work.affords(stands.len() + struck.len()) {
                break;
            }
            danger.add(enemy, struck.iter().filter(|&&tile| view.can_strike(enemy, tile)));
        }
        danger
    }

    #[inline]
    pub fn covers(&self, tile: Tile) -> bool {
        self.first_links[tile.index()] != NONE
    }

    #[inline]
    pub fn near_camp(&self, tile: Tile) -> bool {
        self.near_camp[tile.index()]
    }

    /// Whether an enemy in sight, or the bandits of a known camp, could strike `tile`.
    #[inline]
    pub fn is_risky(&self, tile: Tile) -> bool {
        self.covers(tile) | self.near_camp(tile)
    }

    /// The enemies that could strike `tile`. None before the map is made.
    #[inline]
    pub fn attackers(&self, tile: Tile) -> impl Iterator<Item = &Unit> {
        let first = self.first_links.get(tile.index()).and_then(|&link| self.links.get(link as usize));
        let links = std::iter::successors(first, |link| self.links.get(link.next as usize));
        links.map(|link| &self.attackers[usize::from(link.attacker)])
    }

    /// The damage that `unit` may take where it stands, if the enemy `spared` is out of the way.
    #[inline]
    pub fn to_unit(&self, input: &TurnInput<'_>, view: &View, unit: &Unit, spared: Option<&Unit>) -> i32 {
        // An attack on a city's tile strikes the city, if it has health of its own.
        if !self.covers(unit.tile) || view.city_at(unit.tile).is_some() && view.rules().cities_have_health() {
            return 0;
        }
        if view.rules().features.shared_tiles
            && let Some(guard) = guard_of(view, unit)
        {
            return self.behind(input, view, unit, guard, spared);
        }
        self.to_defender(input, view, unit, spared)
    }

    /// The damage that `unit` may take while `guard` fights for its tile.
    pub fn behind(
        &self,
        input: &TurnInput<'_>,
        view: &View,
        unit: &Unit,
        guard: &Unit,
        spared: Option<&Unit>,
    ) -> i32 {
        let percent = i64::from(self.to_defender(input, view, guard, spared)) * 100 / i64::from(guard.health);
        // A guard that is only hurt has saved the others, so their risk grows slowly at first.
        (i64::from(unit.health) * percent * percent / 10_000) as i32
    }

    /// The damage that `unit` may take if it fights for its tile.
    #[inline]
    pub fn to_defender(&self, input: &TurnInput<'_>, view: &View, unit: &Unit, spared: Option<&Unit>) -> i32 {
        let mut damage = 0;
        for enemy in self.attackers(unit.tile).filter(|enemy| spared.is_none_or(|it| it.key() != enemy.key()))
        {
            input.work.spend(1);
            damage += view.mean_damage(enemy, Target::Unit(unit));
            if damage >= unit.health {
                return unit.health;
            }
        }
        damage
    }

    /// The damage that `city`, which may be a what-if copy, may take. Bandits leave cities alone.
    pub fn to_city(&self, input: &TurnInput<'_>, view: &View, city: &City) -> i64 {
        let mut damage = 0;
        for enemy in self.attackers(city.tile).filter(|enemy| enemy.owner != Seat::NEUTRAL) {
            input.work.spend(1);
            damage += i64::from(view.mean_damage(enemy, Target::City(city)));
        }
        damage
    }

    /// Whether the enemies in sight could take `city`, which may be a what-if copy, before the seat moves again.
    pub fn could_take(&self, input: &TurnInput<'_>, view: &View, city: &City) -> bool {
        let is_captor = |enemy: &Unit| enemy.owner != Seat::NEUTRAL && view.can(enemy, Ability::Capture);
        self.attackers(city.tile).any(is_captor) && self.to_city(input, view, city) >= city.health.into()
    }

    /// Whether they could destroy `unit` where it stands.
    #[inline]
    pub fn is_fatal(&self, input: &TurnInput<'_>, view: &View, unit: &Unit) -> bool {
        self.to_unit(input, view, unit, None) >= unit.health
    }

    /// Each covered tile, with the summed attack of those who could strike it.
    pub fn tiles(&self, view: &View) -> Vec<(Tile, i32)> {
        let mut tiles = Vec::new();
        for tile in view.grid().tiles().filter(|&tile| self.covers(tile)) {
            let attack_centi: i64 = self.attackers(tile).map(|enemy| view.attack_centi(enemy)).sum();
            tiles.push((tile, ((attack_centi + 99) / 100).min(i32::MAX.into()) as i32));
        }
        tiles
    }

    fn add<'a>(&mut self, enemy: &Unit, struck: impl Iterator<Item = &'a Tile>) {
        let attacker = self.attackers.len() as u16;
        self.attackers.push(*enemy);
        for tile in struck {
            let next = std::mem::replace(&mut self.first_links[tile.index()], self.links.len() as u32);
            self.links.push(Link { attacker, next });
        }
    }
}

/// The friend on the tile of `unit`, which may be a what-if copy, that would fight in its place.
fn guard_of<'v>(view: &'v View, unit: &Unit) -> Option<&'v Unit> {
    let rank = |unit: &Unit| {
        (view.stands_guard(unit), view.kind(unit).fights(), view.defence_centi(unit) * i64::from(unit.health))
    };
    let is_friend = |other: &&Unit| {
        (other.owner, other.id) != (unit.owner, unit.id)
            && view.standing(unit.owner, other.owner).gives_passage()
    };
    view.units_at(unit.tile)
        .filter(is_friend)
        .filter(|other| rank(other) > rank(unit))
        .max_by_key(|other| rank(other))
}

/// The tiles from which `enemy` could strike on its next turn. Cargo is taken to strike from wherever its ship can sail.
pub(crate) fn stands_of<'r>(view: &View, enemy: &Unit, reach: &'r mut Reach) -> &'r [Step] {
    let ship = view.units_at(enemy.tile).find(|ship| enemy.aboard && view.kind(ship).capacity > 0);
    view.foreign_reach(ship.unwrap_or(enemy), reach);
    if view.kind(enemy).moves_or_attacks { &reach.steps()[..1] } else { reach.steps() }
}

fn near_camps(input: &TurnInput<'_>, view: &View) -> Vec<bool> {
    let mut near = vec![false; view.grid().area()];
    let Some(bandits) = &view.rules().bandits else { return near };
    let camps = view.layout().land.iter().enumerate().filter(|(_, land)| land.site == Some(Site::Camp));
    for (index, _) in camps.take(limits::BANDITS) {
        for span in view.grid().spans(Tile(index as u16), bandits.leash + 1) {
            input.work.spend(span.len());
            near[span].fill(true);
        }
    }
    near
}
