//! A venue over the months: its league, its regular teams and its takings. All are drawn on the server.

mod chart;
pub mod regulars;
pub mod seasons;
pub mod table;
pub mod takings;

use jiff::civil::Date;
use leptos::prelude::*;

fn long_date(day: Date) -> String {
    day.strftime("%-d %b %Y").to_string()
}

/// A table's headings. Those from `first_number` on are of columns of numbers.
fn columns(names: &[&'static str], first_number: usize) -> AnyView {
    let cell = |(at, name): (usize, &&'static str)| {
        let is_number = at >= first_number;
        view! { <th scope="col" class:number=is_number>{*name}</th> }
    };
    view! { <thead><tr>{names.iter().enumerate().map(cell).collect_view()}</tr></thead> }.into_any()
}

fn numbers(values: impl IntoIterator<Item = String>) -> AnyView {
    values.into_iter().map(|value| view! { <td class="number">{value}</td> }).collect_view().into_any()
}
