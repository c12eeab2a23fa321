//! The connection under a feed: a WebSocket with a heartbeat, and long polling while that fails.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use leptos::prelude::window;
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, WebSocket};

use crate::{
    browser::{
        clock::{local_now, set_server_now},
        every, http, listen, release,
    },
    domain::{error::Code, ids::Millis, limits},
    views::feed::{NOW_HEADER, Notice, PING, TAG_HEADER},
};

const TICK_MS: i32 = 100;
/// Ask for a heartbeat this often.
const PING_MS: Millis = 3_000;
/// A socket that has not opened or answered in this long is dead, however it looks.
const PATIENCE_MS: Millis = 2_500;
/// The longest wait between tries, so that a restarted server has everyone back quickly.
const RETRY_MS: Millis = 1_200;
/// While polling works, sockets are probably blocked.
const SOCKET_RETRY_WHILE_POLLING_MS: Millis = 20_000;
/// A shorter gap passes without a word.
const QUIET_OUTAGE_MS: Millis = 1_500;

pub enum Event {
    View(String),
    Ack(Notice),
    Online(bool),
    /// The feed has stopped for good.
    Refused(Code),
}

#[derive(Clone)]
pub struct Link(Rc<State>);

struct State {
    audience: &'static str,
    hello: String,
    tell: Box<dyn Fn(Event)>,
    socket: RefCell<Option<Socket>>,
    /// When the socket was asked something that it has not yet answered.
    asked_at: Cell<Option<Millis>>,
    /// When to ping the socket, or to try another.
    socket_due: Cell<Millis>,
    /// Tries in a row that brought nothing.
    failures: Cell<u32>,
    /// When to poll next, while no poll is out.
    poll_due: Cell<Option<Millis>>,
    /// Counts polls, so that one from before a wake-up is ignored.
    polls: Cell<u32>,
    polling_works: Cell<bool>,
    /// Stands for the view that the last poll brought.
    tag: RefCell<String>,
    lost_at: Cell<Option<Millis>>,
    online: Cell<bool>,
    closed: Cell<bool>,
}

struct Socket {
    socket: WebSocket,
    _handler: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    fn set_handler(socket: &WebSocket, handler: Option<&js_sys::Function>) {
        socket.set_onopen(handler);
        socket.set_onmessage(handler);
        socket.set_onclose(handler);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        Self::set_handler(&self.socket, None);
        self.socket.close().ok();
    }
}

impl Link {
    pub fn open(audience: &'static str, hello: String, tell: impl Fn(Event) + 'static) -> Self {
        let link = Self(Rc::new(State {
            audience,
            hello,
            tell: Box::new(tell),
            socket: RefCell::new(None),
            asked_at: Cell::new(None),
            socket_due: Cell::new(0),
            failures: Cell::new(0),
            poll_due: Cell::new(Some(0)),
            polls: Cell::new(0),
            polling_works: Cell::new(false),
            tag: RefCell::default(),
            lost_at: Cell::new(None),
            online: Cell::new(true),
            closed: Cell::new(false),
        }));
        for event in ["visibilitychange", "pageshow", "online"] {
            let link = link.clone();
            listen(event, move |_| link.wake());
        }
        let ticking = link.clone();
        every(TICK_MS, move || ticking.tick());
        link.tick();
        link
    }

    /// Whether there was an open socket to send it on.
    pub fn send(&self, frame: &str) -> bool {
        let socket = self.0.socket.borrow();
        socket.as_ref().is_some_and(|open| {
            open.socket.ready_state() == WebSocket::OPEN && open.socket.send_with_str(frame).is_ok()
        })
    }

    pub fn close(&self) {
        self.0.closed.set(true);
        self.0.socket.take();
    }

    /// After a lock or a change of network, anything that looks open may be dead.
    fn wake(&self) {
        self.0.socket_due.set(0);
        self.0.poll_due.set(Some(0));
        self.tick();
    }

    fn tick(&self) {
        let (state, now) = (&self.0, local_now());
        if state.closed.get() {
            return;
        }
        match state.asked_at.get() {
            Some(asked_at) if (now - asked_at).abs() > PATIENCE_MS => self.lose_socket(),
            Some(_) => {}
            None if !is_due(state.socket_due.get(), now) => {}
            None if state.socket.borrow().is_some() => self.ping(),
            None => self.connect(),
        }
        if state.failures.get() > 0 && state.poll_due.get().is_some_and(|due| is_due(due, now)) {
            state.poll_due.set(None);
            state.polls.set(state.polls.get() + 1);
            spawn_local(self.clone().poll());
        }
        let online = state.lost_at.get().is_none_or(|lost_at| now - lost_at < QUIET_OUTAGE_MS);
        if state.online.replace(online) != online {
            (state.tell)(Event::Online(online));
        }
    }

    fn connect(&self) {
        let origin = window().location().origin().unwrap_or_default();
        let url = ["ws", origin.trim_start_matches("http"), "/ws/", self.0.audience].concat();
        let Ok(socket) = WebSocket::new(&url) else { return self.lose_socket() };
        let link = self.clone();
        let handler = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            // Losing the socket drops this closure, so it works on its own handle.
            let link = link.clone();
            match event.type_().as_str() {
                "open" if link.send(&link.0.hello) => link.ping(),
                "message" => link.hear(event.data().as_string().unwrap_or_default()),
                _ => link.lose_socket(),
            }
        });
        Socket::set_handler(&socket, Some(handler.as_ref().unchecked_ref()));
        self.0.socket.replace(Some(Socket { socket, _handler: handler }));
        self.0.asked_at.set(Some(local_now()));
    }

    fn ping(&self) {
        self.send(PING);
        self.0.asked_at.set(Some(local_now()));
    }

    fn hear(&self, frame: String) {
        let (state, now) = (&self.0, local_now());
        match serde_json::from_str::<Notice>(&frame).unwrap_or_default() {
            Notice { now: Some(server_now), .. } => {
                set_server_now(server_now + state.asked_at.take().map_or(0, |asked_at| (now - asked_at) / 2));
                state.socket_due.set(now + PING_MS);
            }
            notice @ Notice { ack: Some(_), .. } => (state.tell)(Event::Ack(notice)),
            Notice { code: Some(code), .. } => self.refuse(code),
            _ => {
                state.failures.set(0);
                state.polling_works.set(false);
                state.lost_at.set(None);
                (state.tell)(Event::View(frame));
            }
        }
    }

    fn refuse(&self, code: Code) {
        if !code.is_fault() {
            self.close();
            (self.0.tell)(Event::Refused(code));
        }
    }

    fn lose_socket(&self) {
        let state = &self.0;
        state.socket.take();
        state.asked_at.set(None);
        state.failures.set(state.failures.get() + 1);
        if state.polling_works.get() {
            state.socket_due.set(local_now() + SOCKET_RETRY_WHILE_POLLING_MS);
        } else {
            state.socket_due.set(self.retry_at());
            self.note_lost();
        }
    }

    fn note_lost(&self) {
        release::doubt();
        self.0.lost_at.set(self.0.lost_at.get().or(Some(local_now())));
    }

    /// Backs off with jitter, so that a room does not come back in step.
    fn retry_at(&self) -> Millis {
        let wait = (Millis::from(self.0.failures.get()) * 300).min(RETRY_MS);
        local_now() + (wait as f64 * (0.3 + 0.7 * js_sys::Math::random())) as Millis
    }

    async fn poll(self) {
        let (state, poll) = (&self.0, self.0.polls.get());
        // Naming no view gets one at once, which proves the connection.
        let tag = if state.polling_works.get() { state.tag.borrow().clone() } else { String::new() };
        let patience = PATIENCE_MS as u32 * 2 + if tag.is_empty() { 0 } else { limits::LONG_POLL_MS as u32 };
        let reply =
            http::post(&["/poll/", state.audience].concat(), &state.hello, Some((TAG_HEADER, &tag)), patience).await;
        if poll != state.polls.get() || state.closed.get() {
            return;
        }
        let socket_is_back = state.failures.get() == 0;
        let heard_at = |reply: &web_sys::Response| reply.headers().get(NOW_HEADER).ok()??.parse::<Millis>().ok();
        let server_now = reply.as_ref().and_then(|(reply, _)| heard_at(reply));
        state.poll_due.set(Some(if server_now.is_some() { 0 } else { self.retry_at() }));
        state.polling_works.set(server_now.is_some() && !socket_is_back);
        match (reply, server_now) {
            _ if socket_is_back => {}
            (Some((reply, text)), Some(server_now)) => {
                set_server_now(server_now);
                state.lost_at.set(None);
                if let Ok(Some(tag)) = reply.headers().get(TAG_HEADER) {
                    state.tag.replace(tag);
                    (state.tell)(Event::View(text));
                }
            }
            (reply, _) => {
                self.note_lost();
                self.refuse(reply.map_or(Code::Unavailable, |(_, text)| http::code_of(&text)));
            }
        }
    }
}

/// Also when the device's clock has been set back.
fn is_due(due: Millis, now: Millis) -> bool {
    due <= now || due - now > SOCKET_RETRY_WHILE_POLLING_MS
}
