//! A moment of a match beside a forgery of it, and what must be the same in both.

use rakip_arena::Player;
use rakip_engine::*;

use crate::games::dice;
use crate::moments::Moment;
use crate::scramble::scramble;

pub struct Case {
    pub real: Moment,
    pub forged: World,
    /// The real world with the dice of the forged one.
    pub rerolled: World,
    pub view: View,
}

impl Case {
    pub fn new(real: Moment, seed: u64) -> Self {
        let forged = scramble(&real.world, real.seat, &real.mask, &mut dice(seed, "scramble"));
        let parts = WorldParts { seed: forged.to_parts().seed, ..real.world.to_parts() };
        let rerolled = World::from_parts(forged.position().rules().clone(), parts).unwrap();
        Self { view: real.world.view(real.seat).unwrap(), real, forged, rerolled }
    }

    pub fn worlds(&self) -> [&World; 3] {
        [&self.real.world, &self.forged, &self.rerolled]
    }

    pub fn check_view(&self) {
        let Self { real, forged, view, .. } = self;
        let wrong = view.grid().tiles().find(|&tile| view.sees(tile) != real.mask.shows(tile));
        assert_eq!(wrong, None, "{}: the engine's sight is not the mask", real.name);
        let other = forged.view(real.seat).unwrap();
        assert!(view.layout() == other.layout() && view.sight() == other.sight(), "{}", real.name);
    }

    /// The planner's commands, which must be the same and do the same in every world.
    pub fn check_plan(&self) -> Vec<Command> {
        let plan = |view: &View| self.real.planner.clone().decide(view).unwrap().commands;
        let commands = plan(&self.view);
        assert_eq!(commands, plan(&self.forged.view(self.real.seat).unwrap()), "{}", self.real.name);
        self.check_list(&commands);
        commands
    }

    /// Every world must take `commands`. Up to one that closes the turn, they must do there what they do in the view.
    pub fn check_list(&self, commands: &[Command]) -> Vec<Effect> {
        let (Moment { seat, name, .. }, mut view) = (&self.real, self.view.clone());
        let closes = matches!(commands.last(), Some(Command::EndTurn | Command::Resign));
        let (open, closing) = commands.split_at(commands.len() - usize::from(closes));
        let effects: Vec<Effect> = open.iter().map(|command| view.apply(command).expect(name)).collect();
        let is_settled = effects.iter().all(|effect| !effect.unsettled);
        let expected = self.foreseeable(&view, &view, is_settled);
        for world in self.worlds() {
            assert_eq!(world.clone().apply(*seat, commands), Ok(()), "{name}: {commands:?}");
            let mut world = world.clone();
            world.apply(*seat, open).unwrap();
            let found = self.foreseeable(world.position(), &view, is_settled);
            assert!(found == expected, "{name}: another effect of {open:?}");
            assert_eq!(world.apply(*seat, closing), Ok(()), "{name}");
        }
        effects
    }

    /// The seat's own state, and the outside of whatever is on the tiles that it saw at the start. It leaves out what
    /// is in doubt in the view `after` the list.
    fn foreseeable(&self, position: &Position, after: &View, is_settled: bool) -> impl PartialEq + use<> {
        let Moment { seat, ref mask, .. } = self.real;
        // Unless all is settled, the seat may have lost a garrison, or an ally its cargo.
        let is_sure = |owner: Seat, tile: Tile| {
            is_settled || after.standing(seat, owner).is_opposed() && after.contested().all(|it| it != tile)
        };
        let seen = position.grid().tiles().filter(|&tile| mask.shows(tile));
        let tiles = seen.map(|tile| {
            let units = position.units_at(tile).filter(|unit| is_sure(unit.owner, tile));
            let mut units: Vec<_> = units
                .map(|u| (u.owner, u.kind, u.health, u.attack, u.defence, u.fortified, u.aboard))
                .collect();
            units.sort_unstable();
            let city = position.city_at(tile).map(|c| {
                (c.owner, c.capital, c.population, is_sure(c.owner, tile).then_some(c.health), c.defence)
            });
            (*position.land(tile), units, city)
        });
        let cities = position.cities_of(seat).cloned().map(|mut city| {
            city.buildings.retain(|_| city.taken_from.is_none());
            if is_settled { city } else { City { health: 0, max_health: 0, ..city } }
        });
        let units = position.units_of(seat).iter().filter(|unit| !after.is_in_doubt(unit.id));
        let units = units.map(|&unit| if is_settled { unit } else { Unit { moves_left: 0, ..unit } });
        // Whom it has met is knowledge, which a world adds to as it reveals tiles.
        let relations = position.seats().map(|rival| {
            let mut relation = position.relation(seat, rival);
            relation.met = false;
            relation
        });
        let own = (Vec::from_iter(units), Vec::from_iter(cities), position.holdings(seat).clone());
        (Vec::from_iter(tiles), own, Vec::from_iter(relations))
    }
}
