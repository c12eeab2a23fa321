//! The page at which a tablet takes the local authority's certificate. It is reached over plain HTTP.

use axum::{Router, extract::State, http::header::CONTENT_TYPE, response::IntoResponse, routing::get};
use leptos::prelude::*;

use crate::{
    api::{
        address::{local_root, tablet_address},
        context::App,
    },
    domain::error::{Code, Error},
    http::page::{Page, Surface, render},
    ui::host::trust::TrustPage,
};

pub fn routes() -> Router<App> {
    Router::new().route("/trust", get(show)).route("/trust/pub-trivia.crt", get(download))
}

fn not_needed() -> Error {
    Code::NotFound.because("This server has no certificate of its own to install.")
}

async fn show(State(app): State<App>) -> Page {
    let address = tablet_address(&app).map_err(|_| not_needed())?;
    let (staff, trust) = (address.staff, address.trust.ok_or_else(not_needed)?);
    Ok(render("Set up this tablet · Pub Trivia", Surface::Host, || view! { <TrustPage staff trust /> }))
}

/// Not as an attachment, which Safari would save instead of offering to install.
async fn download(State(app): State<App>) -> Page {
    let root = local_root(&app).ok_or_else(not_needed)?;
    Ok(([(CONTENT_TYPE, "application/x-x509-ca-cert")], root.0.to_vec()).into_response())
}
