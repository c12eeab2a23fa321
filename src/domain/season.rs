//! A named run of a venue's days, with the rules of its league.

use jiff::civil::Date;
use serde::Deserialize;

use super::{
    error::{Error, Result},
    league::Rules,
    limits, text,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Season {
    pub name: String,
    pub first_day: Date,
    pub last_day: Date,
    pub rules: Rules,
}

/// A season's fields, as they were typed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct SeasonForm {
    pub name: String,
    pub first_day: String,
    pub last_day: String,
    pub by_placing: bool,
    pub best_nights: String,
}

impl Season {
    pub fn parse(form: &SeasonForm) -> Result<Self> {
        let name = text::line("The season's name", &form.name, limits::TITLE_CHARS)?;
        let (first_day, last_day) = (day("first", &form.first_day)?, day("last", &form.last_day)?);
        if last_day < first_day {
            return Err(Error::invalid("The season's last day is before its first."));
        }
        let best_nights = Some(form.best_nights.trim()).filter(|typed| !typed.is_empty()).map(nights).transpose()?;
        Ok(Self { name, first_day, last_day, rules: Rules { by_placing: form.by_placing, best_nights } })
    }

    pub fn form(&self) -> SeasonForm {
        SeasonForm {
            name: self.name.clone(),
            first_day: self.first_day.to_string(),
            last_day: self.last_day.to_string(),
            by_placing: self.rules.by_placing,
            best_nights: self.rules.best_nights.map_or_default(|nights| nights.to_string()),
        }
    }

    pub fn includes(&self, day: Date) -> bool {
        (self.first_day..=self.last_day).contains(&day)
    }
}

fn day(which: &str, typed: &str) -> Result<Date> {
    let day = typed.trim().parse().ok().filter(|day: &Date| limits::SEASON_YEARS.contains(&day.year()));
    let (from, to) = limits::SEASON_YEARS.into_inner();
    day.ok_or_else(|| Error::invalid(format!("Give the season's {which} day as a date from {from} to {to}.")))
}

fn nights(typed: &str) -> Result<usize> {
    let most = limits::BEST_NIGHTS;
    let nights = typed.parse().ok().filter(|nights| (1..=most).contains(nights));
    nights.ok_or_else(|| Error::invalid(format!("Count from 1 to {most} best nights, or leave it empty for all.")))
}
