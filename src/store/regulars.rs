//! The teams that have played at a venue, known by name from one night to the next.

use sqlx::PgExecutor;

use super::{Db, calendar::Calendar, venues};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, Millis, SessionId, VenueId},
        limits,
        names::Name,
        points::Points,
        text,
    },
    views::{
        player::Claim,
        regulars::{Regular, TeamNight, TeamRecord},
        venue::Venue,
    },
};

pub(super) fn not_found(name: &Name) -> Error {
    Code::NotFound.because(format!("This venue has no team called {}.", name.as_str()))
}

/// Those with `search` in any of their names, the latest to play first, and how many there are in all.
pub async fn list(db: &Db, venue: &Venue, search: &str) -> Result<(Vec<Regular>, usize)> {
    let sql = "SELECT (array_agg(team_name ORDER BY opened_at DESC))[1], count(DISTINCT session_id),
                      millis(max(opened_at)), count(*) OVER ()
               FROM appearances($1) GROUP BY team_key HAVING bool_or(strpos(name_key, $2) > 0)
               ORDER BY max(opened_at) DESC, team_key LIMIT $3";
    let query = sqlx::query_as(sql).bind(venue.id).bind(text::fold(search)).bind(limits::REGULARS_LISTED as i64);
    let rows: Vec<(String, i64, Millis, i64)> = query.fetch_all(db).await?;
    let (calendar, total) = (Calendar::of(&venue.details.time_zone), rows.first().map_or(0, |row| row.3 as usize));
    let regular = |(name, nights, last, _): (String, i64, Millis, i64)| Regular {
        name,
        nights: nights as usize,
        last_played: calendar.day(last),
    };
    Ok((rows.into_iter().map(regular).collect(), total))
}

/// The team's name as it was last spelt, and whether it is held off the screen.
async fn latest_name(db: impl PgExecutor<'_>, venue: VenueId, name: &Name) -> Result<(String, bool)> {
    let sql = "SELECT team_name, name_held FROM appearances($1) WHERE team_key = $2 ORDER BY opened_at DESC LIMIT 1";
    sqlx::query_as(sql).bind(venue).bind(name.key()).fetch_optional(db).await?.ok_or_else(|| not_found(name))
}

pub async fn find(db: &Db, venue: &Venue, name: &Name) -> Result<TeamRecord> {
    let (spelt, name_held) = latest_name(db, venue.id, name).await?;
    let sql = "SELECT name FROM merged_names($1) WHERE into_key = $2 ORDER BY name_key";
    let merged = sqlx::query_scalar(sql).bind(venue.id).bind(name.key()).fetch_all(db).await?;
    let sql = "SELECT s.id, s.title, millis(a.opened_at), a.finished, e.rank, e.half_points
               FROM (SELECT * FROM appearances($1) WHERE team_key = $2 ORDER BY opened_at DESC, seat LIMIT $3) a
               JOIN leaderboard_entries e USING (session_id, seat) JOIN sessions s ON s.id = a.session_id
               ORDER BY a.opened_at DESC, a.seat";
    let query = sqlx::query_as(sql).bind(venue.id).bind(name.key()).bind(limits::NIGHTS_PER_PAGE as i64);
    let rows: Vec<(SessionId, String, Millis, bool, i32, i64)> = query.fetch_all(db).await?;
    let calendar = Calendar::of(&venue.details.time_zone);
    let nights = rows.into_iter().map(|(id, title, opened_at, finished, rank, halves)| TeamNight {
        id,
        title,
        day: calendar.day(opened_at),
        finished,
        result: (finished && rank > 0).then_some((rank as u32, Points::from_halves(halves))),
    });
    Ok(TeamRecord { name: spelt, name_held, merged, nights: nights.collect() })
}

/// From now on, and on every past night, `name` counts as `into`.
pub async fn merge(db: &Db, host: HostId, venue: VenueId, name: &Name, into: &Name) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    if name.key() == into.key() {
        return Err(Error::invalid("That is this team's own name. Choose another team."));
    }
    // Neither is found if it has been merged already, so merges never form a loop.
    let (spelt, _) = latest_name(&mut *tx, venue, name).await?;
    let (into_spelt, held) = latest_name(&mut *tx, venue, into).await?;
    if held {
        return Err(Error::invalid("That name is held off the screen. Approve it on its last night first."));
    }
    let sql = "INSERT INTO team_merges (venue_id, name_key, name, into_key, into_name) VALUES ($1, $2, $3, $4, $5)";
    sqlx::query(sql)
        .bind(venue)
        .bind(name.key())
        .bind(spelt)
        .bind(into.key())
        .bind(into_spelt)
        .execute(&mut *tx)
        .await?;
    Ok(tx.commit().await?)
}

pub async fn undo_merge(db: &Db, host: HostId, venue: VenueId, name: &Name) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let sql = "DELETE FROM team_merges WHERE venue_id = $1 AND name_key = $2";
    sqlx::query(sql).bind(venue).bind(name.key()).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// The name to offer a phone that last played here with this claim. It follows renames, merges and deletions.
pub async fn name_to_offer(db: &Db, venue: VenueId, claim: Claim) -> Result<Option<String>> {
    let sql = "SELECT team_name FROM appearances($1)
               WHERE session_id = $2 AND participant_id = $3 AND NOT removed AND NOT name_held";
    Ok(sqlx::query_scalar(sql).bind(venue).bind(claim.session_id).bind(claim.participant_id).fetch_optional(db).await?)
}
