//! A host's venues, their tables and their cards.

use axum::{
    Form, Router,
    extract::{Path, Query, State},
    response::{IntoResponse, Redirect},
    routing::{get, post},
};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    api::{
        address::{phone_address, tablet_address},
        context::App,
    },
    auth::Host,
    domain::{
        error::{Error, Result},
        ids::{TableId, VenueId},
    },
    http::{
        console_page::{form_page, framed},
        long_deletion,
        page::Page,
        signed_in::SignedIn,
    },
    store::{
        branding, deletion, people,
        tables::{self, Change},
        venues::{self, NewVenue},
    },
    ui::host::{cards::Cards, frame::Section, venue::VenuePage, venues::Venues},
    views::{
        people::Role,
        venue::{VenueDetails, VenueForm},
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/venues", get(list).post(create))
        .route("/host/venues/{id}", get(show).post(update))
        .route("/host/venues/{id}/tables", get(show).post(edit_tables))
        .route("/host/venues/{id}/delete", post(delete))
        .route("/host/venues/{id}/cards", get(cards))
}

pub(super) fn new_venue(form: &VenueForm) -> Result<NewVenue> {
    NewVenue::new(&form.venue, table_count(&form.tables)?, Some(&form.time_zone))
}

fn table_count(typed: &str) -> Result<usize> {
    typed.trim().parse().map_err(|_| Error::invalid("Give the number of tables in digits, such as 12."))
}

async fn list(State(app): State<App>, SignedIn(host): SignedIn) -> Page {
    list_page(&app, &host, VenueForm::default(), None).await
}

async fn create(State(app): State<App>, SignedIn(host): SignedIn, Form(form): Form<VenueForm>) -> Page {
    match async { venues::create(&app.db, host.id(), new_venue(&form)?).await }.await {
        Ok(created) => Ok(Redirect::to(&format!("/host/venues/{}", created.venue_id)).into_response()),
        Err(error) => list_page(&app, &host, form, Some(error)).await,
    }
}

async fn list_page(app: &App, host: &Host, form: VenueForm, error: Option<Error>) -> Page {
    let (venues, address) = (venues::list(&app.db, host.id()).await?, phone_address(app).ok());
    let mut staffed = people::memberships(&app.db, host.id()).await?;
    staffed.retain(|own| own.role == Role::Staff);
    Ok(form_page(error, |error| {
        framed("Venues", host, Section::Venues, || view! { <Venues venues staffed address form error /> })
    }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Showing {
    page: usize,
    saved: bool,
}

async fn load(app: &App, host: &Host, id: VenueId, Showing { page, saved }: Showing) -> Result<VenuePage> {
    let venue = venues::find(&app.db, host.id(), id).await?;
    let page = page.min(venue.pages() - 1);
    Ok(VenuePage {
        tables: tables::page(&app.db, &venue, page).await?,
        retired: tables::retired(&app.db, &venue).await?,
        details: venue.details.clone(),
        address: phone_address(app).ok(),
        trust: tablet_address(app).ok().and_then(|address| address.trust),
        is_owner: people::membership(&app.db, host.id(), id).await?.role == Role::Owner,
        venue,
        page,
        saved,
    })
}

fn venue_page(host: &Host, page: VenuePage, error: Option<Error>) -> Page {
    let title = page.venue.details.name.clone();
    Ok(form_page(error, |error| framed(&title, host, Section::Venues, || page.view(error))))
}

fn saved(id: VenueId, page: usize) -> Page {
    Ok(Redirect::to(&format!("/host/venues/{id}?page={page}&saved=true")).into_response())
}

async fn show(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(showing): Query<Showing>,
) -> Page {
    venue_page(&host, load(&app, &host, id, showing).await?, None)
}

async fn update(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Form(details): Form<VenueDetails>,
) -> Page {
    let Err(error) = venues::update(&app.db, host.id(), id, &details).await else { return saved(id, 0) };
    venue_page(&host, VenuePage { details, ..load(&app, &host, id, Showing::default()).await? }, Some(error))
}

/// The form has a name for each table, under the table's id, and the button that was pressed.
async fn edit_tables(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(showing): Query<Showing>,
    Form(fields): Form<Vec<(String, String)>>,
) -> Page {
    let labels: Vec<(TableId, String)> =
        fields.iter().filter_map(|(name, label)| Some((name.parse().ok()?, label.clone()))).collect();
    let edited = async { tables::edit(&app.db, host.id(), id, &labels, table_change(&fields)?).await };
    let Err(error) = edited.await else { return saved(id, showing.page) };
    let mut page = load(&app, &host, id, showing).await?;
    for table in &mut page.tables {
        if let Some((_, typed)) = labels.iter().find(|(id, _)| *id == table.id) {
            table.label.clone_from(typed);
        }
    }
    venue_page(&host, page, Some(error))
}

fn table_change(fields: &[(String, String)]) -> Result<Option<Change>> {
    let field = |wanted| fields.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
    let table = |button| field(button)?.parse().ok();
    // Enter presses "Save names" from any box, so a number that was typed is enough to ask for tables.
    let count = field("count").filter(|count| !count.is_empty()).or(field("add").map(|_| "1"));
    let added = count.map(table_count).transpose()?.map(Change::Add);
    Ok(table("retire").map(Change::Retire).or(table("restore").map(Change::Restore)).or(added))
}

async fn delete(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<VenueId>) -> Page {
    let (db, host_id, venue) = (app.db.clone(), host.id(), venues::find(&app.db, host.id(), id).await?);
    let delete = async move |report| deletion::venue(&db, host_id, id, report).await;
    match long_deletion::follow(&app, &venue.details.name, "/host/venues".into(), delete).await {
        Ok(page) => Ok(page),
        Err(error) => venue_page(&host, load(&app, &host, id, Showing::default()).await?, Some(error)),
    }
}

async fn cards(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    Query(showing): Query<Showing>,
) -> Page {
    let VenuePage { venue, page, tables, .. } = load(&app, &host, id, showing).await?;
    let (address, look) = (phone_address(&app), branding::of(&app.db, &venue).await?.look);
    Ok(framed("Table cards", &host, Section::Venues, move || view! { <Cards venue look page tables address /> }))
}
