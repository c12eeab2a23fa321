//! The list of a host's venues, and the form that adds one.

use leptos::prelude::*;

use super::{frame::Refusal, time_zone::TimeZoneField};
use crate::{
    domain::{error::Error, limits, text::counted},
    views::{
        address::PhoneAddress,
        people::Membership,
        venue::{Venue, VenueForm},
    },
};

#[component]
pub fn Venues(
    venues: Vec<Venue>,
    /// Where this account is staff.
    staffed: Vec<Membership>,
    address: Option<PhoneAddress>,
    form: VenueForm,
    error: Option<Error>,
) -> impl IntoView {
    let cards = venues.iter().map(|venue| {
        view! {
            <a class="card stack tight" href=venue.path()>
                <h2>{venue.details.name.clone()}</h2>
                <span class="row tight">
                    <span class="muted">{counted(venue.tables, "table")}</span>
                    {venue.running.map(|_| view! { <span class="badge accent">"Quiz running"</span> })}
                    {venue.old_cards_address(address.as_ref()).map(|_| view! { <span class="badge warning">"Cards out of date"</span> })}
                </span>
            </a>
        }
    });
    let (cards, is_empty) = (cards.collect_view(), venues.is_empty() && staffed.is_empty());
    let staffed = staffed.into_iter().map(|Membership { venue_id, venue_name, role }| {
        view! {
            <section class="card stack tight">
                <h2>{venue_name}</h2>
                <p class="muted">{role.name()} ". " {role.rights()}</p>
                <div class="row tight">
                    <a class="button primary" href="/staff">"Open the staff app"</a>
                    <a class="button" href=format!("/host/venues/{venue_id}/people")>"People"</a>
                </div>
            </section>
        }
    });
    view! {
        <h1>"Venues"</h1>
        <div class="columns">
            {if is_empty {
                view! { <p class="empty muted">"A venue is a room with tables. Add your first to start a quiz there."</p> }.into_any()
            } else {
                view! { <div class="grid">{cards}{staffed.collect_view()}</div> }.into_any()
            }}
            <form method="post" action="/host/venues" class="card stack">
                <h2>"Add a venue"</h2>
                <Refusal error />
                <NewVenueFields form />
                <button class="button primary">"Add venue"</button>
            </form>
        </div>
    }
}

#[component]
pub fn NewVenueFields(form: VenueForm) -> impl IntoView {
    view! {
        <div class="name-and-count">
            <label class="field">
                <span>"Venue"</span>
                <input name="venue" value=form.venue required maxlength=limits::TITLE_CHARS placeholder="The Red Lion" />
            </label>
            <label class="field">
                <span>"Tables"</span>
                <input type="number" name="tables" value=form.tables required min="0" max=limits::VENUE_TABLES />
            </label>
        </div>
        <TimeZoneField />
    }
}
