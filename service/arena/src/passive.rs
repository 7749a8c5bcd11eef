use rakip_engine::{Command, View};

use crate::{Decided, Player, PlayerError};

/// Founds its capital where it stands, and then only ends its turns: a yardstick for the speed of conquest.
#[derive(Debug, Clone, Copy)]
pub struct Passive;

impl Player for Passive {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let homeless = view.cities_of(view.seat()).next().is_none();
        let units = view.units_of(view.seat()).iter().filter(|_| homeless);
        let mut foundings = units.map(|unit| Command::FoundCity { unit: unit.id });
        let founding = foundings.find(|command| view.clone().apply(command).is_ok());
        Ok(Decided::new(founding.into_iter().chain([Command::EndTurn]).collect(), Vec::new()))
    }
}
