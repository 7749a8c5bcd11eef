//! One drawing, laid on the board in several ways, so that no test passes by a tile's number or a direction.

use rakip_engine::Seat;
use rakip_planner::Game;

use super::{At, Scene, drawing};

#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    /// The drawing's last column, if it is mirrored from left to right.
    mirrored: Option<i64>,
    /// Its last row, if it is upside down.
    flipped: Option<i64>,
    /// The columns and rows of mountains before it.
    shift: At,
}

impl Placement {
    /// Where a tile of the drawing is on the board.
    pub fn of(self, (x, y): At) -> At {
        let (x, y) = (self.mirrored.map_or(x, |last| last - x), self.flipped.map_or(y, |last| last - y));
        (x + self.shift.0, y + self.shift.1)
    }

    /// On a hex board odd rows sit to the right, so a mirror image starts on an odd row, and a flip keeps even rows even.
    fn all(columns: i64, rows: i64) -> [Self; 4] {
        let (mirrored, flipped) = (Some(columns - 1), Some(rows / 2 * 2));
        [
            Self::default(),
            Self { mirrored, flipped: None, shift: (0, 1) },
            Self { mirrored: None, flipped, shift: (3, 2) },
            Self { mirrored, flipped, shift: (2, 3) },
        ]
    }

    /// Far below the drawing, each of the `homeless` gets a settler, so that it stays in the match.
    fn lay(self, cells: &[Vec<&str>], homeless: &[Seat]) -> String {
        let (columns, rows) =
            (cells[0].len() + self.shift.0 as usize, cells.len() + self.shift.1 as usize + 6);
        let mut board = vec![vec!["^".to_owned(); columns]; rows];
        for (y, row) in cells.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                let (x, y) = self.of((x as i64, y as i64));
                board[y as usize][x as usize] = cell.to_owned();
            }
        }
        for seat in homeless {
            board[rows - 1][seat.index()] = format!("{seat}p");
        }
        board.iter().map(|row| row.join(" ") + "\n").collect()
    }
}

impl Scene {
    /// The drawing as it is, mirrored, flipped and shifted. Tiles keep the names that they have in the drawing.
    pub fn placed(game: &Game, drawn: &str) -> Vec<Self> {
        let layout = drawing::read(&game.rules, drawn).layout;
        let mut homeless: Vec<Seat> = (0..layout.seats.len()).map(Seat::from_index).collect();
        homeless.retain(|&seat| !drawing::has_foothold(&game.rules, &layout, seat));
        let cells: Vec<Vec<&str>> =
            drawn.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        let mut scenes = Vec::new();
        for placement in Placement::all(cells[0].len() as i64, cells.len() as i64) {
            scenes.push(Self { placement, ..Self::under(game.clone(), &placement.lay(&cells, &homeless)) });
        }
        scenes
    }

    /// Each placement for Hard and for Master, in mid-match. A failed test shows the last one that it came to.
    pub fn variants(game: &Game, personality: &str, drawn: &str) -> impl Iterator<Item = Self> + use<> {
        let mut scenes = Vec::new();
        for tier in ["hard", "master"] {
            scenes.extend(
                Self::placed(game, drawn).into_iter().map(|scene| scene.plays(personality, tier).turn(25)),
            );
        }
        scenes.into_iter().inspect(|scene| println!("{} {:?}", scene.profile.difficulty, scene.placement))
    }
}
