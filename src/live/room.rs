//! One session's queue on this node. Whatever queued while the last transaction ran goes into the next one.

use std::{
    collections::{BTreeSet, VecDeque},
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval_at, sleep_until},
};

use super::{
    Live,
    audience::{Audience, Broadcast},
    locked,
    request::{Queued, Request, Responder},
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{Millis, Seat, SessionId},
        limits,
        night::{Changes, Command, Night, Now, Reply, Transition},
        rehearsal,
    },
    store::{self, Db, night::Purpose},
    telemetry,
};

pub struct Room {
    live: Live,
    id: SessionId,
    /// As committed, except while a burst is being decided. `None` until it is loaded, and after any failure.
    night: Option<Night>,
    /// Of the connections that `night` was read through.
    generation: u64,
    audience: Audience,
    sent_version: Arc<AtomicI64>,
    /// Asked for by the room itself, or held over from the last burst.
    backlog: VecDeque<Request>,
    /// When to take the automatic step that follows this step.
    timer: Option<(Instant, u32)>,
    /// When a rehearsal's simulated teams next get a turn. A real night never has one.
    beat: Option<Instant>,
    onlookers_drawn: Instant,
    onlookers_stale: bool,
    last_request: Instant,
}

/// What a burst changed, with whatever it learned of other nodes' work.
#[derive(Default)]
struct News {
    everyone: bool,
    /// Those whose own row changed.
    participants: BTreeSet<Seat>,
    answered: Vec<Seat>,
}

impl News {
    fn add(&mut self, changes: &Changes) {
        self.everyone |= changes.everyone;
        self.participants.extend(&changes.participants);
        self.answered.extend(changes.answers.iter().map(|&(_, _, seat)| seat));
    }
}

impl Room {
    pub fn new(live: Live, id: SessionId, sent_version: Arc<AtomicI64>) -> Self {
        Self {
            live,
            id,
            night: None,
            generation: 0,
            audience: Audience::default(),
            sent_version,
            backlog: VecDeque::new(),
            timer: None,
            beat: None,
            onlookers_drawn: Instant::now(),
            onlookers_stale: false,
            last_request: Instant::now(),
        }
    }

    pub async fn run(mut self, mut queue: mpsc::Receiver<Request>) {
        let period = Duration::from_millis(limits::PRESENCE_MS.unsigned_abs());
        let mut roll_call = interval_at(Instant::now() + period, period);
        roll_call.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let redraw = self.onlookers_drawn + Duration::from_millis(limits::COUNT_COALESCE_MS);
            tokio::select! {
                biased;
                () = at(self.onlookers_stale.then_some(redraw)) => self.draw_onlookers(),
                // Behind the answers that came in time.
                () = at(self.timer.map(|(due, _)| due)) => self.fire_timer(&mut queue),
                _ = roll_call.tick() => self.take_roll(),
                () = at(self.beat) => self.play_simulated_teams(),
                () = std::future::ready(()), if !self.backlog.is_empty() => {}
                Some(request) = queue.recv() => match request {
                    // It needs no read, and must not keep a deserted room alive.
                    Request::CountPhones(reply) => _ = reply.send(self.audience.phone_counts()),
                    request => {
                        self.last_request = Instant::now();
                        self.backlog.push_back(request);
                    }
                },
            }
            self.take_queued(&mut queue);
            if !self.backlog.is_empty() {
                self.serve_burst().await;
            }
            if self.is_deserted() {
                let mut rooms = locked(&self.live.0.rooms);
                if queue.is_empty() {
                    rooms.remove(&self.id);
                    return;
                }
            }
        }
    }

    fn is_deserted(&self) -> bool {
        let lingered = self.last_request.elapsed() > Duration::from_millis(limits::ROOM_LINGER_MS);
        self.backlog.is_empty() && self.audience.is_empty() && (self.night.is_none() || lingered)
    }

    /// The rest stay in the queue, so that it fills and turns players away.
    fn take_queued(&mut self, queue: &mut mpsc::Receiver<Request>) {
        let space = limits::BURST_REQUESTS.saturating_sub(self.backlog.len());
        self.backlog.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(space));
    }

    /// Anyone can name a session that does not exist, so only one that is loaded gets the rooms' own connections.
    fn db(&self) -> &Db {
        if self.night.is_some() { &self.live.0.db } else { &self.live.0.common_db }
    }

    /// A timer that is refused under the lock is healed by the sweep.
    fn fire_timer(&mut self, queue: &mut mpsc::Receiver<Request>) {
        self.backlog.extend(std::iter::from_fn(|| queue.try_recv().ok()));
        if let Some((_, step)) = self.timer.take() {
            self.ask_self(Command::Transition(Box::new(Transition::Due { step })));
        }
    }

    fn play_simulated_teams(&mut self) {
        self.beat = self.night.as_ref().and_then(next_beat);
        let due = self.night.as_ref().map(|night| rehearsal::due_commands(night, self.live.now()));
        due.into_iter().flatten().for_each(|command| self.ask_self(command));
    }

    fn take_roll(&mut self) {
        self.audience.forget_those_gone();
        self.note_seen(self.audience.seats().collect());
        // Who is away changes with time alone.
        self.onlookers_stale |= self.audience.has_onlookers();
    }

    fn note_seen(&mut self, mut seats: Vec<Seat>) {
        let now = self.live.now();
        seats.retain(|&seat| self.night.as_ref().is_some_and(|night| night.is_due_a_sighting(seat, now)));
        if !seats.is_empty() {
            self.ask_self(Command::Seen(seats));
        }
    }

    fn ask_self(&mut self, command: Command) {
        self.backlog.push_back(Request::command(command, Responder::Nobody));
    }

    async fn serve_burst(&mut self) {
        let (mut commands, mut lookers) = (Vec::new(), Vec::new());
        while let Some(request) = self.backlog.pop_front() {
            match request {
                // End locks the session in its own way, so it goes alone.
                Request::Command(end) if end.is_end() && !commands.is_empty() => {
                    self.backlog.push_front(Request::Command(end));
                    break;
                }
                Request::Command(queued) => commands.push(queued),
                other => lookers.push(other),
            }
            if commands.len() >= limits::BURST_REQUESTS || commands.last().is_some_and(Queued::is_end) {
                break;
            }
        }
        let written = !commands.is_empty() && self.write(commands).await;
        if !lookers.is_empty() {
            let state = if written { Ok(()) } else { self.refresh().await };
            self.serve_lookers(lookers, state);
        }
    }

    /// Whether the room is now up to date.
    async fn write(&mut self, commands: Vec<Queued>) -> bool {
        let mut bursts = VecDeque::from([commands]);
        let mut current = false;
        while let Some(burst) = bursts.pop_front() {
            let mut news = News::default();
            let db = self.live.0.db.clone();
            let outcomes = db.promptly(self.transact(&burst, &mut news)).await;
            let took = burst.first().map_or(Duration::ZERO, |first| first.arrived.elapsed());
            telemetry::burst(self.id, took, burst.iter().map(|queued| &queued.command), &outcomes);
            current = outcomes.is_ok();
            self.note_if_lost();
            match outcomes {
                Ok(outcomes) => self.tell(burst, outcomes, &news),
                // One bad request never fails its neighbours: halve the burst until it is alone.
                Err(error) if error.code == Code::Internal && burst.len() > 1 => {
                    let mut first = burst;
                    bursts.push_front(first.split_off(first.len() / 2));
                    bursts.push_front(first);
                }
                Err(error) => burst.into_iter().for_each(|queued| queued.responder.respond(Err(error.clone()))),
            }
        }
        current
    }

    async fn transact(&mut self, burst: &[Queued], news: &mut News) -> Result<Vec<Result<Reply>>> {
        let purpose = match burst {
            [only] if only.is_end() => Purpose::End,
            _ if burst.iter().any(Queued::is_join) => Purpose::Join,
            _ => Purpose::Other,
        };
        self.distrust_older_copy();
        if self.night.is_none() {
            // Outside the lock: a node that froze during so long a read would not be idle, and so would keep the lock.
            self.refresh().await?;
        }
        let mut session = store::night::lock(self.db(), self.id, purpose).await?;
        let (now, locked_at) = (session.now, Instant::now());
        let mut night = session.catch_up(self.night.take()).await?;
        news.add(&night.take_changes());

        let decide = |queued: &Queued| {
            let waited = locked_at.saturating_duration_since(queued.arrived).as_millis() as Millis;
            night.apply(queued.command.clone(), Now { at: now, arrived: now - waited })
        };
        let outcomes: Vec<_> = burst.iter().map(decide).collect();
        // "Too late" must be final: an earlier try of the same answer may still be waiting on another node.
        if outcomes.iter().any(|outcome| outcome.as_ref().is_err_and(|refusal| refusal.code == Code::QuestionClosed)) {
            let due = Transition::Due { step: night.progress().step };
            night.apply(Command::Transition(Box::new(due)), Now { at: now, arrived: now }).ok();
        }
        night.close_if_all_answered(now, self.live.watching_since(now));

        let changes = night.take_changes();
        session.commit(&mut night, &changes).await?;
        news.add(&changes);
        if let Some(peers) = self.live.0.peers.as_ref().filter(|_| !changes.is_empty()) {
            peers.hint(self.id, night.version);
        }
        self.adopt(night, now, locked_at);
        Ok(outcomes)
    }

    async fn refresh(&mut self) -> Result<()> {
        self.distrust_older_copy();
        let mut news = News { everyone: self.night.is_none(), ..News::default() };
        let db = self.db().clone();
        let read = db.promptly(store::night::read(&db, self.id, self.night.take())).await;
        let (mut night, now) = read.inspect_err(|error| {
            self.note_if_lost();
            if !error.code.is_fault() {
                self.audience.dismiss(error.code);
            }
        })?;
        news.add(&night.take_changes());
        self.adopt(night, now, Instant::now());
        self.tell(Vec::new(), Vec::new(), &news);
        Ok(())
    }

    /// After a failover the same version may stand for other rows, if the new server had fallen behind.
    fn distrust_older_copy(&mut self) {
        let generation = self.live.0.db.generation();
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.night = None;
        }
    }

    /// With no night in hand, the room matches no stored version, so the next sweep reloads it.
    fn note_if_lost(&self) {
        if self.night.is_none() {
            self.sent_version.store(0, Ordering::Relaxed);
        }
    }

    /// Takes `night` as the committed state, and arms the timer by the database's clock, which read `now` at `then`.
    fn adopt(&mut self, night: Night, now: Millis, then: Instant) {
        let (due, step) = (night.progress().due_at(), night.progress().step);
        let wait = |due: Millis| Duration::from_millis((due - now + 1).max(1).unsigned_abs());
        self.timer = due.map(|due| (then + wait(due), step));
        self.beat = self.beat.or_else(|| next_beat(&night));
        self.sent_version.store(night.version, Ordering::Relaxed);
        self.night = Some(night);
    }

    /// Commit, then tell.
    fn tell(&mut self, burst: Vec<Queued>, outcomes: Vec<Result<Reply>>, news: &News) {
        let Some(night) = &self.night else { return };
        let broadcast = Broadcast::of(night);
        let everyone = news.everyone || self.audience.is_behind(&broadcast);
        for (Queued { command, responder, .. }, outcome) in burst.into_iter().zip(outcomes) {
            let author = match (&command, &responder, &outcome) {
                (Command::Move(id, _), Responder::Feed { mailbox, .. }, Ok(reply)) => night
                    .roster()
                    .seat_of(*id)
                    .ok()
                    .map(|seat| (seat, (*reply == Reply::Done).then(|| mailbox.clone()))),
                _ => None,
            };
            responder.respond(outcome);
            // The acknowledgement of a timed answer tells its phone all that has changed. Any other view goes with it.
            if let Some((seat, mailbox)) = author {
                let only_the_answer = !everyone && !news.participants.contains(&seat);
                self.audience.update_phone(&broadcast, seat, mailbox.as_ref().filter(|_| only_the_answer));
            }
        }
        if everyone {
            self.audience.update_all_phones(&broadcast);
            self.draw_onlookers();
        } else {
            for &seat in news.participants.iter().chain(&news.answered) {
                self.audience.update_phone(&broadcast, seat, None);
                self.onlookers_stale |= self.audience.has_onlookers();
            }
        }
    }

    fn serve_lookers(&mut self, lookers: Vec<Request>, state: Result<()>) {
        let night = state.and_then(|()| self.night.as_ref().ok_or_else(Error::internal));
        let broadcast = night.as_ref().map(|night| (*night, Broadcast::of(night)));
        let (now, mut seen, mut onlookers_came) = (self.live.now(), Vec::new(), false);
        for request in lookers {
            match (request, &broadcast) {
                (Request::CountPhones(reply), _) => _ = reply.send(self.audience.phone_counts()),
                (Request::Read(read), _) => read(night.clone().map(|night| (night, now))),
                (Request::WatchPlayer(id, mut sender), Ok((night, broadcast))) => match night.roster().seat_of(id) {
                    Ok(seat) => {
                        self.audience.add_phone(broadcast, seat, sender);
                        seen.push(seat);
                    }
                    Err(error) => sender.close(error.code),
                },
                (Request::Watch(onlookers), Ok(_)) => {
                    self.audience.add_onlookers(onlookers);
                    onlookers_came = true;
                }
                (Request::WatchPlayer(_, mut sender), Err(error)) => sender.close(error.code),
                (Request::Watch(mut onlookers), Err(error)) => onlookers.close(error.code),
                (Request::Command(_) | Request::Refresh, _) => {}
            }
        }
        self.note_seen(seen);
        if onlookers_came {
            self.draw_onlookers();
        }
    }

    fn draw_onlookers(&mut self) {
        (self.onlookers_drawn, self.onlookers_stale) = (Instant::now(), false);
        if let Some(night) = &self.night {
            self.audience.update_onlookers(night, self.live.now());
        }
    }
}

fn next_beat(night: &Night) -> Option<Instant> {
    let is_rehearsing = night.plan.is_rehearsal() && !night.progress().is_over();
    is_rehearsing.then(|| Instant::now() + Duration::from_millis(limits::SIMULATED_BEAT_MS))
}

async fn at(instant: Option<Instant>) {
    match instant {
        Some(instant) => sleep_until(instant).await,
        None => pending().await,
    }
}
