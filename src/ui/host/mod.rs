//! The host's pages outside a running night.

#[cfg(feature = "ssr")]
pub mod account;
#[cfg(feature = "ssr")]
pub mod branding;
#[cfg(feature = "ssr")]
pub mod cards;
pub mod confirm;
#[cfg(feature = "ssr")]
pub mod deleting;
pub mod frame;
#[cfg(feature = "ssr")]
pub mod home;
pub mod names;
pub mod night;
pub mod night_choice;
#[cfg(feature = "ssr")]
mod night_switches;
#[cfg(feature = "ssr")]
pub mod past_nights;
#[cfg(feature = "ssr")]
pub mod people;
pub mod print_cards;
pub mod qr_code;
pub mod scan_test;
pub mod schedule;
#[cfg(feature = "ssr")]
mod tables;
pub mod tablets;
pub mod time_zone;
#[cfg(feature = "ssr")]
pub mod trust;
#[cfg(feature = "ssr")]
pub mod venue;
#[cfg(feature = "ssr")]
pub mod venue_heading;
#[cfg(feature = "ssr")]
pub mod venues;
