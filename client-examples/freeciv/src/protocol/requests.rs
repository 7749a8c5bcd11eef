//! What a seat sends. Each holds all of its fields, so none depends on an earlier one.

use super::numbers::{action, activity};
use super::state::{Product, Rates};

const CAPABILITIES: &str = "+Freeciv-3.0-network year32 plrculture32 pingfix researchclr cityculture32";
const VERSION: [u32; 3] = [3, 0, 6];
const NO_DIRECTION: u8 = u8::MAX;
const NO_EXTRA: u8 = u8::MAX;

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    Join {
        name: String,
    },
    /// It is sent before the server has let the seat join.
    Password(String),
    Pong,
    /// It does nothing, and is answered like any other.
    Heartbeat,
    Chat(String),
    Ready {
        player: u8,
    },
    EndTurn {
        turn: i64,
    },
    Steps {
        unit: u16,
        from: usize,
        to: usize,
        steps: Vec<Step>,
    },
    Activity {
        unit: u16,
        activity: u8,
        extra: Option<u8>,
    },
    Board {
        unit: u16,
        ship: u16,
        tile: usize,
    },
    Leave {
        unit: u16,
        ship: u16,
    },
    Build {
        city: u16,
        product: Product,
    },
    Buy {
        city: u16,
    },
    /// The citizen on `tile` becomes a specialist.
    Vacate {
        city: u16,
        tile: usize,
    },
    /// A specialist goes to `tile`.
    Work {
        city: u16,
        tile: usize,
    },
    Retrain {
        city: u16,
        from: u8,
        to: u8,
    },
    Rates(Rates),
    Government(u8),
    Research(u8),
    Meet(u8),
    EndMeeting(u8),
    Propose {
        with: u8,
        giver: u8,
        clause: u8,
    },
    Sign(u8),
}

/// One of a unit's orders.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Move {
        direction: u8,
    },
    /// With no direction, on its own tile.
    Act {
        action: u8,
        direction: Option<u8>,
    },
}

impl Request {
    /// Adds the packet to `out`.
    pub fn write(&self, out: &mut Vec<u8>) {
        let (kind, body) = self.kind_and_body();
        let kind =
            if matches!(self, Self::Join { .. } | Self::Password(_)) { vec![kind] } else { vec![0, kind] };
        out.extend(((2 + kind.len() + body.len()) as u16).to_be_bytes());
        out.extend(kind);
        out.extend(body);
    }

    fn kind_and_body(&self) -> (u8, Vec<u8>) {
        let id = |id: u16| id.to_be_bytes();
        let tile = |tile: usize| (tile as u32).to_be_bytes();
        match *self {
            Self::Join { ref name } => {
                let version = VERSION.map(u32::to_be_bytes).concat();
                (4, [text(name), text(CAPABILITIES), text(""), version].concat())
            }
            Self::Password(ref password) => (7, delta(&[&text(password)])),
            Self::Pong => (89, Vec::new()),
            Self::Heartbeat => (254, Vec::new()),
            Self::Chat(ref line) => (26, delta(&[&text(line)])),
            Self::Ready { player } => (11, delta(&[&[player], &[]])),
            Self::EndTurn { turn } => (52, delta(&[&id(turn as u16)])),
            Self::Steps { unit, from, to, ref steps } => (73, orders(id(unit), tile(from), tile(to), steps)),
            Self::Activity { unit, activity, extra } => {
                (222, delta(&[&id(unit), &[activity], &[extra.unwrap_or(NO_EXTRA)]]))
            }
            Self::Board { unit, ship, tile: at } => (75, delta(&[&id(unit), &id(ship), &tile(at)])),
            Self::Leave { unit, ship } => (76, delta(&[&id(unit), &id(ship)])),
            Self::Build { city, product } => (35, delta(&[&id(city), &[product.kind], &[product.id]])),
            Self::Buy { city } => (34, delta(&[&id(city)])),
            Self::Vacate { city, tile: at } => (37, delta(&[&id(city), &tile(at)])),
            Self::Work { city, tile: at } => (38, delta(&[&id(city), &tile(at)])),
            Self::Retrain { city, from, to } => (39, delta(&[&id(city), &[from], &[to]])),
            Self::Rates(rates) => (53, delta(&[&[rates.tax], &[rates.luxury], &[rates.science()]])),
            Self::Government(government) => (54, delta(&[&[government]])),
            Self::Research(tech) => (55, delta(&[&[tech]])),
            Self::Meet(player) => (95, delta(&[&[player]])),
            Self::EndMeeting(player) => (97, delta(&[&[player]])),
            Self::Propose { with, giver, clause } => (99, delta(&[&[with], &[giver], &[clause], &[0; 4]])),
            Self::Sign(player) => (103, delta(&[&[player]])),
        }
    }
}

fn text(text: &str) -> Vec<u8> {
    text.bytes().filter(|&byte| byte != 0).chain([0]).collect()
}

/// Up to eight fields, all marked as changed. One with no bytes is a boolean that is true.
fn delta(fields: &[&[u8]]) -> Vec<u8> {
    [&[u8::MAX >> (8 - fields.len())][..], &fields.concat()].concat()
}

fn orders(unit: [u8; 2], from: [u8; 4], to: [u8; 4], steps: &[Step]) -> Vec<u8> {
    const MOVE: u8 = 0;
    const ACT: u8 = 4;
    // All but the fourth and the fifth, which would repeat the orders and stop them at the sight of an enemy.
    let changed = [0b1110_0111, 0b111];
    let (mut kinds, mut directions, mut actions) = (Vec::new(), Vec::new(), Vec::new());
    for &step in steps {
        let (kind, direction, action) = match step {
            Step::Move { direction } => (MOVE, direction, action::NONE),
            Step::Act { action, direction } => (ACT, direction.unwrap_or(NO_DIRECTION), action),
        };
        kinds.push(kind);
        directions.push(direction);
        actions.push(action);
    }
    let (activities, extras) = (vec![activity::IDLE; steps.len()], vec![NO_EXTRA; 2 * steps.len()]);
    let count = (steps.len() as u16).to_be_bytes();
    [&changed[..], &unit, &from, &count, &kinds, &directions, &activities, &extras, &actions, &to].concat()
}
