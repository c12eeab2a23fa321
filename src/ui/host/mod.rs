//! The host's pages outside a running night.

#[cfg(feature = "ssr")]
pub mod account;
#[cfg(feature = "ssr")]
pub mod cards;
pub mod frame;
#[cfg(feature = "ssr")]
pub mod home;
pub mod night;
pub mod night_choice;
#[cfg(feature = "ssr")]
pub mod past_nights;
pub mod print_cards;
pub mod scan_test;
pub mod time_zone;
#[cfg(feature = "ssr")]
pub mod venue;
#[cfg(feature = "ssr")]
pub mod venues;
