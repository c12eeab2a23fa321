//! The big screen. Everything is sized by the box that it is drawn in, so it also serves the console and the builder.

mod board;
mod card;
mod clip;
mod finish;
mod fit;
mod handout;
mod header;
mod interlude;
mod league;
mod live;
mod lobby;
mod page;
mod pages;
mod sounds;
mod stage;
mod venue;

pub use card::CardPreview;
pub use live::LiveScreen;
pub use page::ScreenPage;
pub use sounds::MuteButton;
