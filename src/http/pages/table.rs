//! The player's page, `/t/<code>`. Its forms post back to it until the WASM takes them over.

use axum::{
    Form, Router,
    extract::{Path, Query, State},
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT_LANGUAGE, HOST, SET_COOKIE},
    },
    response::{AppendHeaders, IntoResponse, Redirect, Response},
    routing::get,
};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    api::{context::App, dispatch::status_of, seating},
    domain::{
        error::{Code, Error, Result},
        ids::{Millis, RequestId},
        language::Language,
        limits,
        night::{Move, Night},
        points::Points,
    },
    http::page::{self, Surface},
    store::{
        check_ins, codes,
        doors::{self, Door},
    },
    ui::{
        card::fields::{self, Fields},
        messages::{self, phone::Phone, say},
        player::{
            action,
            door::{self, Elsewhere, JoinForm},
            island::{Arrival, Player},
        },
    },
    views::{
        branding::Look,
        player::{Claim, PlayerView},
    },
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/t", get(ask_for_code))
        .route("/t/", get(ask_for_code))
        .route("/t/{code}", get(show).post(submit))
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
    Redirect::to(&format!("/t/{}", codes::normalize_code(code).replace(|letter: char| !letter.is_ascii(), "")))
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
        code => render(&headers, || door::ask_for_code(code.clone().unwrap_or_default(), code.is_some())),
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

async fn submit(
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
    let form = JoinForm { name: kept("name"), join_key: kept("join_key"), refusal, ..JoinForm::default() };
    (status, draw(&app, &code, &headers, form).await).into_response()
}

fn values(form: &[(String, String)], name: &str) -> Vec<String> {
    form.iter().filter(|(field, _)| field == name).map(|(_, value)| value.clone()).collect()
}

enum Asked {
    Join { name: String, join_key: Option<String>, own_table: bool },
    MoveHere,
    Play(Move),
}

fn asked(fields: &Fields) -> Option<Asked> {
    let value = fields.number(fields::VALUE);
    Some(match fields.text(action::FIELD).as_deref() {
        Some(action::JOIN) => Asked::Join {
            name: fields.text("name")?,
            join_key: fields.text("join_key"),
            own_table: fields.text("own_table").is_some(),
        },
        Some(action::MOVE_HERE) => Asked::MoveHere,
        Some(action::JOKER) => Asked::Play(Move::Joker { round: value? }),
        Some(action::STAKE) => {
            let points = Points::whole(i32::try_from(value?).ok()?.into());
            Asked::Play(Move::Stake { index: fields.number(fields::INDEX)?, points })
        }
        _ => Asked::Play(Move::Answer(fields.submission()?)),
    })
}

async fn act(app: &App, code: &str, headers: &HeaderMap, form: &[(String, String)]) -> Result<Response> {
    let claim = || seating::claim_in(headers).ok_or_else(Error::session_not_found);
    let asked = asked(&Fields(&|name| values(form, name))).ok_or_else(|| Error::invalid("That form is incomplete."))?;
    match asked {
        Asked::Join { name, join_key, own_table } => {
            let (joined, venue) = seating::join(app, code, &name, join_key, own_table).await?;
            let cookies =
                seating::cookies(joined.claim(), venue, headers).map(|cookie| (SET_COOKIE, cookie.to_string()));
            return Ok((AppendHeaders(cookies), redirect_to(&joined.table_code)).into_response());
        }
        Asked::MoveHere => seating::move_here(app, claim()?, code).await?,
        Asked::Play(play) => _ = app.live.play(claim()?, play).await?,
    }
    Ok(redirect_to(code).into_response())
}

/// What the claim in a phone's cookie means at this door.
enum Standing {
    Stranger,
    Removed,
    Seated(Box<PlayerView>),
    /// The team has moved from this table, or came in by this walk-in code.
    Follow(String),
    Elsewhere(Elsewhere),
}

fn standing(night: &Night, now: Millis, claim: Claim, door: &Door) -> Standing {
    let progress = night.progress();
    let long_over = progress.is_over() && progress.active_at.is_none_or(|at| now - at > limits::RESULT_SHOWN_MS);
    let seat = match night.roster().playing_seat_of(claim.participant_id) {
        Ok(seat) if night.origin.venue_id == door.venue_id && !long_over => seat,
        Err(refusal) if refusal.code == Code::Removed => return Standing::Removed,
        _ => return Standing::Stranger,
    };
    let team = &night.roster().all()[seat];
    match &door.table {
        Some(table) if table.id == team.table.id => Standing::Seated(Box::new(PlayerView::of(night, seat))),
        Some(table) if !team.extras.former_tables.contains(&table.id) => Standing::Elsewhere(Elsewhere {
            team: team.name.as_str().into(),
            table_label: team.table.label.clone(),
            table_code: team.table.code.clone(),
            can_move_here: !night.plan.options.team_mode || night.roster().at_table(table.id).is_none(),
        }),
        _ => Standing::Follow(team.table.code.clone()),
    }
}

async fn draw(app: &App, code: &str, headers: &HeaderMap, form: JoinForm) -> Response {
    try_to_draw(app, code, headers, form)
        .await
        .unwrap_or_else(|fault| (status_of(&fault), render(headers, door::fault)).into_response())
}

async fn try_to_draw(app: &App, code: &str, headers: &HeaderMap, mut form: JoinForm) -> Result<Response> {
    let Some(door) = app.live.door(code).await? else {
        if let Some(new_code) = seating::new_code_for(app, headers).await? {
            return Ok(redirect_to(&new_code).into_response());
        }
        return Ok((StatusCode::NOT_FOUND, render(headers, || door::ask_for_code(code.into(), true))).into_response());
    };
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let mut arrival = Arrival {
        table_code: codes::normalize_code(code),
        table_id: door.table.as_ref().map(|table| table.id),
        open: door.session.is_some(),
        join_address: format!("{host}/t"),
        now: app.live.now(),
        seat: None,
    };
    if let Some(claim) =
        seating::claim_in(headers).filter(|claim| door.session.is_none_or(|open| open == claim.session_id))
    {
        let at = door.clone();
        match app.live.read(claim.session_id, move |night, now| standing(night, now, claim, &at)).await {
            Ok(Standing::Seated(view)) => {
                if arrival.open {
                    app.live.note_seen(claim);
                    check_ins::check_in(&app.db, claim.session_id, claim.participant_id).await?;
                }
                arrival.seat = Some((claim, *view));
                let code = form
                    .refusal
                    .map(|refusal| if refusal.code == Code::InvalidInput { Code::Forbidden } else { refusal.code });
                return Ok(render_as(headers, &door.look, || {
                    view! { {code.map(door::refusal)}<Player arrival /> }.into_any()
                }));
            }
            Ok(Standing::Follow(table_code)) => return Ok(redirect_to(&table_code).into_response()),
            Ok(Standing::Elsewhere(elsewhere)) => form.elsewhere = Some(elsewhere),
            Ok(Standing::Removed) => form.refusal = form.refusal.or(Some(Code::Removed.because(""))),
            Err(fault) if fault.code.is_fault() => return Err(fault),
            Ok(Standing::Stranger) | Err(_) => {}
        }
    }
    let Some(session) = door.session else {
        let (venue, table_code) = (doors::venue_name(&app.db, door.venue_id).await?, arrival.table_code.clone());
        return Ok(render_as(headers, &door.look, || {
            view! { <Player arrival />{door::waiting(&door.look, venue, &table_code)} }.into_any()
        }));
    };
    let about =
        |night: &Night, _| (night.origin.venue_name.clone(), night.plan.title.clone(), night.plan.options.team_mode);
    (form.venue, form.quiz, form.team_mode) = app.live.read(session, about).await?;
    form.table = door.table.map(|table| table.label).unwrap_or_default();
    if form.refusal.is_none() && form.elsewhere.is_none() {
        form.returning = seating::returning_team(app, door.venue_id, headers).await?;
    }
    if form.join_key.is_empty() {
        form.join_key = RequestId::random().to_string();
    }
    Ok(render_as(headers, &door.look, || view! { <Player arrival />{door::join(&door.look, form)} }.into_any()))
}
