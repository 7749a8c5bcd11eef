//! A copy of a unit in a line. With dice, a line is played out once, and each piece keeps its chance of being alive.

use rakip_engine::{Forecast, Tile, Unit, View};

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// With the mean health that it has if it is alive.
    pub unit: Unit,
    pub alive_percent: i64,
}

impl Piece {
    #[inline]
    pub fn new(unit: Unit) -> Self {
        Self { unit, alive_percent: 100 }
    }

    #[inline]
    pub fn may_be_alive(&self) -> bool {
        self.alive_percent > 0
    }

    /// The health that it has left on average.
    #[inline]
    pub fn mean_health(&self) -> i32 {
        (i64::from(self.unit.health) * self.alive_percent / 100) as i32
    }

    /// Plays out an attack on `victim`, which takes place only if both are alive. Gives the chance of that.
    #[inline]
    pub fn attack(&mut self, victim: &mut Piece, forecast: &Forecast) -> i64 {
        let percent = self.alive_percent * victim.alive_percent / 100;
        let outcomes = forecast.outcomes().iter();
        let shares = outcomes.map(|it| (percent * i64::from(it.chance_percent) / 100, it.effect));
        let advances: i64 = shares.clone().filter(|(_, it)| it.advances).map(|(share, _)| share).sum();
        self.suffer(shares.clone().map(|(share, effect)| (share, effect.counter_damage)));
        victim.suffer(shares.map(|(share, effect)| (share, effect.damage)));
        self.unit.fortified = false;
        if 2 * advances > self.alive_percent {
            self.unit.tile = victim.unit.tile;
        }
        percent
    }

    /// Each of `blows` has its chance, and its damage.
    #[inline]
    fn suffer(&mut self, blows: impl Iterator<Item = (i64, i32)>) {
        let mut health = i64::from(self.unit.health) * self.alive_percent;
        for (percent, damage) in blows {
            health -= percent * i64::from(damage.min(self.unit.health));
            if damage >= self.unit.health {
                self.alive_percent -= percent;
            }
        }
        self.unit.health = if self.may_be_alive() { (health / self.alive_percent).max(1) as i32 } else { 0 };
    }
}

/// The index of the piece that would fight `attacker` for `tile`. One that is likely dead comes last.
#[inline]
pub(crate) fn defender_among(view: &View, pieces: &[Piece], attacker: &Unit, tile: Tile) -> Option<usize> {
    let mut guards = (0..pieces.len()).filter(|&index| {
        let piece = &pieces[index];
        piece.unit.tile == tile && piece.may_be_alive() && view.stands_guard(&piece.unit)
    });
    let rank = |&index: &usize| {
        (pieces[index].alive_percent.min(50), view.rank_as_defender(attacker, &pieces[index].unit))
    };
    let first = guards.next()?;
    Some(guards.fold(first, |best, other| if rank(&other) > rank(&best) { other } else { best }))
}

/// Passes the fate of the piece at `index` on to those that die with it.
#[inline]
pub(crate) fn share_fate(view: &View, pieces: &mut [Piece], index: usize) {
    let Piece { unit, alive_percent } = pieces[index];
    if view.dies_together(unit.tile) {
        for other in pieces.iter_mut().filter(|other| other.unit.tile == unit.tile) {
            other.alive_percent = other.alive_percent.min(alive_percent);
        }
    }
}

/// The chance that no soldier among `pieces` is left in the city on `tile`.
pub(crate) fn empty_percent(view: &View, pieces: &[Piece], tile: Tile) -> i64 {
    let mut percent = 100;
    for piece in pieces.iter().filter(|piece| piece.unit.tile == tile) {
        if view.kind(&piece.unit).fights_on_land() && !piece.unit.aboard {
            percent = percent * (100 - piece.alive_percent) / 100;
        }
    }
    percent
}
