//! The forms that a phone posts while it has no WASM.

use axum::{
    Form,
    extract::{Path, State},
    http::{HeaderMap, header::SET_COOKIE},
    response::{AppendHeaders, IntoResponse, Response},
};

use super::{draw, redirect_to};
use crate::{
    api::{context::App, dispatch::status_of, seating},
    domain::{
        error::{Error, Result},
        night::Move,
    },
    ui::{
        card::fields::Fields,
        player::{
            action::{self, Action},
            door::JoinForm,
        },
    },
};

pub async fn submit(
    State(app): State<App>,
    Path(code): Path<String>,
    headers: HeaderMap,
    Form(form): Form<Vec<(String, String)>>,
) -> Response {
    let refusal = match act(&app, &code, &headers, &form).await {
        Ok(done) => return done,
        Err(refusal) => refusal,
    };
    let kept = |name: &str| values(&form, name).pop().unwrap_or_default();
    let (status, refusal) = (status_of(&refusal), Some(refusal));
    let form = JoinForm { name: kept(action::NAME), join_key: kept(action::JOIN_KEY), refusal, ..JoinForm::default() };
    (status, draw(&app, &code, &headers, form).await).into_response()
}

fn values(form: &[(String, String)], name: &str) -> Vec<String> {
    form.iter().filter(|(field, _)| field == name).map(|(_, value)| value.clone()).collect()
}

async fn act(app: &App, code: &str, headers: &HeaderMap, form: &[(String, String)]) -> Result<Response> {
    let claim = || seating::claim_in(headers).ok_or_else(Error::session_not_found);
    let play = |play: Move| async move { app.live.play(claim()?, play).await.map(drop) };
    let asked = Action::read(&Fields(&|name| values(form, name)));
    match asked.ok_or_else(|| Error::invalid("That form is incomplete."))? {
        Action::Join { name, join_key, own_table } => {
            let (joined, venue) = seating::join(app, code, &name, join_key, own_table).await?;
            let cookies =
                seating::cookies(joined.claim(), venue, headers).map(|cookie| (SET_COOKIE, cookie.to_string()));
            return Ok((AppendHeaders(cookies), redirect_to(&joined.table_code)).into_response());
        }
        Action::MoveHere => seating::move_here(app, claim()?, code).await?,
        Action::Answer(submission) => play(Move::Answer(submission)).await?,
        Action::Joker { round } => play(Move::Joker { round }).await?,
        Action::Stake { index, points } => play(Move::Stake { index, points }).await?,
        Action::Dismiss => {}
    }
    Ok(redirect_to(code).into_response())
}
