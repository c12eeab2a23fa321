//! A feed over a WebSocket.

use std::{net::SocketAddr, pin::pin, time::Duration};

use axum::{
    extract::{
        ConnectInfo, State,
        ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code},
    },
    http::HeaderMap,
    response::Response,
};
use futures_util::SinkExt;
use serde::Deserialize;
use tokio::time::timeout;

use super::{Feed, parse};
use crate::{
    api::context::App,
    domain::{error::Code, ids::Index, limits},
    live::Mail,
    stagger::staggered,
    throttle::on_behalf_of,
    views::feed::{Notice, PING},
};

const PING_PERIOD: Duration = Duration::from_millis(limits::SOCKET_PING_MS);
const SILENT_PINGS: u8 = 3;

pub async fn upgrade<F: Feed>(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let credentials = F::credentials(&headers);
    let work = app.departure.begin_work();
    upgrade
        .read_buffer_size(limits::SOCKET_READ_BUFFER_BYTES)
        .max_frame_size(limits::SOCKET_FRAME_BYTES)
        .max_message_size(limits::SOCKET_FRAME_BYTES)
        .on_upgrade(async move |mut socket| {
            // However it ends, the client's remedy is the same: connect again.
            on_behalf_of(peer.ip(), serve::<F>(&app, &mut socket, credentials)).await;
            drop(work);
        })
}

async fn serve<F: Feed>(app: &App, socket: &mut WebSocket, credentials: F::Credentials) -> Option<()> {
    let mut closing = pin!(app.departure.closing());
    let hello = tokio::select! {
        hello = timeout(app.settings.tolerance.patience, first_text(socket)) => hello.ok()??,
        () = &mut closing => return None,
    };
    let opened = match parse(&hello) {
        Ok(hello) => F::open(app, credentials, hello).await,
        Err(refusal) => Err(refusal),
    };
    let mut feed = match opened {
        Ok(feed) => feed,
        Err(refusal) => return send(socket, Mail { closed: Some(refusal.code), ..Mail::default() }).await,
    };
    let mut pings = staggered(PING_PERIOD);
    let (mut unanswered_pings, mut in_flight, mut frames) = (0, 0_usize, 0);
    loop {
        let mail = tokio::select! {
            biased;
            mail = feed.collect(app) => {
                in_flight = in_flight.saturating_sub(mail.notices.len());
                mail
            }
            message = socket.recv(), if in_flight < limits::SOCKET_ANSWERS_IN_FLIGHT => {
                unanswered_pings = 0;
                frames = Some(frames + 1).filter(|&count| count <= limits::SOCKET_FRAMES_PER_PING)?;
                let Message::Text(frame) = message?.ok()? else { continue };
                let notice = if frame == PING {
                    Notice { now: Some(app.live.now()), ..Notice::default() }
                } else if let Err(refusal) = feed.receive(app, &frame) {
                    refusal_of(&frame, refusal.code)
                } else {
                    in_flight += 1;
                    continue;
                };
                Mail { notices: vec![notice], ..Mail::default() }
            }
            () = &mut closing, if in_flight == 0 => {
                return timeout(Duration::from_millis(limits::GOODBYE_MS), say_goodbye(app, socket, &feed)).await.ok()?;
            }
            _ = pings.tick() => {
                frames = 0;
                unanswered_pings = Some(unanswered_pings + 1).filter(|&count| count <= SILENT_PINGS)?;
                timeout(PING_PERIOD, socket.send(Message::Ping(Default::default()))).await.ok()?.ok()?;
                continue;
            }
        };
        timeout(PING_PERIOD, send(socket, mail)).await.ok()??;
    }
}

/// Sends the client to another node. An answer that crosses the goodbye is still taken, in case its time is nearly up:
/// it cannot be acknowledged, but the phone's repeat will succeed.
async fn say_goodbye(app: &App, socket: &mut WebSocket, feed: &impl Feed) -> Option<()> {
    socket.send(Message::Close(Some(CloseFrame { code: close_code::RESTART, reason: "".into() }))).await.ok()?;
    for _ in 0..limits::SOCKET_ANSWERS_IN_FLIGHT {
        feed.receive(app, &first_text(socket).await?).ok();
    }
    None
}

async fn first_text(socket: &mut WebSocket) -> Option<String> {
    for _ in 0..limits::SOCKET_FRAMES_PER_PING {
        if let Message::Text(text) = socket.recv().await?.ok()? {
            return Some(text.as_str().into());
        }
    }
    None
}

/// An answer that cannot be read is still acknowledged, if its index can be.
fn refusal_of(frame: &str, code: Code) -> Notice {
    #[derive(Deserialize)]
    struct Indexed {
        index: Index,
    }
    Notice { ack: parse::<Indexed>(frame).ok().map(|frame| frame.index), code: Some(code), ..Notice::default() }
}

/// Sends everything in one write. `None` when the socket is finished with.
async fn send(socket: &mut WebSocket, Mail { notices, view, closed }: Mail) -> Option<()> {
    let encode = |notice: &Notice| serde_json::to_string(notice).ok();
    let refusal = closed.and_then(|code| encode(&Notice { code: Some(code), ..Notice::default() }));
    for text in notices.iter().filter_map(encode).chain(view.map(|frame| frame.text)).chain(refusal) {
        socket.feed(Message::text(text)).await.ok()?;
    }
    if closed.is_some() {
        socket.close().await.ok()?;
        return None;
    }
    socket.flush().await.ok()
}
