//! One session's queue on this node. Whatever queued while the last transaction ran goes into the next one.

mod tell;
mod transact;

use std::{
    collections::VecDeque,
    future::pending,
    sync::{Arc, atomic::AtomicI64},
    time::Duration,
};

use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};

use super::{
    Live,
    audience::Audience,
    locked,
    request::{Queued, Request, Responder},
};
use crate::{
    domain::{
        ids::{Seat, SessionId},
        limits,
        night::{Command, Night, Transition},
        rehearsal,
    },
    stagger::staggered,
};

pub struct Room {
    live: Live,
    id: SessionId,
    queue: mpsc::Receiver<Request>,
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

impl Room {
    pub fn new(live: Live, id: SessionId, queue: mpsc::Receiver<Request>, sent_version: Arc<AtomicI64>) -> Self {
        Self {
            live,
            id,
            queue,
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

    pub async fn run(mut self) {
        let mut roll_call = staggered(Duration::from_millis(limits::PRESENCE_MS.unsigned_abs()));
        loop {
            let redraw = self.onlookers_drawn + Duration::from_millis(limits::COUNT_COALESCE_MS);
            tokio::select! {
                biased;
                () = at(self.onlookers_stale.then_some(redraw)) => self.draw_onlookers(),
                // Behind the answers that came in time.
                () = at(self.timer.map(|(due, _)| due)) => self.fire_timer(),
                _ = roll_call.tick() => self.take_roll(),
                () = at(self.beat) => self.play_simulated_teams(),
                () = std::future::ready(()), if !self.backlog.is_empty() => {}
                Some(request) = self.queue.recv() => match request {
                    // It needs no read, and must not keep a deserted room alive.
                    Request::CountPhones(reply) => _ = reply.send(self.audience.phone_counts()),
                    request => {
                        self.last_request = Instant::now();
                        self.backlog.push_back(request);
                    }
                },
            }
            self.take_queued();
            if !self.backlog.is_empty() {
                self.serve_burst().await;
            }
            if self.is_deserted() {
                let mut rooms = locked(&self.live.0.rooms);
                if self.queue.is_empty() {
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
    fn take_queued(&mut self) {
        let space = limits::BURST_REQUESTS.saturating_sub(self.backlog.len());
        self.backlog.extend(std::iter::from_fn(|| self.queue.try_recv().ok()).take(space));
    }

    /// A timer that is refused under the lock is healed by the sweep.
    fn fire_timer(&mut self) {
        self.backlog.extend(std::iter::from_fn(|| self.queue.try_recv().ok()));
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
            let is_doubted = lookers.iter().any(|request| matches!(request, Request::Refresh));
            let is_current = written || self.is_only_writer() && !is_doubted;
            let state = if is_current { Ok(()) } else { self.refresh().await };
            self.serve_lookers(lookers, state);
        }
    }

    /// With no other node, nothing else changes a night in play. A finished night or a rehearsal can be deleted.
    fn is_only_writer(&self) -> bool {
        let is_in_play = |night: &Night| !night.progress().is_over() && !night.plan.is_rehearsal();
        self.live.0.peers.is_none() && self.night.as_ref().is_some_and(is_in_play)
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
