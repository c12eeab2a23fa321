//! The one catalogue of what phones and the screen say.
//!
//! A bundle holds only the keys. A page carries its own section's text, in its own language, as data. So a phone never
//! downloads the screen's words, and another language costs it nothing.

#[cfg(not(feature = "ssr"))]
mod carried;
#[cfg(feature = "ssr")]
mod catalogue;
pub mod phone;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod screen;

use std::fmt::Display;

#[cfg(not(feature = "ssr"))]
pub use carried::{language, say};
#[cfg(feature = "ssr")]
pub use catalogue::{carry, everything, language, say, speaking};

/// Declares a section: an enum of keys, and on the server their English. `{}` stands for a value.
/// The other languages are in `translations/`.
macro_rules! section {
    ($name:ident { $($key:ident: $english:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($key,)*
        }

        impl $crate::ui::messages::Key for $name {
            const SECTION: &'static str = stringify!($name);
            #[cfg(feature = "ssr")]
            const ENGLISH: &'static [(&'static str, &'static str)] = &[$((stringify!($key), $english),)*];

            fn position(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use section;

pub trait Key: Copy + 'static {
    /// Its name in a translation, and the id of the element that carries its text.
    const SECTION: &'static str;
    /// Each key's name and message.
    #[cfg(feature = "ssr")]
    const ENGLISH: &'static [(&'static str, &'static str)];

    fn position(self) -> usize;
}

/// Parts the messages that a page carries.
const SEPARATOR: char = '|';

/// Fills each `{}` in turn. The values stay text, whatever they hold.
pub fn say_with<K: Key>(key: K, values: &[&dyn Display]) -> String {
    fill(&say(key), values)
}

/// Says whichever of two messages agrees with the number. Either may have a `{}` for it.
pub fn say_counted<K: Key>(singular: K, plural: K, count: &dyn Display) -> String {
    say_with(if language().is_singular(&count.to_string()) { singular } else { plural }, &[&figure(count)])
}

/// Says a place in the standings. English makes the number an ordinal, and the others have the ending in their messages.
#[cfg(any(feature = "ssr", feature = "console"))]
pub fn say_placed<K: Key>(first: K, later: K, rank: u32) -> String {
    use crate::domain::{language::Language, text::ordinal};

    let number = if language() == Language::En { ordinal(rank) } else { rank.to_string() };
    say_with(if rank == 1 { first } else { later }, &[&number])
}

/// A number, with the language's decimal mark.
pub fn figure(number: &dyn Display) -> String {
    let mark = language().decimal_mark();
    number.to_string().chars().map(|symbol| if symbol == '.' { mark } else { symbol }).collect()
}

fn fill(message: &str, values: &[&dyn Display]) -> String {
    let mut pieces = message.split('{');
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for (value, piece) in values.iter().zip(pieces) {
        filled += &value.to_string();
        filled += piece.trim_start_matches('}');
    }
    filled
}
