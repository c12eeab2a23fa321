//! A live view that looks after itself: it notices a dead connection, and comes back.

mod link;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

pub use link::{Event, Link};

use super::release;
use crate::{domain::error::Code, views::feed::Versioned};

pub struct Feed<V: Send + Sync + 'static> {
    pub view: RwSignal<Versioned<V>>,
    /// False once the connection has been gone long enough to mention.
    pub online: RwSignal<bool>,
    /// The server will not serve this feed, so it has stopped.
    pub refused: RwSignal<Option<Code>>,
}

impl<V: Send + Sync> Clone for Feed<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V: Send + Sync> Copy for Feed<V> {}

/// Follows `/ws/<audience>` for as long as the calling component lives.
pub fn use_feed<V>(audience: &'static str, hello: String, initial: Versioned<V>) -> Feed<V>
where
    V: DeserializeOwned + Send + Sync + 'static,
{
    let feed = Feed { view: RwSignal::new(initial), online: RwSignal::new(true), refused: RwSignal::new(None) };
    Effect::new(move || {
        let link = StoredValue::new_local(Link::open(audience, hello.clone(), move |event| match event {
            Event::View(text) => {
                let Some(new) = release::read_view::<Versioned<V>>(&text) else { return };
                feed.view.try_maybe_update(|shown| {
                    // A screen goes back to an earlier session when the latest is deleted.
                    let newer = new.opened_at != shown.opened_at || new.version >= shown.version;
                    (newer, newer.then(|| *shown = new))
                });
            }
            Event::Online(online) => _ = feed.online.try_set(online),
            Event::Refused(code) => _ = feed.refused.try_set(Some(code)),
            Event::Ack(_) => {}
        }));
        on_cleanup(move || _ = link.try_with_value(Link::close));
    });
    feed
}
