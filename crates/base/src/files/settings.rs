//! Declaring a TOML table once: its keys, their defaults, and how each is read.

/// Makes a struct with a `Default`, its `KEYS`, and an `overlay` that replaces what a table gives.
///
/// A field is `name: Type = default => reader`, with `as "key"` after the name if the file calls it
/// otherwise. An argument after the struct's name is passed to `overlay`, for the readers to use.
#[macro_export]
macro_rules! settings {
    ($(#[$outer:meta])* pub struct $name:ident $(($argument:ident: $argument_type:ty))? {$(
        $(#[$doc:meta])*
        $visibility:vis $field:ident $(as $key:literal)?: $type:ty = $default:expr => $read:expr,
    )*}) => {
        $(#[$outer])*
        pub struct $name { $($(#[$doc])* $visibility $field: $type,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            pub const KEYS: &[&str] = &[$([$($key,)? stringify!($field)][0]),*];

            pub fn overlay(
                &mut self,
                table: &$crate::files::Table,
                $($argument: $argument_type)?
            ) -> Result<(), $crate::files::FileError> {
                $(table.update([$($key,)? stringify!($field)][0], &mut self.$field, $read)?;)*
                Ok(())
            }
        }
    };
}
