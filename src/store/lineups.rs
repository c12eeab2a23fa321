//! Who played on each of a venue's nights, under the team that they count for.

use std::collections::BTreeMap;

use compact_str::CompactString;
use futures_util::TryStreamExt;
use serde::Deserialize;
use sqlx::{FromRow, PgConnection, Row};

use crate::domain::{
    error::Result,
    ids::{Millis, SessionId, VenueId},
    names::Name,
    points::Points,
};

pub struct Lineups {
    venue: VenueId,
    /// By the key of the name that was merged.
    merges: BTreeMap<String, Merge>,
}

#[derive(Clone, FromRow)]
pub struct Night {
    pub id: SessionId,
    pub title: String,
    pub opened_at: Millis,
    pub finished: bool,
}

#[derive(FromRow)]
struct Merge {
    name_key: String,
    name: String,
    into_key: String,
    into_name: String,
}

/// One seat on one night. Its fields are in the order that the SQL function `lineup` writes them.
/// Years of nights hold 100,000, so short names are kept off the heap.
#[derive(Deserialize)]
pub struct Appearance {
    /// Of the name that it played under.
    pub name_key: CompactString,
    pub team_name: CompactString,
    pub name_held: bool,
    half_points: i64,
    /// 0 if it was removed.
    pub rank: u32,
    #[serde(skip)]
    merged_into: Option<CompactString>,
}

/// Which of a venue's nights to read.
#[derive(Clone, Copy)]
pub enum Nights<'a> {
    All,
    Latest(usize),
    /// Opened from the first time until before the second.
    Between(Millis, Millis),
    /// At least those on which any of these teams played, under any of its names.
    Of(&'a [&'a Name]),
}

impl Lineups {
    pub async fn of(tx: &mut PgConnection, venue: VenueId) -> Result<Self> {
        let merges = sqlx::query_as("SELECT name_key, name, into_key, into_name FROM merged_names($1)").bind(venue);
        let merges: Vec<Merge> = merges.fetch_all(tx).await?;
        Ok(Self { venue, merges: merges.into_iter().map(|merge| (merge.name_key.clone(), merge)).collect() })
    }

    /// Hands over each night and its seats, the newest first, while PostgreSQL is still reading the rest.
    pub async fn each(
        &self,
        tx: &mut PgConnection,
        which: Nights<'_>,
        mut visit: impl FnMut(&Night, Vec<Appearance>),
    ) -> Result<()> {
        let (mut span, mut latest, mut name_keys) = (None, None, None);
        match which {
            Nights::All => {}
            Nights::Latest(count) => latest = Some(count as i64),
            Nights::Between(from, until) => span = Some((from, until)),
            Nights::Of(teams) => {
                let own = teams.iter().map(|team| team.key());
                let merged = self.merges.values().filter(|merge| own.clone().any(|key| key == merge.into_key));
                name_keys = Some(Vec::from_iter(merged.map(|merge| merge.name_key.as_str()).chain(own.clone())));
            }
        }
        // A night that is not cached may hold any name.
        let sql = "SELECT s.id, s.title, millis(s.created_at) AS opened_at, s.status = 'completed' AS finished,
                          coalesce(l.teams, lineup(s.id)) AS teams
                   FROM (SELECT id, title, created_at, status FROM sessions
                         WHERE venue_id = $1 AND created_at >= coalesce(instant($2), '-infinity')
                           AND created_at < coalesce(instant($3), 'infinity')
                         ORDER BY created_at DESC, id LIMIT $4) s
                   -- By key, so that the first rows need not wait for a hash of them all.
                   LEFT JOIN LATERAL (SELECT teams FROM lineups WHERE session_id = s.id LIMIT 1) l ON true
                   WHERE $5::text[] IS NULL OR l.teams IS NULL
                      OR EXISTS (SELECT FROM unnest($5) key WHERE strpos(l.teams, to_json(key)::text) > 0)
                   ORDER BY s.created_at DESC, s.id";
        let (from, until) = span.unzip();
        let mut rows = sqlx::query(sql).bind(self.venue).bind(from).bind(until).bind(latest).bind(name_keys).fetch(tx);
        while let Some(row) = rows.try_next().await? {
            visit(&Night::from_row(&row)?, self.seats(row.try_get("teams")?)?);
        }
        Ok(())
    }

    /// Every seat that counts for one of these teams, the newest night first.
    pub async fn appearances(&self, tx: &mut PgConnection, teams: &[&Name]) -> Result<Vec<(Night, Appearance)>> {
        let mut found = Vec::new();
        let is_wanted = |seat: &Appearance| teams.iter().any(|team| seat.counts_for(team));
        self.each(tx, Nights::Of(teams), |night, seats| {
            found.extend(seats.into_iter().filter(is_wanted).map(|seat| (night.clone(), seat)));
        })
        .await?;
        Ok(found)
    }

    /// The other names that count as this team.
    pub fn merged_into(&self, team_key: &str) -> Vec<String> {
        self.merges.values().filter(|merge| merge.into_key == team_key).map(|merge| merge.name.clone()).collect()
    }

    fn seats(&self, lineup: &str) -> Result<Vec<Appearance>> {
        let mut seats: Vec<Appearance> = serde_json::from_str(lineup).map_err(|why| sqlx::Error::Decode(why.into()))?;
        for seat in &mut seats {
            if let Some(merge) = self.merges.get(seat.name_key.as_str()) {
                seat.merged_into = Some(merge.into_key.as_str().into());
                seat.team_name = merge.into_name.as_str().into();
                seat.name_held = false;
            }
        }
        Ok(seats)
    }
}

impl Appearance {
    pub fn team_key(&self) -> &CompactString {
        self.merged_into.as_ref().unwrap_or(&self.name_key)
    }

    pub fn counts_for(&self, team: &Name) -> bool {
        self.team_key() == team.key()
    }

    pub fn score(&self) -> Points {
        Points::from_halves(self.half_points)
    }
}
