//! A short stand-in for content, by which a page says what it already has.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// The same on every node of one release. A page that meets another release is only sent what it has again.
pub fn tag_of(content: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(content)
}
