//! A moment of a match beside a forgery of it, and what must be the same in both.

use rakip_arena::Player;
use rakip_engine::*;

use crate::games::dice;
use crate::moments::Moment;
use crate::scramble::scramble;

pub struct Case {
    pub real: Moment,
    pub forged: World,
    pub view: View,
}

impl Case {
    pub fn new(real: Moment, seed: u64) -> Self {
        let forged = scramble(&real.world, real.seat, &real.mask, &mut dice(seed, "scramble"));
        Self { view: real.world.view(real.seat).unwrap(), real, forged }
    }

    pub fn check_view(&self) {
        let Self { real, forged, view } = self;

        let wrong = view.grid().tiles().find(|&tile| view.sees(tile) != real.mask.shows(tile));
        assert_eq!(wrong, None, "{}: the engine's sight is not the mask", real.name);
        let other = forged.view(real.seat).unwrap();
        assert!(view.layout() == other.layout() && view.sight() == other.sight(), "{}", real.name);
    }

    /// The planner's commands, which must be the same and do the same in both worlds.
    pub fn check_plan(&self) -> Vec<Command> {
        let plan = |view: &View| self.real.planner.clone().decide(view).unwrap().commands;
        let commands = plan(&self.view);
        assert_eq!(commands, plan(&self.forged.view(self.real.seat).unwrap()), "{}", self.real.name);
        self.check_list(&commands);
        commands
    }

    /// `commands` close the turn. Up to that last one they must do in both worlds what they do in the view.
    pub fn check_list(&self, commands: &[Command]) -> Vec<Effect> {
        let (Moment { seat, name, .. }, mut view) = (&self.real, self.view.clone());
        let (open, closing) = commands.split_at(commands.len() - 1);
        let effects = open.iter().map(|command| view.apply(command).expect(name)).collect();
        let expected = self.foreseeable(&view);
        for world in [&self.real.world, &self.forged] {
            assert_eq!(world.clone().apply(*seat, commands), Ok(()), "{name}: {commands:?}");
            let mut world = world.clone();
            world.apply(*seat, open).unwrap();
            assert!(self.foreseeable(world.position()) == expected, "{name}: another effect of {open:?}");
            assert_eq!(world.apply(*seat, closing), Ok(()), "{name}");
        }
        effects
    }

    /// The seat's own state, and the outside of whatever is on the tiles that it saw at the start.
    fn foreseeable(&self, position: &Position) -> impl PartialEq + use<> {
        let Moment { seat, ref mask, .. } = self.real;
        let seen = position.grid().tiles().filter(|&tile| mask.shows(tile));
        let tiles = seen.map(|tile| {
            let unit = position
                .defender(tile)
                .map(|u| (u.owner, u.kind, u.health, u.attack, u.defence, u.fortified));
            let city =
                position.city_at(tile).map(|c| (c.owner, c.capital, c.population, c.health, c.defence));
            (*position.land(tile), unit, city)
        });
        let cities = position.cities_of(seat).cloned().map(|mut city| {
            city.buildings.retain(|_| city.taken_from.is_none());
            city
        });
        // Whom it has met is knowledge, which a world adds to as it reveals tiles.
        let relations = position.seats().map(|rival| {
            let mut relation = position.relation(seat, rival);
            relation.met = false;
            relation
        });
        let own = (position.units_of(seat).to_vec(), Vec::from_iter(cities), position.holdings(seat).clone());
        (Vec::from_iter(tiles), own, Vec::from_iter(relations))
    }
}
