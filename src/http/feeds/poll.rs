//! The same views for a network that blocks WebSockets.

use std::time::Duration;

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use tokio::time::timeout;

use super::{Feed, parse};
use crate::{
    api::context::App,
    domain::{error::Result, limits},
    live::Frame,
    views::feed::{NOW_HEADER, TAG_HEADER},
};

/// Replies with the view as soon as it differs from the one that the client names, or with no content in the end.
pub async fn poll<F: Feed>(State(app): State<App>, headers: HeaderMap, hello: String) -> Result<Response> {
    let shown = headers.get(TAG_HEADER).and_then(|tag| tag.to_str().ok()?.parse::<u64>().ok());
    let mut feed = F::open(&app, F::credentials(&headers), parse(&hello)?).await?;
    let news = timeout(Duration::from_millis(limits::LONG_POLL_MS), async {
        loop {
            let mail = feed.collect(&app).await;
            match (mail.view.filter(|frame| Some(frame.tag) != shown), mail.closed) {
                (Some(frame), _) => return Ok(frame),
                (None, Some(code)) => return Err(code.because("This feed has closed.")),
                (None, None) => {}
            }
        }
    });
    let news = tokio::select! {
        biased;
        news = news => news.ok().transpose()?,
        // The client asks again at once, and so reaches another node.
        () = app.departure.closing() => None,
    };
    let reply = match news {
        Some(Frame { text, tag }) => {
            ([(TAG_HEADER, tag.to_string())], [(CONTENT_TYPE, "application/json")], text).into_response()
        }
        None => StatusCode::NO_CONTENT.into_response(),
    };
    Ok(([(NOW_HEADER, app.live.now().to_string())], reply).into_response())
}
