//! Declares a struct of named parameters with their defaults.

macro_rules! parameter_table {
    ($(#[$doc:meta])* $table:ident { $($name:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $table {
            $(pub $name: $kind,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $default.to_owned(),)* }
            }
        }
    };
}

pub(super) use parameter_table;
