//! A few names in a sentence.

use leptos::prelude::*;

use crate::views::teams::and_more;

/// Each is isolated, or two right-to-left names would swap places and take the count with them.
pub fn first_few(names: &[String], count: usize) -> AnyView {
    let name = |(at, name): (usize, &String)| view! { {(at > 0).then_some(", ")}<bdi>{name.clone()}</bdi> };
    (names.iter().enumerate().map(name).collect_view(), and_more(count, names.len())).into_any()
}
