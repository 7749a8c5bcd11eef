//! Legal commands by chance. It founds, builds and fights, but never resigns or throws a queue away.

use rakip_engine::{Command, Dice, Unit, View};

use super::draft::Draft;
use super::research;
use crate::{Decided, Player, PlayerError};

const RUSH_CHANCE: i32 = 10;
const FORTIFY_CHANCE: i32 = 10;

pub struct Random {
    pub seed: u64,
}

impl Player for Random {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut dice = Dice::new(self.seed, view.seat(), view.turn(), "random baseline", 0);
        let mut draft = Draft::new(view.clone());
        for unit in view.units_of(view.seat()) {
            act(&mut draft, unit, &mut dice);
        }
        for tile in draft.city_tiles() {
            let idle = draft.view.city_at(tile).filter(|city| city.queue.is_empty());
            if let Some(item) = idle.and_then(|city| dice.pick(&draft.buildable(city)).copied()) {
                draft.give(Command::SetQueue { city: tile, items: vec![item] });
            }
            if dice.chance(RUSH_CHANCE) {
                draft.give(Command::Rush { city: tile });
            }
        }
        if let Some(&research) = dice.pick(&research::choices(&draft.view)) {
            draft.give(Command::SetResearch { research });
        }
        Ok(Decided::new(draft.end_turn(), Vec::new()))
    }
}

fn act(draft: &mut Draft, unit: &Unit, dice: &mut Dice) {
    if draft.give(Command::FoundCity { unit: unit.id })
        || dice.chance(FORTIFY_CHANCE) && draft.give(Command::Fortify { unit: unit.id })
    {
        return;
    }
    if let Some(&to) = dice.pick(&draft.stops(unit)) {
        draft.walk(unit, to);
    }
    let (view, Some(unit)) = (&draft.view, draft.unit(unit.id)) else { return };
    let in_range = view.grid().within(unit.tile, view.kind(&unit).range);
    let targets: Vec<_> = in_range.filter(|&tile| view.forecast_attack(&unit, tile).is_ok()).collect();
    if let Some(&target) = dice.pick(&targets) {
        draft.give(Command::Attack { unit: unit.id, target });
    }
}
