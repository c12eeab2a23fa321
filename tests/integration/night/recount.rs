//! Any order of marks, corrections and undos gives the totals of an independent recount.

use pub_trivia::domain::{
    ids::RequestId,
    night::{Seating, Transition},
};
use serde_json::{Value, json};

use super::{
    adjust,
    dice::Dice,
    dry_run::{DryRun, joining, new_table},
    mark,
};
use crate::fixture::{
    merged,
    questions::{quiz, sheet, text, timed},
};

const WORDS: [&str; 4] = ["canberra", "canbera", "sydney", "perth"];
/// Two to a round.
const POINTS: [f64; 6] = [1., 2., 1., 3., 2., 1.];
const PHONES: usize = 4;
const PAPER: usize = PHONES;

/// The corrections that stand, oldest first, read with nothing of the product's.
pub struct Ruled<'a>(pub Vec<&'a Value>);

impl Ruled<'_> {
    fn about(&self, kind: &str, field: &str, value: usize) -> impl DoubleEndedIterator<Item = &Value> {
        self.0.iter().copied().filter(move |entry| entry["type"] == kind && entry[field] == value)
    }

    pub fn is_void(&self, index: usize, attempt: u32) -> bool {
        self.about("void", "index", index).any(|void| void["attempt"] == attempt)
    }

    /// `None` unless the question has a new key.
    pub fn key_accepts(&self, index: usize, word: &str) -> Option<bool> {
        let accepted = self.about("key", "index", index).next_back()?["key"]["accept"].as_array()?;
        Some(accepted.iter().any(|accepted| accepted.as_str().unwrap().eq_ignore_ascii_case(word)))
    }

    /// The share of the points that this word was given, since the last new key.
    pub fn mark(&self, index: usize, word: &str) -> Option<f64> {
        let since_the_key = self.0.iter().rev().take_while(|entry| entry["type"] != "key" || entry["index"] != index);
        let mut marks = since_the_key.filter_map(|entry| entry["marks"].as_array()).flatten();
        let mark = marks.find(|mark| mark["index"] == index && mark["group"]["key"] == word)?;
        Some(f64::from(mark["verdict"] == "right") + f64::from(mark["verdict"] == "half") / 2.)
    }

    pub fn paper_score(&self, seat: usize, round: usize) -> Option<f64> {
        self.about("paper_score", "seat", seat).rfind(|score| score["round"] == round)?["points"].as_f64()
    }

    pub fn joker(&self, seat: usize) -> Option<usize> {
        Some(self.about("joker", "seat", seat).next_back()?["round"].as_u64()? as usize)
    }

    pub fn adjustment(&self, seat: usize) -> f64 {
        self.about("adjust", "seat", seat).map(|entry| entry["points"].as_f64().unwrap()).sum()
    }
}

/// A team's total from what it wrote and the corrections that stand.
fn recount(seat: usize, written: &[[Option<&str>; PHONES]], ruled: &Ruled) -> f64 {
    let is_void = |index: usize| ruled.is_void(index, 1);
    let won = |index: usize| {
        let Some(word) = written[index][seat].filter(|_| !is_void(index)) else { return 0. };
        let right = ruled.key_accepts(index, word).unwrap_or(word == WORDS[0]);
        ruled.mark(index, word).unwrap_or(f64::from(right)) * POINTS[index]
    };
    let round_score = |round: usize| match seat {
        PAPER if is_void(2 * round) && is_void(2 * round + 1) => 0.,
        PAPER => ruled.paper_score(seat, round).unwrap_or(0.),
        _ => won(2 * round) + won(2 * round + 1),
    };
    (0..3).chain([ruled.joker(seat).unwrap_or(2)]).map(round_score).sum::<f64>() + ruled.adjustment(seat)
}

#[test]
fn any_order_of_marks_corrections_and_undos_matches_a_recount() {
    let pair = |round: usize| [0, 1].map(|at| merged(text(WORDS[0]), json!({"points": POINTS[2 * round + at]})));
    for seed in 0..100 {
        let mut dice = Dice::new(seed);
        let mut room =
            DryRun::open(quiz([sheet(pair(0)), timed(pair(1)), sheet(pair(2))]), json!({"jokers": true}), PHONES);
        room.transition(Transition::AddPaperTeam(joining("Pens", Seating::New(new_table())))).unwrap();
        let written = POINTS.map(|_| [(); PHONES].map(|()| (!dice.one_in(5)).then(|| dice.pick(WORDS))));
        for (index, words) in written.iter().enumerate() {
            room.transition(Transition::Launch { index }).unwrap();
            for (seat, word) in words.iter().enumerate().filter(|(_, word)| word.is_some()) {
                room.answer(seat, index, json!({"text": word})).unwrap();
            }
            room.transition(Transition::Close { expected_index: None }).ok();
        }
        room.transition(Transition::End).unwrap();

        let mut standing: Vec<(RequestId, Value)> = Vec::new();
        for _ in 0..40 {
            if dice.one_in(3) && !standing.is_empty() {
                let (id, _) = standing.remove(dice.below(standing.len()));
                room.transition(Transition::Undo { id }).unwrap();
            } else {
                let (seat, round, index, word) =
                    (dice.below(PHONES + 1), dice.below(3), dice.below(6), dice.pick(WORDS));
                let correction = match dice.below(8) {
                    0 => json!({"type": "key", "index": index, "key": {"kind": "text", "accept": [word]}}),
                    1 => json!({"type": "void", "index": index, "attempt": 1}),
                    2 => json!({"type": "joker", "seat": seat, "round": round}),
                    3 => json!({"type": "paper_score", "seat": PAPER, "round": round, "points": dice.below(5)}),
                    4 => adjust(seat, dice.pick([-2., -0.5, 0.5, 3.])),
                    _ => mark(index, word, dice.pick(["right", "half", "wrong"])),
                };
                match room.correct(correction.clone()) {
                    Ok(id) => standing.push((id, correction)),
                    Err(_) => {
                        assert!(correction["type"] == "void" && standing.iter().any(|(_, made)| *made == correction))
                    }
                }
            }
            let ruled = Ruled(standing.iter().map(|(_, correction)| correction).collect());
            let totals = Vec::from_iter((0..=PAPER).map(|seat| recount(seat, &written, &ruled)));
            for row in &room.night.standings().rows {
                let ahead = totals.iter().filter(|&&total| total > totals[row.seat]).count();
                assert_eq!((row.score.to_f64(), row.rank as usize), (totals[row.seat], ahead + 1), "{:?}", ruled.0);
            }
        }
    }
}
