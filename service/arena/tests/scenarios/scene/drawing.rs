//! Reads a board. Cells are parted by spaces, and a cell stacks any of these:
//!
//! | Signs | Meaning |
//! |---|---|
//! | `.` `g` `f` `h` `^` `~` | terrain, by its symbol; plains by default |
//! | `H` `I` `W` | horses, iron, wheat |
//! | `R` `X` `V` | a ruin, a camp, a village |
//! | `1` to `9` | the owner of what follows |
//! | `C` `*` | a city, and a mark that makes it the capital. On a board with no such mark, each seat's first is |
//! | `e` `p` `s` `a` `r` `c` `z` `m` `b` | scout, pioneer, spearman, archer, raider, siege, forlorn hope, healer, bandit |
//! | `?` `:` | seat 1 has never seen the tile, or only remembers it. It sees all the others |
//!
//! Under `classic` the units and nodes are other ones, and tiles can be improved:
//!
//! | Signs | Meaning |
//! |---|---|
//! | `H` `I` `W` `G` `F` | horses, iron, wheat, gems, fish |
//! | `e` `p` `w` `s` `x` `a` `r` `c` | explorer, settlers, workers, warriors, phalanx, archers, horsemen, catapult |
//! | `=` `%` `i` `m` | a road, pollution, irrigation, a mine |
//!
//! `empires` has those of `classic`, with spearmen for the phalanx, and these. A land unit on the sea is aboard.
//!
//! | Signs | Meaning |
//! |---|---|
//! | `o` | ocean, which no ship enters without navigation |
//! | `t` `n` `z` | raft, galley, swordsmen |

use rakip_engine::rules::{Effects, Role, TerrainId, UnitKindId};
use rakip_engine::*;

/// The signs of units, nodes and improvements, each in the ruleset's order.
const STANDARD: [&str; 3] = ["epsarczmb", "HIW", ""];
const CLASSIC: [&str; 3] = ["epwsxarc", "HIWGF", "im"];
const EMPIRES: [&str; 3] = ["epwsxartnzc", "HIWGF", "im"];

pub fn read(rules: &Rules, text: &str) -> WorldParts {
    let rows: Vec<Vec<&str>> = text.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "the board's rows differ in length");
    let grid = rules.board(rows[0].len(), rows.len()).unwrap();
    let seats = text.chars().filter_map(|sign| sign.to_digit(10)).max().unwrap().max(2) as usize;
    let mut parts = WorldParts::default();
    (parts.width, parts.height) = (grid.width() as u32, grid.height() as u32);
    (parts.layout.turn, parts.layout.length, parts.to_move) = (1, rules.default_length(), Seat(1));
    (parts.layout.seats, parts.last_ids) = (vec![SeatState::default(); seats], vec![0; seats + 1]);
    let cells = rows.concat();
    for (tile, cell) in grid.tiles().zip(&cells) {
        draw(rules, &mut parts, tile, cell);
    }
    if text.contains('*') {
        for city in &mut parts.layout.cities {
            city.capital = cells[city.tile.index()].contains('*');
        }
    }
    parts.layout.derive_territory(rules, &grid);
    let all_seeing = KnowledgeParts { sight: vec![Sight::Visible; grid.area()], ..KnowledgeParts::default() };
    parts.knowledge = vec![all_seeing; seats];
    parts.knowledge[0] = first_seat_knowledge(&parts.layout, &cells);
    parts
}

/// Whether `seat` would stay in the match at the end of a turn.
pub fn has_foothold(rules: &Rules, layout: &Layout, seat: Seat) -> bool {
    layout.cities.iter().any(|city| city.owner == seat)
        || layout.units.iter().any(|unit| unit.owner == seat && rules.unit(unit.kind).role == Role::Settler)
}

fn draw(rules: &Rules, parts: &mut WorldParts, tile: Tile, cell: &str) {
    let (layout, unschooled) = (&mut parts.layout, Effects::default());
    let (mut land, mut owner) = (Land::bare(TerrainId(0)), Seat::NEUTRAL);
    let [units, nodes, improvements] = match rules.name.as_str() {
        "classic" => CLASSIC,
        "empires" => EMPIRES,
        _ => STANDARD,
    };
    for sign in cell.chars() {
        match (sign, units.find(sign), nodes.find(sign)) {
            ('=', ..) => land.road = true,
            ('%', ..) => land.polluted = true,
            _ if improvements.contains(sign) => {
                land.improvement = improvements.find(sign).map(|id| rules::ImprovementId(id as u8));
            }
            ('?' | ':' | '*', ..) => {}
            ('1'..='9', ..) => owner = Seat(sign as u8 - b'0'),
            ('R', ..) => land.site = Some(Site::Ruin),
            ('X', ..) => land.site = Some(Site::Camp),
            ('V', ..) => layout.cities.extend(City::village(rules, tile)),
            ('C', ..) => {
                let mut city = City::new(rules, &unschooled, owner, tile);
                city.capital = layout.cities.iter().all(|other| other.owner != owner);
                layout.cities.push(city);
            }
            (_, _, Some(node)) => land.node = Some(rules::NodeId(node as u8)),
            (_, Some(kind), _) => {
                let last_id = &mut parts.last_ids[usize::from(owner.0)];
                *last_id += 1;
                let kind = UnitKindId(kind as u8);
                let mut unit = Unit::new(rules, &unschooled, UnitId(*last_id), owner, kind, tile);
                unit.camp = (owner == Seat::NEUTRAL).then_some(tile);
                unit.aboard = rules.is_water(land.terrain) && !rules.unit(kind).ship;
                layout.units.push(unit);
            }
            _ => {
                let terrain = rules.terrain.iter().position(|terrain| terrain.symbol == sign);
                land.terrain = TerrainId(terrain.unwrap_or_else(|| panic!("unknown sign {sign:?}")) as u8);
            }
        }
    }
    layout.land.push(land);
}

fn first_seat_knowledge(layout: &Layout, cells: &[&str]) -> KnowledgeParts {
    let mut knowledge = KnowledgeParts::default();
    for (cell, &land) in cells.iter().zip(&layout.land) {
        knowledge.sight.push(match (cell.contains('?'), cell.contains(':')) {
            (true, _) => Sight::Unseen,
            (_, true) => Sight::Remembered,
            _ => Sight::Visible,
        });
        knowledge.land.extend(cell.contains(':').then_some(land));
    }
    for city in layout.cities.iter().filter(|city| cells[city.tile.index()].contains(':')) {
        let mut snapshot = city.clone();
        snapshot.last_seen = Some(1);
        knowledge.cities.push(snapshot);
    }
    knowledge
}
