//! The one catalogue of what phones and the screen say.
//!
//! A bundle holds only the keys. A page carries its own section's text as data, so a phone never downloads the
//! screen's words, and another language would cost the page nothing.

pub mod phone;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod screen;

use leptos::prelude::*;

/// Declares a section: an enum of keys, and on the server their English. `{}` stands for a value.
macro_rules! section {
    ($name:ident { $($key:ident: $english:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($key,)*
        }

        impl $crate::ui::messages::Key for $name {
            const SECTION: &'static str = concat!("messages-", stringify!($name));
            #[cfg(feature = "ssr")]
            const ENGLISH: &'static [&'static str] = &[$($english,)*];

            fn position(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use section;

pub trait Key: Copy + 'static {
    /// The id of the element that carries the section's text.
    const SECTION: &'static str;
    #[cfg(feature = "ssr")]
    const ENGLISH: &'static [&'static str];

    fn position(self) -> usize;
}

#[cfg(feature = "ssr")]
pub fn say<K: Key>(key: K) -> String {
    K::ENGLISH[key.position()].into()
}

#[cfg(not(feature = "ssr"))]
pub fn say<K: Key>(key: K) -> String {
    carried(K::SECTION, key.position())
}

#[cfg(not(feature = "ssr"))]
fn carried(section: &'static str, position: usize) -> String {
    thread_local! {
        static READ: std::cell::RefCell<Vec<(&'static str, String)>> = std::cell::RefCell::default();
    }
    READ.with_borrow_mut(|read| {
        let at = read.iter().position(|(known, _)| *known == section).unwrap_or_else(|| {
            let carrier = document().get_element_by_id(section);
            read.push((section, carrier.and_then(|carrier| carrier.get_attribute("content")).unwrap_or_default()));
            read.len() - 1
        });
        read[at].1.split('|').nth(position).unwrap_or_default().into()
    })
}

/// Fills each `{}` in turn. The values stay text, whatever they hold.
pub fn say_with<K: Key>(key: K, values: &[&dyn std::fmt::Display]) -> String {
    fill(&say(key), values)
}

fn fill(message: &str, values: &[&dyn std::fmt::Display]) -> String {
    let mut pieces = message.split('{');
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for (value, piece) in values.iter().zip(pieces) {
        filled += &value.to_string();
        filled += piece.trim_start_matches('}');
    }
    filled
}

/// Put this on any page, outside its islands, whose islands say a section's messages.
#[cfg(feature = "ssr")]
pub fn carry<K: Key>() -> impl IntoView {
    view! { <meta id=K::SECTION itemprop="messages" content=K::ENGLISH.join("|") /> }
}
