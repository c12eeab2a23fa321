//! The extractor for pages that only a host may see.

use axum::{
    extract::FromRequestParts,
    http::{Method, request::Parts},
    response::{IntoResponse, Redirect, Response},
};

use super::page::ErrorPage;
use crate::{
    api::context::App,
    auth::{Host, authenticate},
    domain::error::Code,
};

/// Anyone else is sent to sign in, and then back to the page that they asked for.
pub struct SignedIn(pub Host);

impl FromRequestParts<App> for SignedIn {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Response> {
        authenticate(&app.db, &request.headers).await.map(Self).map_err(|error| {
            if error.code != Code::Unauthorized {
                return ErrorPage(error).into_response();
            }
            let page = request.uri.path_and_query().filter(|_| request.method == Method::GET);
            Redirect::to(&format!("/host/sign-in?next={}", page.map_or("/host", |page| page.as_str()))).into_response()
        })
    }
}

/// Where to go after signing in. It is the whole rest of the query, and only ever the console or the tablet.
pub(super) fn return_path(query: Option<&str>) -> &str {
    query
        .and_then(|query| query.strip_prefix("next="))
        .filter(|path| path.starts_with("/host") || *path == "/staff")
        .unwrap_or("/host")
}
