use rakip_engine::{Position, Tile, UnitId};

/// Something that the player should be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Notice {
    /// The kind of notice.
    pub code: NoticeCode,
    /// The delegated unit that it is about.
    pub unit: Option<UnitId>,
    /// The city, enemy or stop that it is about.
    pub tile: Option<Tile>,
}

rakip_engine::coded! {
    /// A kind of notice. In its text, braces stand for the values of the [`Notice`].
    pub enum NoticeCode {
        UnitGone "UNIT_GONE" "The seat has no unit {unit}.",
        CityGone "CITY_GONE" "The seat has no city at {tile}.",
        NoWork "NO_WORK" "Worker {unit} has no job that it can do in safety.",
        PatrolsCalled "PATROLS_CALLED" "Patrol {unit} calls the other patrols against the enemy at {tile}.",
        PatrolHandedBack "PATROL_HANDED_BACK" "Patrol {unit} awaits orders: the enemy at {tile} is too strong.",
        StopUnreachable "STOP_UNREACHABLE" "Patrol {unit} knows no way to {tile}, and skips it.",
        Starving "STARVING" "No tiles can feed the city at {tile}.",
        Growing "GROWING" "The city at {tile} will grow: no tiles that feed it would prevent that.",
        Coinage "COINAGE" "The city at {tile} has nothing on its lists, and turns its production into gold.",
        NothingToBuild "NOTHING_TO_BUILD" "The city at {tile} has nothing on its lists, and builds nothing.",
        QueueFull "QUEUE_FULL" "The queue of the city at {tile} has no room for the overriding list.",
    }
}

impl Notice {
    /// The notice as an English sentence. `position` is the view that was advised on.
    pub fn sentence(&self, position: &Position) -> String {
        let unit = self.unit.map(|unit| unit.0.to_string()).unwrap_or_default();
        let tile = self.tile.map(|tile| format!("{:?}", position.grid().xy(tile))).unwrap_or_default();
        self.code.text().replace("{unit}", &unit).replace("{tile}", &tile)
    }

    pub(crate) fn of_city(code: NoticeCode, city: Tile) -> Self {
        Self { code, unit: None, tile: Some(city) }
    }

    pub(crate) fn of_unit(code: NoticeCode, unit: UnitId, tile: Option<Tile>) -> Self {
        Self { code, unit: Some(unit), tile }
    }
}
