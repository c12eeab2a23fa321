//! Page handlers. Each loads its data, then renders a component from `ui`.

mod account;
mod export;
mod home;
mod import;
mod nights;
mod quizzes;
mod scan_test;
mod screen;
mod table;
mod venues;

use axum::{Router, response::Redirect, routing::get};

use super::page::ErrorPage;
use crate::{api::context::App, domain::error::Code};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(Redirect::to("/host")))
        .merge(account::routes())
        .merge(export::routes())
        .merge(import::routes())
        .merge(nights::routes())
        .merge(quizzes::routes())
        .merge(home::routes())
        .merge(scan_test::routes())
        .merge(screen::routes())
        .merge(table::routes())
        .merge(venues::routes())
        .fallback(not_found)
}

async fn not_found() -> ErrorPage {
    Code::NotFound.because("There is no page at this address. To join a quiz, scan the code on your table.").into()
}
