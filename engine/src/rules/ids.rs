//! Content by its index in the ruleset.

macro_rules! content_ids {
    ($($id:ident $list:literal,)*) => {$(
        #[doc = concat!("An index into the ruleset's `", $list, "`.")]
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $id(pub u8);

        impl $id {
            /// The index into the ruleset's list.
            #[inline]
            pub fn index(self) -> usize {
                usize::from(self.0)
            }
        }
    )*};
}

content_ids! {
    TerrainId "terrain",
    NodeId "nodes",
    ClassId "classes",
    UnitKindId "units",
    BuildingId "buildings",
    ResearchId "research",
    ImprovementId "improvements",
    LengthId "lengths",
}

impl TerrainId {
    /// The terrain of a tile that was never seen.
    pub const UNKNOWN: Self = Self(u8::MAX);
}

/// Something that a city's queue can hold. The order is the tie-break: units, buildings, then research.
///
/// Wonders, palaces and the like are buildings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    /// A unit.
    Unit(UnitKindId),
    /// A building.
    Building(BuildingId),
    /// A research node.
    Research(ResearchId),
}

/// Kinds of unit that pay the same for every terrain share a class.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MovementClass(pub(super) u8);
