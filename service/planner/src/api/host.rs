//! What a game with rules of its own allows now.

use std::collections::{BTreeMap, BTreeSet};

use rakip_engine::rules::Work;
use rakip_engine::{CommandKind, Invalid, Item, Seat, Tile, UnitId, View, Yields, limits};

/// A host's options for one view, checked against it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Host {
    covers: Vec<CommandKind>,
    /// By id.
    options: Vec<HostOption>,
    independent: bool,
    surpluses: BTreeMap<Tile, Yields>,
}

/// One action of the host's game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct HostOption {
    /// What `Command::Choose` names it by.
    pub id: u64,
    /// Its name in explanations.
    pub label: String,
    /// Who acts.
    pub actor: Actor,
    /// What it would do: one outcome, or several whose chances sum to 100.
    pub outcomes: Vec<Preview>,
    /// A plan chooses at most one option of a group. Empty for none.
    pub group: String,
    /// One option of its group must be chosen before the turn ends. With no group, this one must.
    pub required: bool,
    /// Why it is not legal now, if it is not.
    pub blocked: Option<Blocked>,
}

/// Who carries an option out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    /// The seat as a whole.
    #[default]
    Seat,
    /// One of its units.
    Unit(UnitId),
    /// One of its cities.
    City(Tile),
}

/// What an option would do. It overrules the ruleset.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Preview {
    /// Its chance.
    pub chance_percent: u8,
    /// Where the acting unit ends, or where what it creates is placed.
    pub ends_at: Option<Tile>,
    /// The changes in health, the actor's included.
    pub harms: Vec<Harm>,
    /// What is paid now.
    pub cost: Yields,
    /// What the seat gets once.
    pub gain: Yields,
    /// What it gets each turn.
    pub income: Yields,
    /// What it creates or learns.
    pub product: Option<Product>,
    /// Where it founds a city.
    pub founds: Option<Tile>,
    /// The city that it takes.
    pub takes: Option<Tile>,
    /// The turns until it takes effect.
    pub turns: u16,
    /// The acting unit may still move this turn.
    pub can_move: bool,
    /// The acting unit may still attack this turn.
    pub can_attack: bool,
    /// The points that it scores.
    pub score: i32,
    /// The host's own hint, in gold.
    pub worth: i32,
    /// The rival whose truce it accepts, or to which it offers one.
    pub truce_with: Option<Seat>,
    /// It has the acting unit go aboard a ship on its own tile, or leave it.
    pub aboard: Option<bool>,
}

/// What an option creates or learns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// A unit, a building or research of the ruleset.
    Item(Item),
    /// A worker's job of the ruleset.
    Work(Work),
    /// Something that the ruleset lacks.
    Unknown,
}

/// A change in the health of what is on a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Harm {
    /// The tile.
    pub tile: Tile,
    /// The health that is lost. A negative one heals.
    pub damage: i32,
    /// The unit is gone.
    pub destroys: bool,
}

/// Why an option is not legal now.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Blocked {
    /// A unit stands on this tile.
    pub occupied: Option<Tile>,
    /// The seat lacks this much.
    pub short_by: Yields,
}

/// A certain outcome that does nothing.
impl Default for Preview {
    fn default() -> Self {
        Self {
            chance_percent: 100,
            ends_at: None,
            harms: Vec::new(),
            cost: Yields::default(),
            gain: Yields::default(),
            income: Yields::default(),
            product: None,
            founds: None,
            takes: None,
            turns: 0,
            can_move: false,
            can_attack: false,
            score: 0,
            worth: 0,
            truce_with: None,
            aboard: None,
        }
    }
}

impl Preview {
    /// The item of the ruleset that it creates or learns.
    pub fn item(&self) -> Option<Item> {
        if let Some(Product::Item(item)) = self.product { Some(item) } else { None }
    }

    /// Every tile that it names.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        [self.ends_at, self.founds, self.takes]
            .into_iter()
            .flatten()
            .chain(self.harms.iter().map(|harm| harm.tile))
    }
}

impl Host {
    /// The most options in one request.
    pub const MOST_OPTIONS: usize = 16_384;
    /// The most outcomes of one option.
    pub const MOST_OUTCOMES: usize = 16;
    /// The most harms of one outcome.
    pub const MOST_HARMS: usize = 64;
    /// The most bytes in a label.
    pub const LABEL_BYTES: usize = 256;

    /// Checks `options` against `view`. The planner gives no command of its own of the kinds that it `covers`. With
    /// `independent`, the host vouches that options with other actors and tiles, affordable together, stay legal.
    pub fn new(
        view: &View,
        covers: Vec<CommandKind>,
        mut options: Vec<HostOption>,
        independent: bool,
    ) -> Result<Self, Invalid> {
        at_most("options", options.len(), Self::MOST_OPTIONS, "entries")?;
        for (index, option) in options.iter().enumerate() {
            option.check(view).map_err(|fault| fault.under(format_args!("options[{index}]")))?;
        }
        check_ids(&options)?;
        check_required(&options)?;
        options.sort_unstable_by_key(|option| option.id);
        Ok(Self { covers, options, independent, surpluses: BTreeMap::new() })
    }

    /// Says what the seat's `city` adds each turn, after what it eats and pays. That overrules the ruleset.
    pub fn set_surplus(&mut self, view: &View, city: Tile, surplus: Yields) -> Result<(), Invalid> {
        check_own_city(view, city)?;
        Invalid::check(self.surpluses.insert(city, surplus).is_none(), "city", "is listed twice")
    }

    pub(crate) fn surpluses(&self) -> &BTreeMap<Tile, Yields> {
        &self.surpluses
    }

    /// Whether its options take the place of the planner's own commands of `kind`.
    pub fn covers(&self, kind: CommandKind) -> bool {
        kind != CommandKind::EndTurn && self.covers.contains(&kind)
    }

    /// Its options, by id.
    pub fn options(&self) -> &[HostOption] {
        &self.options
    }

    /// The option that has `id`.
    pub fn option(&self, id: u64) -> Option<&HostOption> {
        self.options.binary_search_by_key(&id, |option| option.id).ok().map(|index| &self.options[index])
    }

    /// Whether one plan may choose many.
    pub fn is_independent(&self) -> bool {
        self.independent
    }
}

impl HostOption {
    fn check(&self, view: &View) -> Result<(), Invalid> {
        at_most("label", self.label.len(), Host::LABEL_BYTES, "bytes")?;
        at_most("group", self.group.len(), limits::NAME_BYTES, "bytes")?;
        match self.actor {
            Actor::Unit(id) => {
                let cause = format_args!("the seat has no unit {} in the view", id.0);
                Invalid::check(view.unit(view.seat(), id).is_some(), "unit", cause)?;
            }
            Actor::City(tile) => check_own_city(view, tile)?,
            Actor::Seat => {}
        }
        Invalid::check(!self.outcomes.is_empty(), "outcomes", "is empty; an option needs at least one")?;
        at_most("outcomes", self.outcomes.len(), Host::MOST_OUTCOMES, "entries")?;
        for (index, preview) in self.outcomes.iter().enumerate() {
            preview.check(view).map_err(|fault| fault.under(format_args!("outcomes[{index}]")))?;
        }
        let sum: u32 = self.outcomes.iter().map(|preview| u32::from(preview.chance_percent)).sum();
        Invalid::check(
            sum == 100,
            "outcomes",
            format_args!("their chance_percent sum to {sum}, and must sum to 100"),
        )?;
        let occupied = self.blocked.and_then(|blocked| blocked.occupied);
        Invalid::check(occupied.is_none_or(|tile| view.grid().holds(tile)), "blocked.occupied", OFF_THE_MAP)
    }
}

impl Preview {
    fn check(&self, view: &View) -> Result<(), Invalid> {
        at_most("harms", self.harms.len(), Host::MOST_HARMS, "entries")?;
        Invalid::check(
            self.tiles().all(|tile| view.grid().holds(tile)),
            "",
            "names a tile that is off the map",
        )?;
        for (index, harm) in self.harms.iter().enumerate() {
            Invalid::check_range(
                format_args!("harms[{index}].damage"),
                harm.damage,
                -limits::STRENGTH..=limits::STRENGTH,
            )?;
        }
        if let Some(tile) = self.takes {
            let cause = format_args!("the view has no city at {:?}", view.grid().xy(tile));
            Invalid::check(view.city_at(tile).is_some(), "takes", cause)?;
        }
        let is_known = match self.product {
            Some(Product::Item(item)) => view.rules().has(item),
            Some(Product::Work(work)) => view.rules().work_turns(work).is_some(),
            Some(Product::Unknown) | None => true,
        };
        Invalid::check(is_known, "creates", "is not in the ruleset")?;
        let is_rival = |seat: Seat| view.seats().any(|other| other == seat) && seat != view.seat();
        Invalid::check(self.truce_with.is_none_or(is_rival), "truce_with", "is no other seat of the match")
    }
}

const OFF_THE_MAP: &str = "is off the map";

fn check_own_city(view: &View, tile: Tile) -> Result<(), Invalid> {
    Invalid::check(view.grid().holds(tile), "city", OFF_THE_MAP)?;
    let is_own = view.city_at(tile).is_some_and(|city| city.owner == view.seat());
    Invalid::check(is_own, "city", format_args!("the seat has no city at {:?}", view.grid().xy(tile)))
}

fn at_most(field: &str, found: usize, most: usize, what: &str) -> Result<(), Invalid> {
    Invalid::check(found <= most, field, format_args!("has {found} {what}, and the limit is {most}"))
}

fn check_ids(options: &[HostOption]) -> Result<(), Invalid> {
    let mut ids: Vec<(u64, usize)> = options.iter().map(|option| option.id).zip(0..).collect();
    ids.sort_unstable();
    match ids.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(&[(id, first), (_, second)]) => Err(Invalid::new(
            format_args!("options[{second}].id"),
            format_args!("{id} is also the id of options[{first}]"),
        )),
        _ => Ok(()),
    }
}

/// Otherwise the turn could never end.
fn check_required(options: &[HostOption]) -> Result<(), Invalid> {
    let legal = options.iter().filter(|option| option.blocked.is_none() && !option.group.is_empty());
    let open_groups: BTreeSet<&str> = legal.map(|option| option.group.as_str()).collect();
    for (index, option) in options.iter().enumerate() {
        if option.required && option.blocked.is_some() && !open_groups.contains(option.group.as_str()) {
            let cause = format_args!("is set, and every option of group {:?} is blocked", option.group);
            return Err(Invalid::new(format_args!("options[{index}].required"), cause));
        }
    }
    Ok(())
}
