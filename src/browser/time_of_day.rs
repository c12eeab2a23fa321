//! A moment as this device's clock shows it.

use js_sys::Date;

use crate::domain::ids::Millis;

/// "20:15".
pub fn time_of_day(at: Millis) -> String {
    let date = Date::new(&(at as f64).into());
    format!("{:02}:{:02}", date.get_hours(), date.get_minutes())
}

/// "Thu Jan 07 at 20:15".
pub fn day_and_time(at: Millis) -> String {
    let day = String::from(Date::new(&(at as f64).into()).to_date_string());
    let without_year = day.rsplit_once(' ').unwrap_or_default().0;
    format!("{without_year} at {}", time_of_day(at))
}
