//! Transitions for an outside scheduler or show-control desk, and metrics. They exist only when a secret is configured.

use axum::{
    Json, Router,
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::Deserialize;

use crate::{
    api::context::App,
    auth::authority::{Authority, require_secret},
    domain::{
        error::{Code, Error, Result},
        ids::{Index, SessionId},
        night::{Action, Transition},
    },
    telemetry,
    views::state::{Done, SessionState},
};

/// The fields of all the calls, which are those of their namesakes under `/api/host`.
#[derive(Deserialize)]
struct Call {
    session_id: SessionId,
    index: Option<Index>,
    expected_index: Option<Index>,
    step: Option<u32>,
    action: Option<Action>,
}

pub fn routes(app: &App) -> Router<App> {
    let Some(secret) = app.settings.internal_secret.clone() else { return Router::new() };
    telemetry::start();
    let scrape = {
        let secret = secret.clone();
        async move |State(app), headers| metrics(&app, &secret, &headers)
    };
    let handler = async move |State(app), Path(name): Path<String>, headers, body| {
        serve(&app, &secret, &name, headers, body).await
    };
    Router::new().route("/internal/{call}", post(handler)).route("/internal/metrics", get(scrape))
}

fn metrics(app: &App, secret: &str, headers: &HeaderMap) -> Result<Response> {
    require_secret(secret, headers)?;
    let pools = [("sessions", app.live.db().connections()), ("other", app.db.connections())];
    let text = telemetry::render(app.live.sessions(), pools);
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4")], text).into_response())
}

async fn serve(app: &App, secret: &str, name: &str, headers: HeaderMap, body: Bytes) -> Result<Response> {
    let call: Call =
        serde_json::from_slice(&body).map_err(|why| Error::invalid(format!("That request is not valid: {why}.")))?;
    let authority = Authority::of_secret(secret, &headers, call.session_id)?;
    let missing = |field: &str| Error::invalid(format!("That request has no `{field}`."));
    let transition = match name {
        "state" => {
            return Ok(Json(app.live.read(call.session_id, |night, _| SessionState::of(night)).await?).into_response());
        }
        "launch" => Transition::Launch { index: call.index.ok_or_else(|| missing("index"))? },
        "close" => Transition::Close { expected_index: call.expected_index },
        "end" => Transition::End,
        "control" => Transition::Control {
            step: call.step.ok_or_else(|| missing("step"))?,
            action: call.action.ok_or_else(|| missing("action"))?,
        },
        _ => return Err(Code::NotFound.because("There is no such call.")),
    };
    app.live.transition(authority, transition).await?;
    Ok(Json(Done {}).into_response())
}
