//! A player's phone. It joins, listens, answers and retries at the pace of the real client, and records what it is told.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use pub_trivia::{
    domain::{error::Code, ids::Index},
    views::{
        feed::{Notice, PING, TAG_HEADER},
        player::{Claim, Phase, PlayerView},
    },
};
use rand::{RngExt, rngs::StdRng};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::fixture::{Client, Reply, merged};

// As in `browser::feed`, `browser::http` and `ui::player::outbox`.
const PING_PERIOD: Duration = Duration::from_secs(3);
const SOCKET_PATIENCE: Duration = Duration::from_millis(2_500);
const CALL_PATIENCE: Duration = Duration::from_secs(5);
const POLL_PATIENCE: Duration = Duration::from_secs(25);
const RESEND: Duration = Duration::from_millis(1_500);

/// All that a phone knows, without asking the database.
#[derive(Clone, Default)]
pub struct Record {
    pub name: String,
    pub claim: Option<Claim>,
    /// Every one that came, in order.
    pub views: Vec<PlayerView>,
    pub answers: BTreeMap<Index, Sent>,
    /// Every error but a late answer's.
    pub errors: Vec<Code>,
}

#[derive(Clone)]
pub struct Sent {
    pub option: usize,
    pub at: Instant,
    /// By any of its tries. Both at once is a fault.
    pub acknowledged: bool,
    pub refused: bool,
}

impl Sent {
    pub fn is_settled(&self) -> bool {
        self.acknowledged || self.refused
    }
}

#[derive(Clone)]
pub struct Phone(Arc<Inner>);

struct Inner {
    client: Client,
    dice: Mutex<StdRng>,
    record: Mutex<Record>,
    socket: Mutex<Option<mpsc::UnboundedSender<Value>>>,
    /// The player thinks for up to this long.
    thought: Duration,
}

impl Phone {
    pub fn new(client: Client, name: String, thought: Duration, dice: StdRng) -> Self {
        let record = Mutex::new(Record { name, ..Record::default() });
        Self(Arc::new(Inner { client, dice: Mutex::new(dice), record, socket: Mutex::default(), thought }))
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.0.record.lock().unwrap()
    }

    /// Never returns. `polls` is for a phone on a network that blocks WebSockets.
    pub async fn play(self, join: Value, polls: bool) {
        let claim = loop {
            let reply = self.call(self.post("/api/play/join", &join)).await;
            match reply.and_then(|reply| serde_json::from_value::<Claim>(reply.body).ok()) {
                Some(claim) => break claim,
                None => sleep(RESEND).await,
            }
        };
        self.record().claim = Some(claim);
        let (mut answers, mut failures) = (JoinSet::new(), 0);
        loop {
            let views = self.record().views.len();
            if polls {
                self.poll(claim, &mut answers).await
            } else {
                self.listen(claim, &mut answers).await
            };
            failures = if self.record().views.len() > views { 1 } else { failures + 1 };
            sleep(Duration::from_millis(300 * failures.min(4)).mul_f64(0.3 + 0.7 * self.roll())).await;
        }
    }

    /// Returns when the socket is lost.
    async fn listen(&self, claim: Claim, answers: &mut JoinSet<()>) -> Option<()> {
        let (url, config) = (format!("ws://{}/ws/play", self.0.client.address), WebSocketConfig::default());
        let opening = connect_async_with_config(url, Some(config.read_buffer_size(1_024)), true);
        let (mut socket, _) = timeout(SOCKET_PATIENCE, opening).await.ok()?.ok()?;
        socket.send(Message::text(json!(claim).to_string())).await.ok()?;
        let (sender, mut outgoing) = mpsc::unbounded_channel();
        *self.0.socket.lock().unwrap() = Some(sender);
        let (mut due, mut asked) = (Instant::now(), false);
        loop {
            tokio::select! {
                biased;
                message = socket.next() => {
                    let Message::Text(frame) = message?.ok()? else { continue };
                    match serde_json::from_str(&frame).unwrap() {
                        Notice { now: Some(_), .. } => (due, asked) = (Instant::now() + PING_PERIOD, false),
                        Notice { ack: Some(index), code, .. } => self.settle(index, code),
                        Notice { code: Some(code), .. } => self.record().errors.push(code),
                        _ => self.show(&frame, claim, answers),
                    }
                }
                Some(frame) = outgoing.recv() => socket.send(Message::text(frame.to_string())).await.ok()?,
                () = sleep_until(due) => {
                    if asked {
                        return None;
                    }
                    socket.send(Message::text(PING)).await.ok()?;
                    (due, asked) = (Instant::now() + SOCKET_PATIENCE, true);
                }
            }
        }
    }

    /// Returns when a poll fails.
    async fn poll(&self, claim: Claim, answers: &mut JoinSet<()>) -> Option<()> {
        let mut tag = String::new();
        loop {
            let request = self.post("/poll/play", &json!(claim)).header(TAG_HEADER, &tag);
            let reply = self.call(if tag.is_empty() { request } else { request.timeout(POLL_PATIENCE) }).await?;
            if reply.status == 200 {
                tag = reply.header(TAG_HEADER).into();
                self.show(&reply.text, claim, answers);
            }
        }
    }

    fn show(&self, frame: &str, claim: Claim, answers: &mut JoinSet<()>) {
        let view: PlayerView = serde_json::from_str(frame).unwrap();
        let mut record = self.record();
        if let Some(index) =
            question_in(&view).filter(|&index| record.views.last().and_then(question_in) != Some(index))
        {
            answers.spawn(self.clone().answer(claim, index));
        }
        record.views.push(view);
    }

    async fn answer(self, claim: Claim, index: Index) {
        sleep(self.0.thought.mul_f64(self.roll())).await;
        // Everyone answers one question in three, which then closes early.
        let stumped = !index.is_multiple_of(3) && self.roll() < 0.1;
        if stumped || self.record().views.last().and_then(question_in) != Some(index) {
            return;
        }
        let option = usize::from(self.roll() < 0.5);
        self.record().answers.insert(index, Sent { option, at: Instant::now(), acknowledged: false, refused: false });
        let frame = json!({"index": index, "answer": {"choice": [option]}});
        if self.0.socket.lock().unwrap().as_ref().is_some_and(|socket| socket.send(frame.clone()).is_ok()) {
            sleep(RESEND).await;
        }
        let mut tries = JoinSet::new();
        while !self.record().answers[&index].is_settled() {
            let (phone, request) = (self.clone(), self.post("/api/play/answer", &merged(frame.clone(), json!(claim))));
            tries.spawn(async move {
                if let Some(reply) = Reply::if_any(request).await {
                    phone.settle(index, code_of(&reply));
                }
            });
            sleep(RESEND).await;
        }
        tries.join_all().await;
    }

    fn settle(&self, index: Index, code: Option<Code>) {
        let mut record = self.record();
        match (code, record.answers.get_mut(&index)) {
            (None, Some(sent)) => sent.acknowledged = true,
            (Some(Code::QuestionClosed), Some(sent)) => sent.refused = true,
            (code, _) => record.errors.push(code.unwrap_or(Code::Internal)),
        }
    }

    fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        self.0.client.request(Method::POST, path).json(body).timeout(CALL_PATIENCE)
    }

    /// `None` unless it succeeded.
    async fn call(&self, request: RequestBuilder) -> Option<Reply> {
        let reply = Reply::if_any(request).await?;
        let code = code_of(&reply);
        self.record().errors.extend(code);
        code.is_none().then_some(reply)
    }

    fn roll(&self) -> f64 {
        self.0.dice.lock().unwrap().random()
    }
}

fn question_in(view: &PlayerView) -> Option<Index> {
    view.index.filter(|_| view.phase == Phase::Question)
}

fn code_of(reply: &Reply) -> Option<Code> {
    (reply.status >= 300).then(|| serde_json::from_value(reply.body["code"].clone()).unwrap_or(Code::Internal))
}
