//! Exact decimal numbers, read as people type them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use super::points::Points;

const DECIMALS: usize = 9;
const UNIT: i128 = 10_i128.pow(DECIMALS as u32);
const WHOLE_DIGITS: usize = 27;
const SCALES: [(&str, i128); 3] = [("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)];

/// A decimal with up to nine places. In JSON it goes out as a string, and comes in as a string or a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(i128);

impl Amount {
    pub const ZERO: Self = Self(0);

    pub fn whole(value: i64) -> Self {
        Self(i128::from(value) * UNIT)
    }

    pub fn distance(self, other: Self) -> Self {
        Self((self.0 - other.0).abs())
    }

    /// Halfway between two amounts.
    pub fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }

    /// `None` unless this is a whole number of halves.
    pub fn to_points(self) -> Option<Points> {
        let halves = i64::try_from(self.0 / (UNIT / 2)).ok()?;
        (self.0 % (UNIT / 2) == 0).then_some(Points::from_halves(halves))
    }

    /// Reads `1000`, `1,000`, `1 000`, `1'000`, `1.000.000`, `3,5`, `1.234,5`, `-4` and `2.5 million`.
    /// A lone point is a decimal point. A lone comma is one too, unless it stands where a thousands mark would.
    pub fn read(typed: &str) -> Option<Self> {
        let typed = typed.trim().to_ascii_lowercase();
        let (typed, scale) = SCALES
            .iter()
            .find_map(|&(word, scale)| Some((typed.strip_suffix(word)?.trim_end(), scale)))
            .unwrap_or((&typed, 1));
        let (sign, unsigned) = match typed.strip_prefix(['-', '−', '–']) {
            Some(rest) => (-1, rest),
            None => (1, typed.trim_prefix('+')),
        };
        let plain: Vec<u8> = unsigned.trim_start().chars().map(plain_symbol).collect::<Option<_>>()?;
        let (whole, fraction) = match decimal_mark(&plain) {
            Some(at) => (&plain[..at], &plain[at + 1..]),
            None => (&plain[..], &[][..]),
        };
        let readable = plain.iter().any(u8::is_ascii_digit)
            && is_grouped_in_thousands(whole)
            && fraction.iter().all(u8::is_ascii_digit)
            && fraction.iter().skip(DECIMALS).all(|&digit| digit == b'0');
        let places = fraction.iter().chain([b'0'; DECIMALS].iter()).take(DECIMALS);
        let mut digits = whole.iter().filter(|symbol| symbol.is_ascii_digit()).chain(places);
        let size = digits.try_fold(0_i128, |sum, digit| sum.checked_mul(10)?.checked_add((digit & 15).into()))?;
        let size = size.checked_mul(scale)?;
        (readable && size < 10_i128.pow((WHOLE_DIGITS + DECIMALS) as u32)).then_some(Self(sign * size))
    }

    /// What `1.000` or `3,142` is to someone who writes a decimal comma. `None` where everyone reads it alike.
    pub fn read_with_decimal_comma(typed: &str) -> Option<Self> {
        let Self(usual) = Self::read(typed)?;
        let plain: Vec<u8> = typed.chars().filter_map(plain_symbol).collect();
        lone_thousands_mark(plain.trim_ascii())
            .map(|mark| Self(if mark == b'.' { usual * 1_000 } else { usual / 1_000 }))
    }

    /// The reading that is nearer to `key`. The two are a thousandfold apart, so the other was hardly meant. But
    /// where the key is whole, `2,000` is a wild guess and not two.
    fn read_near(typed: &str, key: Self) -> Option<Self> {
        let usual = Self::read(typed)?;
        let is_likelier = |other: &Self| {
            other.distance(key) < usual.distance(key) && (other.0.abs() > usual.0.abs() || key.0 % UNIT != 0)
        };
        Self::read_with_decimal_comma(typed).filter(is_likelier).or(Some(usual))
    }
}

/// How a night reads `1.000`. It is stored with the night, since its scores are worked out afresh each time it is opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    /// For a night that does not say.
    #[default]
    English,
    Either,
}

impl Notation {
    pub fn read(self, typed: &str, key: Amount) -> Option<Amount> {
        match self {
            Self::English => Amount::read(typed),
            Self::Either => Amount::read_near(typed, key),
        }
    }
}

/// ASCII for a digit or separator from any keyboard that has its own.
fn plain_symbol(symbol: char) -> Option<u8> {
    const ZEROS: [char; 6] = ['0', '٠', '۰', '०', '০', '０'];
    match symbol {
        '.' | '٫' | '．' => Some(b'.'),
        ',' | '，' => Some(b','),
        ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’' | '٬' => Some(b' '),
        _ => ZEROS.iter().find_map(|&zero| {
            let digit = (symbol as u32).wrapping_sub(zero as u32);
            (digit < 10).then(|| b'0' + digit as u8)
        }),
    }
}

fn decimal_mark(plain: &[u8]) -> Option<usize> {
    let at = plain.iter().rposition(|symbol| matches!(symbol, b'.' | b','))?;
    let repeated = plain[..at].contains(&plain[at]);
    (!repeated && lone_thousands_mark(plain) != Some(b',')).then_some(at)
}

/// The only mark in the number, if it is a point or a comma that stands where a thousands mark would.
fn lone_thousands_mark(plain: &[u8]) -> Option<u8> {
    let [before @ .., mark @ (b'.' | b','), _, _, _] = plain else { return None };
    let fits = matches!(before, [b'1'..=b'9', ..]) && before.len() <= 3;
    (fits && plain.iter().filter(|symbol| !symbol.is_ascii_digit()).count() == 1).then_some(*mark)
}

/// Middle groups may have two digits, as in `1,00,000`.
fn is_grouped_in_thousands(whole: &[u8]) -> bool {
    let sizes: Vec<usize> = whole.split(|symbol| !symbol.is_ascii_digit()).map(<[u8]>::len).collect();
    match sizes[..] {
        [1..=3, ref middle @ .., 3] => middle.iter().all(|size| (2..=3).contains(size)),
        [_] => true,
        _ => false,
    }
}

impl std::ops::Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, fraction) = (self.0.abs() / UNIT, self.0.abs() % UNIT);
        let fraction = format!(".{fraction:0DECIMALS$}");
        write!(out, "{sign}{whole}{}", fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Text(String),
            Whole(i64),
            Decimal(f64),
        }
        let text = match Written::deserialize(input)? {
            Written::Text(text) => text,
            Written::Whole(value) => value.to_string(),
            Written::Decimal(value) => value.to_string(),
        };
        Self::read(&text).ok_or_else(|| D::Error::custom(format!("{text:?} is not a number")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (typed, read) in [
            ("1,000", "1000"),
            ("1 000", "1000"),
            ("1\u{202f}000", "1000"),
            ("1'000", "1000"),
            ("3,5", "3.5"),
            ("3.142", "3.142"),
            ("0,125", "0.125"),
            ("1.000.000", "1000000"),
            ("1,234.50", "1234.5"),
            ("1.234,567", "1234.567"),
            ("1 234,567", "1234.567"),
            ("1,00,000", "100000"),
            (" −40 ", "-40"),
            (".5", "0.5"),
            ("007", "7"),
            ("2.5 Million", "2500000"),
            ("٤٢", "42"),
        ] {
            assert_eq!(Amount::read(typed).map(|amount| amount.to_string()).as_deref(), Some(read), "{typed}");
        }
    }

    #[test]
    fn a_mark_that_can_be_read_two_ways_is_read_by_the_key() {
        for (typed, key, read) in [
            ("1.000", "1000", "1000"),
            ("1.000", "1", "1"),
            ("-8.800", "-8849", "-8800"),
            ("3,142", "3.14", "3.142"),
            ("3,142", "3000", "3142"),
            ("2,000", "3", "2000"),
            ("0.125", "125", "0.125"),
            ("1.50", "1500", "1.5"),
            ("1,234.567", "1234567", "1234.567"),
        ] {
            assert_eq!(Amount::read_near(typed, Amount::read(key).unwrap()), Amount::read(read), "{typed} for {key}");
        }
    }

    #[test]
    fn what_is_not_one_number_is_not_guessed_at() {
        for typed in ["", "-", ".", "seven", "1 2", "1,2,3", "12 km", "1e5", "million", &"9".repeat(60), "0.1234567891"]
        {
            assert_eq!(Amount::read(typed), None, "{typed}");
        }
    }
}
