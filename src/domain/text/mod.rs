//! What people type, and the few words that are built by rule.

mod comparing;
mod english;
mod tidying;

pub use comparing::{answer_key, fold, unaccented};
pub use english::{counted, isolated, ordinal};
pub use tidying::{is_blank, line, lines, optional_line, storable, tidy};
