//! What quiz nights brought in.

use jiff::civil::Date;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Week {
    pub monday: Date,
    /// Those that anyone played.
    pub nights: i64,
    pub teams: i64,
    pub heads: i64,
    pub cents: i64,
}
