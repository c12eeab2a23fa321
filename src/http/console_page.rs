//! Helpers for the console's pages and their forms.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use leptos::prelude::*;

use super::page::{Surface, render};
use crate::{
    api::{context::App, dispatch::status_of},
    auth::Host,
    domain::error::{Error, Result},
    ui::host::frame::{Frame, Section},
};

/// Renders `content` inside the console's navigation.
pub fn framed<V: IntoView + 'static>(
    title: &str,
    host: &Host,
    section: Section,
    content: impl FnOnce() -> V + Send + 'static,
) -> Response {
    let host_name = host.name().to_owned();
    render(&format!("{title} · Pub Trivia"), Surface::Host, || view! { <Frame section host_name>{content()}</Frame> })
}

/// A page with a form, which may be showing why it was refused, under that refusal's status.
pub fn form_page(error: Option<Error>, page: impl FnOnce(Option<Error>) -> Response) -> Response {
    (error.as_ref().map_or(StatusCode::OK, status_of), page(error)).into_response()
}

/// Starts `work` at once. A double click abandons the first request, which must still finish what it began, even on
/// a node that is stopping.
pub fn to_the_end<T: Send + 'static, Work: Future<Output = Result<T>> + Send + 'static>(
    app: &App,
    work: Work,
) -> impl Future<Output = Result<T>> + use<T, Work> {
    let under_way = app.departure.begin_work();
    tokio::spawn(work.inspect(|_| drop(under_way))).map(|outcome| outcome.unwrap_or_else(|_| Err(Error::internal())))
}
