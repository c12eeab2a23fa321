//! One player's socket.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::server::Server;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Phone {
    socket: WebSocketStream<TcpStream>,
    pub claim: Value,
    pub bytes: usize,
    /// The latest frame that `until` waited for.
    pub frame: Frame,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub phase: Option<String>,
    pub ack: Option<usize>,
    code: Option<String>,
    pub you: You,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct You {
    pub won: f64,
    /// Rank and total.
    pub standing: (usize, f64),
}

impl Phone {
    pub async fn join(server: &Server, table_code: &Value, name: String) -> Result<Self> {
        let joined = server.call("play/join", json!({"table_code": table_code, "name": name})).await?;
        Self::connect(server, json!({"session_id": joined["session_id"], "participant_id": joined["participant_id"]}))
            .await
    }

    /// Returns once the first view has come.
    pub async fn connect(server: &Server, claim: Value) -> Result<Self> {
        let stream = TcpStream::connect(server.address).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(1_024);
        let (socket, _) =
            client_async_with_config(format!("ws://{}/ws/play", server.address), stream, Some(config)).await?;
        let mut phone = Self { socket, claim: claim.clone(), bytes: 0, frame: Frame::default() };
        phone.send(&claim).await?;
        phone.until(|frame| frame.phase.is_some()).await?;
        Ok(phone)
    }

    pub async fn send(&mut self, frame: &Value) -> Result<()> {
        Ok(self.socket.send(Message::text(frame.to_string())).await?)
    }

    pub async fn until_phase(&mut self, phase: &str) -> Result<Instant> {
        self.until(|frame| frame.phase.as_deref() == Some(phase)).await
    }

    /// When the first frame that `wanted` accepts arrived.
    pub async fn until(&mut self, wanted: impl Fn(&Frame) -> bool) -> Result<Instant> {
        loop {
            let message = tokio::time::timeout(PATIENCE, self.socket.next()).await?.context("the socket closed")??;
            let Message::Text(text) = message else { continue };
            self.bytes += text.len();
            self.frame = serde_json::from_str(&text)?;
            ensure!(self.frame.code.is_none(), "refused: {text}");
            if wanted(&self.frame) {
                return Ok(Instant::now());
            }
        }
    }
}
