//! Live views, over a WebSocket at `/ws/<audience>` or by long polling at `/poll/<audience>`.

mod host;
mod play;
mod poll;
mod screen;
mod socket;
mod staff;

use std::sync::Arc;

use axum::{
    Router,
    http::HeaderMap,
    routing::{get, post},
};
use serde::de::DeserializeOwned;

use crate::{
    api::context::App,
    domain::error::{Error, Result},
    live::{Mail, Mailbox},
};

pub fn routes() -> Router<App> {
    Router::new()
        .merge(routes_for::<play::PlayerFeed>("play"))
        .merge(routes_for::<host::HostFeed>("host"))
        .merge(routes_for::<staff::StaffFeed>("staff"))
        .merge(routes_for::<screen::ScreenFeed>("screen"))
}

/// One client's feed, whichever way it travels.
trait Feed: Sized + Send + Sync + 'static {
    /// The first frame of a socket, or the body of a poll.
    type Hello: DeserializeOwned + Send;
    /// What `open` needs from the request. A socket keeps it until the hello comes, so phones keep nothing.
    type Credentials: Send;

    fn credentials(headers: &HeaderMap) -> Self::Credentials;

    fn open(app: &App, credentials: Self::Credentials, hello: Self::Hello)
    -> impl Future<Output = Result<Self>> + Send;

    fn mailbox(&self) -> &Arc<Mailbox>;

    /// Waits for something to send. Nothing may be lost if the wait is cancelled.
    fn collect(&mut self, _app: &App) -> impl Future<Output = Mail> + Send {
        self.mailbox().collect()
    }

    /// Takes a frame that is not a ping. `Ok` promises an acknowledgement through the mailbox.
    fn receive(&self, _app: &App, _frame: &str) -> Result<()> {
        Err(Error::invalid("This feed is read-only."))
    }
}

fn routes_for<F: Feed>(audience: &str) -> Router<App> {
    Router::new()
        .route(&format!("/ws/{audience}"), get(socket::upgrade::<F>))
        .route(&format!("/poll/{audience}"), post(poll::poll::<F>))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|why| Error::invalid(format!("That is not valid: {why}.")))
}
