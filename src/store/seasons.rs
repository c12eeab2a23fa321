//! A venue's seasons, and their tables.

use jiff::civil::Date;

use super::{
    Db,
    calendar::Calendar,
    lineups::{Appearance, Lineups, Night, Nights},
    team_totals::TeamTotals,
    venues,
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, Millis, SeasonId, VenueId},
        league::{Finish, Rules, Standing},
        limits,
        points::Points,
        season::Season,
    },
    views::league::{League, LeagueTable},
};

fn not_found() -> Error {
    Code::NotFound.because("There is no such season. It may have been deleted.")
}

/// Changes the season with this id, or adds one.
pub async fn save(db: &Db, host: HostId, venue: VenueId, id: Option<SeasonId>, season: &Season) -> Result<SeasonId> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let sql = match id {
        Some(_) => {
            "UPDATE seasons SET name = $3, first_day = $4::date, last_day = $5::date, by_placing = $6, best_nights = $7
             WHERE id = $1 AND venue_id = $2 RETURNING id"
        }
        None => {
            "INSERT INTO seasons (id, venue_id, name, first_day, last_day, by_placing, best_nights)
             VALUES ($1, $2, $3, $4::date, $5::date, $6, $7) RETURNING id"
        }
    };
    let query = sqlx::query_scalar(sql).bind(id.unwrap_or_else(SeasonId::random)).bind(venue).bind(&season.name);
    let query = query.bind(season.first_day.to_string()).bind(season.last_day.to_string());
    let query = query.bind(season.rules.by_placing).bind(season.rules.best_nights.map(|nights| nights as i32));
    let id = query.fetch_optional(&mut *tx).await?.ok_or_else(not_found)?;
    let count = sqlx::query_scalar("SELECT count(*) FROM seasons WHERE venue_id = $1").bind(venue);
    let count: i64 = count.fetch_one(&mut *tx).await?;
    if count as usize > limits::VENUE_SEASONS {
        return Err(Error::invalid(format!(
            "A venue keeps up to {} seasons. Delete one first.",
            limits::VENUE_SEASONS
        )));
    }
    tx.commit().await?;
    Ok(id)
}

/// Its nights stay.
pub async fn delete(db: &Db, host: HostId, venue: VenueId, id: SeasonId) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    sqlx::query("DELETE FROM seasons WHERE id = $1 AND venue_id = $2").bind(id).bind(venue).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

pub async fn publish(db: &Db, host: HostId, venue: VenueId, public: bool) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let sql = "UPDATE venues SET league_is_public = $2 WHERE id = $1";
    sqlx::query(sql).bind(venue).bind(public).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// The caller decides who may see it. `None` if there is no such venue.
pub async fn league(db: &Db, venue_id: VenueId, now: Millis) -> Result<Option<League>> {
    let venue = sqlx::query_as("SELECT name, time_zone, league_is_public FROM venues WHERE id = $1").bind(venue_id);
    let venue: Option<(String, String, bool)> = venue.fetch_optional(db).await?;
    let Some((venue_name, time_zone, is_public)) = venue else { return Ok(None) };
    type Row = (SeasonId, String, String, String, bool, Option<i32>);
    let sql = "SELECT id, name, first_day::text, last_day::text, by_placing, best_nights FROM seasons s
               WHERE venue_id = $1 ORDER BY s.first_day DESC, s.last_day, id";
    let rows: Vec<Row> = sqlx::query_as(sql).bind(venue_id).fetch_all(db).await?;
    let day = |stored: String| stored.parse::<Date>().map_err(|why| Error::from(sqlx::Error::Decode(why.into())));
    let season = |(id, name, first, last, by_placing, best_nights): Row| {
        let rules = Rules { by_placing, best_nights: best_nights.map(|nights| nights as usize) };
        Ok((id, Season { name, first_day: day(first)?, last_day: day(last)?, rules }))
    };
    let seasons = rows.into_iter().map(season).collect::<Result<_>>()?;
    let today = Calendar::of(&time_zone).day(now);
    Ok(Some(League { venue_id, venue_name, time_zone, is_public, today, seasons }))
}

/// Of the season with this id. With none it is of the latest season, if there is one.
pub async fn table(db: &Db, league: &League, id: Option<SeasonId>) -> Result<Option<LeagueTable>> {
    let Some(id) = id.or_else(|| league.latest()) else { return Ok(None) };
    let (_, season) = league.seasons.iter().find(|(known, _)| *known == id).ok_or_else(not_found)?;
    let (from, until) = Calendar::of(&league.time_zone).span(season.first_day, season.last_day);
    let (mut totals, mut nights) = (TeamTotals::<Vec<Finish>>::default(), 0);
    let count = |night: &Night, mut seats: Vec<Appearance>| {
        seats.retain(|seat| seat.rank > 0);
        // A running night is left out, since its standings may be hidden from the room.
        if night.finished && seats.iter().any(|seat| seat.score() != Points::ZERO) {
            nights += 1;
            for seat in &seats {
                totals.of(night, seat).push(Finish { night: night.id, score: seat.score(), rank: seat.rank });
            }
        }
    };
    let mut tx = db.begin().await?;
    Lineups::of(&mut tx, league.venue_id).await?.each(&mut tx, Nights::Between(from, until), count).await?;
    tx.commit().await?;

    let teams = totals.into_teams().map(|(key, team)| ((key, (!team.name_held).then_some(team.name)), team.sum));
    let (teams, table) = (teams.len(), season.rules.table(teams, limits::LEAGUE_ROWS));
    let rows = table.into_iter().map(|Standing { team: (_, name), rank, played, wins, total }| Standing {
        team: name.map(String::from),
        rank,
        played,
        wins,
        total,
    });
    Ok(Some(LeagueTable { id, season: season.clone(), nights, teams, rows: rows.collect() }))
}
