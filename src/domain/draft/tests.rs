use proptest::prelude::*;

use super::{
    Direction::{Down, Up},
    kinds::KindName,
    rows::Cell,
    *,
};
use crate::domain::{
    ids::MediaId,
    media::{Media, MediaKind},
    number::Amount,
    quiz::Kind,
    quiz_check,
};

/// A quiz from a sketch such as `ab|c`: a letter for each question, and a bar between rounds.
fn draft(sketch: &str) -> Draft {
    let question = |letter: char| Question::new(letter, Kind::Slide);
    let round = |letters: &str| Round { questions: letters.chars().map(question).collect(), ..Round::default() };
    Draft::new(Quiz { rounds: sketch.split('|').map(round).collect(), ..Quiz::default() })
}

fn sketch(draft: &Draft) -> String {
    let letters = |round: &Round| round.questions.iter().map(|question| question.prompt.clone()).collect::<String>();
    draft.quiz().rounds.iter().map(letters).collect::<Vec<_>>().join("|")
}

fn question(round: usize, at: usize) -> Place {
    Place::Question(Spot { round, at })
}

fn strings<const N: usize>(lines: [&str; N]) -> Vec<String> {
    lines.map(str::to_owned).into()
}

fn stouts() -> Question {
    Question::new("Stout?", Kind::Choice { options: strings(["Pils", "Porter", "Helles"]), correct: vec![1] })
}

#[test]
fn a_question_steps_through_every_round_and_stops_at_the_ends() {
    let mut draft = draft("ab||c");
    draft.select(question(0, 0));
    for (direction, steps) in
        [(Down, ["ba||c", "b|a|c", "b||ac", "b||ca", "b||ca"]), (Up, ["b||ac", "b|a|c", "ba||c", "ab||c", "ab||c"])]
    {
        for expected in steps {
            draft.shift(direction);
            assert_eq!((sketch(&draft).as_str(), draft.question().unwrap().prompt.as_str()), (expected, "a"));
        }
    }
}

#[test]
fn a_drop_lands_just_past_its_target() {
    for (from, onto, expected) in [
        (question(0, 0), question(1, 0), "b|cad|e"),
        (question(2, 0), question(0, 1), "aeb|cd|"),
        (question(0, 0), Place::Round(2), "b|cd|ae"),
        (Place::Round(0), question(2, 0), "cd|e|ab"),
        (Place::Round(2), Place::Round(1), "ab|e|cd"),
        (Place::Round(1), Place::TieBreak, "ab|cd|e"),
    ] {
        let mut draft = draft("ab|cd|e");
        draft.select(from);
        draft.move_onto(onto);
        assert_eq!(sketch(&draft), expected);
    }
}

#[test]
fn deleting_selects_a_neighbour_and_undo_goes_back_to_what_was_deleted() {
    let mut draft = draft("abc|d");
    draft.select(question(0, 1));
    for selected in [question(0, 1), question(0, 0), Place::Round(0), Place::Round(0), Place::Quiz] {
        draft.delete();
        assert_eq!(draft.place(), selected);
    }
    (0..5).for_each(|_| draft.undo());
    assert_eq!((sketch(&draft).as_str(), draft.place()), ("abc|d", question(0, 1)));
}

#[test]
fn typing_in_one_field_is_one_step_to_undo() {
    let mut draft = draft("a");
    draft.select(question(0, 0));
    for (field, letter) in [("prompt", 'b'), ("prompt", 'c'), ("other", 'd')] {
        draft.change_question(Some(field), |question| question.prompt.push(letter));
    }
    for expected in ["abc", "a"] {
        draft.undo();
        assert_eq!(sketch(&draft), expected);
    }
    draft.change_question(Some("prompt"), |question| question.prompt.push('z'));
    assert!(!draft.can_redo());
}

#[test]
fn a_new_question_is_shaped_like_the_one_before() {
    let mut draft = Draft::default();
    draft.insert_question(Question { seconds: 40, ..Question::new("Peru?", Kind::Text { accept: strings(["Lima"]) }) });
    draft.add_question();
    assert_eq!(
        draft.question(),
        Some(&Question { seconds: 40, ..Question::new("", Kind::Text { accept: strings([""]) }) })
    );
}

#[test]
fn a_change_of_kind_keeps_the_answer() {
    let mut question = stouts();
    kinds::convert(&mut question, KindName::Text);
    assert_eq!(question.kind, Kind::Text { accept: strings(["Porter"]) });
    kinds::convert(&mut question, KindName::Multi);
    assert_eq!(question.kind, Kind::Multi { options: strings(["Porter", "", "", ""]), correct: vec![0] });
    rows::set_text(&mut question.kind, 0, Cell::Main, "1,966".into());
    kinds::convert(&mut question, KindName::Number);
    assert_eq!(question.kind, Kind::Number { value: Amount::whole(1966), margin: Amount::ZERO, nearest: false });
}

#[test]
fn passing_through_other_kinds_loses_nothing() {
    let mut draft = Draft::default();
    draft.insert_question(stouts());
    for kind in KindName::ALL.into_iter().rev() {
        draft.change_kind(kind);
    }
    assert_eq!(draft.question(), Some(&stouts()));
}

#[test]
fn an_option_takes_its_mark_and_its_picture_along() {
    let picture = Media::new(MediaId(uuid::Uuid::nil()), MediaKind::Picture);
    let mut question = stouts();
    rows::set_picture(&mut question, 1, Some(picture.clone()));
    rows::swap(&mut question, 1, 2);
    rows::remove(&mut question, 0);
    rows::push(&mut question);
    rows::trim(&mut question);
    assert_eq!(question.kind, Kind::Choice { options: strings(["Helles", "Porter"]), correct: vec![1] });
    assert_eq!(question.option_media, [None, Some(picture)]);
}

fn act(draft: &mut Draft, action: u8, number: usize) {
    let somewhere = Place::at_row(draft.quiz(), number % (Place::TieBreak.row(draft.quiz()) + 1)).unwrap();
    let direction = [Up, Down][number % 2];
    match action {
        0 | 1 => draft.select(somewhere),
        2 => draft.add_question(),
        3 => draft.add_round(),
        4 => draft.duplicate(),
        5 => draft.delete(),
        6 => draft.shift(direction),
        7 => draft.move_onto(somewhere),
        8 => draft.change_kind(KindName::ALL[number % 10]),
        9 => draft.change_question(Some("row"), |question| {
            rows::set_text(&mut question.kind, number % 3, Cell::Main, "x".into())
        }),
        10 => draft.change_question(None, |question| rows::remove(question, number % 3)),
        11 => draft.change_round(Some("title"), |round| round.title.push('x')),
        12 => draft.change_tie_break("prompt", |tie_break| tie_break.prompt.push('x')),
        13 => draft.undo(),
        _ => draft.replace(Quiz::default()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_edits_can_be_saved_undone_and_redone(actions in prop::collection::vec((0..15_u8, 0..100_usize), 0..60)) {
        let mut draft = draft("ab|c");
        let start = draft.quiz().clone();
        for (action, number) in actions {
            act(&mut draft, action, number);
            prop_assert_eq!(Place::at_row(draft.quiz(), draft.place().row(draft.quiz())), Some(draft.place()));
            prop_assert_eq!(quiz_check::require_storable(draft.quiz()), Ok(()));
        }
        let (end, steps) = (draft.quiz().clone(), draft.undo.len());
        (0..steps).for_each(|_| draft.undo());
        prop_assert_eq!(draft.quiz(), &start);
        (0..steps).for_each(|_| draft.redo());
        prop_assert_eq!(draft.quiz(), &end);
    }
}
