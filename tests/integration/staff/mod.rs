//! The staff tablet.

mod handover;
mod pairing;
mod room;
mod schedule;
