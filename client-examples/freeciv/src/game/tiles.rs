//! What a tile yields to a city.

use super::{Realm, Scene};
use crate::protocol::numbers::{cause, effect, output};
use crate::protocol::ruleset::{Outputs, Requirement};
use crate::protocol::state::Land;

const KINDS: [u8; 8] = [
    effect::IRRIGATION_PERCENT,
    effect::MINING_PERCENT,
    effect::ADDED_TO_TILE,
    effect::ADDED_TO_YIELDING_TILE,
    effect::TILE_PERCENT,
    effect::TILE_LIMIT,
    effect::TILE_LOSS_PERCENT,
    effect::ADDED_WHILE_CELEBRATING,
];

/// The effects on tiles that can hold in one city. Sifting them once is most of the saving.
pub struct TileEffects<'a> {
    realm: &'a Realm<'a>,
    effects: Vec<Sifted>,
}

struct Sifted {
    /// An index into [`KINDS`].
    kind: usize,
    value: i64,
    outputs: [bool; output::COUNT],
    of_the_tile: Vec<Requirement>,
}

impl<'a> TileEffects<'a> {
    pub fn new(realm: &'a Realm<'a>, city: &Scene<'_>) -> Self {
        let (city, mut effects) = (Scene { tile: None, ..*city }, Vec::new());
        for (index, kind) in KINDS.into_iter().enumerate() {
            for effect in realm.game.rules.effects[kind].iter().filter(|it| realm.may_hold(&it.needs, &city))
            {
                let is_open = |need: &&Requirement| realm.is_so(need, &city.for_output(0)).is_none();
                effects.push(Sifted {
                    kind: index,
                    value: effect.value.clamp(-1_000, 1_000),
                    outputs: std::array::from_fn(|output| {
                        realm.may_hold(&effect.needs, &city.for_output(output))
                    }),
                    of_the_tile: effect.needs.iter().filter(is_open).copied().collect(),
                });
            }
        }
        Self { realm, effects }
    }

    /// As a rule, and while the city celebrates.
    pub fn outputs(&self, tile: usize, land: &Land) -> [Outputs; 2] {
        let (rules, scene) = (&self.realm.game.rules, Scene { tile: Some((tile, land)), ..Scene::default() });
        let mut sums = [[0; KINDS.len()]; output::COUNT];
        for effect in self.effects.iter().filter(|effect| self.realm.all_hold(&effect.of_the_tile, &scene)) {
            for (sums, applies) in sums.iter_mut().zip(effect.outputs) {
                sums[effect.kind] += effect.value * i64::from(applies);
            }
        }
        let terrain = &rules.terrain[land.terrain];
        let (mut plain, mut road_percents) = (terrain.outputs, [0; output::COUNT]);
        for resource in land.extras.common(rules.extras_by(cause::RESOURCE)).members() {
            if terrain.resources.contains(&resource) {
                plain = std::array::from_fn(|output| plain[output] + rules.resources[resource][output]);
            }
        }
        for road in land.extras.common(rules.extras_by(cause::ROAD)).members().map(|id| &rules.roads[id]) {
            for output in 0..output::COUNT {
                plain[output] +=
                    road.added[output] + road.added_by_terrain[output] * terrain.road_percents[output] / 100;
                road_percents[output] += road.percents[output];
            }
        }
        plain[output::FOOD] += terrain.irrigation.gain * sums[output::FOOD][0] / 100;
        plain[output::SHIELD] += terrain.mining.gain * sums[output::SHIELD][1] / 100;
        let mut outputs = [[0; output::COUNT]; 2];
        for output in 0..output::COUNT {
            let [_, _, added, added_if_any, percent, limit, loss, celebration] = sums[output];
            let base = (plain[output] + plain[output] * road_percents[output] / 100 + added).min(1_000);
            if base <= 0 {
                continue;
            }
            let raised = |amount: i64| amount + amount * percent / 100;
            let (usual, celebrating) =
                (raised(base + added_if_any), raised(base + added_if_any + celebration));
            let usual = usual - i64::from(limit > 0 && usual > limit);
            for (outputs, amount) in outputs.iter_mut().zip([usual, celebrating]) {
                outputs[output] = (amount - amount * loss.min(100) / 100).clamp(0, 1_000);
            }
        }
        outputs
    }
}
