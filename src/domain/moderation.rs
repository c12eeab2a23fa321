//! Spots names that a host should see before the room does. Server only, for the size of its word list.

use rustrict::{CensorStr, Type};

pub fn is_rude(name: &str) -> bool {
    // Numbers alone are never rude, and the filter would read "Table 455" as a disguised word.
    let words: Vec<&str> = name.split(' ').filter(|word| !word.chars().all(char::is_numeric)).collect();
    words.join(" ").is(Type::INAPPROPRIATE & Type::MODERATE_OR_HIGHER)
}
