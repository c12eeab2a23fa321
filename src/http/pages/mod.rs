//! Page handlers. Each loads its data, then renders a component from `ui`.

mod account;
mod branding;
mod export;
mod home;
mod import;
mod invitation;
mod league;
mod nights;
mod people;
mod quizzes;
mod regulars;
mod rehearsals;
mod scan_test;
mod screen;
mod setup;
mod staff;
mod table;
mod trust;
mod venues;

use axum::{
    Router,
    http::{
        HeaderMap, Method, StatusCode, Uri,
        header::{CONTENT_TYPE, REFRESH},
    },
    middleware::map_response,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};

use super::page::ErrorPage;
use crate::{
    api::context::App,
    domain::{
        error::{Code, Error},
        limits::FAULT_REFRESH_SECONDS,
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(Redirect::to("/host")))
        .merge(account::routes())
        .merge(branding::routes())
        .merge(export::routes())
        .merge(home::routes())
        .merge(import::routes())
        .merge(invitation::routes())
        .merge(league::routes())
        .merge(nights::routes())
        .merge(people::routes())
        .merge(quizzes::routes())
        .merge(regulars::routes())
        .merge(rehearsals::routes())
        .merge(scan_test::routes())
        .merge(screen::routes())
        .merge(setup::routes())
        .merge(staff::routes())
        .merge(table::routes())
        .merge(trust::routes())
        .merge(venues::routes())
        .fallback(not_found)
        .layer(map_response(in_plain_words))
        .layer(map_response(retry_after_fault))
}

/// Nobody sits at a television to press Reload.
async fn retry_after_fault(method: Method, mut page: Response) -> Response {
    if method == Method::GET && page.status() == StatusCode::SERVICE_UNAVAILABLE {
        page.headers_mut().insert(REFRESH, FAULT_REFRESH_SECONDS.into());
    }
    page
}

/// An address that was cut short, or a form that cannot be read, is refused before any handler, in axum's own words.
async fn in_plain_words(address: Uri, request: HeaderMap, response: Response) -> Response {
    let is_raw = response.headers().get(CONTENT_TYPE).is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    if !(response.status().is_client_error() && is_raw) {
        return response;
    } else if address.path().split('/').nth(1) == Some("t") {
        return (response.status(), table::lost(&request)).into_response();
    }
    let error = Error::invalid("That link or form is not complete. Check the address, or go back and try again.");
    (response.status(), ErrorPage(error)).into_response()
}

async fn not_found(address: Uri, request: HeaderMap) -> Response {
    match address.path().split('/').nth(1) {
        Some("host" | "staff") => {
            ErrorPage(Code::NotFound.because("There is no page at this address.")).into_response()
        }
        _ => (StatusCode::NOT_FOUND, table::lost(&request)).into_response(),
    }
}
