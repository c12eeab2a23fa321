//! What the console's home page needs to know about the sessions at a host's venues.

use super::{Db, calendar::Calendar};
use crate::{
    domain::{
        error::Result,
        ids::{Millis, QuizId, VenueId},
    },
    views::{
        home::{Heard, RunningNight},
        venue::Venue,
    },
};

pub async fn running(db: &Db, venues: &[Venue]) -> Result<Vec<RunningNight>> {
    let sql = "SELECT s.id, s.title, v.name AS venue, s.status = 'active' AS started,
                      (SELECT count(*) FROM table_participants WHERE session_id = s.id AND NOT removed) AS joined
               FROM sessions s JOIN venues v ON v.id = s.venue_id WHERE s.id = ANY($1) ORDER BY s.created_at DESC";
    let sessions: Vec<_> = venues.iter().filter_map(|venue| Some(venue.running?.0)).collect();
    Ok(sqlx::query_as(sql).bind(sessions).fetch_all(db).await?)
}

/// A lobby that was closed before its first question does not count.
pub async fn heard(db: &Db, venues: &[Venue]) -> Result<Vec<Heard>> {
    let sql = "SELECT s.venue_id, s.quiz_id, v.time_zone, millis(max(s.created_at))
               FROM sessions s JOIN venues v ON v.id = s.venue_id
               WHERE s.venue_id = ANY($1) AND s.quiz_id IS NOT NULL AND s.progress ->> 'current' IS NOT NULL
               GROUP BY 1, 2, 3";
    let venues: Vec<_> = venues.iter().map(|venue| venue.id.0).collect();
    let rows: Vec<(VenueId, QuizId, String, Millis)> = sqlx::query_as(sql).bind(venues).fetch_all(db).await?;
    let heard = rows.into_iter().map(|(venue_id, quiz_id, zone, opened_at)| {
        let on = Calendar::of(&zone).on_the_wall(opened_at).strftime("%-d %B %Y").to_string();
        Heard { venue_id, quiz_id, on }
    });
    Ok(heard.collect())
}
