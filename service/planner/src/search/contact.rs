//! Who is near enough to the enemy to be in a battle, and where that enemy could go.

use rakip_engine::{City, Reach, Seat, Surroundings, Tile, Unit, View};

use crate::Task;
use crate::knowledge::danger::stands_of;
use crate::knowledge::input::TurnInput;
use crate::options::strikes::offered_attacks;
use crate::turn::Turn;

pub(crate) struct Enemy {
    pub unit: Unit,
    /// It is only remembered, so it can reply and cannot be struck.
    pub hidden: bool,
}

/// For each tile, the enemies of one battle that could stand on it next turn, and those that could strike it.
pub(crate) struct EnemyReach {
    standers: Vec<u32>,
    strikers: Vec<u32>,
    /// Those that see it from where they are.
    watchers: Vec<u32>,
    /// It lies in a rival's land or in sight of its city.
    overlooked: Vec<bool>,
    reach: Reach,
    in_range: Surroundings,
}

impl EnemyReach {
    pub fn new(area: usize) -> Self {
        Self {
            standers: vec![0; area],
            strikers: vec![0; area],
            watchers: vec![0; area],
            overlooked: Vec::new(),
            reach: Reach::default(),
            in_range: Surroundings::default(),
        }
    }

    #[inline]
    pub fn can_stand(&self, enemy: usize, tile: Tile) -> bool {
        self.standers[tile.index()] >> enemy & 1 == 1
    }

    /// A bit for each enemy.
    #[inline]
    pub fn strikers(&self, tile: Tile) -> u32 {
        self.strikers[tile.index()]
    }

    /// Whether the enemy sees `tile` as its turn begins. `alive` has a bit for each enemy that is left.
    #[inline]
    pub fn is_watched(&self, tile: Tile, alive: u32) -> bool {
        self.overlooked[tile.index()] || self.watchers[tile.index()] & alive != 0
    }

    fn mark_sight(&mut self, input: &TurnInput<'_>, view: &View, enemies: &[Enemy]) {
        let (grid, is_rival) = (view.grid(), |seat| view.is_rival(view.seat(), seat));
        if self.overlooked.is_empty() {
            self.overlooked.extend(view.layout().land.iter().map(|land| is_rival(land.owner)));
            input.work.spend(grid.area() / 16);
            for city in view.cities().iter().filter(|city| is_rival(city.owner)) {
                for span in grid.spans(city.tile, view.rules().city.sight) {
                    input.work.spend(1);
                    self.overlooked[span].fill(true);
                }
            }
        }
        self.watchers.fill(0);
        for (index, enemy) in enemies.iter().enumerate() {
            for tile in grid.within(enemy.unit.tile, view.kind(&enemy.unit).sight) {
                input.work.spend(1);
                self.watchers[tile.index()] |= 1 << index;
            }
        }
    }

    pub fn mark(&mut self, input: &TurnInput<'_>, view: &View, enemies: &[Enemy]) {
        let grid = view.grid();
        self.mark_sight(input, view, enemies);
        self.standers.fill(0);
        self.strikers.fill(0);
        input.work.spend(grid.area() / 16);
        let is_ours = |&&tile: &&Tile| {
            view.units_at(tile).any(|unit| unit.owner == view.seat()) && view.city_at(tile).is_none()
        };
        for (index, enemy) in enemies.iter().enumerate().filter(|(_, enemy)| view.kind(&enemy.unit).fights())
        {
            let mut stands = Vec::new();
            for step in stands_of(view, &enemy.unit, &mut self.reach) {
                stands.push(step.tile);
                // The seat's soldiers may leave the tiles that they block now.
                if step.moves_left > 0 && !view.kind(&enemy.unit).moves_or_attacks {
                    stands.extend(grid.neighbours(step.tile).iter().filter(is_ours));
                }
            }
            for tile in &stands {
                self.standers[tile.index()] |= 1 << index;
            }
            let struck = self.in_range.of(grid, stands, view.kind(&enemy.unit).range);
            input.work.spend(2 * struck.len());
            for tile in struck {
                self.strikers[tile.index()] |= 1 << index;
            }
        }
    }
}

/// The seat's soldiers that could strike or be struck by the next turn.
pub(crate) fn engaged_soldiers(turn: &Turn<'_>) -> Vec<Unit> {
    let (now, enemies) = (&turn.now, known_enemies(turn));
    let mut engaged = Vec::new();
    for unit in now.units_of(now.seat()) {
        let is_elsewhere = matches!(turn.duties.of(unit.id).task, Task::Explore | Task::BackOut);
        // The voyages move ships and passengers.
        let is_at_sea = now.kind(unit).ship || turn.is_passenger(unit);
        // Where units stack, one that has acted still shields its tile, unless it may ride off.
        let has_a_part = unit.may_attack() || now.stack_size() > 1 && unit.moves_left == 0;
        if !now.kind(unit).fights() || !has_a_part || is_elsewhere || is_at_sea || now.is_in_doubt(unit.id) {
            continue;
        }
        if !turn.input.work.affords(enemies.len() + now.cities().len()) {
            break;
        }
        // The battle knows only the ruleset's ranges, so an attack from further off is left to be made by itself.
        if offered_attacks(turn, unit).any(|(_, target)| !within_reach(now, unit, target)) {
            continue;
        }
        if enemies.iter().any(|enemy| in_contact(now, unit, &enemy.unit))
            || cities_to_attack(turn).any(|city| within_reach(now, unit, city.tile))
        {
            engaged.push(*unit);
        }
    }
    engaged
}

/// Those in sight, and then those that are remembered.
pub(crate) fn known_enemies(turn: &Turn<'_>) -> Vec<Enemy> {
    let now = &turn.now;
    let seen = now.units().iter().map(|&unit| Enemy { unit, hidden: false });
    let hidden = turn.facts.hidden.iter().map(|sighting| Enemy { unit: sighting.unit(now), hidden: true });
    seen.chain(hidden).filter(|enemy| now.may_attack_before_next_turn(now.seat(), enemy.unit.owner)).collect()
}

/// The hostile cities in sight that the tier and the personality would attack.
pub(crate) fn cities_to_attack<'a>(turn: &'a Turn<'_>) -> impl Iterator<Item = &'a City> {
    let (input, now) = (turn.input, &turn.now);
    let is_spared = move |city: &City| {
        let has_no_appetite = city.owner != Seat::NEUTRAL && input.weights.conquest_appetite == 0;
        city.health > 0 && (input.is_too_early_for(city) || has_no_appetite)
    };
    now.cities().iter().filter(move |city| {
        now.at_war(now.seat(), city.owner)
            && now.sees(city.tile)
            && !is_spared(city)
            && !now.is_occupied(city.tile)
    })
}

pub(crate) fn within_reach(view: &View, unit: &Unit, tile: Tile) -> bool {
    view.grid().distance(unit.tile, tile)
        <= view.rules().most_steps(unit.kind, unit.moves_left) + view.kind(unit).range
}

/// Bandits keep to their camps, so they count only when they can be struck.
pub(crate) fn in_contact(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    let kind = view.kind(enemy);
    let its_reach = if kind.fights() && enemy.owner != Seat::NEUTRAL {
        view.rules().most_steps(enemy.kind, kind.moves) + kind.range
    } else {
        0
    };
    view.grid().distance(unit.tile, enemy.tile)
        <= view.rules().most_steps(unit.kind, unit.moves_left) + its_reach.max(view.kind(unit).range)
}
