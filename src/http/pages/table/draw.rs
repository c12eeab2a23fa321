//! Which page a code shows to this phone: its seat, the join form, or a wait.

use axum::{
    http::{HeaderMap, StatusCode, header::HOST},
    response::{IntoResponse, Response},
};
use leptos::prelude::*;

use super::{redirect_to, render, render_as};
use crate::{
    api::{context::App, dispatch::status_of, seating},
    domain::{
        error::{Code, Result},
        ids::{Millis, RequestId},
        night::Night,
    },
    store::{
        codes,
        doors::{self, Door},
    },
    ui::{
        messages::phone::Phone,
        player::{
            door::{self, Elsewhere, JoinForm},
            island::{Arrival, Player},
        },
    },
    views::player::{Claim, PlayerView},
};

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
    let seat = match night.roster().playing_seat_of(claim.participant_id) {
        Ok(seat) if seating::is_on_show(night, now, door) => seat,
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

pub async fn draw(app: &App, code: &str, headers: &HeaderMap, form: JoinForm) -> Response {
    try_to_draw(app, code, headers, form)
        .await
        .unwrap_or_else(|fault| (status_of(&fault), render(headers, door::fault)).into_response())
}

async fn try_to_draw(app: &App, code: &str, headers: &HeaderMap, mut form: JoinForm) -> Result<Response> {
    let Some(door) = app.live.door(code).await? else {
        if let Some(new_code) = seating::new_code_for(app, headers).await? {
            return Ok(redirect_to(&new_code).into_response());
        }
        return Ok((
            StatusCode::NOT_FOUND,
            render(headers, || door::ask_for_code(code.into(), Some(Phone::UnknownCode))),
        )
            .into_response());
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
                    seating::note_arrival(app, claim).await?;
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
    form.table = door.table.map_or_default(|table| table.label);
    if form.refusal.is_none() && form.elsewhere.is_none() {
        form.returning = seating::returning_team(app, door.venue_id, headers).await?;
    }
    if form.join_key.is_empty() {
        form.join_key = RequestId::random().to_string();
    }
    Ok(render_as(headers, &door.look, || view! { <Player arrival />{door::join(&door.look, form)} }.into_any()))
}
