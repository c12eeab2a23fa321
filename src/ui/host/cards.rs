//! Folding table cards: two to a sheet, sized to fit both A4 and Letter.

use leptos::prelude::*;

use super::{print_cards::PrintCards, qr_code::qr_code, tables::table_pages};
use crate::{
    domain::night::Table,
    formats::qr,
    views::{
        address::{PhoneAddress, Unreachable, grouped, table_path},
        branding::Look,
        venue::Venue,
    },
};

/// Longer table names are set smaller, so that they fit the card.
const LARGE_LABEL_CHARS: usize = 14;

#[component]
pub fn Cards(
    venue: Venue,
    look: Look,
    page: usize,
    tables: Vec<Table>,
    address: Result<PhoneAddress, Unreachable>,
) -> impl IntoView {
    let address = match address {
        Ok(address) => address,
        Err(reason) => {
            return view! { <h1>"Table cards"</h1> <p class="notice error">{reason.to_string()}</p> }.into_any();
        }
    };
    let sheet = |pair: &[Table]| {
        let cards = pair.iter().map(|table| card(&venue, &look, table, &address)).collect_view();
        view! { <div class="card-sheet">{cards}</div> }
    };
    let sheets = tables.chunks(2).map(sheet).collect_view();
    let (path, id) = (venue.path(), venue.id);
    let pages = table_pages(&venue, &format!("{path}/cards"), page);
    let missing = match (tables.is_empty(), venue.details.wifi_name.is_empty()) {
        (true, _) => Some(("Add some tables", path.clone())),
        (_, true) => Some(("Add the Wi-Fi's name", format!("{path}#details"))),
        _ => None,
    };
    view! {
        <div class="stack screen-only">
            <div class="row spread">
                <h1>"Table cards"</h1>
                <div class="row">
                    <a class="button" href=path>"Back to " {venue.details.name}</a>
                    <PrintCards venue=id address />
                </div>
            </div>
            <p class="muted">
                "Print on A4 or Letter. Cut each sheet down the middle, then fold along the dotted line to stand a card up."
            </p>
            {missing.map(|(step, path)| view! { <p class="notice"><a href=path>{step}</a> " before you print."</p> })}
            {pages}
        </div>
        <div class="card-sheets" style=look.style()>{sheets}</div>
    }
    .into_any()
}

fn card(venue: &Venue, look: &Look, table: &Table, address: &PhoneAddress) -> impl IntoView + use<> {
    let qr = qr::svg(&address.url(&table_path(&table.code)));
    let face = |back: bool| {
        let (venue_name, wifi) = (venue.details.name.clone(), venue.details.wifi_name.clone());
        let (password, logo) = (venue.details.wifi_password.clone(), look.logo_url());
        let password = (!password.is_empty())
            .then(|| view! { "Password " <strong class="card-password">{password}</strong> <br /> });
        let (label, long) = (table.label.clone(), table.label.chars().count() > LARGE_LABEL_CHARS);
        let (qr, typeable, code) = (qr.clone(), address.typeable("/t"), grouped(&table.code));
        view! {
            <div class="card-face" class:back=back aria-hidden=back.then_some("true")>
                {logo.map(|url| view! { <img class="card-logo" src=url alt="" /> })}
                <p class="card-venue">{venue_name}</p>
                <h2 class:long=long dir="auto">{label}</h2>
                <p>
                    {(!wifi.is_empty()).then(|| view! { "Join the Wi-Fi " <strong>{wifi}</strong> <br /> {password} })}
                    "Scan to play the quiz"
                </p>
                {qr_code("QR code to join", qr)}
                <p>"or go to " <strong>{typeable}</strong> " and type"</p>
                <p class="card-code">{code}</p>
            </div>
        }
    };
    let faces = [true, false].map(face);
    view! { <section class="table-card">{faces}</section> }
}

/// A warning if the venue's printed cards lead somewhere other than `address`.
pub fn old_cards_warning(venue: &Venue, address: Option<&PhoneAddress>) -> Option<impl IntoView + use<>> {
    let (old, now) = (venue.old_cards_address(address)?.typeable(""), address?.typeable(""));
    let (name, cards) = (venue.details.name.clone(), format!("{}/cards", venue.path()));
    Some(view! {
        <p class="notice warning">
            <strong>"The table cards for " {name} " hold an old address."</strong>
            " They say " <span class="code">{old}</span> ", but phones now need " <span class="code">{now}</span> ". "
            <a href=cards>"Print new cards"</a> ", or let teams join with the code on the big screen."
        </p>
    })
}
