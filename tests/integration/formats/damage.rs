//! Files that are too large, broken or mangled.

use std::io::{Cursor, Write};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use pub_trivia::{
    domain::{error::Code, limits, quiz_check},
    formats::export,
};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, code: Code, cause: &str) {
    let error = import::read(file.as_ref(), &Choices::default()).unwrap_err();
    assert!(error.code == code && error.message.contains(cause), "{error:?}");
}

fn zipped(name: &str, content: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

/// A zip whose headers say that its one file unpacks to `size` bytes.
fn claiming(size: u32) -> Vec<u8> {
    let mut zip = zipped("content.xml", &" ".repeat(100_000));
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for at in [22, directory + 24] {
        zip[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_zip_bomb_is_refused_whether_or_not_it_admits_its_size() {
    assert_refused(claiming(4_000_000_000), Code::TooLarge, "Once unpacked");
    assert_refused(claiming(10), Code::InvalidInput, "damaged");
}

#[test]
fn a_small_file_cannot_describe_an_enormous_sheet() {
    let repeated = |rows: u64, columns: u64| {
        let cell = format!(r#"<table-cell number-columns-repeated="{columns}"><p>x</p></table-cell>"#);
        zipped("content.xml", &format!(r#"<table><table-row number-rows-repeated="{rows}">{cell}</table-row></table>"#))
    };
    assert_refused(repeated(u64::MAX, 1), Code::TooLarge, "rows");
    assert_refused(repeated(1, u64::MAX), Code::TooLarge, "columns");
    assert_refused(repeated(40_000, 200), Code::TooLarge, "cells");

    let with_stray_cell = |column| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row_matrix(0, 0, [["Question", "Answer"], ["Capital of Peru?", "Lima"]]).unwrap();
        sheet.write(1_048_575, column, "x").unwrap();
        workbook.save_to_buffer().unwrap()
    };
    assert_eq!(questions(&read(with_stray_cell(200))), CAPITALS[..1]);
    assert_refused(with_stray_cell(16_383), Code::TooLarge, "columns");
}

#[test]
fn too_much_text_is_refused() {
    assert_refused(vec![b'a'; limits::IMPORT_TEXT_BYTES + 1], Code::TooLarge, "16 MB");
    assert_refused("\n".repeat(limits::IMPORT_LINES + 1), Code::TooLarge, "lines");
    assert_refused("#Q a\n^ b\n".repeat(limits::QUIZ_QUESTIONS + 1), Code::TooLarge, "20000 questions");
}

#[test]
fn other_files_get_a_message_that_says_what_works() {
    let template = export::template().unwrap();
    for file in
        [&b"%PDF-1.7"[..], &[0; 100], &template[..template.len() / 2], &zipped("holiday.txt", "x"), b"\xD0\xCF\x11\xE0"]
    {
        assert_refused(file, Code::InvalidInput, "Use a spreadsheet");
    }
    assert_refused("{\"rounds\": [,]}", Code::InvalidInput, "line 1 column 13");
    assert_eq!(said(&read("").notes), [": The file holds no questions."]);
}

const SEEDS: [&str; 7] = [
    banks::GIFT,
    banks::TRIVIA_QA,
    "Title\nRound,Type,Question,A,B,Answer,Points,Time\n1,,\"A, a?\",x,y,B,1,20\n,match,B?,a=1,b=2,,,\n2,sort,C?,x,y,y|x,,0:30",
    "A?\tx\ty\tz\t2\nB?\tx\ty\tz\t3",
    "---\ntitle: T\n---\n# Maps (2 points)\n1. **A?** (1 point)\n1. B?\n   - x\n   - [x] y\n\nAnswers\n1. a\n\nRound 2\nC? (c)\nD?\nd",
    "One?\nA) x B) y\nANSWER: B\nQ: Two? Answer: z\nThree\nA. x\nB. y\nExplanation: e",
    r#"{"subject":"S","questions":[{"question":"A?","answers":["x","y"],"solution":1,"time":5}],"rounds":[{"questions":[]}]}"#,
];

/// A seed with pieces of syntax put in, and stretches cut out.
fn mangled() -> impl Strategy<Value = String> {
    let pieces = "\n,\n\n,\t, ,;,|,\",\\,{,},=,~,#,%,::,->,..,?,？,(,),[,],*,**,1.,A),B.,Answer:,Answers,#Q ,^,Round 1,é,İ,🍺,\0,0,99999999999999999999,```,<!--,<div>,---";
    let edit = (any::<Index>(), 0..12_usize, select(pieces.split(',').chain([",", ""]).collect::<Vec<_>>()));
    (select(&SEEDS[..]), vec(edit, 1..10)).prop_map(|(seed, edits)| {
        let mut letters: Vec<char> = seed.chars().collect();
        for (at, cut, piece) in edits {
            let at = at.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + cut.saturating_sub(5)), piece.chars());
        }
        letters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(round_trip::seeded(1_000))]

    #[test]
    fn mangled_text_gives_a_sound_quiz_or_says_why_not(file in mangled()) {
        match import::read(file.as_bytes(), &Choices::default()) {
            Ok(import) if import.quiz.rounds.is_empty() => prop_assert!(import.skipped.len() + import.notes.len() > 0),
            Ok(import) => prop_assert_eq!(quiz_check::problems(&import.quiz), []),
            Err(error) => prop_assert_eq!(error.code, Code::InvalidInput),
        }
    }
}
