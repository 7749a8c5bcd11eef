//! How much work the seat's land has for workers.

use rakip_engine::rules::Work;
use rakip_engine::{CommandKind, Tile};

use crate::knowledge::host::menu::Menu;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;

/// The citizens to come for whom a city has tiles made ready.
const CITIZENS_AHEAD: i32 = 2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Backlog {
    /// The tiles that have any job.
    pub tiles: i32,
    /// The improvements that citizens would use now or soon.
    pub pressing: i32,
}

impl Backlog {
    pub fn count(input: &TurnInput<'_>, view: &PlannedView<'_>) -> Self {
        let mut backlog = Self::default();
        let works: Vec<Work> = view.rules().works().collect();
        if works.is_empty() || !input.permits_kind(CommandKind::Improve) {
            return backlog;
        }
        if let Some(menu) = input.menu.filter(|menu| menu.lists_open_jobs) {
            return Self::as_the_host_lists_it(input, view, menu);
        }
        let is_open = |tile: Tile, work: Work| {
            let land = view.land(tile);
            let is_wanted = match work {
                Work::Clean => true,
                Work::Road => land.node.is_none(),
                Work::Improve(_) => land.node.is_none() && land.improvement.is_none(),
            };
            is_wanted && view.check_work(input.seat, tile, work).is_ok()
        };
        for city in view.cities_of(input.seat) {
            let economy = view.economy_of(city);
            if !input.work.affords(economy.tiles().len() * works.len()) {
                break;
            }
            let (mut improved, mut improvable) = (0, 0);
            for tile in economy.tiles().iter().map(|it| it.tile) {
                let mut open = works.iter().filter(|&&work| is_open(tile, work)).peekable();
                backlog.tiles += i32::from(open.peek().is_some());
                improvable += i32::from(open.any(|&work| work != Work::Road));
                improved += i32::from(view.land(tile).improvement.is_some());
            }
            let citizens = (city.population + CITIZENS_AHEAD).min(economy.population_cap);
            backlog.pressing += (citizens - improved).clamp(0, improvable);
        }
        backlog
    }

    fn as_the_host_lists_it(input: &TurnInput<'_>, view: &PlannedView<'_>, menu: &Menu<'_>) -> Self {
        let mut backlog = Self::default();
        for city in view.cities_of(input.seat) {
            let gainful = menu.open_jobs(city.tile).filter(|(_, _, preview)| preview.income.total() > 0);
            let mut tiles: Vec<Tile> = gainful.map(|(tile, ..)| tile).collect();
            input.work.spend(tiles.len());
            tiles.dedup();
            let worked =
                view.economy_of(city).tiles().iter().filter(|it| it.worked && tiles.contains(&it.tile));
            backlog.tiles += tiles.len() as i32;
            backlog.pressing += (worked.count() as i32 + CITIZENS_AHEAD).min(tiles.len() as i32);
        }
        backlog
    }
}
