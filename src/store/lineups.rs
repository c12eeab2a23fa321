//! Who played on each of a venue's nights, under the team that they count for.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap};

use serde::Deserialize;
use sqlx::PgConnection;

use super::Db;
use crate::domain::{
    error::Result,
    ids::{Millis, SessionId, VenueId},
    names::Name,
    points::Points,
};

pub struct Lineups {
    /// Newest first.
    nights: Vec<Night>,
    /// By the key of the name that was merged.
    merges: BTreeMap<String, Merge>,
}

#[derive(sqlx::FromRow)]
pub struct Night {
    pub id: SessionId,
    pub title: String,
    pub opened_at: Millis,
    pub finished: bool,
    teams: String,
}

#[derive(sqlx::FromRow)]
struct Merge {
    name_key: String,
    name: String,
    into_key: String,
    into_name: String,
}

/// One seat on one night. Its fields are in the order that the SQL function `lineup` writes them.
#[derive(Deserialize)]
pub struct Appearance<'a> {
    /// Of the name that it played under.
    #[serde(borrow)]
    pub name_key: Cow<'a, str>,
    #[serde(borrow)]
    pub team_name: Cow<'a, str>,
    pub name_held: bool,
    half_points: i64,
    /// 0 if it was removed.
    pub rank: u32,
    #[serde(skip)]
    merged_into: Option<&'a str>,
}

/// A night, and its seats in order.
pub type Lineup<'a> = (&'a Night, Vec<Appearance<'a>>);

/// Which of a venue's nights to load.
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
    pub async fn load(db: &Db, venue: VenueId, which: Nights<'_>) -> Result<Self> {
        let mut tx = db.begin().await?;
        let lineups = Self::load_in(&mut tx, venue, which).await?;
        tx.commit().await?;
        Ok(lineups)
    }

    pub async fn load_in(tx: &mut PgConnection, venue: VenueId, which: Nights<'_>) -> Result<Self> {
        let merges = sqlx::query_as("SELECT name_key, name, into_key, into_name FROM merged_names($1)").bind(venue);
        let merges: Vec<Merge> = merges.fetch_all(&mut *tx).await?;
        let (mut span, mut latest, mut name_keys) = (None, None, None);
        match which {
            Nights::All => {}
            Nights::Latest(count) => latest = Some(count as i64),
            Nights::Between(from, until) => span = Some((from, until)),
            Nights::Of(teams) => {
                let own = teams.iter().map(|team| team.key());
                let merged = merges.iter().filter(|merge| own.clone().any(|key| key == merge.into_key));
                name_keys = Some(Vec::from_iter(merged.map(|merge| merge.name_key.as_str()).chain(own.clone())));
            }
        }
        // A night that is not cached may hold any name.
        let sql = "SELECT s.id, s.title, millis(s.created_at) AS opened_at, s.status = 'completed' AS finished,
                          coalesce(l.teams, lineup(s.id)) AS teams
                   FROM (SELECT id, title, created_at, status FROM sessions
                         WHERE venue_id = $1 AND created_at >= coalesce(instant($2), '-infinity')
                           AND created_at < coalesce(instant($3), 'infinity')
                         ORDER BY created_at DESC LIMIT $4) s
                   LEFT JOIN lineups l ON l.session_id = s.id
                   WHERE $5::text[] IS NULL OR l.teams IS NULL
                      OR EXISTS (SELECT FROM unnest($5) key WHERE strpos(l.teams, to_json(key)::text) > 0)";
        let (from, until) = span.unzip();
        let nights = sqlx::query_as(sql).bind(venue).bind(from).bind(until).bind(latest).bind(name_keys);
        let mut nights: Vec<Night> = nights.fetch_all(tx).await?;
        // PostgreSQL would sort this much on disk.
        nights.sort_unstable_by_key(|night| (Reverse(night.opened_at), night.id));
        Ok(Self { nights, merges: merges.into_iter().map(|merge| (merge.name_key.clone(), merge)).collect() })
    }

    /// Newest first.
    pub fn read(&self) -> Result<Vec<Lineup<'_>>> {
        self.nights.iter().map(|night| Ok((night, self.seats(night)?))).collect()
    }

    /// The other names that count as this team.
    pub fn merged_into(&self, team_key: &str) -> Vec<String> {
        self.merges.values().filter(|merge| merge.into_key == team_key).map(|merge| merge.name.clone()).collect()
    }

    fn seats<'a>(&'a self, night: &'a Night) -> Result<Vec<Appearance<'a>>> {
        let mut seats: Vec<Appearance> =
            serde_json::from_str(&night.teams).map_err(|why| sqlx::Error::Decode(why.into()))?;
        for seat in &mut seats {
            if let Some(merge) = self.merges.get(&*seat.name_key) {
                seat.merged_into = Some(&merge.into_key);
                seat.team_name = Cow::Borrowed(&merge.into_name);
                seat.name_held = false;
            }
        }
        Ok(seats)
    }
}

impl Appearance<'_> {
    pub fn team_key(&self) -> &str {
        self.merged_into.unwrap_or(&self.name_key)
    }

    pub fn score(&self) -> Points {
        Points::from_halves(self.half_points)
    }
}
