//! What each command of a list really did, beside what its seat could expect.
//!
//! A view gives only the likeliest result of a roll, and cannot know of a hidden zone of control. The events that the
//! seat was told give the rest.

use rakip_engine::{Command, Effect, Event, EventKind, Seat, Tile, UnitId, View};

/// One command's result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Happened {
    /// What the seat's view said that it would do.
    pub expected: Effect,
    /// What it did. `moves_left` is the expected figure, unless a zone of control halted the unit.
    pub real: Effect,
    /// Whose unit or city it attacked, or whose city it walked into.
    pub victim: Option<Seat>,
    /// The units that an attack destroyed: the defender, and any stack or cargo that went with it.
    pub kills: u32,
}

impl Happened {
    /// One for each of `commands`, which were accepted from the seat of `view`, and of which it was told `events`.
    pub fn list(view: &View, commands: &[Command], mut events: &[Event]) -> Vec<Self> {
        let mut view = view.clone();
        let mut list = Vec::new();
        for command in commands {
            let start = command.unit().and_then(|id| view.unit(view.seat(), id)).map(|unit| unit.tile);
            let owner =
                aim(command).filter(|&tile| view.grid().holds(tile)).and_then(|tile| view.owner_at(tile));
            let expected = view.apply(command).unwrap_or_default();
            let mut happened = Self { expected, real: expected, victim: None, kills: 0 };
            if let Command::Attack { unit, .. } = *command {
                happened.victim = owner;
                happened.read_fight(&view, unit, &mut events);
            } else if let Command::Move { unit, path } = command {
                happened.victim = owner.filter(|_| expected.captures);
                happened.read_move(*unit, start, path, &mut events);
            }
            list.push(happened);
        }
        list
    }

    /// Reads the events of the next attack, and leaves those after it in `events`.
    fn read_fight(&mut self, view: &View, attacker: UnitId, events: &mut &[Event]) {
        let Some(attack) = skip_past(events, |event| event.kind == EventKind::Attacked) else { return };
        let mut real = Effect {
            damage: attack.amount,
            counter_damage: 0,
            loses_attacker: false,
            advances: false,
            ..self.expected
        };
        let mut fallen = 0;
        for event in *events {
            if event.kind == EventKind::StruckBack {
                real.counter_damage = event.amount;
            } else if event.kind == EventKind::UnitLost {
                real.loses_attacker |= event.unit == Some(attacker);
                fallen +=
                    u32::from(event.seat.is_some_and(|owner| view.standing(view.seat(), owner).is_opposed()));
            } else {
                real.advances = event.kind == EventKind::Moved && event.unit == Some(attacker);
                break;
            }
        }
        if self.expected.unsettled {
            self.real = Effect { destroys_target: fallen > 0, ..real };
        }
        // Those who are lost with a city that is taken were not killed in a fight.
        self.kills = if self.real.destroys_target { fallen } else { 0 };
    }

    fn read_move(&mut self, unit: UnitId, start: Option<Tile>, path: &[Tile], events: &mut &[Event]) {
        // Cargo is told to have moved too, so the unit's id alone would not find this move.
        let is_this_move = |event: &Event| {
            event.kind == EventKind::Moved
                && event.unit == Some(unit)
                && event.path.first() == start.as_ref()
                && event.path.get(1) == path.first()
        };
        let Some(moved) = skip_past(events, is_this_move) else { return };
        if moved.path.len() <= path.len() {
            self.real.halted_at = moved.path.last().copied();
            self.real.moves_left = 0;
        }
    }
}

/// The tile that a command attacks or walks to.
fn aim(command: &Command) -> Option<Tile> {
    if let Command::Attack { target, .. } = command {
        Some(*target)
    } else if let Command::Move { path, .. } = command {
        path.last().copied()
    } else {
        None
    }
}

/// The first event that is `wanted`. Those after it are left in `events`.
fn skip_past<'a>(events: &mut &'a [Event], wanted: impl Fn(&Event) -> bool) -> Option<&'a Event> {
    let (event, later) = events[events.iter().position(wanted)?..].split_first()?;
    *events = later;
    Some(event)
}
