//! One venue's page: its tables, its big screen and its details.

use leptos::prelude::*;

use super::{
    frame::Refusal,
    venues::{old_cards_warning, table_pages},
};
use crate::{
    domain::{error::Error, limits, text::counted},
    views::{
        address::{PhoneAddress, grouped},
        venue::{Table, Venue, VenueDetails},
    },
};

pub struct VenuePage {
    pub venue: Venue,
    /// What the details form holds: the venue's, or what was typed and refused.
    pub details: VenueDetails,
    pub page: usize,
    pub tables: Vec<Table>,
    pub retired: Vec<Table>,
    pub address: Option<PhoneAddress>,
    pub saved: bool,
}

impl VenuePage {
    pub fn view(self, error: Option<Error>) -> impl IntoView {
        let Self { venue, details, page, tables, retired, address, saved } = self;
        let (name, path) = (venue.details.name.clone(), venue.path());
        let (night_path, night) = match venue.running {
            Some(session) => (format!("/host/nights/{session}"), "Back to the running quiz"),
            None => (format!("/host?venue={}", venue.id), "Start a quiz here"),
        };
        let (details, deletion) = (details_form(&path, details), deletion(&venue));
        view! {
            <div class="row spread">
                <h1>{name}</h1>
                <div class="row">
                    <a class="button" href=format!("{path}/cards")>"Print table cards"</a>
                    <a class="button primary" href=night_path>{night}</a>
                </div>
            </div>
            {saved.then(|| view! { <p class="notice success" role="status">"Saved."</p> })}
            <Refusal error />
            {old_cards_warning(&venue, address.as_ref())}
            <div class="columns">
                {tables_form(&venue, page, tables, retired)}
                <div class="stack">{big_screen(&venue, address.as_ref())} {details} {deletion}</div>
            </div>
        }
    }
}

/// One form, so that adding or removing a table keeps the names that were typed. Enter presses its first button.
fn tables_form(venue: &Venue, page: usize, tables: Vec<Table>, retired: Vec<Table>) -> impl IntoView + use<> {
    let row = |Table { id, label, code }| {
        let (naming, removing) = (format!("Name of {label}"), format!("Remove {label}"));
        view! {
            <li class="table-row">
                <input name=id.to_string() value=label aria-label=naming required maxlength=limits::TITLE_CHARS />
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
            <p class="hint">"A table keeps its code for good, so its card works every week, whatever you call it."</p>
            {pages}
            <ul class="plain-list stack tight">{tables.into_iter().map(row).collect_view()}</ul>
            <div class="row add-tables">
                <input type="number" name="count" value="1" min="1" max=limits::VENUE_TABLES aria-label="Tables to add" />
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

fn big_screen(venue: &Venue, address: Option<&PhoneAddress>) -> impl IntoView + use<> {
    let path = venue.screen_path();
    let typeable = address.map(|address| address.typeable("/screen/"));
    let key = venue.screen_key.clone();
    view! {
        <section class="card stack tight">
            <h2>"Big screen"</h2>
            <p class="muted">"Open it on the TV and leave it there. The link is the same every week."</p>
            {typeable.map(|typeable| view! { <p class="code">{typeable}<wbr />{key}</p> })}
            <div><a class="button" href=path target="_blank">"Open the big screen"</a></div>
        </section>
    }
}

fn details_form(path: &str, details: VenueDetails) -> impl IntoView + use<> {
    let zones =
        jiff::tz::db().available().map(|zone| view! { <option value=zone.to_string()></option> }).collect_view();
    let action = path.to_owned();
    view! {
        <form method="post" action=action class="card stack">
            <h2>"Details"</h2>
            <label class="field">
                <span>"Venue name"</span>
                <input name="name" value=details.name required maxlength=limits::TITLE_CHARS />
            </label>
            <label class="field">
                <span>"Wi-Fi name"</span>
                <input name="wifi_name" value=details.wifi_name maxlength=limits::WIFI_NAME_CHARS />
                <span class="hint">"Printed on the table cards."</span>
            </label>
            <label class="field">
                <span>"Time zone"</span>
                <input name="time_zone" value=details.time_zone required list="time-zones" />
            </label>
            <datalist id="time-zones">{zones}</datalist>
            <div><button class="button">"Save details"</button></div>
        </form>
    }
}

fn deletion(venue: &Venue) -> impl IntoView + use<> {
    let (action, question) = (format!("{}/delete", venue.path()), format!("Delete {}?", venue.details.name));
    view! {
        <div><button class="button danger" popovertarget="delete-venue">"Delete this venue"</button></div>
        <div id="delete-venue" class="dialog" popover="auto" role="alertdialog" aria-labelledby="delete-venue-title">
            <form method="post" action=action class="stack">
                <h2 id="delete-venue-title">{question}</h2>
                <p>"Its past nights and their results go with it, and its cards stop working. This cannot be undone."</p>
                <div class="row end">
                    <button type="button" class="button" popovertarget="delete-venue" autofocus>"Keep it"</button>
                    <button class="button danger">"Delete for good"</button>
                </div>
            </form>
        </div>
    }
}
