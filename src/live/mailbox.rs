//! What is waiting to go to one client. It keeps only the newest view, so a slow client holds up nobody.

use std::sync::{Arc, Mutex, Weak};

use tokio::sync::Notify;

use crate::{
    domain::{error::Code, ids::ParticipantId},
    mutex::locked,
    telemetry::OpenFeed,
    views::{feed::Notice, tag::tag_of},
};

#[derive(Default)]
pub struct Mailbox {
    mail: Mutex<Mail>,
    delivery: Notify,
    _counted: OpenFeed,
}

#[derive(Default)]
pub struct Mail {
    pub notices: Vec<Notice>,
    pub view: Option<Frame>,
    /// No more views will come, for this reason.
    pub closed: Option<Code>,
}

/// An encoded view.
#[derive(Clone)]
pub struct Frame {
    pub text: String,
    /// A hash of what it shows, without its version.
    pub tag: u64,
}

impl Frame {
    /// For a view that has no version.
    pub fn new(text: String) -> Self {
        Self { tag: tag_of(&text), text }
    }
}

/// The room's end of a mailbox. Dropping it closes the mailbox.
pub struct ViewSender {
    mailbox: Weak<Mailbox>,
    /// What the client is showing.
    pub tag: Option<u64>,
    /// The id that a phone came with.
    pub holder: Option<ParticipantId>,
}

impl Mailbox {
    pub(super) fn new() -> (Arc<Self>, ViewSender) {
        let mailbox = Arc::<Self>::default();
        let sender = ViewSender { mailbox: Arc::downgrade(&mailbox), tag: None, holder: None };
        (mailbox, sender)
    }

    /// Waits for mail, which may be empty. Nothing is lost if the wait is cancelled.
    pub async fn collect(&self) -> Mail {
        self.delivery.notified().await;
        std::mem::take(&mut locked(&self.mail))
    }

    /// It goes with the next view, or at `send_notices`.
    pub(super) fn leave_notice(&self, notice: Notice) {
        locked(&self.mail).notices.push(notice);
    }

    pub(super) fn send_notices(&self) {
        if !locked(&self.mail).notices.is_empty() {
            self.delivery.notify_one();
        }
    }

    fn deliver(&self, put: impl FnOnce(&mut Mail)) {
        put(&mut locked(&self.mail));
        self.delivery.notify_one();
    }
}

impl ViewSender {
    pub fn is_open(&self) -> bool {
        self.mailbox.strong_count() > 0
    }

    pub fn feeds(&self, mailbox: &Arc<Mailbox>) -> bool {
        self.mailbox.as_ptr() == Arc::as_ptr(mailbox)
    }

    /// Sends a view unless the client already shows it.
    pub fn show(&mut self, tag: u64, encode: impl FnOnce() -> String) {
        if let Some(mailbox) = self.mailbox.upgrade().filter(|_| self.tag != Some(tag)) {
            let frame = Frame { text: encode(), tag };
            mailbox.deliver(|mail| mail.view = Some(frame));
            self.tag = Some(tag);
        }
    }

    pub fn close(&mut self, reason: Code) {
        if let Some(mailbox) = std::mem::take(&mut self.mailbox).upgrade() {
            mailbox.deliver(|mail| mail.closed = Some(reason));
        }
    }
}

impl Drop for ViewSender {
    fn drop(&mut self) {
        self.close(Code::Unavailable);
    }
}
