use std::collections::VecDeque;

use rakip_engine::{Grid, Shape, Tile, Wrap, limits};

fn grids() -> Vec<Grid> {
    let sizes = [(1, 5), (2, 3), (3, 1), (3, 11), (4, 4), (7, 6), (10, 5)];
    let mut grids = Vec::new();
    for shape in [Shape::Hex, Shape::Square] {
        for (x, y) in [(false, false), (true, false), (false, true), (true, true)] {
            let fits = |&(width, height): &(usize, usize)| {
                (!x || width >= 3) && (!y || height >= 3 && (shape == Shape::Square || height % 2 == 0))
            };
            grids.extend(
                sizes
                    .into_iter()
                    .filter(fits)
                    .map(|(width, height)| Grid::new(shape, Wrap { x, y }, width, height).unwrap()),
            );
        }
    }
    grids
}

/// Works from the tiles' centres, in half tiles: odd hex rows sit one half to the right.
fn touch(grid: &Grid, a: Tile, b: Tile) -> bool {
    let centre = |tile| {
        let (x, y) = grid.xy(tile);
        (2 * x + if grid.shape() == Shape::Hex { y % 2 } else { 0 }, y)
    };
    let ((ax, ay), (bx, by)) = (centre(a), centre(b));
    let across = (ax - bx).abs();
    let across = if grid.wrap().x { across.min(2 * grid.width() as i32 - across) } else { across };
    let down = (ay - by).abs();
    a != b && across <= 2 && (down <= 1 || grid.wrap().y && down == grid.height() as i32 - 1)
}

fn steps_from(grid: &Grid, from: Tile) -> Vec<i32> {
    let mut steps = vec![-1; grid.area()];
    steps[from.index()] = 0;
    let mut open = VecDeque::from([from]);
    while let Some(tile) = open.pop_front() {
        for next in grid.tiles().filter(|&next| touch(grid, tile, next)) {
            if steps[next.index()] < 0 {
                steps[next.index()] = steps[tile.index()] + 1;
                open.push_back(next);
            }
        }
    }
    steps
}

fn sorted(tiles: impl Iterator<Item = Tile>) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = tiles.collect();
    tiles.sort();
    tiles
}

#[test]
fn neighbours_distance_and_discs_agree_with_a_search() {
    for grid in grids() {
        for from in grid.tiles() {
            let case = format!("{:?} {}x{} from {from:?}", grid.shape(), grid.width(), grid.height());
            let steps = steps_from(&grid, from);
            let beside = sorted(grid.tiles().filter(|tile| steps[tile.index()] == 1));
            assert_eq!(sorted(grid.neighbours(from).iter().copied()), beside, "{case}");
            assert_eq!(grid.tiles().map(|to| grid.distance(from, to)).collect::<Vec<_>>(), steps, "{case}");
            for radius in 0..=limits::RADIUS {
                let disc = sorted(grid.tiles().filter(|tile| steps[tile.index()] <= radius));
                assert_eq!(sorted(grid.within(from, radius)), disc, "{case}, radius {radius}");
            }
        }
    }
}

#[test]
fn the_largest_boards_reach_their_last_tile() {
    for (width, height) in [(256, 256), (limits::TILES, 1), (1, limits::TILES)] {
        let grid = Grid::new(Shape::Hex, Wrap::default(), width, height).unwrap();
        let (x, y) = (width as i64 - 1, height as i64 - 1);
        assert_eq!(grid.tile(x, y), Some(Tile(u16::MAX)));
        assert_eq!(grid.xy(Tile(u16::MAX)), (x as i32, y as i32));
        assert_eq!(grid.within(Tile(u16::MAX), 1).last(), Some(Tile(u16::MAX)));
        assert_eq!((grid.tile(x + 1, y), grid.tile(x, -1)), (None, None));
    }
}

#[test]
fn impossible_boards_are_refused() {
    let field =
        |x, width, height| Grid::new(Shape::Square, Wrap { x, y: false }, width, height).unwrap_err().field;
    assert_eq!(field(false, 0, 4), "width");
    assert_eq!(field(true, 2, 4), "width");
    assert_eq!(field(false, 257, 256), "width");
    assert_eq!(field(false, 4, usize::MAX), "height");
}

#[test]
fn the_shortcuts_for_neighbours_and_rows_agree_with_the_plain_ways() {
    for grid in grids() {
        let tiles: Vec<Tile> = grid.tiles().collect();
        for &tile in &tiles {
            let mut visited = Vec::new();
            grid.for_each_neighbour(tile, |next| visited.push(next));
            assert_eq!(visited, grid.neighbours(tile));
            for radius in [0, 1, 4, i32::MAX] {
                let near = grid
                    .tiles()
                    .filter(|&other| grid.rows_apart(grid.xy(other).1, grid.xy(tile).1) <= radius);
                let (near, found) = (sorted(near), grid.in_rows_near(&tiles, |&tile| tile, tile, radius));
                assert!(found == near || grid.wrap().y && found == tiles);
            }
        }
    }
}
