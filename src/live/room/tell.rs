//! What a room says once a burst is committed: replies to those who asked, and views to those who are watching.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use futures_util::FutureExt;
use tokio::time::{Instant, sleep, timeout};

use super::Room;
use crate::{
    domain::{
        error::{Error, Result},
        ids::Seat,
        limits,
        night::{Changes, Command, Night, Reply},
    },
    live::{
        Mailbox,
        audience::Broadcast,
        request::{Queued, Request, Responder},
    },
    views::{player::Phase, player_filter::Showing},
};

/// What a burst changed, with whatever it learned of other nodes' work.
#[derive(Default)]
pub struct News {
    everyone: bool,
    /// A question opened, closed or was revealed.
    question_moved: bool,
    /// Those whose own row changed.
    participants: BTreeSet<Seat>,
    answered: Vec<Seat>,
    /// The phones that answered, and need no view to say so.
    authors: foldhash::HashMap<Seat, Arc<Mailbox>>,
}

impl News {
    pub fn for_everyone() -> Self {
        Self { everyone: true, ..Self::default() }
    }

    pub fn add(&mut self, changes: &Changes) {
        self.everyone |= changes.everyone;
        self.question_moved |= !changes.askings.is_empty();
        self.participants.extend(&changes.participants);
        self.answered.extend(changes.answers.iter().map(|&(_, _, seat)| seat));
    }
}

impl Room {
    /// Commit, then tell.
    pub(super) async fn tell(&mut self, burst: Vec<Queued>, outcomes: Vec<Result<Reply>>, mut news: News) {
        let Some(night) = &self.night else { return };
        let mut acknowledged = Vec::new();
        // The acknowledgement of a timed answer tells its phone all that has changed. Any other view goes with it.
        let is_timed = night.timed_question().is_some();
        for (Queued { command, responder, .. }, outcome) in burst.into_iter().zip(outcomes) {
            if let (Command::Move(id, _), Responder::Feed { mailbox, .. }, Ok(Reply::Done)) =
                (&command, &responder, &outcome)
                && is_timed
                && let Ok(seat) = night.roster().seat_of(*id)
            {
                news.authors.entry(seat).or_insert_with(|| mailbox.clone());
            }
            acknowledged.extend(responder.respond_later(outcome));
        }
        // Writing to a whole room takes longer than committing for several, whose phones are still saying "sending".
        if news.question_moved && Showing::of(night).phase == Phase::Reveal && self.live.0.db.is_busy() {
            self.send_acknowledgements(std::mem::take(&mut acknowledged));
            timeout(Duration::from_millis(limits::REVEAL_HOLD_MS), self.live.0.db.lull()).await.ok();
        }
        self.show(&news);
        self.send_acknowledgements(acknowledged);
    }

    pub(super) fn show(&mut self, news: &News) {
        let Some(night) = &self.night else { return };
        let broadcast = Broadcast::of(night);
        if news.everyone || self.audience.is_behind(&broadcast) {
            self.audience.update_all_phones(&broadcast);
            self.draw_onlookers();
        } else {
            let changed = news.participants.iter().map(|seat| (seat, None));
            for (&seat, author) in changed.chain(news.answered.iter().map(|seat| (seat, news.authors.get(seat)))) {
                self.audience.update_phone(&broadcast, seat, author);
                self.onlookers_stale |= self.audience.has_onlookers();
            }
        }
    }

    /// When a room answers all at once, writing to its sockets is most of the work. So if the reveal is about to come,
    /// each acknowledgement waits a moment to go in the same write.
    fn send_acknowledgements(&self, mailboxes: Vec<Arc<Mailbox>>) {
        let missing = self.night.as_ref().and_then(Night::answers_missing).filter(|_| !mailboxes.is_empty());
        let send = move || mailboxes.iter().for_each(|mailbox| mailbox.send_notices());
        if missing.is_some_and(|missing| (1..=self.queue.len() * limits::BURSTS_TO_REVEAL).contains(&missing)) {
            tokio::spawn(sleep(Duration::from_millis(limits::ACK_HOLD_MS)).map(move |()| send()));
        } else {
            send();
        }
    }

    pub(super) fn serve_lookers(&mut self, lookers: Vec<Request>, state: Result<()>) {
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

    pub(super) fn draw_onlookers(&mut self) {
        (self.onlookers_drawn, self.onlookers_stale) = (Instant::now(), false);
        if let Some(night) = &self.night {
            self.audience.update_onlookers(night, self.live.now());
        }
    }
}
