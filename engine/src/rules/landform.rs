//! The kinds of map that can be generated.

use serde::Deserialize;

use crate::Invalid;

/// How the land of a generated map lies in its sea.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Landform {
    /// Land joins every start.
    #[default]
    OneMass,
    /// Half of the seats start on one side of the sea, and half on the other.
    Continents,
    /// No two starts share land, and some islands are empty.
    Islands,
}

impl Landform {
    /// Every value.
    pub const ALL: [Self; 3] = [Self::OneMass, Self::Continents, Self::Islands];

    /// As `rules.toml` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OneMass => "one_mass",
            Self::Continents => "continents",
            Self::Islands => "islands",
        }
    }

    /// The one called `name`, in any letter case. An error has no field.
    pub fn find(name: &str) -> Result<Self, Invalid> {
        crate::names::find("landform", name, Self::ALL.into_iter().map(Self::name))
            .map(|index| Self::ALL[index])
    }
}
