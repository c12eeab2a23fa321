//! Random codes that people read off a card or a screen and type.

use crate::domain::limits;

/// Without 0, O, 1, I and L, which look alike, and U, which looks like V and spells trouble.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";

pub fn random_code(length: usize) -> String {
    (0..length).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

/// A table's code or a session's walk-in code.
pub fn table_code() -> String {
    random_code(limits::TABLE_CODE_CHARS)
}

pub fn screen_key() -> String {
    random_code(limits::SCREEN_KEY_CHARS)
}

/// A typed code as it is stored, whatever its letter case, spaces and dashes.
pub fn normalize_code(typed: &str) -> String {
    typed.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_uppercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::views::address::grouped;

    #[test]
    fn a_code_is_found_however_it_is_typed() {
        assert_eq!(normalize_code(" ab3d–ef 7h\0\n"), "AB3DEF7H");
        let code = table_code();
        assert_eq!(normalize_code(&grouped(&code).to_lowercase()), code);
    }

    #[test]
    fn codes_hold_no_look_alikes() {
        assert!(!random_code(2_000).contains(['0', 'O', '1', 'I', 'L', 'U']));
    }
}
