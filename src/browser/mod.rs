//! What islands need from the browser.

pub mod awake;
pub mod clock;
pub mod feed;
pub mod http;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod leaving;
pub mod random;
pub mod release;
pub mod repeat;
pub mod resize;
pub mod storage;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod synth;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod time_of_day;
mod timer;

pub use timer::{every, listen, sleep};
