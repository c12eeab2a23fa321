//! A venue's seasons, and the table of one.

use jiff::civil::Date;

use super::screen::{self, LeagueBoard};
use crate::domain::{
    ids::{SeasonId, VenueId},
    league::Standing,
    limits,
    season::Season,
};

pub struct League {
    pub venue_id: VenueId,
    pub venue_name: String,
    pub time_zone: String,
    pub is_public: bool,
    pub today: Date,
    /// The last to start comes first.
    pub seasons: Vec<(SeasonId, Season)>,
}

pub struct LeagueTable {
    pub id: SeasonId,
    pub season: Season,
    /// How many count.
    pub nights: usize,
    /// How many played, listed or not.
    pub teams: usize,
    /// The best of them. A team has no name while its name is held off the screen.
    pub rows: Vec<Standing<Option<String>>>,
}

impl League {
    /// Of the seasons that include `day`, the last to start.
    pub fn season_on(&self, day: Date) -> Option<SeasonId> {
        self.seasons.iter().find(|(_, season)| season.includes(day)).map(|&(id, _)| id)
    }

    /// Today's season, or else the last that has started, or else the next.
    pub fn latest(&self) -> Option<SeasonId> {
        let started = self.seasons.iter().find(|(_, season)| season.first_day <= self.today);
        self.season_on(self.today).or(started.or(self.seasons.last()).map(|&(id, _)| id))
    }

    pub fn console_path(&self) -> String {
        format!("/host/venues/{}/league", self.venue_id)
    }

    pub fn public_path(&self) -> String {
        format!("/league/{}", self.venue_id)
    }
}

impl From<LeagueTable> for LeagueBoard {
    fn from(table: LeagueTable) -> Self {
        let rows =
            table.rows.into_iter().take(limits::SCREEN_LEAGUE_ROWS).enumerate().map(|(seat, row)| screen::Standing {
                seat,
                name: row.team.unwrap_or_default(),
                rank: row.rank,
                score: row.total,
                ..Default::default()
            });
        Self { season: table.season.name, nights: table.nights, rows: rows.collect() }
    }
}
