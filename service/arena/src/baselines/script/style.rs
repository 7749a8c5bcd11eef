//! What a script plays for.

/// What a script plays for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Style {
    /// It builds no settler for more cities than this.
    pub most_cities: usize,
    /// The soldiers that it keeps for each city while no foe is near.
    pub soldiers_per_city_percent: usize,
    /// Its army marches on a foreign city once it has so many soldiers. Without a number it never does.
    pub strike_force: Option<usize>,
    /// It marches on a village if that is nearer than any rival's city.
    pub storms_villages: bool,
    /// It keeps the price of a village that it knows of.
    pub saves_gold: bool,
    /// How much of the damage that foes could do next turn counts against an attack.
    pub caution_percent: i64,
    /// Shakes the worth of each item, so that a search can try other builds. At 0 it shakes nothing.
    pub whim: u64,
}

impl Style {
    pub const RUSHER: Self = Self {
        most_cities: 4,
        soldiers_per_city_percent: 250,
        strike_force: Some(4),
        storms_villages: true,
        saves_gold: false,
        caution_percent: 10,
        whim: 0,
    };
    pub const ECONOMIST: Self = Self {
        most_cities: usize::MAX,
        soldiers_per_city_percent: 150,
        strike_force: None,
        storms_villages: false,
        saves_gold: true,
        caution_percent: 20,
        whim: 0,
    };
    pub const BALANCED: Self = Self { most_cities: usize::MAX, ..Self::RUSHER };
}
