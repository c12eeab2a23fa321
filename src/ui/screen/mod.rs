//! The big screen. Everything is sized by the box that it is drawn in, so it also serves the console and the builder.

mod board;
mod card;
mod choices;
mod finish;
mod fit;
mod handout;
mod header;
mod interlude;
mod league;
mod live;
mod lobby;
mod media;
mod page;
mod pages;
mod sound_prompt;
mod sounds;
mod stage;
mod upkeep;
mod venue;

pub use card::CardPreview;
pub use live::LiveScreen;
pub use page::ScreenPage;
pub use pages::HoldButton;
pub use sounds::MuteButton;
