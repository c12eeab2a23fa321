//! The phones at one night.

use std::time::Duration;

use pub_trivia::views::player::Phase;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;
use tokio::{task::JoinSet, time::sleep};
use uuid::Uuid;

use super::phone::{Phone, Record, Sent};
use crate::fixture::{Client, Night, TABLES, eventually};

/// One phone in this many has no WebSocket.
const POLLING_EVERY: usize = 20;

pub struct Crowd {
    night: Night,
    client: Client,
    team_mode: bool,
    thought: Duration,
    dice: StdRng,
    phones: Vec<Phone>,
    playing: JoinSet<()>,
}

impl Crowd {
    /// Players think for up to `thought` before they answer.
    pub fn new(night: &Night, team_mode: bool, thought: Duration, seed: u64) -> Self {
        let (client, dice) = (Client::new(night.host.address), StdRng::seed_from_u64(seed));
        Self { night: night.clone(), client, team_mode, thought, dice, phones: Vec::new(), playing: JoinSet::new() }
    }

    /// So many more start to join, within `spread`.
    pub fn arrive(&mut self, count: usize, spread: Duration) {
        for number in self.phones.len()..self.phones.len() + count {
            let (name, code) = (format!("Team {number}"), self.night.code(number % TABLES));
            let join =
                json!({"table_code": code, "name": name, "join_key": Uuid::new_v4(), "own_table": self.team_mode});
            let phone = Phone::new(self.client.clone(), name, self.thought, StdRng::from_rng(&mut self.dice));
            let (play, wait) =
                (phone.clone().play(join, number % POLLING_EVERY == 1), spread.mul_f64(self.dice.random()));
            self.playing.spawn(async move {
                sleep(wait).await;
                play.await;
            });
            self.phones.push(phone);
        }
    }

    pub async fn until_all(&self, what: &str, holds: impl Fn(&Record) -> bool) {
        eventually(what, async || self.phones.iter().all(|phone| holds(&phone.record())).then_some(())).await;
    }

    pub async fn until_an_answer_counts(&self) {
        let has_one = |phone: &Phone| phone.record().answers.values().any(|sent| sent.acknowledged);
        eventually("an acknowledged answer", async || self.phones.iter().any(has_one).then_some(())).await;
    }

    /// What each phone holds once it shows the end, and knows what became of its every answer.
    pub async fn records(self) -> Vec<Record> {
        let is_done = |record: &Record| {
            record.views.last().is_some_and(|view| view.phase == Phase::Ended)
                && record.answers.values().all(Sent::is_settled)
        };
        self.until_all("the end on every phone", is_done).await;
        self.phones.iter().map(|phone| phone.record().clone()).collect()
    }
}
