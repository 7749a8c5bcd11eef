/// Declares an enum whose values each have a stable code and a line of English.
#[macro_export]
macro_rules! coded {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($value:ident $code:literal $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        $visibility enum $name {
            $(#[doc = $text] $value,)*
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value,)*];

            /// Its stable code.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$value => $code,)*
                }
            }

            /// What it means, in English.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$value => $text,)*
                }
            }
        }
    };
}
