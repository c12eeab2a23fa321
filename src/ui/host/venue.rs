//! One venue's page: its tables, its big screen and its details.

use leptos::prelude::*;
use uuid::Uuid;

use super::{
    cards::old_cards_warning,
    confirm::Deletion,
    frame::Refusal,
    night_switches::night_switches,
    schedule::Scheduler,
    tables::tables_form,
    tablets::Tablets,
    trust::TrustStep,
    venue_heading::{Tab, heading},
};
use crate::{
    domain::{
        error::Error,
        ids::{QuizId, VenueId},
        limits,
        night::Table,
    },
    views::{
        address::{PhoneAddress, Trust},
        home::NightForm,
        venue::{Venue, VenueDetails},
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
    pub trust: Option<Trust>,
    pub is_owner: bool,
    pub saved: bool,
}

impl VenuePage {
    pub fn view(self, error: Option<Error>) -> impl IntoView {
        let Self { venue, details, page, tables, retired, address, trust, is_owner, saved } = self;
        let (details, deletion) = (details_form(&venue.path(), details), is_owner.then(|| deletion(&venue)));
        view! {
            {heading(&venue, Tab::SetUp)}
            {saved.then(|| view! { <p class="notice success" role="status">"Saved."</p> })}
            <Refusal error />
            {old_cards_warning(&venue, address.as_ref())}
            <div class="columns">
                <div class="stack">{details} {tables_form(&venue, page, tables, retired)} {deletion}</div>
                <div class="stack">{big_screen(&venue, address.as_ref())} <TrustStep trust /> {staff_side(venue.id)}</div>
            </div>
        }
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

fn staff_side(venue_id: VenueId) -> AnyView {
    let usual = NightForm::usual(venue_id, QuizId(Uuid::nil()));
    view! { <Tablets venue_id /> <Scheduler venue_id>{night_switches(usual)}</Scheduler> }.into_any()
}

fn details_form(path: &str, details: VenueDetails) -> impl IntoView + use<> {
    let zones =
        jiff::tz::db().available().map(|zone| view! { <option value=zone.to_string()></option> }).collect_view();
    let action = path.to_owned();
    view! {
        <form id="details" method="post" action=action class="card stack">
            <h2>"Details"</h2>
            <div class="side-by-side">
                <label class="field">
                    <span>"Venue name"</span>
                    <input name="name" value=details.name required maxlength=limits::TITLE_CHARS dir="auto" />
                </label>
                <label class="field">
                    <span>"Time zone"</span>
                    <input name="time_zone" value=details.time_zone required list="time-zones" />
                </label>
            </div>
            <div class="side-by-side">
                <label class="field">
                    <span>"Wi-Fi name"</span>
                    <input name="wifi_name" value=details.wifi_name maxlength=limits::WIFI_NAME_CHARS />
                </label>
                <label class="field">
                    <span>"Wi-Fi password"</span>
                    <input name="wifi_password" value=details.wifi_password maxlength=limits::WIFI_PASSWORD_CHARS autocomplete="off" spellcheck="false" />
                </label>
            </div>
            <p class="hint">"Both go on the table cards and the big screen, so give the guest network's."</p>
            <datalist id="time-zones">{zones}</datalist>
            <div><button class="button">"Save details"</button></div>
        </form>
    }
}

fn deletion(venue: &Venue) -> AnyView {
    let deletion = Deletion {
        id: "delete-venue".into(),
        button: "Delete this venue",
        name: venue.details.name.clone(),
        loss: "Its past nights, teams and leagues go with it, and its cards stop working.",
        action: format!("{}/delete", venue.path()),
    };
    deletion.view()
}
