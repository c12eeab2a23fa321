//! The teams that have played at a venue, known by name from one night to the next.

use std::cmp::Reverse;

use super::{
    Db,
    calendar::Calendar,
    lineups::{Appearance, Lineup, Lineups, Night, Nights},
    venues,
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, VenueId},
        limits,
        names::Name,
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
    let lineups = Lineups::load(db, venue.id, Nights::All).await?;
    Ok(latest(&lineups.read()?, &Calendar::of(&venue.details.time_zone), &text::fold(search)))
}

fn latest<'a>(nights: &'a [Lineup], calendar: &Calendar, search: &str) -> (Vec<Regular>, usize) {
    struct Team<'a> {
        name: &'a str,
        last: &'a Night,
        /// Two of its names may have played on one night.
        last_counted: Option<usize>,
        nights: usize,
        found: bool,
    }
    let mut teams = foldhash::HashMap::default();
    for (at, (night, seats)) in nights.iter().enumerate() {
        for seat in seats {
            let new = Team { name: &seat.team_name, last: night, last_counted: None, nights: 0, found: false };
            let team = teams.entry(seat.team_key()).or_insert(new);
            team.nights += usize::from(team.last_counted.replace(at) != Some(at));
            team.found = team.found || seat.name_key.contains(search);
        }
    }
    let mut found: Vec<_> = teams.iter().filter(|(_, team)| team.found).collect();
    let total = found.len();
    let order = |&(key, team): &(&&'a str, &Team)| (Reverse(team.last.opened_at), *key);
    if total > limits::REGULARS_LISTED {
        found.select_nth_unstable_by_key(limits::REGULARS_LISTED, order);
        found.truncate(limits::REGULARS_LISTED);
    }
    found.sort_unstable_by_key(order);
    let listed = found.iter().map(|(_, team)| Regular {
        name: team.name.into(),
        nights: team.nights,
        last_played: calendar.day(team.last.opened_at),
    });
    (listed.collect(), total)
}

/// Newest first.
pub(super) fn appearances<'a>(
    nights: &'a [Lineup],
    name: &Name,
) -> impl Iterator<Item = (&'a Night, &'a Appearance<'a>)> {
    let all = nights.iter().flat_map(|(night, seats)| seats.iter().map(move |seat| (*night, seat)));
    all.filter(|(_, seat)| seat.team_key() == name.key())
}

/// It has the team's name as it was last spelt.
fn last_appearance<'a>(nights: &'a [Lineup], name: &Name) -> Result<&'a Appearance<'a>> {
    appearances(nights, name).next().map(|(_, seat)| seat).ok_or_else(|| not_found(name))
}

/// The team, and the latest teams to play, which it might be merged into.
pub async fn find(db: &Db, venue: &Venue, name: &Name) -> Result<(TeamRecord, Vec<Regular>)> {
    let (lineups, calendar) =
        (Lineups::load(db, venue.id, Nights::Of(&[name])).await?, Calendar::of(&venue.details.time_zone));
    let nights = lineups.read()?;
    let last = last_appearance(&nights, name)?;
    let played = appearances(&nights, name).take(limits::NIGHTS_PER_PAGE).map(|(night, seat)| TeamNight {
        id: night.id,
        title: night.title.clone(),
        day: calendar.day(night.opened_at),
        finished: night.finished,
        result: (night.finished && seat.rank > 0).then(|| (seat.rank, seat.score())),
    });
    let team = TeamRecord {
        name: last.team_name.to_string(),
        name_held: last.name_held,
        merged: lineups.merged_into(name.key()),
        nights: played.collect(),
    };
    let lately = Lineups::load(db, venue.id, Nights::Latest(limits::MERGE_SUGGESTION_NIGHTS)).await?;
    Ok((team, latest(&lately.read()?, &calendar, "").0))
}

/// From now on, and on every past night, `name` counts as `into`.
pub async fn merge(db: &Db, host: HostId, venue: VenueId, name: &Name, into: &Name) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    if name.key() == into.key() {
        return Err(Error::invalid("That is this team's own name. Choose another team."));
    }
    // Neither is found if it has been merged already, so merges never form a loop.
    let lineups = Lineups::load_in(&mut tx, venue, Nights::Of(&[name, into])).await?;
    let nights = lineups.read()?;
    let (merged, kept) = (last_appearance(&nights, name)?, last_appearance(&nights, into)?);
    if kept.name_held {
        return Err(Error::invalid("That name is held off the screen. Approve it on its last night first."));
    }
    let sql = "INSERT INTO team_merges (venue_id, name_key, name, into_key, into_name) VALUES ($1, $2, $3, $4, $5)";
    sqlx::query(sql)
        .bind(venue)
        .bind(name.key())
        .bind(&*merged.team_name)
        .bind(into.key())
        .bind(&*kept.team_name)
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
