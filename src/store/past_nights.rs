//! The list of a host's nights, from the cached leaderboards: no night is loaded.

use super::{Db, calendar::Calendar};
use crate::{
    domain::{
        error::Result,
        ids::{HostId, Millis, SessionId},
        limits,
        points::Points,
    },
    views::results::PastNight,
};

#[derive(sqlx::FromRow)]
struct Row {
    id: SessionId,
    title: String,
    venue: String,
    time_zone: String,
    opened_at: Millis,
    running: bool,
    teams: i64,
    scored: bool,
    winner_count: i64,
    winning_halves: i64,
    winners: Vec<String>,
}

/// One page, newest first and counting pages from 0, and whether there are older nights.
pub async fn page(db: &Db, host: HostId, page: u32) -> Result<(Vec<PastNight>, bool)> {
    // A removed team has rank 0. A held name is given as its table's.
    let sql = "SELECT s.id, s.title, s.venue, s.time_zone, s.status <> 'completed' AS running,
                      millis(s.created_at) AS opened_at, board.*,
                      ARRAY(SELECT CASE WHEN (p.extras ->> 'name_held')::boolean THEN t.label ELSE p.name END
                            FROM leaderboard_entries e
                            JOIN table_participants p USING (session_id, seat)
                            JOIN venue_tables t ON t.id = p.table_id
                            WHERE e.session_id = s.id AND e.rank = 1 ORDER BY e.seat LIMIT $4) AS winners
               FROM (SELECT s.id, s.title, s.status, s.created_at, v.name AS venue, v.time_zone
                     FROM venue_members m JOIN venues v ON v.id = m.venue_id JOIN sessions s ON s.venue_id = v.id
                     WHERE m.host_id = $1 AND m.role <> 'staff'
                     ORDER BY s.created_at DESC, s.id LIMIT $2 + 1 OFFSET $2 * $3) s,
                    LATERAL (SELECT count(*) AS teams, coalesce(bool_or(half_points <> 0), false) AS scored,
                                    count(*) FILTER (WHERE rank = 1) AS winner_count,
                                    coalesce(max(half_points), 0) AS winning_halves
                             FROM leaderboard_entries WHERE session_id = s.id AND rank > 0) board
               ORDER BY s.created_at DESC, s.id";
    let query = sqlx::query_as(sql).bind(host).bind(limits::NIGHTS_PER_PAGE as i64).bind(i64::from(page));
    let rows: Vec<Row> = query.bind(limits::NAMES_IN_BRIEF as i64).fetch_all(db).await?;
    let older = rows.len() > limits::NIGHTS_PER_PAGE;
    let nights = rows.into_iter().take(limits::NIGHTS_PER_PAGE).map(|row| PastNight {
        id: row.id,
        title: row.title,
        venue: row.venue,
        date: Calendar::of(&row.time_zone).on_the_wall(row.opened_at).strftime("%a %-d %b %Y, %H:%M").to_string(),
        running: row.running,
        teams: row.teams as usize,
        winners: (row.scored && !row.running)
            .then(|| (row.winners, row.winner_count as usize, Points::from_halves(row.winning_halves))),
    });
    Ok((nights.collect(), older))
}
