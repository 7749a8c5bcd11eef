//! A scripted turn. The rusher and the economist are two styles of it, and the search evolves styles.

mod army;
mod builds;
mod settlers;
mod style;

use rakip_engine::{Command, Dice, View};

use super::draft::Draft;
use super::{cities, research};
use crate::{Decided, Player, PlayerError};
pub use style::Style;

impl Style {
    /// The seat's next commands. They leave the turn open if a settler must look around before it founds.
    pub fn play(&self, view: View, seed: u64) -> Vec<Command> {
        let mut dice = Dice::new(seed, view.seat(), view.turn(), "scripted baseline", 0);
        let mut draft = Draft::new(view);
        if settlers::settle(&mut draft) {
            return draft.pause();
        }
        army::command(&mut draft, self, &mut dice);
        cities::fill_queues(&mut draft, |view, city, item| builds::item_worth(view, self, city, item));
        cities::spend_gold(&mut draft, self.saves_gold);
        research::choose_cheapest(&mut draft);
        draft.end_turn()
    }
}

/// Plays one style all match.
pub struct Scripted {
    pub style: Style,
    pub seed: u64,
}

impl Player for Scripted {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        Ok(Decided::new(self.style.play(view.clone(), self.seed), Vec::new()))
    }
}
