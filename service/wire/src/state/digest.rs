//! A digest of stored values that does not depend on their encoding.
//!
//! A message's digest is the sum, over the fields that are not blank, of a hash of the field's tag and digest. So
//! neither the order of the fields, nor the width of a number, nor a new field that is blank moves it.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub(super) trait Digest {
    fn digest(&self) -> u64;

    /// Whether it is what a missing field reads as.
    fn is_blank(&self) -> bool {
        self.digest() == 0
    }
}

/// A protobuf message with a digest. Each field is `tag name: type as (what prost is told)`.
macro_rules! stored {
    ($($(#[$meta:meta])* struct $name:ident {
        $($(#[$field_meta:meta])* $tag:literal $field:ident: $type:ty as ($($encoding:tt)*),)*
    })*) => {$(
        $(#[$meta])*
        #[derive(prost::Message)]
        pub(in crate::state) struct $name {
            $($(#[$field_meta])* #[prost($($encoding)*, tag = $tag)] pub $field: $type,)*
        }

        impl $crate::state::digest::Digest for $name {
            fn digest(&self) -> u64 {
                0u64$(.wrapping_add($crate::state::digest::of_field($tag, &self.$field)))*
            }
        }

        impl $crate::state::digest::Message for $name {}
    )*};
}
pub(super) use stored;

/// Marks the types that [`stored`] declares.
pub(super) trait Message: Digest {}

pub(super) fn of_field(tag: u64, value: &impl Digest) -> u64 {
    if value.is_blank() { 0 } else { xxh3_64_with_seed(&value.digest().to_le_bytes(), tag) }
}

impl Digest for u64 {
    fn digest(&self) -> u64 {
        *self
    }
}

impl Digest for u32 {
    fn digest(&self) -> u64 {
        u64::from(*self)
    }
}

impl Digest for i32 {
    fn digest(&self) -> u64 {
        i64::from(*self).cast_unsigned()
    }
}

impl Digest for bool {
    fn digest(&self) -> u64 {
        u64::from(*self)
    }
}

impl Digest for String {
    fn digest(&self) -> u64 {
        xxh3_64(self.as_bytes())
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

impl Digest for Vec<u8> {
    fn digest(&self) -> u64 {
        xxh3_64(self)
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self) -> u64 {
        self.as_ref().map_or(0, T::digest)
    }

    fn is_blank(&self) -> bool {
        self.is_none()
    }
}

impl<T: Message> Digest for Vec<T> {
    fn digest(&self) -> u64 {
        let mut digest = 0;
        for entry in self {
            digest = xxh3_64_with_seed(&entry.digest().to_le_bytes(), digest);
        }
        digest
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::Digest;

    stored! {
        struct Today {
            1 health: u32 as (uint32),
            2 name: String as (string),
        }
        struct Later {
            3 veteran: bool as (bool),
            2 name: String as (string),
            1 health: u64 as (uint64),
        }
    }

    #[test]
    fn a_blank_new_field_a_wider_number_and_another_order_move_no_digest() {
        let today = Today { health: 7, name: "a".into() }.digest();
        assert_eq!(Later { veteran: false, name: "a".into(), health: 7 }.digest(), today);
        assert_ne!(Later { veteran: true, name: "a".into(), health: 7 }.digest(), today);
        assert_ne!(Later { veteran: false, name: "a".into(), health: 8 }.digest(), today);
    }
}
