//! Sessions in play on this node: their queues, timers and fan-out. All of it can be rebuilt from the database.

mod audience;
mod doorman;
mod mailbox;
mod peers;
mod phones;
mod pulse;
mod request;
mod room;
mod sweep;

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering},
    },
};

use futures_util::future::join_all;
use tokio::sync::{
    mpsc::{self, error::TrySendError},
    oneshot,
};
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
    mutex::locked,
    store::{self, Db, doors::Door},
    throttle::{Spender, Throttle},
    views::{feed::RoomView, player::Claim},
};

#[derive(Clone)]
pub struct Live(Arc<Node>);

struct Node {
    id: Uuid,
    /// Kept for sessions in play, so that no flood of other requests holds them up.
    db: Db,
    common_db: Db,
    throttle: Arc<Throttle>,
    rooms: Mutex<HashMap<SessionId, RoomHandle>>,
    clock: Mutex<sweep::NodeClock>,
    doorman: doorman::Doorman,
    /// `None` when the database is this node's alone.
    peers: Option<peers::Peers>,
}

struct RoomHandle {
    queue: mpsc::Sender<Request>,
    /// The version that its audience has been sent.
    version: Arc<AtomicI64>,
}

impl Live {
    /// Sweeps once, so that whatever came due while no node was running is already in hand.
    pub async fn start(common_db: Db, shared_database: bool, throttle: Arc<Throttle>) -> Result<Self> {
        let db = common_db.for_rooms();
        // The store has logged any fault, and a cold connection is only slower.
        db.promptly(store::night::warm_up(&db, limits::ROOM_CONNECTIONS_READY)).await.ok();
        let live = Self(Arc::new(Node {
            id: Uuid::new_v4(),
            rooms: Mutex::default(),
            clock: Mutex::default(),
            doorman: doorman::Doorman::start(db.clone()),
            peers: shared_database.then(|| peers::Peers::start(db.clone())),
            db,
            common_db,
            throttle,
        }));
        live.sweep().await?;
        tokio::spawn(live.clone().keep_sweeping());
        tokio::spawn(live.clone().keep_pulse());
        if shared_database {
            tokio::spawn(live.0.db.clone().keep_watch());
            tokio::spawn(live.clone().keep_listening());
            tokio::spawn(live.clone().keep_sharing_phone_counts());
        }
        Ok(live)
    }

    /// Where a typed or scanned code leads, if anywhere.
    pub async fn door(&self, code: &str) -> Result<Option<Door>> {
        let door = self.0.doorman.find(code).await?;
        self.0.throttle.guesses.settle(door.as_ref().map(|door| door.venue_id)).await;
        Ok(door)
    }

    pub async fn join(&self, session: SessionId, join: Join) -> Result<Reply> {
        self.ask(session, Command::Join(Box::new(join))).await
    }

    pub async fn play(&self, claim: Claim, play: Move) -> Result<Reply> {
        self.spend_move(claim)?;
        self.ask(claim.session_id, Command::Move(claim.participant_id, play)).await
    }

    /// The same operation as `play`, acknowledged through the phone's feed.
    pub fn answer_by_feed(&self, claim: Claim, submission: Submission, mailbox: Arc<Mailbox>) {
        let responder = Responder::Feed { mailbox, index: submission.index };
        if let Err(refusal) = self.spend_move(claim) {
            return responder.respond(Err(refusal));
        }
        self.send(
            claim.session_id,
            Request::command(Command::Move(claim.participant_id, Move::Answer(submission)), responder),
        );
    }

    pub async fn transition(&self, authority: Authority, transition: Transition) -> Result<()> {
        if !self.0.throttle.buckets.spend_exactly(Spender::Transitions(authority.session())).await? {
            return Err(Code::RateLimited.because("Too many steps at once. Wait a second."));
        }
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

    /// The connections that are kept for sessions in play.
    pub fn db(&self) -> &Db {
        &self.0.db
    }

    /// How many sessions this node holds in memory.
    pub fn sessions(&self) -> usize {
        locked(&self.0.rooms).len()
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

    /// Returns once everything queued so far has been committed or refused.
    pub async fn settle(&self) {
        let served: Vec<SessionId> = locked(&self.0.rooms).keys().copied().collect();
        join_all(served.into_iter().map(|session| self.read(session, |_, _| ()))).await;
    }

    async fn ask(&self, session: SessionId, command: Command) -> Result<Reply> {
        let (reply, replied) = oneshot::channel();
        self.send(session, Request::command(command, Responder::Call(reply)));
        replied.await.map_err(|_| Error::internal())?
    }

    fn spend_move(&self, claim: Claim) -> Result<()> {
        let spent = self.0.throttle.buckets.spend(Spender::Moves(claim.participant_id));
        spent.map_err(|_| Code::RateLimited.because("Too many answers at once. Wait a second."))
    }

    fn send(&self, session: SessionId, request: Request) {
        let reserve = if request.is_for_the_room() { 0 } else { limits::SESSION_QUEUE_RESERVE };
        let turned_away = self.with_room(session, |room| match room.queue.capacity() > reserve {
            true => room.queue.try_send(request).err().map(TrySendError::into_inner),
            false => Some(request),
        });
        turned_away.into_iter().for_each(Request::turn_away);
    }

    /// Starts the room if need be. A room leaves only while holding the same lock, so no request is stranded.
    fn with_room<T>(&self, session: SessionId, act: impl FnOnce(&RoomHandle) -> T) -> T {
        let mut rooms = locked(&self.0.rooms);
        if let Some(room) = rooms.get(&session).filter(|room| !room.queue.is_closed()) {
            return act(room);
        }
        let (queue, requests) = mpsc::channel(limits::SESSION_QUEUE + limits::SESSION_QUEUE_RESERVE);
        let room = RoomHandle { queue, version: Arc::default() };
        tokio::spawn(room::Room::new(self.clone(), session, requests, room.version.clone()).run());
        act(rooms.entry(session).insert_entry(room).get())
    }

    /// Has a room on this node catch up, if the database has another version than the one that it last sent.
    fn refresh_unless(&self, session: SessionId, is_current: impl FnOnce(i64) -> bool) {
        let rooms = locked(&self.0.rooms);
        if let Some(room) = rooms.get(&session).filter(|room| !is_current(room.version.load(Ordering::Relaxed))) {
            room.queue.try_send(Request::Refresh).ok();
        }
    }
}
