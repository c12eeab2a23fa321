//! Three nodes with their own copies of one session, the network in front of them, and a clock that the dice turn.

use pub_trivia::{
    domain::{
        error::{Code, Result},
        ids::Millis,
        night::{Command, Night, Now, Seating, Transition},
    },
    store::{self, Db, night::Locked},
};

use super::{
    model::Model,
    network::Network,
    opening::{self, Opening},
    record::{Event, Record},
};
use crate::{
    fixture::{backstage::stored_standings, race::snapshot},
    night::{dice::Dice, dry_run::joining},
};

const NODES: usize = 3;
/// A night that is still running by then is ended.
const TICKS: usize = 220;
/// For the corrections and the stragglers that follow the finish.
const TICKS_AFTER_THE_END: usize = 15;
const EVENING: Millis = 1_800_000_000_000;

pub struct World {
    db: Db,
    seed: u64,
    dice: Dice,
    opening: Opening,
    now: Millis,
    copies: [Option<Night>; NODES],
    network: Network,
    /// As of the last commit.
    model: Model,
    version: i64,
    /// An arrival keeps its starting rank until something is scored.
    ranks_are_stored: bool,
    record: Record,
    story: Vec<String>,
}

impl Drop for World {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}\nreplay it with SIMULATOR_SEED={}", self.story.join("\n"), self.seed);
        }
    }
}

impl World {
    pub async fn open(db: &Db, seed: u64) -> Result<Self> {
        let mut dice = Dice::new(seed);
        let opening = opening::open(db, &mut dice).await?;
        Ok(Self {
            db: db.clone(),
            seed,
            dice,
            now: EVENING,
            copies: Default::default(),
            network: Network::default(),
            model: Model::new(opening.progress.clone(), opening.scorable),
            opening,
            version: 1,
            ranks_are_stored: false,
            record: Record::default(),
            story: Vec::new(),
        })
    }

    pub async fn play(&mut self) -> Result<Record> {
        for (seat, table) in self.opening.tables.clone().into_iter().enumerate().take(3) {
            self.network.send(Command::Join(Box::new(joining(&format!("Team {seat}"), Seating::At(table)))));
        }
        while !self.network.is_quiet() {
            self.serve().await?;
        }
        let (mut ticks, mut after_the_end) = (0, 0);
        while after_the_end < TICKS_AFTER_THE_END {
            if ticks >= TICKS && !self.model.is_over() {
                self.network.send(Command::Transition(Box::new(Transition::End)));
            }
            self.tick().await?;
            ticks += 1;
            after_the_end += usize::from(self.model.is_over());
        }
        for node in 0..NODES {
            self.audit(node).await?;
        }
        Ok(std::mem::take(&mut self.record))
    }

    async fn tick(&mut self) -> Result<()> {
        self.let_time_pass();
        let node = self.dice.below(NODES);
        if self.copies[node].is_none() || !self.dice.one_in(4) {
            self.copies[node] = Some(self.caught_up(node).await?);
        }
        self.act_through(node);
        match self.dice.below(100) {
            0..4 => {
                self.note(Event::Crash);
                self.copies[node] = None;
            }
            4 => self.outage(),
            5..15 => self.audit((node + 1) % NODES).await?,
            15..45 => self.race().await?,
            _ => self.serve().await?,
        }
        Ok(())
    }

    /// Now and then to the very edge of the next deadline.
    fn let_time_pass(&mut self) {
        self.now += self.dice.pick([0, 1, 40, 900, 5_000, 20_000]);
        if let Some(due) = self.model.due_at().filter(|due| due - self.now < 900_000 && self.dice.one_in(5)) {
            self.now = self.now.max(due + self.dice.pick([-600, -1, 0, 1, 2_500]));
        }
    }

    /// Hosts, phones and the timer all go by this node's copy, however old it is.
    fn act_through(&mut self, node: usize) {
        let Some(night) = &self.copies[node] else { return };
        let count = 1 + self.dice.below(2);
        let mut commands = Vec::from_iter((0..count).map(|_| self.dice.command(night, &self.opening.tables)));
        commands.extend(self.dice.about_the_question(night));
        if night.progress().due_at().is_some_and(|due| due <= self.now) {
            commands.push(Command::Transition(Box::new(Transition::Due { step: night.progress().step })));
        }
        // A second host who presses the same button, or a phone that sends by POST as well.
        let doubled = self.dice.one_in(6).then(|| commands[0].clone());
        commands.into_iter().chain(doubled).for_each(|command| self.network.send(command));
        if self.dice.one_in(6) {
            self.note(Event::Repeat);
            self.network.repeat_an_old_request(&mut self.dice);
        }
    }

    fn outage(&mut self) {
        let began = self.now;
        self.now += self.dice.pick([3_500, 100_000, 300_000]);
        self.copies = Default::default();
        self.note(Event::Outage);
        self.network.send(Command::Transition(Box::new(Transition::Outages(Vec::from_iter(Some(began..self.now))))));
    }

    async fn serve(&mut self) -> Result<()> {
        let (node, (burst, purpose)) = (self.dice.below(NODES), self.network.deliver(&mut self.dice));
        let mut connection = self.db.lease().await?;
        let session = store::night::lock(&mut connection, self.opening.session, purpose).await;
        self.transact(node, burst, session).await
    }

    /// A second node asks for the lock while the first holds it, so the seed decides who wins and PostgreSQL who waits.
    async fn race(&mut self) -> Result<()> {
        self.note(Event::Race);
        let (mut one, mut other) = (self.db.lease().await?, self.db.lease().await?);
        let (id, node) = (self.opening.session, self.dice.below(NODES));
        let (first, second) = (self.network.deliver(&mut self.dice), self.network.deliver(&mut self.dice));
        let winner = store::night::lock(&mut one, id, first.1).await;
        let (won, waiter) =
            tokio::join!(self.transact(node, first.0, winner), store::night::lock(&mut other, id, second.1));
        won?;
        self.transact((node + 1) % NODES, second.0, waiter).await
    }

    async fn transact(&mut self, node: usize, burst: Vec<Command>, session: Result<Locked<'_>>) -> Result<()> {
        let mut session = match session {
            Err(refusal) if refusal.code == Code::InvalidTransition && self.model.is_over() => return Ok(()),
            locked => locked?,
        };
        self.story.push(format!("node {node} locks version {} at {}", self.version, self.now - EVENING));
        let mut night = session.catch_up(self.copies[node].take()).await?;
        night.take_changes();
        assert_eq!(night.version, self.version);
        let model = self.decide(&mut night, &burst);

        if self.dice.one_in(20) {
            self.note(Event::CrashBeforeCommit);
            self.network.send_again(burst);
            return Ok(());
        }
        let changes = night.take_changes();
        match session.commit(&mut night, &changes).await {
            Err(fault) if fault.code == Code::Internal && burst.len() > 1 => {
                self.note(Event::SplitBurst);
                self.network.send_again(burst);
                return Ok(());
            }
            committed => committed?,
        }
        if !changes.is_empty() {
            self.note(Event::Commit);
            self.version += 1;
            self.ranks_are_stored = changes.scores || self.ranks_are_stored && changes.seated.is_empty();
        }
        assert_eq!(night.version, self.version);
        (self.model, self.copies[node]) = (model, Some(night));
        if self.dice.one_in(12) {
            self.note(Event::LostReply);
            self.network.send_again(burst);
        }
        Ok(())
    }

    /// Gives the model as it will be if this burst commits.
    fn decide(&mut self, night: &mut Night, burst: &[Command]) -> Model {
        let mut model = self.model.clone();
        model.compare(night);
        for command in burst {
            let now = Now { at: self.now, arrived: self.now - self.dice.pick([0, 0, 1, 700]) };
            self.story.push(format!("  {command:?}, after a wait of {}", now.at - now.arrived));
            let outcome = night.apply(command.clone(), now);
            let code = outcome.as_ref().err().map(|refusal| refusal.code);
            let summary = format!("{code:?} {:?} {:?}", night.progress().stage, night.standings().rows);
            self.story.push(format!("    {summary}"));
            self.record.outcomes.push(summary);
            self.record.events.extend([Event::Request].into_iter().chain(Event::of(command, &outcome)));
            model.witness(command, now, outcome.map_err(|refusal| refusal.code), night);
        }
        // A node that has only just begun to watch takes everyone for present.
        night.close_if_all_answered(self.now, self.now);
        model.end_burst(self.now, night);
        model
    }

    async fn caught_up(&mut self, node: usize) -> Result<Night> {
        Ok(store::night::read(&self.db, self.opening.session, self.copies[node].take()).await?.0)
    }

    /// The model, this node's copy, a load from nothing, and the columns that cache them all say the same.
    async fn audit(&mut self, node: usize) -> Result<()> {
        self.story.push(format!("node {node} is audited"));
        let (copy, id) = (self.caught_up(node).await?, self.opening.session);
        let (loaded, _) = store::night::read(&self.db, id, None).await?;
        assert_eq!(loaded.version, self.version);
        self.model.compare(&loaded);
        assert_eq!(snapshot(&copy), snapshot(&loaded));
        self.copies[node] = Some(copy);

        let swept = sqlx::query_as("SELECT status, millis(due_at) FROM sessions WHERE id = $1").bind(id);
        let swept: (String, Option<Millis>) = swept.fetch_one(&self.db).await?;
        assert_eq!(swept, (loaded.progress().status().as_str().into(), self.model.due_at()), "what the sweep reads");
        let stored = stored_standings(&self.db, id).await;
        for row in &loaded.standings().rows {
            let cached = stored.iter().find(|cached| cached.0 == row.seat as i32).expect("a leaderboard entry");
            assert_eq!(cached.1, row.score.halves(), "the stored score of seat {}", row.seat);
            assert!(!self.ranks_are_stored || cached.2 == row.rank as i32, "the stored rank of seat {}", row.seat);
        }
        Ok(())
    }

    fn note(&mut self, event: Event) {
        self.story.push(format!("{event:?}"));
        self.record.events.push(event);
    }
}
