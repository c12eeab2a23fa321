//! The pure rules with no server: a night in memory, and a clock that the test turns.

use pub_trivia::domain::{
    error::{Code, Result},
    ids::{Millis, ParticipantId, RequestId, Seat, SessionId, TableId, VenueId},
    names::Name,
    night::{
        Command, Join, Move, Night, Now, Options, Origin, Plan, Progress, Reply, Seating, Slot, Submission, Table,
        Transition,
    },
    quiz::Quiz,
    quiz_check,
};
use pub_trivia::store::codes::table_code;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub struct DryRun {
    pub night: Night,
    pub now: Millis,
    /// When the node last had a doubt about who is there.
    pub watching_since: Millis,
}

#[track_caller]
pub fn parsed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

pub fn new_table() -> Table {
    Table { id: TableId::random(), label: "A table".into(), code: table_code() }
}

pub fn joining(name: &str, seating: Seating) -> Join {
    Join { id: ParticipantId::random(), seating, name: Name::parse(name).unwrap(), rude: false, join_key: None }
}

impl DryRun {
    /// `switches` are those of `open_session`. The teams take the seats from 0.
    pub fn open(quiz: Value, switches: Value, teams: usize) -> Self {
        let quiz: Quiz = parsed(quiz);
        quiz_check::require_sound(&quiz).unwrap();
        let options = Options { team_mode: switches["team_mode"] != false, jokers: switches["jokers"] == true };
        let origin = Origin {
            venue_id: VenueId::random(),
            venue_name: "The Crown".into(),
            screen_key: String::new(),
            walk_in_code: String::new(),
            quiz_id: None,
            opened_at: 0,
        };
        let progress = Progress { late_join: true, ..parsed(switches) };
        let mut night = Night::new(SessionId::random(), origin, Plan::new(&quiz, options), progress);
        for (at, round) in quiz.rounds.into_iter().enumerate() {
            for question in round.questions {
                let shuffled = question.kind.items_to_shuffle().into_iter().rev().collect();
                night.put_slot(Slot::new(Some(at), question, shuffled, Vec::new()));
            }
        }
        let mut dry_run = Self { night, now: 0, watching_since: 0 };
        for seat in 0..teams {
            let join = joining(&format!("Team {seat}"), Seating::At(new_table()));
            dry_run.apply(Command::Join(Box::new(join))).unwrap();
        }
        dry_run
    }

    /// One command, as a burst of its own.
    pub fn apply(&mut self, command: Command) -> Result<Reply> {
        let reply = self.night.apply(command, Now { at: self.now, arrived: self.now })?;
        self.night.close_if_all_answered(self.now, self.watching_since);
        Ok(reply)
    }

    pub fn transition(&mut self, transition: Transition) -> Result<(), Code> {
        self.apply(Command::Transition(Box::new(transition))).map(drop).map_err(|error| error.code)
    }

    pub fn step(&self) -> u32 {
        self.night.progress().step
    }

    #[track_caller]
    pub fn press(&mut self, action: Value) {
        self.transition(Transition::Control { step: self.step(), action: parsed(action) }).unwrap();
    }

    #[track_caller]
    pub fn next(&mut self) {
        self.press(json!({"type": "next"}));
    }

    pub fn correct(&mut self, correction: Value) -> Result<RequestId, Code> {
        let id = RequestId::random();
        self.transition(Transition::Correct { id, correction: parsed(correction) }).map(|()| id)
    }

    pub fn answering(&self, seat: Seat, index: usize, answer: Value) -> Command {
        let submission = Submission { index, answer: parsed(answer), attempt: None, revision: None };
        Command::Move(self.night.roster().all()[seat].id, Move::Answer(submission))
    }

    pub fn answer(&mut self, seat: Seat, index: usize, answer: Value) -> Result<(), Code> {
        self.apply(self.answering(seat, index, answer)).map(drop).map_err(|error| error.code)
    }

    /// A timer that was armed at the current step fires now.
    pub fn fire_timer(&mut self) -> Result<(), Code> {
        self.transition(Transition::Due { step: self.step() })
    }

    /// Waits for the next automatic step, and gives how long that took.
    #[track_caller]
    pub fn wait_for_timer(&mut self) -> Millis {
        let waited = self.night.progress().due_at().unwrap() - self.now;
        self.now += waited;
        self.fire_timer().unwrap();
        waited
    }

    pub fn score(&self, seat: Seat) -> f64 {
        self.night.standings().row(seat).unwrap().score.to_f64()
    }
}
