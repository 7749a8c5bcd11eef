//! What one seat sees and remembers.

use std::ops::Range;

use crate::{City, Land, Position, Sight, Tile};

#[derive(Debug, Clone)]
pub(super) struct Knowledge {
    pub sight: Vec<Sight>,
    /// Unknown where the sight is [`Sight::Unseen`], and out of date where it is [`Sight::Visible`].
    pub land: Vec<Land>,
    /// Foreign cities on remembered tiles, in reading order.
    pub cities: Vec<City>,
}

impl Knowledge {
    pub fn blank(area: usize) -> Self {
        Self { sight: vec![Sight::Unseen; area], land: vec![Land::UNKNOWN; area], cities: Vec::new() }
    }

    pub fn sees(&self, tile: Tile) -> bool {
        self.sight[tile.index()] == Sight::Visible
    }

    pub fn look(&mut self, position: &Position, from: Tile, radius: i32) {
        for span in position.grid.spans(from, radius) {
            self.sight[span].fill(Sight::Visible);
        }
    }

    pub fn share_sight_of(&mut self, ally: &Self) {
        for (own, &allied) in self.sight.iter_mut().zip(&ally.sight) {
            if allied == Sight::Visible {
                *own = Sight::Visible;
            }
        }
    }

    pub fn drop_snapshots_in_sight(&mut self) {
        self.cities.retain(|city| self.sight[city.tile.index()] != Sight::Visible);
    }
}

/// The stretches of tiles, in reading order, that have the `wanted` sight. They are long, so copying them whole is fast.
pub(super) fn runs(sight: &[Sight], wanted: Sight) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = find(sight, end, |it| it == wanted)?;
        end = find(sight, start, |it| it != wanted).unwrap_or(sight.len());
        Some(start..end)
    })
}

/// The first tile from `start` on that `fits`. Whole chunks are tested first, which the compiler does in one step.
#[inline]
fn find(sight: &[Sight], mut start: usize, fits: impl Fn(Sight) -> bool) -> Option<usize> {
    while let Some(chunk) = sight[start..].first_chunk::<16>()
        && !chunk.iter().fold(false, |any, &it| any | fits(it))
    {
        start += chunk.len();
    }
    Some(start + sight[start..].iter().position(|&it| fits(it))?)
}
