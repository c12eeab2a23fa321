//! What a tablet sees and does that takes more than one step. Shared by its calls and its feed.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{address::phone_address, context::App};
use crate::{
    auth::{authority::Authority, tablet::Tablet},
    domain::{
        error::{Code, Result},
        ids::{ParticipantId, Seat, SessionId, TableId},
        limits,
        night::{Participant, Table, TeamChange, Transition},
    },
    formats::qr,
    store::{check_ins, codes, schedule, tables, tonight},
    views::{
        address::{grouped, table_path},
        feed::RoomView,
        staff::{Floor, Invitation, Room},
    },
};

pub async fn room(app: &App, tablet: &Tablet) -> Result<Room> {
    let (db, venue) = (&app.db, tablet.venue());
    let tonight = tonight::at(db, venue).await?;
    let scheduled = schedule::due(db, venue, &tonight).await?.map(|due| due.title);
    let mut room = Room { venue_name: tonight.venue_name, scheduled, ..Room::default() };
    room.tables = tables::other_than(db, venue, &[]).await?;
    room.tables.truncate(limits::TABLET_TILES);
    if let Some(session) = tonight.session {
        let (mut floor, phones, paid, totals) = tokio::try_join!(
            app.live.read(session, Floor::of),
            app.live.phones(session),
            check_ins::recorded(db, session),
            check_ins::totals(db, session),
        )?;
        floor.removed.retain(|team| paid.contains_key(&team.seat));
        for team in floor.teams.iter_mut().chain(&mut floor.removed) {
            team.phones = phones.get(&team.seat).copied().unwrap_or_default();
            team.check_in = paid.get(&team.seat).copied().unwrap_or_default();
        }
        (room.night, room.totals) = (Some(floor), totals);
    }
    Ok(room)
}

/// Removed or not.
pub async fn team(app: &App, authority: Authority, seat: Seat) -> Result<Participant> {
    let team = app.live.read(authority.session(), move |night, _| night.roster().all().get(seat).cloned()).await?;
    team.filter(|team| !team.is_erased()).ok_or_else(|| Code::NotFound.because("There is no such team."))
}

/// The table's code and the team's name reclaim a team. Outside team mode they do so only once it is readmitted.
pub async fn invite_team(app: &App, authority: Authority, seat: Seat) -> Result<Invitation> {
    let team = team(app, authority, seat).await?;
    if team.removed {
        return Err(Code::NotFound.because("The host has removed this team."));
    }
    if !app.live.read(authority.session(), |night, _| night.plan.options.team_mode).await? {
        app.live.transition(authority, Transition::Team { seat, change: TeamChange::Readmit }).await?;
    }
    Ok(invitation(app, team.table.label, &team.table.code, Some(team.name.as_str())))
}

pub fn invitation(app: &App, table: String, code: &str, team: Option<&str>) -> Invitation {
    let query = team.map_or_default(|name| format!("?name={}", utf8_percent_encode(name, NON_ALPHANUMERIC)));
    let qr = phone_address(app).ok().map(|at| (qr::svg(&at.url(&(table_path(code) + &query))), at.typeable("/t")));
    Invitation { table, team: team.map(Into::into), code: grouped(code), qr }
}

pub async fn replace_code(app: &App, tablet: &Tablet, id: TableId, sign_out: bool) -> Result<Invitation> {
    let label = tables::find(&app.db, tablet.venue(), id).await?.label;
    let table = Table { id, label, code: codes::table_code() };
    match tonight::at(&app.db, tablet.venue()).await?.session {
        Some(session) => replace_in_night(app, tablet, session, table.clone(), sign_out).await?,
        None => tables::set_code(&app.db, id, &table.code).await?,
    }
    Ok(invitation(app, table.label, &table.code, None))
}

async fn replace_in_night(app: &App, tablet: &Tablet, session: SessionId, table: Table, sign_out: bool) -> Result<()> {
    let authority = Authority::of_tablet(&app.db, tablet, session).await?;
    let replacement = app.live.read(session, move |night, _| {
        let signed_out = night.seats_at(&table).into_iter().filter(|_| sign_out);
        Transition::ReplaceCode { new_ids: signed_out.map(|seat| (seat, ParticipantId::random())).collect(), table }
    });
    app.live.transition(authority, replacement.await?).await
}
