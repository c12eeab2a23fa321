//! Money, as whole hundredths of the venue's own currency.

use super::error::{Error, Result};

/// Reads "12", "12.5" or "12,50". Anything finer than a hundredth is refused, never rounded.
pub fn read(typed: &str) -> Result<i64> {
    let (whole, fraction) = typed.trim().split_once(['.', ',']).unwrap_or((typed.trim(), ""));
    let digits = format!("{whole}{fraction:0<2}");
    let plain =
        whole.len() + fraction.len() > 0 && fraction.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .parse()
        .ok()
        .filter(|_| plain)
        .ok_or_else(|| Error::invalid("Give the amount in digits, such as 8 or 12.50."))
}

/// "12.50".
pub fn written(cents: i64) -> String {
    format!("{}.{:02}", cents / 100, cents % 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_exact() {
        for (typed, cents) in
            [("12", 1_200), (" 12.5 ", 1_250), ("12,05", 1_205), (".1", 10), ("0", 0), ("19.99", 1_999)]
        {
            assert_eq!(read(typed), Ok(cents), "{typed}");
            assert_eq!(read(&written(cents)), Ok(cents));
        }
    }

    #[test]
    fn what_is_not_an_amount_is_not_guessed_at() {
        for typed in ["", ".", "-1", "+1", "1.005", "1,000", "1.2.3", "1e3", "ten", "99999999999999999999"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
