//! Sound input for each target, taken from two matches on small boards.

use std::sync::LazyLock;

use prost::Message;
use rakip_arena::{Board, MatchSpec, legal_options};
use rakip_engine::rules::{BuildingId, Effects, UnitKind, UnitKindId};
use rakip_engine::{
    Command, KnowledgeParts, Landform, Sight, Tile, Unit, UnitId, View, World, WorldParts, Yields,
};
use rakip_planner::{Actor, Game, Harm, HostOption, Preview, Product, Roster, SeatChoice};
use rakip_proto::v1;
use rakip_wire::{Library, Recorder, from_json, plan_turn, read_commands, to_json, write_state, write_view};

/// The rulesets that Rakip ships.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::shipped().unwrap());
/// Calls from the opening to the end of a match of `standard`, of both seats.
pub static MOMENTS: LazyLock<Vec<Moment>> = LazyLock::new(|| {
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; 2]);
    spec.board = Board::Sized(12, 10);
    play(spec.start(game()).unwrap().0).into_iter().step_by(7).collect()
});
/// Calls of a match of `empires`, in which seats 1 and 3 are allies.
pub static EMPIRES_MOMENTS: LazyLock<Vec<Moment>> = LazyLock::new(|| {
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; 3]);
    spec.teams = vec![1, 0, 1];
    spec.board = Board::Formed(Landform::OneMass, Some((18, 10)));
    spec.length = empires().rules.find_length("short").ok();
    play(with_fleets(&spec.start(empires()).unwrap().0)).into_iter().step_by(20).collect()
});
/// In the first byte of a state's seed, the bit that picks `empires`.
pub const EMPIRES_BIT: u8 = 4;

/// One call of a match.
pub struct Moment {
    /// The world before it.
    pub world: World,
    /// What the seat to move asked for.
    pub request: v1::PlanTurnRequest,
    /// What it was told to do.
    pub commands: Vec<Command>,
}

/// Ruleset `standard`.
pub fn game() -> &'static Game {
    &LIBRARY.games()[0]
}

/// Ruleset `empires`.
pub fn empires() -> &'static Game {
    LIBRARY.find("empires", "").unwrap()
}

/// The calls of both matches.
pub fn all_moments() -> impl Iterator<Item = &'static Moment> {
    MOMENTS.iter().chain(EMPIRES_MOMENTS.iter())
}

/// A request for a plan for `view`.
pub fn request(view: v1::View) -> v1::PlanTurnRequest {
    let personality = if view.seat == 1 { "opportunist" } else { "expansionist" };
    v1::PlanTurnRequest {
        view: Some(view),
        seed: Some(1),
        personality: personality.to_owned(),
        difficulty: "hard".to_owned(),
        ..Default::default()
    }
}

/// For `readers::view`.
pub fn views() -> Vec<Vec<u8>> {
    all_moments().flat_map(|moment| &moment.request.view).map(Message::encode_to_vec).collect()
}

/// For `readers::host`.
pub fn hosts() -> Vec<Vec<u8>> {
    hosted_requests().iter().map(Message::encode_to_vec).collect()
}

/// Each moment, with its legal commands as options. They take turns in what they cover, and in their tier.
pub fn hosted_requests() -> Vec<v1::PlanTurnRequest> {
    let ask = |(moment, number): (&Moment, usize)| {
        let view = moment.world.view(moment.world.status().seat).unwrap();
        let mut options: Vec<_> =
            legal_options(&view).iter().map(|(_, option)| write_option(&view, option)).collect();
        options.extend(foreign_options(&view));
        let covers =
            (1..=v1::CommandKind::Choose as i32).filter(|kind| number % 4 != 3 || kind % 2 == 0).collect();
        let host = v1::Host { surpluses: Vec::new(), covers, options, independent: number % 3 != 2 };
        let difficulty = ["hard", "master"][number % 2].to_owned();
        v1::PlanTurnRequest { host: Some(host), difficulty, ..moment.request.clone() }
    };
    all_moments().zip(0..).map(ask).collect()
}

/// Those that no shipped ruleset has: purchases, blocked ones, a forced choice and an ability.
fn foreign_options(view: &View) -> Vec<v1::HostOption> {
    let (Some(city), Some(unit)) = (view.cities_of(view.seat()).next(), view.units_of(view.seat()).first())
    else {
        return Vec::new();
    };
    let [city, tile] = [city.tile, unit.tile]
        .map(|tile| view.grid().xy(tile))
        .map(|(x, y)| format!(r#"{{"x": {x}, "y": {y}}}"#));
    let soldier = &view.rules().units.iter().find(|kind| kind.fights()).unwrap().name;
    let purchase = format!(
        r#""city": {city}, "outcomes": [{{"cost": {{"gold": 2}}, "creates": "{soldier}", "ends_at": {tile}}}]"#
    );
    let options = [
        format!(r#"{purchase}, "blocked": {{"occupied": {tile}}}"#),
        format!(r#"{purchase}, "blocked": {{"short_by": {{"gold": 1}}}}"#),
        r#""outcomes": [{"cost": {"gold": 1}, "creates": "mill", "income": {"food": 1}, "score": 2}]"#
            .to_owned(),
        r#""group": "level", "required": true, "outcomes": [{"gain": {"gold": 5}, "learns": "lore"}]"#
            .to_owned(),
        format!(
            r#""unit": {}, "outcomes": [{{"harms": [{{"tile": {tile}, "damage": -9}}], "worth": 1}}]"#,
            unit.id.0
        ),
    ];
    options
        .iter()
        .zip(100_000..)
        .map(|(fields, id)| from_json(&format!(r#"{{"id": {id}, {fields}}}"#)).unwrap())
        .collect()
}

fn write_option(view: &View, option: &HostOption) -> v1::HostOption {
    let tile = |tile: Tile| {
        let (x, y) = view.grid().xy(tile);
        v1::Tile { x: Some(x), y: Some(y) }
    };
    let amounts = |amounts: Yields| {
        let named = view.rules().yields().map(|(id, name)| (name.to_owned(), amounts[id]));
        named.filter(|&(_, amount)| amount != 0).collect()
    };
    let write_harm =
        |harm: &Harm| v1::Harm { tile: Some(tile(harm.tile)), damage: harm.damage, destroys: harm.destroys };
    let write_preview = |preview: &Preview| v1::Preview {
        chance_percent: Some(preview.chance_percent.into()),
        ends_at: preview.ends_at.map(tile),
        harms: preview.harms.iter().map(write_harm).collect(),
        cost: amounts(preview.cost),
        gain: amounts(preview.gain),
        income: amounts(preview.income),
        creates: match preview.product {
            Some(Product::Item(item)) => view.rules().item_name(item).to_owned(),
            Some(Product::Work(work)) => view.rules().work_name(work).to_owned(),
            Some(Product::Unknown) | None => String::new(),
        },
        founds: preview.founds.map(tile),
        takes: preview.takes.map(tile),
        turns: preview.turns.into(),
        can_move: preview.can_move,
        can_attack: preview.can_attack,
        truce_with: preview.truce_with.map_or(0, |seat| seat.0.into()),
        aboard: preview.aboard,
        ..Default::default()
    };
    v1::HostOption {
        id: Some(option.id),
        actor: match option.actor {
            Actor::Unit(id) => Some(v1::host_option::Actor::Unit(id.0)),
            Actor::City(city) => Some(v1::host_option::Actor::City(tile(city))),
            Actor::Seat => None,
        },
        outcomes: option.outcomes.iter().map(write_preview).collect(),
        group: option.group.clone(),
        ..Default::default()
    }
}

/// For `readers::state`.
pub fn states() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for moment in MOMENTS.iter() {
        for first_revision in [1, rakip_engine::REVISION] {
            let parts = WorldParts { first_revision, ..moment.world.to_parts() };
            seeds.push(state_seed(&World::from_parts(game().rules.clone(), parts).unwrap(), 0));
        }
    }
    seeds.extend(EMPIRES_MOMENTS.iter().map(|moment| state_seed(&moment.world, EMPIRES_BIT)));
    seeds
}

fn state_seed(world: &World, ruleset_bit: u8) -> Vec<u8> {
    let state = write_state(world).unwrap().bytes;
    let (_, _, size, packed): (&str, u64, usize, &[u8]) = postcard::from_bytes(&state[14..]).unwrap();
    [vec![state[12] | ruleset_bit], lz4_flex::block::decompress(packed, size).unwrap()].concat()
}

/// For `readers::memory`.
pub fn memories() -> Vec<Vec<u8>> {
    let seed = |(moment, pick): (&Moment, u8)| {
        let (body, _checksum) = moment.request.memory.split_last_chunk::<4>()?;
        Some([&[pick], body].concat())
    };
    all_moments().zip(0..).filter_map(seed).collect()
}

/// For `readers::record`.
pub fn records() -> Vec<Vec<u8>> {
    let forms = |moment: &Moment| {
        let game = LIBRARY.find(&moment.world.position().rules().name, "").unwrap();
        let mut recorder = Recorder::new(game, &moment.world, &Roster::from_entries(Vec::new())).unwrap();
        let (mut after, seat) = (moment.world.clone(), moment.world.status().seat);
        after.apply(seat, &moment.commands).unwrap();
        recorder.push_planned(seat, &moment.commands, &after, moment.request.clone(), 1).unwrap();
        let rules_toml = without_comments(&game.rules.text);
        let record = v1::Record { rules_toml, opponents_toml: String::new(), ..recorder.record().clone() };
        [record.encode_to_vec(), to_json(&record).unwrap().into_bytes()]
    };
    all_moments().step_by(4).flat_map(forms).collect()
}

/// For `readers::ruleset`.
pub fn rulesets() -> Vec<Vec<u8>> {
    let (rules, opponents) = (without_comments(&game().rules.text), without_comments(&game().opponents.text));
    vec![
        format!("{rules}\0{opponents}").into_bytes(),
        rules.into_bytes(),
        without_comments(&empires().rules.text).into_bytes(),
    ]
}

/// Damage to a comment would test nothing.
fn without_comments(toml: &str) -> String {
    toml.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
}

/// A short match on a small board has no use for ships or walls. This gives each seat a loaded transport and a
/// warship on the nearest water, and a city that has every building with a `defence_against`.
fn with_fleets(start: &World) -> World {
    let (position, rules) = (start.position(), start.position().rules());
    let mut world = start.clone();
    for seat in position.seats() {
        world.apply(seat, &[Command::FoundCity { unit: UnitId(1) }, Command::EndTurn]).unwrap();
    }
    let mut parts = WorldParts { step: 0, ..world.to_parts() };
    let find = |wanted: fn(&UnitKind) -> bool| UnitKindId(rules.units.iter().position(wanted).unwrap() as u8);
    let fleet =
        [find(|it| it.capacity > 0), find(|it| it.ship && it.fights()), find(UnitKind::fights_on_land)];
    for city in &mut parts.layout.cities {
        let all = (0..rules.buildings.len() as u8).map(BuildingId);
        city.buildings = all.filter(|id| !rules.buildings[id.index()].defence_against.0.is_empty()).collect();
        city.refresh_fortifications(rules, &[]);
        let units = &mut parts.layout.units;
        let is_free_sea = |&tile: &Tile| {
            Some(position.land(tile).terrain) == rules.map.sea && units.iter().all(|unit| unit.tile != tile)
        };
        let sea = position.grid().tiles().filter(is_free_sea);
        let tile = sea.min_by_key(|&tile| position.grid().distance(city.tile, tile)).unwrap();
        for kind in fleet {
            let last_id = &mut parts.last_ids[usize::from(city.owner.0)];
            *last_id += 1;
            let unit = Unit::new(rules, &Effects::default(), UnitId(*last_id), city.owner, kind, tile);
            units.push(Unit { aboard: !rules.unit(kind).ship, ..unit });
        }
    }
    // The fleets must be in sight. The fog returns as each seat ends its turn.
    parts
        .knowledge
        .fill(KnowledgeParts { sight: vec![Sight::Visible; position.grid().area()], ..Default::default() });
    World::from_parts(rules.clone(), parts).unwrap()
}

fn play(mut world: World) -> Vec<Moment> {
    let (mut moments, mut memories) = (Vec::new(), vec![Vec::new(); world.position().seats().count()]);
    while world.status().outcome.is_none() {
        let seat = world.status().seat;
        let view = world.view(seat).unwrap();
        let request =
            v1::PlanTurnRequest { memory: memories[seat.index()].clone(), ..request(write_view(&view)) };
        let plan = plan_turn(&LIBRARY, &request).unwrap();
        let moment =
            Moment { world: world.clone(), request, commands: read_commands(&view, &plan.commands).unwrap() };
        world.apply(seat, &moment.commands).unwrap();
        memories[seat.index()] = plan.memory;
        moments.push(moment);
    }
    moments
}
