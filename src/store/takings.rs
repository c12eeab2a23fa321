//! Teams, heads and entry fees, week by week.

use jiff::ToSpan;

use super::{Db, calendar::Calendar};
use crate::{
    domain::{error::Result, ids::Millis},
    views::{takings::Week, venue::Venue},
};

/// `count` weeks from Monday to Sunday, oldest first, of which the last is `back` weeks before this one.
pub async fn weeks(db: &Db, venue: &Venue, now: Millis, count: u8, back: u16) -> Result<Vec<Week>> {
    let calendar = Calendar::of(&venue.details.time_zone);
    let today = calendar.day(now);
    let this_monday = today.saturating_sub(today.weekday().to_monday_zero_offset().days());
    let monday = |ago: u8| this_monday.saturating_sub((i32::from(back) + i32::from(ago)).weeks());
    let mut weeks: Vec<Week> = (0..count).rev().map(|ago| Week { monday: monday(ago), ..Week::default() }).collect();
    let (from, until) = calendar.span(monday(count.saturating_sub(1)), monday(0).saturating_add(6.days()));
    let sql = "SELECT millis(s.created_at),
                      (SELECT count(*) FROM table_participants WHERE session_id = s.id AND NOT removed), door.*
               FROM sessions s, door_totals(s.id) door
               WHERE s.venue_id = $1 AND s.created_at >= instant($2) AND s.created_at < instant($3)";
    let nights: Vec<(Millis, i64, i64, i64)> =
        sqlx::query_as(sql).bind(venue.id).bind(from).bind(until).fetch_all(db).await?;
    for (opened_at, teams, heads, cents) in nights {
        let day = calendar.day(opened_at);
        if let Some(week) = weeks.iter_mut().rfind(|week| week.monday <= day) {
            week.nights += i64::from(teams > 0);
            week.teams += teams;
            week.heads += heads;
            week.cents += cents;
        }
    }
    Ok(weeks)
}
