//! A phone, a screen or a tablet that keeps every byte that it is sent.

use pub_trivia::domain::ids::MediaId;
use reqwest::Method;
use serde_json::Value;

use crate::fixture::{Browser, Reply, Socket, eventually};

pub struct Device {
    /// As in `/ws/<audience>`.
    pub audience: &'static str,
    browser: Browser,
    hello: Value,
    socket: Socket,
    /// What it loads after each step: a page, or with a body a call.
    pub habits: Vec<(String, Option<Value>)>,
    received: String,
}

impl Device {
    pub async fn connect(audience: &'static str, browser: Browser, hello: Value) -> Self {
        let cookies = Vec::from_iter(browser.cookies.iter().map(|(name, value)| format!("{name}={value}")));
        let socket = Socket::open_with_cookie(&browser.client, audience, hello.clone(), &cookies.join("; ")).await;
        Self { audience, browser, hello, socket, habits: Vec::new(), received: String::new() }
    }

    pub fn keep(&mut self, reply: &Reply) {
        self.received += &format!("{} {:?}\n{}\n", reply.status, reply.headers, reply.text);
    }

    pub async fn get(&mut self, path: &str) -> Reply {
        let reply = self.browser.get(path).await;
        self.keep(&reply);
        reply
    }

    pub async fn post(&mut self, path: &str, body: &Value) -> Reply {
        let origin = format!("http://{}", self.browser.client.address);
        eventually(path, async || {
            let reply = Reply::to(self.browser.request(Method::POST, path).header("origin", &origin).json(body)).await;
            self.keep(&reply);
            Some(reply).filter(|reply| reply.status != 503)
        })
        .await
    }

    pub async fn submit(&mut self, path: &str, fields: &[(&str, &str)]) {
        let reply = self.browser.submit(path, fields).await;
        self.keep(&reply);
    }

    pub async fn send(&mut self, frame: Value) -> Value {
        self.socket.answer(frame).await
    }

    /// Notes `fetched <id>` if it is given the file.
    pub async fn try_to_fetch(&mut self, folder: &str, file: MediaId) {
        if self.browser.get(&format!("{folder}/{file}")).await.status == 200 {
            self.received += &format!("fetched {file}\n");
        }
    }

    /// Polls, loads all its habits, and reads its socket until that shows what the poll does.
    pub async fn catch_up(&mut self) {
        for (path, body) in self.habits.clone() {
            match body {
                Some(body) => self.post(&path, &body).await,
                None => self.get(&path).await,
            };
        }
        let polled = self.post(&format!("/poll/{}", self.audience), &self.hello.clone()).await.ok();
        let scene = |view: &Value| ["/room", "/view/scene", "/night/situation"].map(|part| view.pointer(part).cloned());
        let latest = self.socket.frames.iter().map(scene).rfind(|view| view.iter().any(Option::is_some));
        if latest != Some(scene(&polled)) {
            self.socket.until(|frame| scene(frame) == scene(&polled)).await;
        }
        self.socket.unread().await;
    }

    pub fn has_been_pushed(&self, words: &str) -> bool {
        self.socket.frames.iter().any(|frame| frame.to_string().contains(words))
    }

    /// Everything so far, in lower case, since answers are compared that way.
    pub fn transcript(&self) -> String {
        format!("{}{}", self.received, Value::from(self.socket.frames.clone())).to_lowercase()
    }
}
