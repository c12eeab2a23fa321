//! Typed answers that are not the key, but that a person would probably accept.

use super::text;

const ARTICLES: [&str; 3] = ["the", "a", "an"];
const SMALL_NUMBERS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// An answer cut down to the words that carry it.
pub struct Gist {
    words: Vec<String>,
    joined: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It has the key's words among others, or some of them: worth a look, but probably not right.
    Partial,
    /// A typo, a missing "the", a surname alone, or digits for a word.
    Close,
}

impl Gist {
    pub fn of(answer: &str) -> Self {
        let plain = without_punctuation(&text::unaccented(answer));
        let mut words = with_numbers_in_digits(plain.split_whitespace());
        if words.iter().any(|word| !ARTICLES.contains(&word.as_str())) {
            words.retain(|word| !ARTICLES.contains(&word.as_str()));
        }
        Self { joined: words.concat(), words }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn likeness_to(&self, key: &Self) -> Option<Likeness> {
        let surname = match (&self.words[..], &key.words[..]) {
            ([word], [_, .., last]) => last.chars().count() >= 3 && is_typo_of(word, last),
            _ => false,
        };
        let within = |few: &Self, many: &Self| few.words.iter().all(|word| many.words.contains(word));
        let reordered = within(self, key) && within(key, self) && !self.joined.contains(char::is_numeric);
        if self.joined.is_empty() || key.joined.is_empty() {
            None
        } else if is_typo_of(&self.joined, &key.joined) || surname || reordered {
            Some(Likeness::Close)
        } else {
            (within(key, self) || within(self, key)).then_some(Likeness::Partial)
        }
    }
}

/// Digits and symbols are never typos: 1967 is not 1966, and C is not C++.
fn is_typo_of(typed: &str, key: &str) -> bool {
    let exact = |word: &str| word.chars().filter(|letter| !letter.is_alphabetic()).collect::<String>();
    let letters = key.chars().count();
    let slips = match letters {
        0..=3 => 0,
        4..=6 => 1,
        7..=13 => 2,
        _ => 3,
    };
    typed.chars().count().abs_diff(letters) <= slips
        && exact(typed) == exact(key)
        && strsim::osa_distance(typed, key) <= slips
}

/// Drops the punctuation of prose, and keeps that of numbers.
fn without_punctuation(answer: &str) -> String {
    let mut plain = String::with_capacity(answer.len());
    let mut letters = answer.chars().peekable();
    while let Some(letter) = letters.next() {
        let before_digit = letters.peek().is_some_and(|next| next.is_numeric());
        match letter {
            '-' if before_digit && !plain.ends_with(char::is_alphanumeric) => plain.push(letter),
            '.' | ',' | ':' if before_digit && plain.ends_with(char::is_numeric) => plain.push(letter),
            '.' | '\'' => {}
            '-' | ',' | ':' | ';' | '!' | '?' | '(' | ')' | '。' | '、' => plain.push(' '),
            '&' => plain.push_str(" and "),
            _ => plain.push(letter),
        }
    }
    plain
}

/// English number words up to ninety-nine.
fn with_numbers_in_digits<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let small = |word: &str| SMALL_NUMBERS.iter().position(|name| *name == word);
    let mut words = words.peekable();
    let mut digits = Vec::new();
    while let Some(word) = words.next() {
        let tens = TENS.iter().position(|name| *name == word).map(|at| {
            let units = words.next_if(|next| matches!(small(next), Some(1..=9))).and_then(small);
            20 + 10 * at + units.unwrap_or(0)
        });
        digits.push(tens.or_else(|| small(word)).map_or_else(|| word.to_owned(), |number| number.to_string()));
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(typed: &str, key: &str) -> Option<Likeness> {
        Gist::of(typed).likeness_to(&Gist::of(key))
    }

    #[test]
    fn what_a_person_would_accept_is_close() {
        for (typed, key) in [
            ("Canbera", "Canberra"),
            ("Beatles", "The Beatles"),
            ("Dickens", "Charles Dickens"),
            ("Dikens", "Charles Dickens"),
            ("7", "seven"),
            ("twenty-one", "21"),
            ("Paris.", "Paris"),
            ("Simon & Garfunkel", "Simon and Garfunkel"),
            ("Austen, Jane", "Jane Austen"),
        ] {
            assert_eq!(likeness(typed, key), Some(Likeness::Close), "{typed} / {key}");
        }
    }

    #[test]
    fn hedges_and_fragments_are_only_partial() {
        assert_eq!(likeness("Paris or Lyon", "Paris"), Some(Likeness::Partial));
        assert_eq!(likeness("Charles", "Charles Dickens"), Some(Likeness::Partial));
    }

    #[test]
    fn other_answers_are_not_near() {
        for (typed, key) in
            [("1967", "1966"), ("C", "C++"), ("40", "-40"), ("35", "3.5"), ("cat", "car"), ("?", "Rome")]
        {
            assert_eq!(likeness(typed, key), None, "{typed} / {key}");
        }
    }
}
