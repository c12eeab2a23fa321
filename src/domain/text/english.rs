//! Plurals and ordinals, for the pages that are only in English.

use icu_properties::{CodePointMapData, props::BidiClass};

/// "1 table", "2 tables" or "3 near misses".
pub fn counted(count: usize, thing: &str) -> String {
    let plural = if thing.ends_with('s') { "es" } else { "s" };
    format!("{count} {thing}{}", if count == 1 { "" } else { plural })
}

/// "1st", "12th" or "22nd".
pub fn ordinal(rank: u32) -> String {
    let ending = match (rank % 10, rank % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{rank}{ending}")
}

/// Someone's words, for an English sentence. Right-to-left ones would otherwise take a number or a name beside them along.
pub fn isolated(words: &str) -> String {
    let class = |letter: char| CodePointMapData::<BidiClass>::new().get(letter);
    let turns = words.chars().map(class).any(|class| matches!(class, BidiClass::RightToLeft | BidiClass::ArabicLetter));
    if turns { format!("\u{2068}{words}\u{2069}") } else { words.into() }
}
