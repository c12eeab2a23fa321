//! The frames of a feed, other than the views themselves.

use serde::{Deserialize, Serialize};

use crate::domain::{
    error::Code,
    ids::{Index, Millis},
    night::Night,
    quiz::is_default,
};

/// A live view that is the same for all who get it: the screen's or the console's.
pub trait RoomView: Serialize + 'static {
    fn of(night: &Night, now: Millis) -> Self;
}

/// How a `RoomView` travels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versioned<V> {
    /// Tells one session from the next, for a screen that follows its venue. 0 when there is none.
    pub opened_at: Millis,
    pub version: i64,
    pub view: V,
}

impl<V> Versioned<V> {
    pub fn new(night: &Night, view: V) -> Self {
        Self { opened_at: night.origin.opened_at, version: night.version, view }
    }
}

/// A frame that is not a view: an answer's acknowledgement, a heartbeat, or the refusal of the whole feed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notice {
    #[serde(skip_serializing_if = "is_default")]
    pub ack: Option<Index>,
    /// The revision at which a sheet's answer now stands.
    #[serde(skip_serializing_if = "is_default")]
    pub revision: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub code: Option<Code>,
    /// The server's clock.
    #[serde(skip_serializing_if = "is_default")]
    pub now: Option<Millis>,
}

/// What a client sends to ask for a heartbeat.
pub const PING: &str = "{}";
/// On a long poll: the server's clock in its reply.
pub const NOW_HEADER: &str = "x-now";
/// On a long poll, both ways: stands for a view's content, so that the server can wait for a different one.
pub const TAG_HEADER: &str = "x-view";
