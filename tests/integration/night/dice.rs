//! Random quizzes and commands, which replay from a seed.

use pub_trivia::domain::{
    ids::{MediaId, RequestId},
    night::{Command, Move, Night, Seating, Submission, Table, Transition},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::{
    adjust,
    dry_run::{joining, new_table, parsed},
    kinds::{cases, every_kind, placed},
};
use crate::fixture::{
    merged,
    questions::{quiz, sheet, text, timed},
};

pub struct Dice {
    seed: u64,
    rng: StdRng,
}

impl Drop for Dice {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the seed was {}", self.seed);
        }
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, rng: StdRng::seed_from_u64(seed) }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit.max(1))
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        let mut items = Vec::from_iter(items);
        items.swap_remove(self.below(items.len()))
    }

    pub fn switches(&mut self) -> Value {
        json!({
            "team_mode": !self.one_in(4), "jokers": self.one_in(2), "auto_advance": self.one_in(3),
            "standings": self.pick(["every_question", "every_round", "hidden"]),
        })
    }

    /// Its clips are not stored anywhere, so a server would refuse them.
    pub fn quiz(&mut self, with_clips: bool) -> Value {
        let clip = json!({"media": {"id": MediaId::random(), "kind": "audio"}});
        let round = |_| {
            let count = 1 + self.below(3);
            let questions = Vec::from_iter((0..count).map(|_| {
                let media = if with_clips && self.one_in(8) { clip.clone() } else { json!({}) };
                merged(self.pick(every_kind()), media)
            }));
            let (scoring, on_sheet) = (self.pick(["flat", "flat", "speed", "wager"]), self.one_in(2));
            let handout = on_sheet && scoring != "wager" && self.one_in(3);
            let round = if on_sheet { sheet(questions) } else { timed(questions) };
            merged(round, json!({"scoring": scoring, "handout": handout, "break_minutes": self.below(2)}))
        };
        quiz((0..3).map(round))
    }

    /// Usually one that makes sense for `night`, and often one that does not.
    pub fn command(&mut self, night: &Night, tables: &[Table]) -> Command {
        let seat = self.below(night.roster().all().len());
        let index = match night.focus() {
            Some(focus) if !self.one_in(3) => focus,
            _ => self.below(night.slots().len() + 1),
        };
        let (round, step) = (self.below(night.plan.rounds.len() + 1), night.progress().step);
        let (table, name) = (self.pick(tables).clone(), format!("Team {}", self.below(8)));
        let seating = if self.one_in(4) { Seating::New(new_table()) } else { Seating::At(table.clone()) };
        let play = |play: Move| Command::Move(night.roster().all()[seat].id, play);
        let transition = match self.below(100) {
            0..30 => return play(Move::Answer(self.submission(night, index))),
            30..32 => return play(Move::Joker { round }),
            32..35 => {
                let index = night.next_question().unwrap_or(index);
                return play(Move::Stake { index, points: parsed(json!(self.below(3))) });
            }
            35 => return play(Move::MoveTo(table)),
            36..38 => return Command::Join(Box::new(joining(&name, seating))),
            38 => return Command::SoundBlocked(self.one_in(2)),
            39..55 => Transition::Control { step, action: parsed(json!({"type": "next"})) },
            55..66 => Transition::Control { step, action: parsed(self.action(index)) },
            66..68 => Transition::Launch { index: night.next_question().unwrap_or(index) },
            68..70 => Transition::Close { expected_index: self.one_in(2).then_some(index) },
            70..73 => Transition::Due { step },
            73..86 => {
                let correction = parsed(self.correction(night, seat, round, index));
                Transition::Correct { id: RequestId::random(), correction }
            }
            86..92 if !night.log().is_empty() => Transition::Undo { id: self.pick(night.log()).id },
            86..93 => Transition::AcceptSuggestions { id: RequestId::random() },
            93..96 => {
                let change = self.pick(["rename", "approve_name", "remove", "restore", "readmit", "tie_break_answer"]);
                let change = json!({"type": change, "name": name, "index": index, "text": "7"});
                Transition::Team { seat, change: parsed(change) }
            }
            96 => Transition::MoveTeam { seat, seating },
            97 => Transition::AddPaperTeam(joining(&name, seating)),
            98 if self.one_in(3) => Transition::End,
            _ => Transition::Set(parsed(json!({"auto_advance": self.one_in(2)}))),
        };
        Command::Transition(Box::new(transition))
    }

    /// An answer to the question that is up, or once that has closed, usually a mark or a new key for it.
    pub fn about_the_question(&mut self, night: &Night) -> Option<Command> {
        let index = night.focus()?;
        if night.open_question().is_some() && !self.one_in(8) || self.one_in(4) {
            let team = self.pick(night.roster().all()).id;
            return Some(Command::Move(team, Move::Answer(self.submission(night, index))));
        }
        let correction = if self.one_in(3) { self.key(index) } else { self.mark(night, index)? };
        let correct = Transition::Correct { id: RequestId::random(), correction: parsed(correction) };
        Some(Command::Transition(Box::new(correct)))
    }

    fn submission(&mut self, night: &Night, index: usize) -> Submission {
        let slot = night.slots().get(index);
        let kind = slot.map_or_default(|slot| json!(slot.question)["kind"].take());
        let fitting = cases().into_iter().filter(|(question, _)| question["kind"] == kind);
        let near_miss = json!({"text": if kind == "text" { "Rimac" } else { "about 1000" }});
        let answers = fitting.flat_map(|(_, answers)| answers.map(|(answer, _)| answer));
        let answer = self.pick(answers.chain([near_miss]));
        let answer = parsed(placed(answer, &json!(slot.map(|slot| &slot.shuffled))));
        let mut sometimes = || self.one_in(6).then(|| self.below(3) as u32);
        Submission { index, answer, attempt: sometimes(), revision: sometimes() }
    }

    fn action(&mut self, index: usize) -> Value {
        let kinds = ["pause", "resume", "add_time", "pens_down", "show_standings", "break", "recap", "tie_break"];
        json!({
            "type": self.pick(kinds.into_iter().chain(["play_clip", "stop_clip"])),
            "seconds": 200 * self.below(2), "minutes": 1, "index": index,
            "rank": 1 + self.below(2), "question": {"prompt": "How many?", "value": 100},
        })
    }

    /// Often one that makes a wrong answer right.
    fn key(&mut self, index: usize) -> Value {
        let key = if self.one_in(2) { text(self.pick(["Quito", "Rimaq"])) } else { self.pick(every_kind()) };
        json!({"type": "key", "index": index, "key": key})
    }

    /// `None` unless the question has answers.
    fn mark(&mut self, night: &Night, index: usize) -> Option<Value> {
        let groups = night.asking(index).map(|_| &night.tally(index).groups).filter(|groups| !groups.is_empty())?;
        let verdict = self.pick(["right", "half", "wrong"]);
        Some(json!({"type": "marks", "marks": [{"index": index, "group": self.pick(groups).id, "verdict": verdict}]}))
    }

    fn correction(&mut self, night: &Night, seat: usize, round: usize, index: usize) -> Value {
        let askings = night.slots().get(index).map_or(0, |slot| slot.askings.len());
        match self.below(8) {
            0 | 1 => json!({"type": "void", "index": index, "attempt": night.attempt(index)}),
            2 | 3 => json!({"type": "rerun", "index": index, "attempt": askings + 1}),
            4 => self.key(index),
            5 => json!({"type": self.pick(["paper_score", "joker"]), "seat": seat, "round": round, "points": 1}),
            6 => self.mark(night, index).unwrap_or_else(|| adjust(seat, 1.)),
            _ => adjust(seat, self.pick([-1., 0.5, 1.])),
        }
    }
}
