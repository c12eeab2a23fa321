//! The console's home page.

use axum::{
    Form, Router,
    extract::{Query, State},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use serde::Deserialize;

use crate::{
    api::{address::phone_address, context::App},
    auth::Host,
    domain::{
        error::{Error, Result},
        ids::{QuizId, SessionId, VenueId},
    },
    http::{
        console_page::{form_page, framed},
        page::Page,
        signed_in::SignedIn,
    },
    store,
    ui::host::{frame::Section, home::HomePage},
    views::home::NightForm,
};

pub fn routes() -> Router<App> {
    Router::new().route("/host", get(show).post(open))
}

/// What a link asks to have chosen already.
#[derive(Deserialize)]
struct Wanted {
    venue: Option<VenueId>,
    quiz: Option<QuizId>,
}

async fn show(State(app): State<App>, SignedIn(host): SignedIn, Query(wanted): Query<Wanted>) -> Page {
    Ok(home_page(&host, load(&app, &host, wanted).await?, None))
}

async fn open(State(app): State<App>, SignedIn(host): SignedIn, Form(form): Form<NightForm>) -> Page {
    let (NightForm { venue_id, quiz_id, .. }, (options, progress)) = (form, form.switches());
    let opened = store::sessions::open(&app.db, host.id(), venue_id, quiz_id, options, progress).await;
    to_console(&app, &host, form, opened).await
}

/// Or back to the form, with the reason that it was refused.
pub(super) async fn to_console(app: &App, host: &Host, form: NightForm, opened: Result<SessionId>) -> Page {
    let error = match opened {
        Ok(session) => return Ok(Redirect::to(&format!("/host/nights/{session}")).into_response()),
        Err(error) => error,
    };
    let mut page = load(app, host, Wanted { venue: Some(form.venue_id), quiz: Some(form.quiz_id) }).await?;
    page.form = page.form.map(|offered| NightForm { venue_id: offered.venue_id, quiz_id: offered.quiz_id, ..form });
    Ok(home_page(host, page, Some(error)))
}

async fn load(app: &App, host: &Host, wanted: Wanted) -> Result<HomePage> {
    let (venues, quizzes) =
        tokio::try_join!(store::venues::list(&app.db, host.id()), store::quizzes::list(&app.db, host.id()))?;
    let (running, heard) =
        tokio::try_join!(store::home::running(&app.db, &venues), store::home::heard(&app.db, &venues))?;
    // Both lists have the most recent first, and the first of equals wins.
    let venue =
        venues.iter().filter(|venue| venue.running.is_none()).min_by_key(|venue| Some(venue.id) != wanted.venue);
    let quiz = quizzes.iter().min_by_key(|quiz| (Some(quiz.id) != wanted.quiz, !quiz.outline.is_playable()));
    let form = venue.zip(quiz).map(|(venue, quiz)| NightForm::usual(venue.id, quiz.id));
    let rehearsal = store::rehearsals::running(&app.db, host.id()).await?;
    Ok(HomePage { venues, quizzes, running, rehearsal, heard, address: phone_address(app).ok(), form })
}

fn home_page(host: &Host, page: HomePage, error: Option<Error>) -> Response {
    form_page(error, |error| framed("Home", host, Section::Home, || page.view(error)))
}
