//! A venue's tables, a page at a time.

use leptos::prelude::*;

use crate::{
    domain::{limits, night::Table, text::counted},
    views::{address::grouped, venue::Venue},
};

/// One form, so that adding or removing a table keeps the names that were typed. Enter presses its first button.
pub fn tables_form(venue: &Venue, page: usize, tables: Vec<Table>, retired: Vec<Table>) -> impl IntoView + use<> {
    let row = |Table { id, label, code }| {
        let (naming, removing) = (format!("Name of {label}"), format!("Remove {label}"));
        view! {
            <li class="table-row">
                <input name=id.to_string() value=label aria-label=naming required maxlength=limits::TITLE_CHARS dir="auto" />
                <span class="code muted">{grouped(&code)}</span>
                <button class="button quiet small" name="retire" value=id.to_string() aria-label=removing>"Remove"</button>
            </li>
        }
    };
    let retired_row = |Table { id, label, .. }| {
        view! { <button class="button small" name="restore" value=id.to_string()>"Bring back " {label}</button> }
    };
    let (heading, path) = (counted(venue.tables, "table"), venue.path());
    let pages = table_pages(venue, &path, page);
    view! {
        <form method="post" action=format!("{path}/tables?page={page}") class="card stack">
            <div class="row spread">
                <h2>{heading}</h2>
                <button class="button">"Save names"</button>
            </div>
            <p class="hint">"A table keeps its code, so its card works every week, whatever you call it."</p>
            {pages}
            <ul class="plain-list table-rows">{tables.into_iter().map(row).collect_view()}</ul>
            <div class="row add-tables">
                <input type="number" name="count" placeholder="1" autocomplete="off" min="1" max=limits::VENUE_TABLES aria-label="Tables to add" />
                <button class="button" name="add" value="">"Add tables"</button>
            </div>
            {(!retired.is_empty()).then(|| view! {
                <hr />
                <h3>"Removed tables"</h3>
                <div class="row tight">{retired.into_iter().map(retired_row).collect_view()}</div>
            })}
        </form>
    }
}

/// Links to each page of a venue's tables, if there is more than one. `page` counts from 0.
pub fn table_pages(venue: &Venue, path: &str, page: usize) -> Option<impl IntoView + use<>> {
    let link = |at: usize| {
        let (first, last) = (at * limits::TABLES_PER_PAGE + 1, ((at + 1) * limits::TABLES_PER_PAGE).min(venue.tables));
        view! {
            <a class="button small" aria-current=(at == page).then_some("page") href=format!("{path}?page={at}")>
                {format!("{first}–{last}")}
            </a>
        }
    };
    let links: Vec<_> = (0..venue.pages()).map(link).collect();
    (links.len() > 1).then(|| view! { <nav class="row tight" aria-label="Pages of tables">{links}</nav> })
}
