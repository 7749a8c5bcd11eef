//! Scenes in which seat 1 is a player who has delegated something.

use rakip_engine::{Command, Seat, UnitId};
use rakip_planner::{Advice, AdviceRequest, Delegation, advise};

use super::planned::{check_lines, lines_of};
use super::{At, Scene};

impl Scene {
    /// Asks the advisors, and applies their commands in the real engine.
    ///
    /// The patterns are those of a plan. The notices' codes follow the commands, as lines of their own.
    #[track_caller]
    pub fn advise(&mut self, delegation: &Delegation, expected: &[&str]) -> Advice {
        let (view, profile) = (self.view(), self.game.opponents.advisor_profile().unwrap());
        let advice = advise(&AdviceRequest::new(&view, &profile, self.seed, delegation)).unwrap();
        let mut lines = lines_of(&view, &advice.orders);
        lines.extend(advice.notices.iter().map(|notice| notice.code.code().to_owned()));
        check_lines(&lines, expected);
        let mut world = self.world();
        world.apply(Seat(1), &advice.commands()).unwrap();
        self.parts = world.to_parts();
        advice
    }

    /// Every seat ends its turn. Afterwards each sees the whole board.
    #[track_caller]
    pub fn pass_round(&mut self) {
        let mut world = self.world();
        for _ in 0..self.parts.layout.seats.len() {
            world.apply(world.status().seat, &[Command::EndTurn]).unwrap();
        }
        self.parts = world.to_parts();
        for known in &mut self.parts.knowledge {
            (known.land, known.cities) = (Vec::new(), Vec::new());
            known.sight.fill(rakip_engine::Sight::Visible);
        }
    }

    #[track_caller]
    pub fn id(&self, at: At) -> UnitId {
        self.parts.layout.units.iter().find(|unit| unit.tile == self.tile(at)).unwrap().id
    }
}
