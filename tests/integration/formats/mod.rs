//! Quiz files in and out, with no server.

mod banks;
mod damage;
mod prose;
mod round_trip;
mod spreadsheets;
mod tables;

use pub_trivia::{
    domain::quiz::{Kind, Question},
    formats::import::{self, Import},
    views::import::{Choices, Remark},
};

fn read(file: impl AsRef<[u8]>) -> Import {
    import::read(file.as_ref(), &Choices::default()).unwrap()
}

/// "prompt = answer", with any options after it.
fn line(question: &Question) -> String {
    let answer = match &question.kind {
        Kind::Text { accept } => accept.join(" / "),
        kind => kind.answer_lines().join(" + "),
    };
    match question.kind.options() {
        [] => format!("{} = {answer}", question.prompt),
        options => format!("{} = {answer} [{}]", question.prompt, options.join(", ")),
    }
}

fn questions(import: &Import) -> Vec<String> {
    import.quiz.questions().map(line).collect()
}

/// Each round's title and its number of questions.
fn rounds(import: &Import) -> Vec<(&str, usize)> {
    import.quiz.rounds.iter().map(|round| (round.title.as_str(), round.questions.len())).collect()
}

fn said(remarks: &[Remark]) -> Vec<String> {
    remarks.iter().map(|remark| format!("{}: {}", remark.place, remark.reason)).collect()
}

#[track_caller]
fn assert_reads(file: &str, expected: &[&str]) -> Import {
    let import = read(file);
    assert_eq!(questions(&import), expected, "{file}\n{:?}\n{:?}", import.skipped, import.notes);
    assert_eq!(import.skipped, [], "{file}");
    import
}

const CAPITALS: [&str; 2] = ["Capital of Peru? = Lima", "Capital of Norway? = Oslo"];
