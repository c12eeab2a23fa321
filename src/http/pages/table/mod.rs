//! The player's page, `/t/<code>`. Its forms post back to it until the WASM takes them over.

mod draw;
mod forms;

use axum::{
    Router,
    extract::{Path, Query, State},
    http::{HeaderMap, header::ACCEPT_LANGUAGE},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use leptos::prelude::*;
use serde::Deserialize;

use self::draw::draw;
use crate::{
    api::context::App,
    domain::language::Language,
    http::page::{self, Surface},
    store::codes,
    ui::{
        messages::{self, phone::Phone, say},
        player::door::{self, JoinForm},
    },
    views::{address::table_path, branding::Look},
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/t", get(ask_for_code))
        .route("/t/", get(ask_for_code))
        .route("/t/{code}", get(show).post(forms::submit))
}

/// For an address that leads nowhere. Whoever typed it is most likely a player.
pub fn lost(headers: &HeaderMap) -> Response {
    render(headers, || door::ask_for_code(String::new(), Some(Phone::NoSuchPage)))
}

fn render(headers: &HeaderMap, content: impl FnOnce() -> AnyView) -> Response {
    render_as(headers, &Look::default(), content)
}

/// In the phone's language, or else the venue's.
fn render_as(headers: &HeaderMap, look: &Look, content: impl FnOnce() -> AnyView) -> Response {
    let own = headers.get(ACCEPT_LANGUAGE).and_then(|wishes| Language::preferred(wishes.to_str().ok()?));
    let rehearsal = || look.rehearsal.then(|| view! { <p class="rehearsal">{say(Phone::Rehearsal)}</p> });
    let body = || view! { {messages::carry::<Phone>()}<main style=look.style()>{rehearsal()}{content()}</main> };
    messages::speaking(own.unwrap_or(look.language), || page::render(&say(Phone::AppName), Surface::Player, body))
}

fn redirect_to(code: &str) -> Redirect {
    Redirect::to(&table_path(&codes::normalize_code(code).replace(|letter: char| !letter.is_ascii(), "")))
}

#[derive(Deserialize)]
struct Typed {
    code: Option<String>,
}

async fn ask_for_code(Query(Typed { code }): Query<Typed>, headers: HeaderMap) -> Response {
    match code {
        Some(code) if code.contains(|letter: char| letter.is_ascii_alphanumeric()) => {
            redirect_to(&code).into_response()
        }
        code => {
            render(&headers, || door::ask_for_code(code.clone().unwrap_or_default(), code.map(|_| Phone::UnknownCode)))
        }
    }
}

/// The QR code that gets a team back in carries its name.
#[derive(Deserialize)]
struct Invited {
    #[serde(default)]
    name: String,
}

async fn show(
    State(app): State<App>,
    Path(code): Path<String>,
    Query(Invited { name }): Query<Invited>,
    headers: HeaderMap,
) -> Response {
    draw(&app, &code, &headers, JoinForm { name, ..JoinForm::default() }).await
}
