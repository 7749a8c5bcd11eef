//! A host's options, sorted by actor and purpose.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use rakip_engine::rules::Work;
use rakip_engine::{CommandKind, Item, Tile, View, YieldId, limits};
use xxhash_rust::xxh3::Xxh3Default;

use crate::knowledge::host::purpose::Purpose;
use crate::{Actor, Harm, Host, HostOption, Preview, Product};

/// How often in a turn the same option may be chosen, unless its purpose allows only once.
const MOST_REPEATS: usize = 8;

pub(crate) struct Menu<'a> {
    pub host: &'a Host,
    /// By actor, then by purpose, then by id.
    pub entries: Vec<Entry<'a>>,
    /// For each group, whether it is required.
    pub required: Vec<bool>,
    /// No move is longer than one step.
    pub has_only_steps: bool,
    /// Its cities list the jobs that their land has, which then take the place of the ruleset's.
    pub lists_open_jobs: bool,
    /// A bit for each kind of command.
    covered: u64,
    /// Each actor that has options, with where its entries begin.
    starts: Vec<(Actor, usize)>,
    /// The key of each entry's purpose.
    keys: Vec<u64>,
}

/// One option.
pub(crate) struct Entry<'a> {
    /// Its place among the host's options.
    pub index: usize,
    pub option: &'a HostOption,
    /// Its likeliest outcome.
    pub preview: &'a Preview,
    pub purpose: Purpose,
    pub group: Option<usize>,
    /// For an attack, a rough measure by which the few are found that are worth weighing.
    pub promise: i64,
    /// These two are its option's. Kept here, they spare a look at it.
    pub actor: Actor,
    is_legal: bool,
}

impl<'a> Menu<'a> {
    pub fn new(view: &View, host: &'a Host) -> Self {
        let (mut entries, mut required) = (Vec::with_capacity(host.options().len()), Vec::new());
        let mut named_groups = BTreeMap::new();
        for (index, option) in host.options().iter().enumerate() {
            let Some(preview) = option.outcomes.iter().min_by_key(|preview| Reverse(preview.chance_percent))
            else {
                continue;
            };
            let group = if option.group.is_empty() {
                option.required.then_some(required.len())
            } else {
                Some(*named_groups.entry(option.group.as_str()).or_insert(required.len()))
            };
            if let Some(group) = group {
                required.resize(required.len().max(group + 1), false);
                required[group] |= option.required;
            }
            let purpose = Purpose::of(view, host, option, preview);
            entries.push(Entry {
                index,
                option,
                preview,
                purpose,
                promise: if let Purpose::Attack { target, .. } = purpose {
                    promise(option, target)
                } else {
                    0
                },
                group,
                actor: option.actor,
                is_legal: option.blocked.is_none(),
            });
        }
        entries.sort_by_cached_key(|entry| (entry.actor, entry.purpose.key()));
        let mut starts: Vec<(Actor, usize)> = entries.iter().map(|entry| entry.actor).zip(0..).collect();
        starts.dedup_by_key(|&mut (actor, _)| actor);
        let kinds = CommandKind::ALL.iter().filter(|&&kind| host.covers(kind));
        let mut moves = entries.iter().filter_map(|entry| match (entry.actor, entry.purpose) {
            (Actor::Unit(id), Purpose::Move(tile)) => {
                Some(view.grid().distance(view.unit(view.seat(), id)?.tile, tile))
            }
            _ => None,
        });
        let has_only_steps = moves.all(|steps| steps == 1);
        Self {
            host,
            lists_open_jobs: entries.iter().any(|entry| matches!(entry.purpose, Purpose::OpenJob(_))),
            starts,
            keys: entries.iter().map(|entry| entry.purpose.key()).collect(),
            entries,
            required,
            has_only_steps,
            covered: kinds.fold(0, |bits, &kind| bits | 1 << kind as u32),
        }
    }

    #[inline]
    pub fn covers(&self, kind: CommandKind) -> bool {
        self.covered >> kind as u32 & 1 == 1
    }

    pub fn of(&self, actor: Actor) -> &[Entry<'a>] {
        &self.entries[self.find(actor, 0..=u64::MAX)]
    }

    pub fn with(&self, actor: Actor, purpose: Purpose) -> &[Entry<'a>] {
        &self.entries[self.find(actor, purpose.key()..=purpose.key())]
    }

    fn find(&self, actor: Actor, keys: RangeInclusive<u64>) -> Range<usize> {
        let Ok(place) = self.starts.binary_search_by_key(&actor, |&(actor, _)| actor) else { return 0..0 };
        let start = self.starts[place].1;
        let own = &self.keys[start..self.starts.get(place + 1).map_or(self.keys.len(), |&(_, next)| next)];
        start + own.partition_point(|key| key < keys.start())
            ..start + own.partition_point(|key| key <= keys.end())
    }

    /// The legal moves of `actor`, each with its destination.
    pub fn moves(&self, actor: Actor) -> impl Iterator<Item = (Tile, &Entry<'a>)> + Clone {
        let moves = &self.entries[self.find(actor, 0..=Purpose::Move(Tile(u16::MAX)).key())];
        moves.iter().filter(|entry| entry.is_legal()).filter_map(|entry| {
            if let Purpose::Move(tile) = entry.purpose { Some((tile, entry)) } else { None }
        })
    }

    /// By target.
    pub fn attack_entries(&self, actor: Actor) -> &[Entry<'a>] {
        let [first, last] =
            [Tile(0), Tile(u16::MAX)].map(|tile| Purpose::Attack { from: tile, target: tile }.key());
        &self.entries[self.find(actor, first..=last)]
    }

    /// The stand and the target of each legal attack of `actor`, by target.
    pub fn attacks(&self, actor: Actor) -> impl Iterator<Item = (Tile, Tile)> + Clone {
        self.attack_entries(actor).iter().filter(|entry| entry.is_legal()).filter_map(|entry| {
            if let Purpose::Attack { from, target } = entry.purpose { Some((from, target)) } else { None }
        })
    }

    /// Each with its tile, by tile.
    pub fn open_jobs(&self, city: Tile) -> impl Iterator<Item = (Tile, Work, &Preview)> {
        let jobs = &self.entries[self.find(Actor::City(city), Purpose::OpenJob(Tile(0)).key()..=u64::MAX)];
        jobs.iter().filter_map(|entry| match (entry.purpose, entry.preview.product) {
            (Purpose::OpenJob(tile), Some(Product::Work(work))) => Some((tile, work, entry.preview)),
            _ => None,
        })
    }

    /// Whether `actor` is offered `item`, now or once something is out of the way.
    pub fn offers(&self, actor: Actor, item: Item) -> bool {
        self.of(actor).iter().any(|entry| entry.preview.item() == Some(item))
    }

    pub fn is_required(&self, entry: &Entry<'_>) -> bool {
        entry.group.is_some_and(|group| self.required[group])
    }
}

/// The health that it takes from the target, less what all others lose.
fn promise(option: &HostOption, target: Tile) -> i64 {
    let mut promise = 0;
    for preview in &option.outcomes {
        let lost = |harm: &Harm| if harm.destroys { limits::RULE_NUMBER } else { harm.damage };
        let harms =
            preview.harms.iter().map(|harm| i64::from(lost(harm)) * if harm.tile == target { 1 } else { -1 });
        let taken = i64::from(preview.takes.is_some()) * i64::from(limits::STRENGTH);
        promise +=
            (harms.sum::<i64>() + taken + i64::from(preview.worth)) * i64::from(preview.chance_percent);
    }
    promise
}

impl Entry<'_> {
    pub fn target(&self) -> Option<Tile> {
        if let Purpose::Attack { target, .. } = self.purpose { Some(target) } else { None }
    }

    pub fn is_legal(&self) -> bool {
        self.is_legal
    }

    /// Where what it creates is put.
    pub fn place(&self, view: &View) -> Option<Tile> {
        self.preview.ends_at.or(match self.option.actor {
            Actor::Unit(id) => view.unit(view.seat(), id).map(|unit| unit.tile),
            Actor::City(tile) => Some(tile),
            Actor::Seat => None,
        })
    }

    /// What tells it from other options in any call of this turn, whatever its id then is, and how often it may be chosen.
    pub fn signature(&self) -> (u32, usize) {
        let (kind, particulars, limit) = match self.purpose {
            Purpose::Move(tile) => (0, [tile.0, 0], 1),
            Purpose::Attack { from, target } => (1, [from.0, target.0], MOST_REPEATS),
            Purpose::Found(tile) => (2, [tile.0, 0], 1),
            Purpose::Truce(rival) => (3, [rival.0.into(), 0], 1),
            Purpose::Job | Purpose::OpenJob(_) => (4, [0; 2], 1),
            Purpose::Rest => (5, [0; 2], 1),
            Purpose::Aboard(_) => (6, [0; 2], 1),
            Purpose::Order => (7, [0; 2], 1),
            Purpose::Study => (8, [0; 2], 1),
            Purpose::Rush => (9, [0; 2], 1),
            Purpose::Citizens => (10, [0; 2], MOST_REPEATS),
            // What is paid for runs out by itself.
            Purpose::Purchase => (11, [0; 2], usize::MAX),
            Purpose::Other => (12, [self.preview.ends_at.map_or(u16::MAX, |tile| tile.0), 0], MOST_REPEATS),
        };
        let actor = match self.option.actor {
            Actor::Seat => [0, 0],
            Actor::Unit(id) => [1, id.0],
            Actor::City(tile) => [2, tile.0.into()],
        };
        let mut digest = Xxh3Default::new();
        for number in [kind, particulars[0].into(), particulars[1].into(), actor[0], actor[1]] {
            digest.update(&u64::to_le_bytes(number));
        }
        if self.purpose == Purpose::Other {
            let Preview { gain, income, score, worth, .. } = self.preview;
            digest.update(self.option.label.as_bytes());
            for amount in YieldId::ALL.iter().flat_map(|&id| [gain[id], income[id]]).chain([*score, *worth]) {
                digest.update(&amount.to_le_bytes());
            }
        }
        (digest.digest() as u32, limit)
    }
}
