use std::collections::BTreeMap;

use rakip_engine::names;

/// One weight or knob, with its value in some profile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setting {
    /// Its name in `opponents.toml` and in an override.
    pub name: String,
    /// Its value.
    pub value: i32,
    /// The least value allowed.
    pub least: i32,
    /// The greatest value allowed.
    pub most: i32,
    /// What it does.
    pub description: &'static str,
}

/// Declares a struct of numbers that can also be read and set by name, each within its range.
macro_rules! table {
    ($(#[$meta:meta])* struct $name:ident, $what:literal { $($field:ident $least:literal..=$most:literal $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub(crate) struct $name {
            $(#[doc = $text] pub $field: i32,)*
        }

        impl $name {
            const NAMES: &[&str] = &[$(stringify!($field),)*];

            /// The number called `name`, and its range.
            pub fn entry(
                &mut self,
                name: &str,
            ) -> Result<(&mut i32, std::ops::RangeInclusive<i32>), rakip_engine::Invalid> {
                let index = rakip_engine::names::find($what, name, Self::NAMES.iter().copied())?;
                let mut entries = [$((&mut self.$field, $least..=$most),)*].into_iter();
                entries.nth(index).ok_or_else(|| rakip_engine::Invalid::new("", "unknown name"))
            }

            #[allow(dead_code, reason = "only knobs are blended")]
            pub fn numbers(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$field,)*].into_iter()
            }

            pub fn set(&mut self, name: &str, value: i32) -> Result<(), rakip_engine::Invalid> {
                let (number, range) = self.entry(name)?;
                *number = rakip_engine::Invalid::check_range("", value, range)?;
                Ok(())
            }

            pub fn settings(&self) -> Vec<$crate::Setting> {
                vec![$($crate::Setting {
                    name: stringify!($field).to_owned(),
                    value: self.$field,
                    least: $least,
                    most: $most,
                    description: $text,
                },)*]
            }
        }
    };
}

pub(super) fn lacks<T>(table: &BTreeMap<String, T>, name: &str) -> bool {
    !table.keys().any(|key| names::same(key, name))
}
