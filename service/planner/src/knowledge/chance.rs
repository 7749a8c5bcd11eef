/// A chance that a tier may fail. Its name is that of its knob.
#[derive(Clone, Copy)]
pub(crate) enum Chance {
    Build,
    Expansion,
    Attack,
    Attention,
}

impl Chance {
    pub fn knob(self) -> &'static str {
        match self {
            Self::Build => "build_chance",
            Self::Expansion => "expansion_chance",
            Self::Attack => "attack_chance",
            Self::Attention => "skip_chance",
        }
    }
}
