//! A host's one rehearsal: a session at a stand-in for a venue, which nothing about the real venue can find.

use sqlx::PgConnection;

use super::{Db, codes, lock::Lock, night, sessions, tables, venues};
use crate::{
    domain::{
        error::{Code, Result},
        ids::{HostId, ParticipantId, SessionId, VenueId},
        limits,
        names::Name,
        night::{Command, Join, Now, Plan, Seating},
        rehearsal::TEAM_NAMES,
    },
    views::home::NightForm,
};

/// It stands wherever a venue's name would.
const VENUE_NAME: &str = "Rehearsal";

/// Replaces the host's last rehearsal, and seats the simulated teams.
pub async fn start(db: &Db, host: HostId, form: NightForm) -> Result<SessionId> {
    let quiz = sessions::playable_quiz(db, host, form.quiz_id).await?;
    let mut tx = db.begin().await?;
    Lock::Rehearsal(host).take(&mut tx).await?;
    venues::lock(&mut tx, host, form.venue_id).await?;
    delete(&mut tx, host).await?;
    let venue = stand_in(&mut tx, host, form.venue_id).await?;
    let tables = tables::insert(&mut tx, venue.id, 0, TEAM_NAMES.len() + limits::REHEARSAL_SPARE_TABLES).await?;

    let (options, progress) = form.switches();
    let plan = Plan { simulated_teams: TEAM_NAMES.len(), ..Plan::new(&quiz, options) };
    // With no link to the quiz, the console does not offer to save a simulated team's spelling to it.
    let mut night = sessions::create(&mut tx, host, venue, (None, quiz), plan, progress).await?;
    let now = Now { at: night.origin.opened_at, arrived: night.origin.opened_at };
    for (name, table) in TEAM_NAMES.into_iter().zip(tables) {
        let (id, name) = (ParticipantId::random(), Name::parse(name)?);
        let seating = Seating::At(table);
        let join = Join { id, seating, name, rude: false, join_key: None };
        night.apply(Command::Join(Box::new(join)), now)?;
    }
    let changes = night.take_changes();
    night::save(&mut tx, &night, &changes).await?;
    tx.commit().await?;
    Ok(night.id)
}

/// Looks like `real` on the screen and on phones.
async fn stand_in(tx: &mut PgConnection, host: HostId, real: VenueId) -> Result<sessions::Place> {
    // The same id each time, since a phone keeps a cookie for every venue that it has played at.
    let place = sessions::Place { id: VenueId(host.0), name: VENUE_NAME.into(), screen_key: codes::screen_key() };
    let sql = "WITH slides AS (INSERT INTO venue_slides (id, venue_id, position, heading, text, picture, description)
                               SELECT gen_random_uuid(), $1, position, heading, text, picture, description
                               FROM venue_slides WHERE venue_id = $5)
               INSERT INTO venues (id, name, screen_key, rehearsed_by, stands_in_for,
                                   time_zone, language, wifi_name, wifi_password, colour, logo, house_rules)
               SELECT $1, $2, $3, $4, id, time_zone, language, wifi_name, wifi_password, colour, logo, house_rules
               FROM venues WHERE id = $5";
    sqlx::query(sql).bind(place.id).bind(&place.name).bind(&place.screen_key).bind(host).bind(real).execute(tx).await?;
    Ok(place)
}

/// The host's rehearsal and its quiz's title, unless it has finished.
pub async fn running(db: &Db, host: HostId) -> Result<Option<(SessionId, String)>> {
    let sql = "SELECT s.id, s.title FROM venues v JOIN sessions s ON s.venue_id = v.id
               WHERE v.rehearsed_by = $1 AND s.status <> 'completed'";
    Ok(sqlx::query_as(sql).bind(host).fetch_optional(db).await?)
}

/// It names the session, so that an old tab cannot discard a newer rehearsal.
pub async fn discard(db: &Db, host: HostId, session: SessionId) -> Result<()> {
    let mut tx = db.begin().await?;
    Lock::Rehearsal(host).take(&mut tx).await?;
    let sql = "SELECT FROM sessions s JOIN venues v ON v.id = s.venue_id WHERE s.id = $1 AND v.rehearsed_by = $2";
    let found = sqlx::query(sql).bind(session).bind(host).fetch_optional(&mut *tx).await?;
    found.ok_or_else(|| Code::NotFound.because("There is no such rehearsal. A newer one may have replaced it."))?;
    delete(&mut tx, host).await?;
    Ok(tx.commit().await?)
}

/// The session goes first, since a join locks it before it touches the venue.
async fn delete(tx: &mut PgConnection, host: HostId) -> Result<()> {
    for sql in [
        "DELETE FROM sessions WHERE venue_id = (SELECT id FROM venues WHERE rehearsed_by = $1)",
        "DELETE FROM venues WHERE rehearsed_by = $1",
    ] {
        sqlx::query(sql).bind(host).execute(&mut *tx).await?;
    }
    Ok(())
}
