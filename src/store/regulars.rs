//! The teams that have played at a venue, known by name from one night to the next.

use std::cmp::Reverse;

use itertools::Itertools;
use sqlx::PgConnection;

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
        ids::{HostId, SessionId, VenueId},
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
    let mut tx = db.begin().await?;
    let lineups = Lineups::of(&mut tx, venue.id).await?;
    let listed = latest(&mut tx, venue, &lineups, Nights::All, &text::fold(search)).await?;
    tx.commit().await?;
    Ok(listed)
}

async fn latest(
    tx: &mut PgConnection,
    venue: &Venue,
    lineups: &Lineups,
    which: Nights<'_>,
    search: &str,
) -> Result<(Vec<Regular>, usize)> {
    #[derive(Default)]
    struct Played {
        nights: usize,
        /// Two of its names may have played on one night.
        last_counted: Option<SessionId>,
        found: bool,
    }
    let mut totals = TeamTotals::<Played>::default();
    let count = |night: &Night, seats: Vec<Appearance>| {
        for seat in &seats {
            let played = totals.of(night, seat);
            played.nights += usize::from(played.last_counted.replace(night.id) != Some(night.id));
            played.found = played.found || seat.name_key.contains(search);
        }
    };
    lineups.each(tx, which, count).await?;
    let found = Vec::from_iter(totals.into_teams().filter(|(_, team)| team.sum.found));
    let (total, calendar) = (found.len(), Calendar::of(&venue.details.time_zone));
    let listed =
        found.iter().k_smallest_by_key(limits::REGULARS_LISTED, |&(key, team)| (Reverse(team.last_played), key));
    let listed = listed.map(|(_, team)| Regular {
        name: team.name.to_string(),
        nights: team.sum.nights,
        last_played: calendar.day(team.last_played),
    });
    Ok((listed.collect(), total))
}

/// It has the team's name as it was last spelt.
fn last_appearance<'a>(appearances: &'a [(Night, Appearance)], name: &Name) -> Result<&'a Appearance> {
    appearances.iter().map(|(_, seat)| seat).find(|seat| seat.counts_for(name)).ok_or_else(|| not_found(name))
}

/// The team, and the latest teams to play, which it might be merged into.
pub async fn find(db: &Db, venue: &Venue, name: &Name) -> Result<(TeamRecord, Vec<Regular>)> {
    let mut tx = db.begin().await?;
    let lineups = Lineups::of(&mut tx, venue.id).await?;
    let appearances = lineups.appearances(&mut tx, &[name]).await?;
    let last = last_appearance(&appearances, name)?;
    let (others, _) = latest(&mut tx, venue, &lineups, Nights::Latest(limits::MERGE_SUGGESTION_NIGHTS), "").await?;
    tx.commit().await?;
    let calendar = Calendar::of(&venue.details.time_zone);
    let played = appearances.iter().take(limits::NIGHTS_PER_PAGE).map(|(night, seat)| TeamNight {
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
    Ok((team, others))
}

/// From now on, and on every past night, `name` counts as `into`.
pub async fn merge(db: &Db, host: HostId, venue: VenueId, name: &Name, into: &Name) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    if name.key() == into.key() {
        return Err(Error::invalid("That is this team's own name. Choose another team."));
    }
    // Neither is found if it has been merged already, so merges never form a loop.
    let appearances = Lineups::of(&mut tx, venue).await?.appearances(&mut tx, &[name, into]).await?;
    let (merged, kept) = (last_appearance(&appearances, name)?, last_appearance(&appearances, into)?);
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
