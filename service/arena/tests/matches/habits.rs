//! The habits of the three shipped personalities in three-way matches, judged from their views and commands.

use std::error::Error;

use rakip_arena::{Match, MatchSpec, Report, SeatReport, Turn};
use rakip_engine::rules::Role;
use rakip_engine::{Command, CommandKind, Item, Seat, Tile, View};
use rakip_planner::{Explain, Game, SeatChoice};
use rayon::prelude::*;

pub type Failure = Box<dyn Error + Send + Sync>;

pub const PERSONALITIES: [&str; 3] = ["expansionist", "defensive", "opportunist"];
const SEATINGS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// One personality's part in one match.
#[derive(Default)]
pub struct Part {
    pub report: SeatReport,
    pub won: bool,
    /// Each time that it broke a "never" or an "only".
    pub exceptions: Vec<&'static str>,
    sites: Share,
    at_home: Share,
    /// Turns on which its army was after a seat that looked weaker, of those on which it saw that seat's soldiers.
    after_the_weak: Share,
    siege_when_ready: Share,
    /// Before the wake-up turn.
    attacks_abroad: u32,
    /// The soldiers that it queued while it could have queued a Raider, by name.
    queued_with_horses: Vec<String>,
}

#[derive(Default, Clone, Copy)]
struct Share(u32, u32);

/// A figure for each personality, in the order of [`PERSONALITIES`].
pub type Row = (String, [f64; 3]);

pub fn play(game: &Game, tier: &str, seeds: std::ops::Range<u64>) -> Result<Vec<[Part; 3]>, Failure> {
    seeds.into_par_iter().map(|seed| play_one(game, tier, seed)).collect()
}

pub fn table(game: &Game, played: &[[Part; 3]]) -> Vec<Row> {
    let share = |title: &str, scale: f64, of: &dyn Fn(&Part) -> Share| {
        let sum = |who: usize| played.iter().map(|parts| of(&parts[who])).fold(Share(0, 0), Share::plus);
        let figure = |Share(part, whole)| scale * f64::from(part) / f64::from(whole.max(1));
        (title.to_owned(), [0, 1, 2].map(|who| figure(sum(who))))
    };
    let mean =
        |title: &str, of: &dyn Fn(&SeatReport) -> u32| share(title, 1.0, &|part| Share(of(&part.report), 1));
    let percent =
        |title: &str, of: &dyn Fn(&Part) -> bool| share(title, 100.0, &|part| Share(of(part).into(), 1));
    let mut rows = vec![
        percent("Wins, %", &|part| part.won),
        mean("Cities on turn 20", &|seat| seat.after_turn(20).cities),
        share("Soldiers a city on turn 20", 1.0, &|part| {
            Share(part.report.after_turn(20).soldiers, part.report.after_turn(20).cities)
        }),
        mean("Soldiers on turn 20", &|seat| seat.after_turn(20).soldiers),
        share("Resource nodes claimed by its second and third cities, each", 1.0, &|part| part.sites),
        share("Soldiers inside its territory before the wake-up turn, %", 100.0, &|part| part.at_home),
        share("Attacks outside its land before the wake-up turn", 1.0, &|part| Share(part.attacks_abroad, 1)),
        share("Army's target is the weaker, %", 100.0, &|part| part.after_the_weak),
        percent("Attacked two rivals in one turn, %", &|part| part.report.most_fronts > 1),
        mean("Rivals' cities taken", &|seat| seat.cities_taken),
        mean("Cities lost", &|seat| seat.cities_lost),
        share("Siege among soldiers queued once the quota is full, %", 100.0, &|part| part.siege_when_ready),
    ];
    for name in ["spearman", "archer", "raider"] {
        rows.push(share(&format!("With horses, `{name}` among soldiers queued, %"), 100.0, &|part| {
            let queued = &part.queued_with_horses;
            Share(queued.iter().filter(|&it| it == name).count() as u32, queued.len() as u32)
        }));
    }
    for kind in [CommandKind::Fortify, CommandKind::Rush, CommandKind::OfferTruce, CommandKind::AcceptTruce] {
        rows.push(mean(&format!("`{}` commands", kind.code()), &|seat| seat.gave(kind)));
    }
    for item in game.rules.items() {
        let name = game.rules.item_name(item);
        rows.push(match item {
            Item::Research(_) => {
                percent(&format!("`{name}` researched, %"), &|part| part.report.researched.contains(&item))
            }
            _ => mean(&format!("`{name}` queued"), &|seat| seat.queued.get(&item).copied().unwrap_or(0)),
        });
    }
    let harp = |item: &&Item| matches!(**item, Item::Research(node) if game.rules.research[node.index()].branch.as_deref() == Some("harp"));
    rows.push(percent("All five harp nodes, %", &|part| {
        part.report.researched.iter().filter(harp).count() == 5
    }));
    rows.push(share("Exceptions to a \"never\" or an \"only\", in all", played.len() as f64, &|part| {
        Share(part.exceptions.len() as u32, 1)
    }));
    rows
}

fn play_one(game: &Game, tier: &str, seed: u64) -> Result<[Part; 3], Failure> {
    let who_sits = SEATINGS[(seed % 6) as usize];
    let mut spec =
        MatchSpec::new(seed, who_sits.map(|who| SeatChoice::computer(PERSONALITIES[who], tier)).into());
    spec.start_bonus = false;
    let mut parts: [Part; 3] = Default::default();
    let Report { outcome, seats, .. } =
        Match::of_planners(game, &spec, Explain::Summary)?.report(|turn, _| {
            let who = who_sits[turn.before.seat.index()];
            parts[who].watch(PERSONALITIES[who], turn);
        })?;
    for (index, report) in seats.into_iter().enumerate() {
        let part = &mut parts[who_sits[index]];
        (part.report, part.won) = (report, outcome.winner == Some(Seat::from_index(index)));
    }
    Ok(parts)
}

impl Part {
    fn watch(&mut self, personality: &str, turn: &Turn) {
        let (seat, mut view) = (turn.before.seat, turn.view.clone());
        let early = view.turn() <= view.length().wake_after;
        for soldier in view.units_of(seat).iter().filter(|unit| early && view.kind(unit).fights()) {
            self.at_home.count(view.land(soldier.tile).owner == seat);
        }
        let explanation = turn.decided.plan.iter().flat_map(|plan| &plan.explanation);
        for army in explanation.flat_map(|explanation| &explanation.army) {
            if strength(&view, army.owner) > 0 {
                self.after_the_weak.count(strength(&view, army.owner) < strength(&view, seat));
            }
        }
        for command in &turn.decided.commands {
            self.exceptions.extend(exception(personality, &turn.view, &view, command));
            match *command {
                Command::FoundCity { unit } if (1..=2).contains(&view.holdings(seat).founded) => {
                    let site = view.unit(seat, unit).map_or(Tile(0), |settler| settler.tile);
                    let around =
                        view.grid().within(site, view.rules().city.territory).map(|tile| view.land(tile));
                    let nodes =
                        around.filter(|land| land.node.is_some() && land.owner == Seat::NEUTRAL).count();
                    self.sites = self.sites.plus(Share(nodes as u32, 1));
                }
                Command::SetQueue { ref items, .. } => self.watch_build(&view, items[0]),
                Command::Attack { target, .. } if early && view.land(target).owner != seat => {
                    self.attacks_abroad += 1;
                }
                _ => {}
            }
            view.apply(command).ok();
        }
    }

    fn watch_build(&mut self, view: &View, item: Item) {
        let Item::Unit(kind) = item else { return };
        let kind = view.rules().unit(kind);
        if kind.fights() && ready_for_conquest(view) {
            self.siege_when_ready.count(kind.role == Role::Siege);
        }
        let horses =
            view.rules().units.iter().find(|kind| kind.name == "raider").and_then(|it| it.needs_node);
        if kind.fights() && horses.is_some_and(|node| view.has_node(view.seat(), node)) {
            self.queued_with_horses.push(kind.name.clone());
        }
    }
}

/// What `command` would break, given the view as the turn began and as it is `now`.
pub fn exception(personality: &str, start: &View, now: &View, command: &Command) -> Option<&'static str> {
    let (seat, expansionist) = (now.seat(), personality == "expansionist");
    let (broken, rule) = match *command {
        Command::SetFocus { .. } | Command::Annex { .. } => (true, "set a focus or bought a village"),
        Command::Rush { .. } | Command::OfferTruce { .. } => (expansionist, "rushed or offered a truce"),
        Command::AcceptTruce { from } => (
            expansionist && strength(start, seat) * 2 >= strength(start, from),
            "accepted without being crushed",
        ),
        Command::Fortify { unit } => {
            let unit = now.unit(seat, unit)?;
            let (abroad, healthy) = (now.land(unit.tile).owner != seat, unit.health == now.kind(unit).health);
            (expansionist || abroad || healthy && personality == "opportunist", "fortified")
        }
        Command::SetQueue { ref items, .. } => match now.rules().item_name(items[0]) {
            "monument" => (!expansionist || !ready_for_conquest(now), "queued a monument"),
            "market" => (personality != "opportunist", "queued a market"),
            _ => return None,
        },
        _ => return None,
    };
    broken.then_some(rule)
}

fn ready_for_conquest(view: &View) -> bool {
    let rival = |owner| owner != view.seat() && owner != Seat::NEUTRAL;
    view.foundings_left(view.seat()) == 0 && view.cities().iter().any(|city| rival(city.owner))
}

fn strength(view: &View, seat: Seat) -> i64 {
    view.units_of(seat).iter().map(|unit| view.attack_centi(unit)).sum()
}

impl Share {
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    fn count(&mut self, holds: bool) {
        *self = self.plus(Self(holds.into(), 1));
    }
}
