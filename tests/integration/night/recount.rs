//! Any order of marks, corrections and undos gives the totals of a count by hand.

use pub_trivia::domain::{
    ids::RequestId,
    night::{Seating, Transition},
};
use serde_json::{Value, json};

use super::{
    adjust,
    dice::Dice,
    mark,
    rehearsal::{Rehearsal, joining, new_table},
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

/// A team's total from what it wrote and the corrections that stand, oldest first. It uses nothing of the product's.
fn recount(seat: usize, written: &[[Option<&str>; PHONES]], log: &[&Value]) -> f64 {
    let about = |kind: &'static str, field: &'static str, value: usize| {
        log.iter().filter(move |entry| entry["type"] == kind && entry[field] == value)
    };
    let is_void = |index: usize| about("void", "index", index).next().is_some();
    let won = |index: usize| {
        let Some(word) = written[index][seat].filter(|_| !is_void(index)) else { return 0. };
        let mut share = f64::from(word == WORDS[0]);
        for entry in log {
            let mark = &entry["marks"][0];
            if entry["type"] == "key" && entry["index"] == index {
                share = f64::from(entry["key"]["accept"][0] == word);
            } else if mark["index"] == index && mark["group"]["key"] == word {
                share = f64::from(mark["verdict"] == "right") + f64::from(mark["verdict"] == "half") / 2.;
            }
        }
        share * POINTS[index]
    };
    let points = |entry: &&Value| entry["points"].as_f64().unwrap();
    let round_score = |round: usize| match seat {
        PAPER if is_void(2 * round) && is_void(2 * round + 1) => 0.,
        PAPER => about("paper_score", "round", round).next_back().map_or(0., points),
        _ => won(2 * round) + won(2 * round + 1),
    };
    let joker = about("joker", "seat", seat).next_back().map_or(2, |entry| entry["round"].as_u64().unwrap() as usize);
    (0..3).chain([joker]).map(round_score).sum::<f64>() + about("adjust", "seat", seat).map(points).sum::<f64>()
}

#[test]
fn any_order_of_marks_corrections_and_undos_matches_a_recount() {
    let pair = |round: usize| [0, 1].map(|at| merged(text(WORDS[0]), json!({"points": POINTS[2 * round + at]})));
    for seed in 0..100 {
        let mut dice = Dice::new(seed);
        let mut room =
            Rehearsal::open(quiz([sheet(pair(0)), timed(pair(1)), sheet(pair(2))]), json!({"jokers": true}), PHONES);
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
            let log = Vec::from_iter(standing.iter().map(|(_, correction)| correction));
            let totals = Vec::from_iter((0..=PAPER).map(|seat| recount(seat, &written, &log)));
            for row in &room.night.standings().rows {
                let ahead = totals.iter().filter(|&&total| total > totals[row.seat]).count();
                assert_eq!((row.score.to_f64(), row.rank as usize), (totals[row.seat], ahead + 1), "{log:?}");
            }
        }
    }
}
