//! A board drawn as text goes in, and seat 1's commands and reasons come out.
//!
//! `drawing` lists the signs, and `planned` the patterns that a plan is checked against.

mod advised;
mod army;
mod drawing;
mod placement;
mod planned;
mod reply;

use rakip_engine::{
    City, Command, Holdings, Item, Relation, Seat, Sight, Tile, Unit, View, World, WorldParts,
};
use rakip_planner::{Exclusions, Explain, Game, Profile, Request, plan};

pub use army::ever;
use placement::Placement;
pub use planned::{Planned, term};

pub type At = (i64, i64);

/// The knobs that take a tier's dice away, so that a scene shows what it would choose.
const STEADY: [(&str, i32); 4] =
    [("build_chance", 100), ("expansion_chance", 100), ("attack_chance", 100), ("skip_chance", 0)];

#[derive(Clone)]
pub struct Scene {
    pub game: Game,
    pub parts: WorldParts,
    pub profile: Profile,
    pub seed: u64,
    pub memory: Vec<u8>,
    pub exclusions: Exclusions,
    pub work_budget: u64,
    placement: Placement,
}

/// Setting a scene up.
impl Scene {
    /// Turn 1 of a standard match, with the Opportunist at a steady Hard in seat 1.
    pub fn new(board: &str) -> Self {
        Self::under(standard(), board)
    }

    /// The same under `classic`. Its boards wrap from east to west.
    pub fn classic(board: &str) -> Self {
        Self::under(classic(), board)
    }

    /// The same under `empires`, where seat 1 knows how to sail and the match is long. Its boards wrap too.
    pub fn empires(board: &str) -> Self {
        Self::under(Game::empires().unwrap(), board).researched(&["sailing"]).length("long").turn(20)
    }

    pub fn under(game: Game, board: &str) -> Self {
        let parts = drawing::read(&game.rules, board);
        let profile = game.opponents.profile("opportunist", "hard").unwrap();
        let (memory, exclusions) = (Vec::new(), Exclusions::default());
        Self {
            game,
            parts,
            profile,
            seed: 0,
            memory,
            exclusions,
            work_budget: Request::DEFAULT_WORK_BUDGET,
            placement: Placement::default(),
        }
        .steady()
    }

    /// Another profile, without its dice. "neutral" has only the shared weights.
    pub fn plays(self, personality: &str, tier: &str) -> Self {
        self.plays_with_dice(personality, tier).steady()
    }

    pub fn plays_with_dice(mut self, personality: &str, tier: &str) -> Self {
        self.profile = match personality {
            Profile::NEUTRAL => self.game.opponents.neutral_profile(tier).unwrap(),
            _ => self.game.opponents.profile(personality, tier).unwrap(),
        };
        self
    }

    pub fn weight(mut self, name: &str, value: i32) -> Self {
        self.profile.set_weight(name, value).unwrap();
        self
    }

    pub fn knob(mut self, name: &str, value: i32) -> Self {
        self.profile.set_knob(name, value).unwrap();
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn turn(mut self, turn: u16) -> Self {
        self.parts.layout.turn = turn;
        self
    }

    pub fn length(mut self, name: &str) -> Self {
        self.parts.layout.length = self.game.rules.find_length(name).unwrap();
        self
    }

    /// The seats' teams, from seat 1 on.
    pub fn teams(mut self, teams: &[u8]) -> Self {
        self.parts.layout.seats.iter_mut().zip(teams).for_each(|(seat, &team)| seat.team = team);
        self
    }

    /// The seats' scores, from seat 1 on.
    pub fn scores(mut self, scores: &[i32]) -> Self {
        self.parts.layout.seats.iter_mut().zip(scores).for_each(|(seat, &score)| seat.score = score);
        self
    }

    #[track_caller]
    pub fn unit(mut self, at: At, change: impl FnOnce(&mut Unit)) -> Self {
        let tile = self.tile(at);
        change(self.parts.layout.units.iter_mut().find(|unit| unit.tile == tile).unwrap());
        self
    }

    #[track_caller]
    pub fn city(mut self, at: At, change: impl FnOnce(&mut City)) -> Self {
        let tile = self.tile(at);
        change(self.parts.layout.cities.iter_mut().find(|city| city.tile == tile).unwrap());
        self
    }

    pub fn queue(self, at: At, names: &[&str]) -> Self {
        let items = names.iter().map(|name| self.item(name)).collect();
        self.city(at, |city| city.queue = items)
    }

    pub fn population(self, at: At, population: i32) -> Self {
        self.city(at, |city| city.population = population)
    }

    pub fn buildings(mut self, at: At, names: &[&str]) -> Self {
        let rules = self.game.rules.clone();
        let ids: Vec<_> = names.iter().map(|name| rules.find_building(name).unwrap()).collect();
        self.parts.layout.wonders.extend(ids.iter().filter(|id| rules.buildings[id.index()].wonder));
        self.city(at, |city| city.buildings = ids)
    }

    pub fn gold(self, gold: i32) -> Self {
        self.holdings(|holdings| holdings.stock[rakip_engine::YieldId::GOLD] = gold)
    }

    pub fn excluding(mut self, kind: rakip_engine::CommandKind) -> Self {
        self.exclusions.kinds.push(kind);
        self
    }

    pub fn holdings(mut self, change: impl FnOnce(&mut Holdings)) -> Self {
        change(&mut self.parts.layout.seats[0].holdings);
        self
    }

    pub fn researched(mut self, names: &[&str]) -> Self {
        let research = &mut self.parts.layout.seats[0].holdings.research;
        research.resize(self.game.rules.research.len(), 0);
        names.iter().for_each(|name| research[self.game.rules.find_research(name).unwrap().index()] = 1);
        self
    }

    /// Changes how seat 1 stands with `rival`, and the rival's side to match.
    pub fn relation(mut self, rival: u8, change: impl FnOnce(&mut Relation)) -> Self {
        let seats = &mut self.parts.layout.seats;
        let count = seats.len();
        seats.iter_mut().for_each(|seat| seat.relations.resize(count, Relation::default()));
        let ours = &mut seats[0].relations[Seat(rival).index()];
        ours.met = true;
        change(ours);
        let mut theirs = *ours;
        (theirs.offer_made, theirs.offer_received, theirs.declined_on) =
            (ours.offer_received, ours.offer_made, None);
        seats[Seat(rival).index()].relations[0] = theirs;
        self
    }

    pub fn tile(&self, at: At) -> Tile {
        let (x, y) = self.placement.of(at);
        Tile((y * i64::from(self.parts.width) + x) as u16)
    }

    pub fn item(&self, name: &str) -> Item {
        self.game.rules.find_item(name).unwrap()
    }

    fn steady(self) -> Self {
        STEADY.iter().fold(self, |scene, &(name, value)| scene.knob(name, value))
    }
}

/// Playing it.
impl Scene {
    /// Plans the turn, and checks it as [`Planned::check`] does.
    #[track_caller]
    pub fn check(&self, expected: &[&str]) -> Planned {
        let planned = self.plan();
        planned.check(expected);
        planned
    }

    /// Plans the turn, with a full explanation. The real engine must accept it.
    #[track_caller]
    pub fn plan(&self) -> Planned {
        self.plan_for(Seat(1))
    }

    /// The same for any seat, as if it were the one to move.
    #[track_caller]
    pub fn plan_for(&self, seat: Seat) -> Planned {
        let mut world = self.world_of(seat);
        let view = world.view(seat).unwrap();
        let mut request = Request::new(&view, &self.profile, self.seed);
        (request.memory, request.explain) = (&self.memory, Explain::Full);
        (request.exclusions, request.work_budget) = (self.exclusions.clone(), self.work_budget);
        let plan = plan(&request);
        world.apply(seat, &plan.commands()).unwrap();
        Planned::new(view, plan)
    }

    /// Plays one round, in which the rivals pass. Afterwards seat 1 sees the whole board.
    ///
    /// If the turn took several calls, this gives the last plan with the lines of all.
    #[track_caller]
    pub fn play_round(&mut self) -> Planned {
        let planned = self.play_round_in_fog();
        let known = &mut self.parts.knowledge[0];
        (known.land, known.cities) = (Vec::new(), Vec::new());
        known.sight.fill(Sight::Visible);
        planned
    }

    /// The same, but seat 1 then sees only what its units and cities do.
    #[track_caller]
    pub fn play_round_in_fog(&mut self) -> Planned {
        let (layout, rules) = (&self.parts.layout, &self.game.rules);
        let stays = |index| drawing::has_foothold(rules, layout, Seat::from_index(index));
        assert!(
            (0..layout.seats.len()).any(|index| index > 0 && stays(index)),
            "no rival has a city to last the round"
        );
        let (mut planned, mut world) = (self.plan(), self.world());
        world.apply(Seat(1), &planned.plan.commands()).unwrap();
        while planned.plan.ask_again && world.status().outcome.is_none() {
            (self.parts, self.memory) = (world.to_parts(), planned.plan.memory);
            let earlier = planned.lines;
            planned = self.plan();
            planned.lines.splice(0..0, earlier);
            world.apply(Seat(1), &planned.plan.commands()).unwrap();
        }
        while world.status().outcome.is_none() && world.status().seat != Seat(1) {
            world.apply(world.status().seat, &[Command::EndTurn]).unwrap();
        }
        (self.parts, self.memory) = (world.to_parts(), planned.plan.memory.clone());
        planned
    }

    /// Plays up to `most` rounds, and stops if the match ends.
    #[track_caller]
    pub fn play_rounds(&mut self, most: usize) -> Vec<Planned> {
        (0..most).map_while(|_| self.parts.outcome.is_none().then(|| self.play_round())).collect()
    }

    #[track_caller]
    pub fn view(&self) -> View {
        self.world().view(Seat(1)).unwrap()
    }

    /// The world, once the seats have met whom they see.
    #[track_caller]
    pub fn world(&self) -> World {
        self.world_of(Seat(1))
    }

    #[track_caller]
    fn world_of(&self, to_move: Seat) -> World {
        let mut world =
            World::from_parts(self.game.rules.clone(), WorldParts { to_move, ..self.parts.clone() }).unwrap();
        if world.status().outcome.is_none() {
            world.apply(to_move, &[]).unwrap();
        }
        world
    }
}

pub fn standard() -> Game {
    Game::standard().unwrap()
}

pub fn classic() -> Game {
    Game::classic().unwrap()
}
