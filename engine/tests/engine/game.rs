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

use std::sync::Arc;

use rakip_engine::rules::{Effects, NodeId, TerrainId, UnitKindId};
use rakip_engine::*;

pub const RULES: &str = include_str!("rules.toml");
const UNIT_SIGNS: &str = "psacrzmbw";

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

    pub fn under(rules: &str, text: &str) -> Self {
        let rules = Rules::parse(rules).unwrap();
        let rows: Vec<Vec<&str>> = text.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        let grid = rules.board(rows[0].len(), rows.len()).unwrap();
        let seats = text.chars().filter_map(|sign| sign.to_digit(10)).max().unwrap() as usize;
        let mut parts = WorldParts::default();
        (parts.width, parts.height) = (grid.width() as u32, grid.height() as u32);
        (parts.layout.turn, parts.to_move, parts.last_ids) = (1, Seat(1), vec![0; seats + 1]);
        parts.layout.seats = vec![SeatState::default(); seats];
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

fn draw(rules: &Rules, parts: &mut WorldParts, tile: Tile, cell: &str) {
    let (layout, unschooled) = (&mut parts.layout, Effects::default());
    let (mut land, mut owner) = (Land::bare(TerrainId(0)), Seat::NEUTRAL);
    for sign in cell.chars() {
        match (sign, UNIT_SIGNS.find(sign)) {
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
                let kind = UnitKindId(kind as u8);
                let mut unit = Unit::new(rules, &unschooled, UnitId(*last_id), owner, kind, tile);
                unit.camp = (owner == Seat::NEUTRAL).then_some(tile);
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
    for (_, centre, radius) in units.chain(cities).filter(|&(owner, ..)| owner == seat) {
        grid.within(centre, radius).for_each(|tile| knowledge.sight[tile.index()] = Sight::Visible);
    }
    knowledge
}
