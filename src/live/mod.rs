//! Sessions in play on this node: their queues, timers and fan-out. All of it can be rebuilt from the database.

mod audience;
mod doorman;
mod mailbox;
mod peers;
mod phones;
mod request;
mod room;
mod sweep;

use std::{
    collections::HashMap,
    num::NonZeroU32,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicI64, Ordering},
    },
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

pub use mailbox::{Frame, Mail, Mailbox};
use request::{Request, Responder};

use crate::{
    auth::authority::Authority,
    domain::{
        error::{Code, Error, Result},
        ids::{Millis, SessionId},
        limits,
        night::{Command, Join, Move, Night, Reply, Submission, Transition},
    },
    store::{Db, doors::Door},
    views::{feed::RoomView, player::Claim},
};

#[derive(Clone)]
pub struct Live(Arc<Node>);

struct Node {
    id: Uuid,
    db: Db,
    rooms: Mutex<HashMap<SessionId, RoomHandle>>,
    clock: Mutex<sweep::NodeClock>,
    doorman: doorman::Doorman,
    /// `None` when the database is this node's alone.
    peers: Option<peers::Peers>,
}

struct RoomHandle {
    queue: mpsc::UnboundedSender<Request>,
    /// The version that its audience has been sent.
    version: Arc<AtomicI64>,
    transitions: DefaultDirectRateLimiter,
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Live {
    /// Sweeps once, so that whatever came due while no node was running is already in hand.
    pub async fn start(db: Db, shared_database: bool) -> Result<Self> {
        let live = Self(Arc::new(Node {
            id: Uuid::new_v4(),
            rooms: Mutex::default(),
            clock: Mutex::default(),
            doorman: doorman::Doorman::start(db.clone()),
            peers: shared_database.then(|| peers::Peers::start(db.clone())),
            db,
        }));
        live.sweep().await?;
        tokio::spawn(live.clone().keep_sweeping());
        if shared_database {
            tokio::spawn(live.clone().keep_listening());
            tokio::spawn(live.clone().keep_sharing_phone_counts());
        }
        Ok(live)
    }

    /// Where a typed or scanned code leads, if anywhere.
    pub async fn door(&self, code: &str) -> Result<Option<Door>> {
        self.0.doorman.find(code).await
    }

    pub async fn join(&self, session: SessionId, join: Join) -> Result<Reply> {
        self.ask(session, Command::Join(Box::new(join))).await
    }

    pub async fn play(&self, claim: Claim, play: Move) -> Result<Reply> {
        self.ask(claim.session_id, Command::Move(claim.participant_id, play)).await
    }

    /// The same operation as `play`, acknowledged through the phone's feed.
    pub fn answer_by_feed(&self, claim: Claim, submission: Submission, mailbox: Arc<Mailbox>) {
        let responder = Responder::Feed { mailbox, index: submission.index };
        self.send(
            claim.session_id,
            Request::command(Command::Move(claim.participant_id, Move::Answer(submission)), responder),
        );
    }

    pub async fn transition(&self, authority: Authority, transition: Transition) -> Result<()> {
        self.spend_transition(authority)?;
        let command = if authority.is_staff() { Command::StaffTransition } else { Command::Transition };
        self.ask(authority.session(), command(Box::new(transition))).await.map(drop)
    }

    /// A page load counts as presence, like an open feed.
    pub fn note_seen(&self, claim: Claim) {
        self.watch_player(claim);
    }

    pub async fn report_sound(&self, session: SessionId, blocked: bool) -> Result<()> {
        self.ask(session, Command::SoundBlocked(blocked)).await.map(drop)
    }

    /// Looks at a session, running or past, as it stands after everything acknowledged so far on any node.
    pub async fn read<T: Send + 'static>(
        &self,
        session: SessionId,
        look: impl FnOnce(&Night, Millis) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        let read = move |state: Result<(&Night, Millis)>| _ = reply.send(state.map(|(night, now)| look(night, now)));
        self.send(session, Request::Read(Box::new(read)));
        replied.await.map_err(|_| Error::internal())?
    }

    /// The player's view arrives at once, and again whenever it changes. A bad claim closes the mailbox.
    pub fn watch_player(&self, claim: Claim) -> Arc<Mailbox> {
        let (mailbox, sender) = Mailbox::new();
        self.send(claim.session_id, Request::WatchPlayer(claim.participant_id, sender));
        mailbox
    }

    /// The caller has checked that this audience may see the session.
    pub fn watch<V: RoomView>(&self, session: SessionId) -> Arc<Mailbox> {
        let (mailbox, sender) = Mailbox::new();
        self.send(session, Request::Watch(audience::Onlookers::of::<V>(sender)));
        mailbox
    }

    async fn ask(&self, session: SessionId, command: Command) -> Result<Reply> {
        let (reply, replied) = oneshot::channel();
        self.send(session, Request::command(command, Responder::Call(reply)));
        replied.await.map_err(|_| Error::internal())?
    }

    fn spend_transition(&self, authority: Authority) -> Result<()> {
        let allowed = self.with_room(authority.session(), |room| room.transitions.check().is_ok());
        allowed.then_some(()).ok_or_else(|| Code::RateLimited.because("Too many steps at once. Wait a second."))
    }

    fn send(&self, session: SessionId, request: Request) {
        // It fails only if the room has just panicked. Dropping the request tells its sender.
        self.with_room(session, |room| room.queue.send(request).ok());
    }

    /// Starts the room if need be. A room leaves only while holding the same lock, so no request is stranded.
    fn with_room<T>(&self, session: SessionId, act: impl FnOnce(&RoomHandle) -> T) -> T {
        let mut rooms = locked(&self.0.rooms);
        if let Some(room) = rooms.get(&session).filter(|room| !room.queue.is_closed()) {
            return act(room);
        }
        const QUOTA: Quota = Quota::per_second(NonZeroU32::new(limits::TRANSITIONS_PER_SECOND).unwrap())
            .allow_burst(NonZeroU32::new(limits::TRANSITION_BURST).unwrap());
        let (queue, requests) = mpsc::unbounded_channel();
        let room = RoomHandle { queue, version: Arc::default(), transitions: RateLimiter::direct(QUOTA) };
        tokio::spawn(room::Room::new(self.clone(), session, room.version.clone()).run(requests));
        act(rooms.entry(session).insert_entry(room).get())
    }

    /// Has a room on this node catch up, if the database has another version than the one that it last sent.
    fn refresh_unless(&self, session: SessionId, is_current: impl FnOnce(i64) -> bool) {
        let rooms = locked(&self.0.rooms);
        if let Some(room) = rooms.get(&session).filter(|room| !is_current(room.version.load(Ordering::Relaxed))) {
            room.queue.send(Request::Refresh).ok();
        }
    }
}
