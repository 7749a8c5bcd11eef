//! A match drawn as text, under the `rules.toml` beside this file.
//!
//! Cells are parted by spaces, and a cell stacks any of these:
//!
//! | Signs | Meaning |
//! |---|---|
//! | `.` `g` `f` `~` | plains (the default), grass, forest, water |
//! | `H` `R` `X` `V` | horses, a ruin, a camp, a village |
//! | `1` to `9` | the owner of what follows |
//! | `C` | a city; each seat's first is its capital |
//! | `p` `s` `a` `c` `r` `z` `m` `b` | settler, spear, archer, catapult, rider, zealot, medic, bandit |
//! | `w` | a worker, under [`local_rules`] |
//! | `o` `^` | ocean and mountain, under [`sea_rules`] |
//! | `t` `n` `k` `e` | ferry, frigate, longship and marine, under [`sea_rules`] |
//!
//! A land unit on water that it cannot enter is aboard.

use std::sync::Arc;

use rakip_engine::rules::{Effects, NodeId, TerrainId, UnitKindId};
use rakip_engine::*;

pub const RULES: &str = include_str!("rules.toml");
const UNIT_SIGNS: [(char, &str); 13] = [
    ('p', "settler"),
    ('s', "spear"),
    ('a', "archer"),
    ('c', "catapult"),
    ('r', "rider"),
    ('z', "zealot"),
    ('m', "medic"),
    ('b', "bandit"),
    ('w', "worker"),
    ('t', "ferry"),
    ('n', "frigate"),
    ('k', "longship"),
    ('e', "marine"),
];

/// A change to a ruleset: some of its text, and what takes its place wherever it stands.
pub type Change<'a> = (&'a str, &'a str);

pub const DICE: Change = ("# dice", "dice = { volleys = 4 }");
pub const STACKS: Change = ("# stacks", "stacks = { size = 2 }");
pub const DYING_STACKS: Change = ("# stacks", "stacks = { size = 2, dies_together = true }");
pub const ZONES: Change = ("zones = false", "zones = true");
pub const ADVANCES: Change = ("victor_advances = false", "victor_advances = true");
pub const OPEN_CITIES: Change =
    ("health = 100\ndefence = 10\ncaptured_health_percent = 50", "cover_percent = 50");

/// `sea.toml`, beside this file, which has classes, ships and science.
pub fn sea_rules(changes: &[Change]) -> String {
    let mut text = include_str!("sea.toml").to_owned();
    for (from, to) in changes {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    text
}

/// [`RULES`] with an economy in each city, and all that `classic` adds.
pub fn local_rules() -> String {
    let units = r#"{ name = "worker", role = "worker", cost = 8, health = 50, defence = 5, moves = 2, sight = 1 },
        { name = "guard", role = "melee", cost = 12, health = 100, attack = 5, defence = 5, moves = 2, sight = 2, obsolete_with = "drill" },
        ]
        roads = { turns = 2, move_cost = 1, income = { gold = 1 } }
        pollution = { above_population = 2, percent_per_citizen = 100, income_percent = 50, turns = 1 }
        improvements = [
          { name = "field", terrain = ["plains"], turns = 2, income = { food = 2 } },
          { name = "mine", terrain = ["plains", "forest"], turns = 1, income = { production = 3 }, needs_research = "drill" },
        ]
        buildings = ["#;
    let buildings = r#"{ score = 7 } },
        { name = "harbour", cost = 4, needs_terrain = ["water"] },
        { name = "sewer", cost = 4, effects = { clean_percent = 100 } },
        { name = "bastion", cost = 8, wonder = true, supplies = "walls" },
        { name = "gardens", cost = 4, wonder = true, supplies = "farm" },
        { name = "palace", cost = 4, palace = true },
        { name = "mint", cost = 1, coinage_percent = 50 },"#;
    let changes = [
        ("]\n\nbuildings = [", units),
        ("{ score = 7 } },", buildings),
        ("idle_research = \"wisdom\"", "local = true\nfood_per_citizen = 2"),
        ("name = \"archer\",", "name = \"archer\", upkeep = 2,"),
    ];
    changes.into_iter().fold(RULES.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

pub type At = (i64, i64);

pub struct Game {
    pub world: World,
    /// What each seat saw of the last command list.
    events: Vec<Vec<Event>>,
}

impl Game {
    pub fn new(text: &str) -> Self {
        Self::under(RULES, text)
    }

    pub fn local(text: &str) -> Self {
        Self::under(&local_rules(), text)
    }

    pub fn at_sea(changes: &[Change], text: &str) -> Self {
        Self::under(&sea_rules(changes), text)
    }

    pub fn under(rules: &str, text: &str) -> Self {
        Self::in_teams(rules, &[], text)
    }

    /// `teams` are by seat.
    pub fn in_teams(rules: &str, teams: &[u8], text: &str) -> Self {
        let rules = Rules::parse(rules).unwrap();
        let rows: Vec<Vec<&str>> = text.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        let grid = rules.board(rows[0].len(), rows.len()).unwrap();
        let seats = text.chars().filter_map(|sign| sign.to_digit(10)).max().unwrap() as usize;
        let mut parts = WorldParts::default();
        (parts.width, parts.height) = (grid.width() as u32, grid.height() as u32);
        (parts.layout.turn, parts.to_move, parts.last_ids) = (1, Seat(1), vec![0; seats + 1]);
        parts.layout.seats = vec![SeatState::default(); seats];
        for (state, &team) in parts.layout.seats.iter_mut().zip(teams) {
            state.team = team;
        }
        for (tile, cell) in grid.tiles().zip(rows.concat()) {
            draw(&rules, &mut parts, tile, cell);
        }
        parts.layout.derive_territory(&rules, &grid);
        let sight = |index| first_sight(&rules, &grid, &parts.layout, Seat::from_index(index));
        parts.knowledge = (0..seats).map(sight).collect();
        let mut game = Self { world: World::from_parts(rules, parts).unwrap(), events: Vec::new() };
        // An empty list lets the seats meet whom they see.
        game.play(1, &[]);
        game
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut WorldParts)) {
        let mut parts = self.world.to_parts();
        change(&mut parts);
        self.world = World::from_parts(self.rules(), parts).unwrap();
    }

    pub fn edit_unit(&mut self, at: At, change: impl FnOnce(&mut Unit)) {
        let tile = self.tile(at);
        self.edit(|parts| change(parts.layout.units.iter_mut().find(|unit| unit.tile == tile).unwrap()));
    }

    pub fn edit_city(&mut self, at: At, change: impl FnOnce(&mut City)) {
        let tile = self.tile(at);
        self.edit(|parts| change(parts.layout.cities.iter_mut().find(|city| city.tile == tile).unwrap()));
    }

    pub fn edit_holdings(&mut self, seat: u8, change: impl FnOnce(&mut Holdings)) {
        self.edit(|parts| change(&mut parts.layout.seats[Seat(seat).index()].holdings));
    }

    pub fn edit_land(&mut self, at: At, change: impl FnOnce(&mut Land)) {
        let tile = self.tile(at);
        self.edit(|parts| change(&mut parts.layout.land[tile.index()]));
    }

    pub fn learn(&mut self, seat: u8, research: &str) {
        let (node, nodes) = (self.rules().find_research(research).unwrap(), self.rules().research.len());
        self.edit_holdings(seat, |holdings| {
            holdings.research.resize(nodes, 0);
            holdings.research[node.index()] = 1;
        });
    }

    /// Why the world refuses `command`.
    #[track_caller]
    pub fn refusal(&mut self, seat: u8, command: Command) -> Rejection {
        self.world.apply(Seat(seat), &[command]).unwrap_err().reason
    }

    pub fn set_length(&mut self, name: &str) {
        let length = self.rules().find_length(name).unwrap();
        self.edit(|parts| parts.layout.length = length);
    }

    /// Applies a list, and checks that the state which it leaves can be stored and sent.
    #[track_caller]
    pub fn play(&mut self, seat: u8, commands: &[Command]) {
        let seats: Vec<Seat> = self.position().seats().collect();
        self.events = self.world.apply_watched(Seat(seat), commands, &seats).unwrap();
        let parts = self.world.to_parts();
        assert_eq!(World::from_parts(self.rules(), parts.clone()).unwrap().to_parts(), parts);
        for view in seats.iter().map(|seat| self.view(seat.0)) {
            let (grid, layout) = (view.grid().clone(), view.layout().clone());
            let sent = View::new(self.rules(), grid, layout, view.seat(), view.sight().to_vec()).unwrap();
            for rival in view.seats() {
                assert_eq!(sent.relation(view.seat(), rival), view.relation(view.seat(), rival));
            }
            assert_eq!((sent.units(), sent.cities()), (view.units(), view.cities()));
        }
    }

    /// Ends turns until the next round begins or the match is over.
    pub fn finish_round(&mut self) {
        let turn = self.position().turn();
        while self.position().turn() == turn && self.world.status().outcome.is_none() {
            self.play(self.world.status().seat.0, &[Command::EndTurn]);
        }
    }

    pub fn rules(&self) -> Arc<Rules> {
        self.position().rules().clone()
    }

    pub fn position(&self) -> &Position {
        self.world.position()
    }

    pub fn view(&self, seat: u8) -> View {
        self.world.view(Seat(seat)).unwrap()
    }

    pub fn tile(&self, (x, y): At) -> Tile {
        self.position().grid().tile(x, y).unwrap()
    }

    pub fn tiles(&self, places: &[At]) -> Vec<Tile> {
        places.iter().map(|&at| self.tile(at)).collect()
    }

    pub fn land(&self, at: At) -> Land {
        *self.position().land(self.tile(at))
    }

    #[track_caller]
    pub fn unit(&self, at: At) -> Unit {
        *self.position().defender(self.tile(at)).unwrap()
    }

    /// The unit on a tile that has this sign.
    #[track_caller]
    pub fn one(&self, sign: char, at: At) -> Unit {
        let kind = kind_of(&self.rules(), sign);
        *self.position().units_at(self.tile(at)).find(|unit| Some(unit.kind) == kind).unwrap()
    }

    /// The signs of the units on a tile, in alphabetical order.
    pub fn signs(&self, at: At) -> String {
        let sign =
            |unit: &Unit| UNIT_SIGNS.iter().find(|it| it.1 == self.position().kind(unit).name).unwrap().0;
        let mut signs: Vec<char> = self.position().units_at(self.tile(at)).map(sign).collect();
        signs.sort_unstable();
        signs.into_iter().collect()
    }

    /// Why the last of `commands` is refused to seat 1. Its view and the world must agree.
    #[track_caller]
    pub fn last_refusal(&self, commands: &[Command]) -> Rejection {
        let (mut view, (last, earlier)) = (self.view(1), commands.split_last().unwrap());
        for command in earlier {
            view.apply(command).unwrap();
        }
        let reason = view.apply(last).unwrap_err();
        assert_eq!(
            self.world.clone().apply(Seat(1), commands),
            Err(Rejected { index: earlier.len(), reason })
        );
        reason
    }

    /// What seat 1 expects of `command`.
    #[track_caller]
    pub fn preview(&self, command: &Command) -> Effect {
        self.view(1).apply(command).unwrap()
    }

    /// The same match with other dice.
    pub fn rerolled(&self, seed: u64) -> Self {
        let parts = WorldParts { seed, ..self.world.to_parts() };
        Self { world: World::from_parts(self.rules(), parts).unwrap(), events: Vec::new() }
    }

    pub fn is_empty(&self, at: At) -> bool {
        self.position().defender(self.tile(at)).is_none()
    }

    #[track_caller]
    pub fn city(&self, at: At) -> &City {
        self.position().city_at(self.tile(at)).unwrap()
    }

    pub fn holdings(&self, seat: u8) -> &Holdings {
        self.position().holdings(Seat(seat))
    }

    pub fn level(&self, seat: u8, research: &str) -> u16 {
        self.holdings(seat).level(self.rules().find_research(research).unwrap())
    }

    pub fn item(&self, name: &str) -> Item {
        self.rules().find_item(name).unwrap()
    }

    /// The events of one kind that `seat` saw during the last list.
    pub fn seen(&self, seat: u8, kind: EventKind) -> Vec<&Event> {
        self.events[Seat(seat).index()].iter().filter(|event| event.kind == kind).collect()
    }

    pub fn walk(&self, from: At, path: &[At]) -> Command {
        Command::Move { unit: self.unit(from).id, path: self.tiles(path) }
    }

    /// A move of the unit with this sign.
    pub fn send(&self, sign: char, from: At, path: &[At]) -> Command {
        Command::Move { unit: self.one(sign, from).id, path: self.tiles(path) }
    }

    /// An attack by the unit with this sign.
    pub fn strike(&self, sign: char, from: At, target: At) -> Command {
        Command::Attack { unit: self.one(sign, from).id, target: self.tile(target) }
    }

    pub fn set_aboard(&self, sign: char, at: At, aboard: bool) -> Command {
        Command::SetAboard { unit: self.one(sign, at).id, aboard }
    }

    pub fn research(&self, name: &str) -> Command {
        Command::SetResearch { research: self.rules().find_research(name).unwrap() }
    }

    pub fn attack(&self, from: At, target: At) -> Command {
        Command::Attack { unit: self.unit(from).id, target: self.tile(target) }
    }

    pub fn fortify(&self, at: At) -> Command {
        Command::Fortify { unit: self.unit(at).id }
    }

    pub fn found(&self, at: At) -> Command {
        Command::FoundCity { unit: self.unit(at).id }
    }

    pub fn queue(&self, at: At, names: &[&str]) -> Command {
        Command::SetQueue { city: self.tile(at), items: names.iter().map(|name| self.item(name)).collect() }
    }

    pub fn improve(&self, at: At, work: &str) -> Command {
        Command::Improve { unit: self.unit(at).id, work: self.rules().find_work(work).unwrap() }
    }

    pub fn rush(&self, at: At) -> Command {
        Command::Rush { city: self.tile(at) }
    }
}

fn kind_of(rules: &Rules, sign: char) -> Option<UnitKindId> {
    let (_, name) = UNIT_SIGNS.iter().find(|it| it.0 == sign)?;
    Some(rules.find_unit(name).unwrap())
}

fn draw(rules: &Rules, parts: &mut WorldParts, tile: Tile, cell: &str) {
    let (layout, unschooled) = (&mut parts.layout, Effects::default());
    let (mut land, mut owner) = (Land::bare(TerrainId(0)), Seat::NEUTRAL);
    for sign in cell.chars() {
        match (sign, kind_of(rules, sign)) {
            ('1'..='9', _) => owner = Seat(sign as u8 - b'0'),
            ('H', _) => land.node = Some(NodeId(0)),
            ('R', _) => land.site = Some(Site::Ruin),
            ('X', _) => land.site = Some(Site::Camp),
            ('V', _) => layout.cities.extend(City::village(rules, tile)),
            ('C', _) => {
                let mut city = City::new(rules, &unschooled, owner, tile);
                city.capital = layout.cities.iter().all(|other| other.owner != owner);
                layout.cities.push(city);
            }
            (_, Some(kind)) => {
                let last_id = &mut parts.last_ids[usize::from(owner.0)];
                *last_id += 1;
                let mut unit = Unit::new(rules, &unschooled, UnitId(*last_id), owner, kind, tile);
                unit.camp = (owner == Seat::NEUTRAL).then_some(tile);
                let can_stand = rules.terrain_cost(rules.movement_class(kind), land.terrain).is_some();
                unit.aboard = !can_stand && !rules.unit(kind).ship;
                layout.units.push(unit);
            }
            _ => {
                let terrain = rules.terrain.iter().position(|terrain| terrain.symbol == sign).unwrap();
                land.terrain = TerrainId(terrain as u8);
            }
        }
    }
    layout.land.push(land);
}

fn first_sight(rules: &Rules, grid: &Grid, layout: &Layout, seat: Seat) -> KnowledgeParts {
    let units = layout.units.iter().map(|unit| (unit.owner, unit.tile, rules.unit(unit.kind).sight));
    let cities = layout.cities.iter().map(|city| (city.owner, city.tile, rules.city.sight));
    let mut knowledge =
        KnowledgeParts { sight: vec![Sight::Unseen; grid.area()], ..KnowledgeParts::default() };
    let team = |owner: Seat| layout.seats.get(owner.index()).map_or(0, |state| state.team);
    let shares_sight = |owner| owner == seat || team(seat) != 0 && team(owner) == team(seat);
    for (_, centre, radius) in units.chain(cities).filter(|&(owner, ..)| shares_sight(owner)) {
        grid.within(centre, radius).for_each(|tile| knowledge.sight[tile.index()] = Sight::Visible);
    }
    knowledge
}
