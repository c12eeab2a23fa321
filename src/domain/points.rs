//! Exact scores.

use std::{fmt, iter::Sum, ops};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

/// A whole number of half points. In JSON it is a number of points, such as `3` or `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(points: i64) -> Self {
        Self(points * 2)
    }

    pub const fn from_halves(halves: i64) -> Self {
        Self(halves)
    }

    pub const fn halves(self) -> i64 {
        self.0
    }

    /// `None` unless `points` is a whole number of halves.
    fn from_f64(points: f64) -> Option<Self> {
        let halves = (points * 2.0) as i64;
        (halves as f64 == points * 2.0 && halves.unsigned_abs() < 1 << 53).then_some(Self(halves))
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 2.0
    }

    /// `numerator / denominator` of these points, to the nearest half point; a tie rounds up.
    pub fn share(self, numerator: i64, denominator: i64) -> Self {
        Self((2 * self.0 * numerator + denominator).div_euclid(2 * denominator))
    }
}

impl ops::Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl ops::Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, ops::Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let half = if self.0 % 2 == 0 { "" } else { ".5" };
        write!(out, "{sign}{}{half}", self.0.unsigned_abs() / 2)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0 % 2 == 0 { out.serialize_i64(self.0 / 2) } else { out.serialize_f64(self.to_f64()) }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_f64(f64::deserialize(input)?).ok_or_else(|| D::Error::custom("points go in steps of a half"))
    }
}
