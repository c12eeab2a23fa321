//! A venue's own days, which turn in the small hours.

use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, DateTime},
    tz::TimeZone,
};

use crate::domain::{ids::Millis, limits};

pub struct Calendar(TimeZone);

impl Calendar {
    pub fn of(time_zone: &str) -> Self {
        Self(TimeZone::get(time_zone).unwrap_or(TimeZone::UTC))
    }

    pub fn on_the_wall(&self, at: Millis) -> DateTime {
        self.0.to_datetime(Timestamp::from_millisecond(at).unwrap_or_default())
    }

    /// By the clock on the wall, so that the day turns at the same hour when the clocks change.
    pub fn day(&self, at: Millis) -> Date {
        self.on_the_wall(at).saturating_sub(SignedDuration::from_hours(limits::DAY_TURNS_AT_HOUR.into())).date()
    }

    /// From the start of `first` to the start of the day after `last`.
    pub fn span(&self, first: Date, last: Date) -> (Millis, Millis) {
        let start = |day: Date| {
            let at = self.0.to_timestamp(day.at(limits::DAY_TURNS_AT_HOUR, 0, 0, 0));
            at.unwrap_or(Timestamp::MAX).as_millisecond()
        };
        (start(first), start(last.tomorrow().unwrap_or(last)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_turns_at_five_by_the_venues_clock() {
        let london = Calendar(TimeZone::posix("GMT0BST,M3.5.0/1,M10.5.0").unwrap());
        let day = |at: &str| london.day(at.parse::<Timestamp>().unwrap().as_millisecond()).to_string();
        assert_eq!(day("2027-01-08T04:59:59Z"), "2027-01-07");
        assert_eq!(day("2027-01-08T05:00:00Z"), "2027-01-08");
        // The night that the clocks go forward.
        assert_eq!(day("2027-03-28T03:59:59Z"), "2027-03-27");
        assert_eq!(day("2027-03-28T04:00:00Z"), "2027-03-28");
    }
}
