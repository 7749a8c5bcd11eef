//! A board as rows of text, four characters to a tile.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rakip_engine::rules::Terrain;
use rakip_engine::{Position, Rules, Seat, Shape, Sight, Site, Tile, View};

use super::{listed, pieces};

const CITY: char = '#';
const CAPITAL: char = '@';
const GARRISON: char = '+';
const STACK: char = '&';
const NODE: char = '$';
const RUIN: char = '*';
const CAMP: char = '!';
const POLLUTION: char = '%';
const ROAD: char = '=';

/// What one seat knows, cut down to the part that it has seen.
pub fn of_view(view: &View) -> String {
    draw(view, Some(view.seat()), |tile| view.sight()[tile.index()])
}

/// The whole board, with no fog.
pub fn of_world(position: &Position) -> String {
    draw(position, None, |_| Sight::Visible)
}

/// What the characters of a map stand for.
pub fn legend(rules: &Rules) -> String {
    let terrain = listed(rules.terrain.iter().map(|terrain| format!("{} {}", terrain.symbol, terrain.name)));
    let units = rules.units.iter().zip(unit_marks(rules)).map(|(kind, mark)| format!("{mark} {}", kind.name));
    let (units, unseen) = (listed(units), Terrain::UNKNOWN_SYMBOL);
    let improvements = rules.improvements.iter().zip(improvement_marks(rules));
    let works = listed(
        (rules.pollution.iter().map(|_| format!("{POLLUTION} pollution")))
            .chain(improvements.map(|(improvement, mark)| format!("{mark} {}", improvement.name)))
            .chain(rules.roads.iter().map(|_| format!("{ROAD} road"))),
    );
    let works = if works.is_empty() { works } else { format!("Works:  after the terrain, {works}\n") };
    let stacks = if rules.features.shared_tiles {
        format!(
            "\nStacks: {STACK} before a tile with several units. It shows their defender, and all are listed below the map"
        )
    } else {
        String::new()
    };
    format!(
        "Land:   {terrain}; {NODE} resource, {RUIN} ruin, {CAMP} camp\n\
         {works}\
         Fog:    {unseen} never seen, ( ) remembered and out of sight\n\
         Cities: {CAPITAL} capital, {CITY} city, then its seat (0 for a village), then {GARRISON} if a unit is in it\n\
         Units:  {units}; then the seat{stacks}"
    )
}

/// The rows, and below them the units that their cells have no room for.
fn draw(position: &Position, viewer: Option<Seat>, sight: impl Fn(Tile) -> Sight) -> String {
    let (grid, rules) = (position.grid(), position.rules());
    let (units, improvements) = (unit_marks(rules), improvement_marks(rules));
    let content = |tile| content(position, tile, &units, &improvements);
    let known = grid.tiles().filter(|&tile| sight(tile) != Sight::Unseen);
    let (xs, ys): (Vec<_>, Vec<_>) = known.map(|tile| grid.xy(tile)).unzip();
    let columns = with_margin(&xs, grid.width());
    let mut lines = vec![format!("    {}", columns.clone().map(|x| format!(" {x:<3}")).collect::<String>())];
    for y in with_margin(&ys, grid.height()) {
        let shift = if grid.shape() == Shape::Hex && y % 2 == 1 { "  " } else { "" };
        let tiles = columns.clone().filter_map(|x| grid.tile(x.into(), y.into()));
        let cells = tiles.map(|tile| match sight(tile) {
            Sight::Unseen => format!(" {}  ", Terrain::UNKNOWN_SYMBOL),
            Sight::Remembered => format!("{:<4}", format!("({:.2})", content(tile))),
            Sight::Visible if position.units_at(tile).count() > 1 => format!("{STACK}{:<3.3}", content(tile)),
            Sight::Visible => format!(" {:<3.3}", content(tile)),
        });
        lines.push(format!("{y:>3} {shift}{}", cells.collect::<String>()));
    }
    lines.extend(pieces::stacks(position, viewer));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The span of `coordinates` and one more on each side, which shows where the fog begins.
fn with_margin(coordinates: &[i32], size: usize) -> RangeInclusive<i32> {
    let (least, most) = (coordinates.iter().min(), coordinates.iter().max());
    least.map_or(0, |least| (least - 1).max(0))..=most.map_or(0, |most| (most + 1).min(size as i32 - 1))
}

/// The marks of a tile, with those that matter most first, since a cell may not hold them all.
fn content(position: &Position, tile: Tile, unit_marks: &[String], improvement_marks: &[char]) -> String {
    let (land, unit) = (position.land(tile), position.defender(tile));
    if let Some(city) = position.city_at(tile) {
        let marks = [if city.capital { CAPITAL } else { CITY }, seat_mark(city.owner)];
        return marks.into_iter().chain(unit.map(|_| GARRISON)).collect();
    }
    if let Some(unit) = unit {
        return format!("{}{}", unit_marks[unit.kind.index()], seat_mark(unit.owner));
    }
    let site = land.site.map(|site| if site == Site::Camp { CAMP } else { RUIN });
    let terrain = position.rules().terrain.get(land.terrain.index()).map(|terrain| terrain.symbol);
    let improvement = land.improvement.map(|id| improvement_marks[id.index()]);
    let (pollution, road) = (land.polluted.then_some(POLLUTION), land.road.then_some(ROAD));
    [terrain, pollution, site.or(land.node.map(|_| NODE)), improvement, road].into_iter().flatten().collect()
}

/// A small letter for each improvement, from its name where that tells it from those before it.
fn improvement_marks(rules: &Rules) -> Vec<char> {
    let mut taken = BTreeSet::new();
    let mut mark = |name: &str| {
        let letters = name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
        letters.map(|letter| letter.to_ascii_lowercase()).find(|&letter| taken.insert(letter)).unwrap_or('&')
    };
    rules.improvements.iter().map(|improvement| mark(&improvement.name)).collect()
}

/// As in a view's `owner` rows: seats past 9 are letters.
fn seat_mark(seat: Seat) -> char {
    char::from_digit(seat.0.into(), 36).unwrap_or('?')
}

/// Two letters for each kind of unit, from its name where that tells it from the kinds before it.
fn unit_marks(rules: &Rules) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let mut mark = |name: &str| {
        let letters = || name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
        let pairs = letters().enumerate().flat_map(|(index, first)| {
            let first = first.to_ascii_uppercase();
            letters().skip(index + 1).map(move |second| format!("{first}{}", second.to_ascii_lowercase()))
        });
        pairs.into_iter().find(|pair| taken.insert(pair.clone())).unwrap_or_default()
    };
    rules.units.iter().map(|kind| mark(&kind.name)).collect()
}
