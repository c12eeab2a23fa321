//! The rules of a night.

mod joining;
