use pub_trivia::{domain::quiz::Style, formats::export};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};

use super::*;

/// Each sheet is a name and rows of cells with `|` between them.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(rows.lines()) {
            sheet.write_row(row, 0, cells.split('|')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn each_sheet_is_a_round_unless_it_holds_settings() {
    let import = read(workbook(&[
        ("Settings", "Theme|Dark\nSound|On"),
        ("Maps", "Question|Answer\nCapital of Peru?|Lima\nUnanswered?"),
        ("More maps", "Capital of Norway?|Oslo"),
    ]));
    assert_eq!(questions(&import), CAPITALS);
    assert_eq!(rounds(&import), [("Maps", 1), ("More maps", 1)]);
    assert_eq!(said(&import.skipped), ["Sheet \"Maps\", row 3: It has no right answer."]);
    assert_eq!(import.notes[0].place, "Sheet \"Settings\"");
}

#[test]
fn kahoot() {
    let rows = "\n|Quiz template\n|Add questions, at least two answers, and a time limit.\n\n\n\n\n\
        |Question - max 120 characters|Answer 1 - max 75 characters|Answer 2 - max 75 characters|\
        Answer 3 - max 75 characters|Answer 4 - max 75 characters|Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs|\
        Correct answer(s) - choose at least one\n1|Two and one?|4|3|2|1|20|2\n2|A prime?|2|4|5||30|1,3\n3\n4";
    let import = read(workbook(&[("Sheet1", rows)]));
    assert_eq!(questions(&import), ["Two and one? = 3 [4, 3, 2, 1]", "A prime? = 2 + 5 [2, 4, 5]"]);
    assert_eq!((import.quiz.rounds[0].style, import.quiz.rounds[0].questions[1].seconds), (Style::Timed, 30));
    assert_eq!((import.skipped, import.notes), (vec![], vec![]));
}

#[test]
fn quizizz() {
    let rows = "Question Text|Question Type|Option 1|Option 2|Option 3|Correct Answer|Time in seconds\n\
        Text of the question (required)|Question Type (default is Multiple Choice)|Text for option 1|||The right one|Seconds\n\
        Two and one?|Multiple Choice|3|2|1|1|20\nPrimes?|Checkbox|2|4|5|1,3|20\n\
        Peru's capital is ___|Fill-in-the-Blank|Lima|Lima City|||20\nWhy?|Open-Ended|||||20";
    let import = read(workbook(&[("Create a Quiz", rows)]));
    let expected =
        ["Two and one? = 3 [3, 2, 1]", "Primes? = 2 + 5 [2, 4, 5]", "Peru's capital is ___ = Lima / Lima City"];
    assert_eq!(questions(&import), expected);
    std::assert_matches!(import.quiz.rounds[0].questions[1].kind, Kind::Multi { .. });
    assert_eq!(said(&import.skipped), ["Row 6: It has no right answer."]);
}

const SEEN: [&str; 10] = ["1966", "3.5", "007", "007", "TRUE", "30 Jul 1966", "42", "50%", "£1,250.00", "0.3"];

fn answers(import: &Import) -> Vec<String> {
    import.quiz.questions().flat_map(|question| question.kind.answer_lines()).collect()
}

#[test]
fn cells_are_read_as_their_author_saw_them() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let shown = |code| Format::new().set_num_format(code);
    let date = ExcelDateTime::from_ymd(1966, 7, 30).unwrap();
    sheet.write_row(0, 0, ["Question", "Answer"]).unwrap().write_column(1, 0, ["What?"; 11]).unwrap();
    sheet.write(1, 1, 1966).unwrap().write(2, 1, 3.5).unwrap().write(3, 1, "007").unwrap();
    sheet.write_with_format(4, 1, 7, &shown("000")).unwrap().write(5, 1, true).unwrap();
    sheet.write_with_format(6, 1, &date, &shown("d mmm yyyy")).unwrap();
    sheet.write(7, 1, Formula::new("=6*7").set_result("42")).unwrap();
    sheet.write_with_format(8, 1, 0.5, &shown("0%")).unwrap();
    sheet.write_with_format(9, 1, 1250, &shown("[$£-809]#,##0.00")).unwrap().write(10, 1, 0.1 + 0.2).unwrap();
    sheet.write_with_format(11, 1, &date, &Format::new().set_num_format_index(14)).unwrap();
    assert_eq!(answers(&read(workbook.save_to_buffer().unwrap())), [&SEEN[..], &["30 July 1966"]].concat());
}

/// The same cells, saved by LibreOffice.
#[test]
fn ods_keeps_formats_and_xls_says_that_it_does_not() {
    assert_eq!(answers(&read(include_bytes!("files/cells.ods"))), SEEN);

    let old = read(include_bytes!("files/cells.xls"));
    assert_eq!(answers(&old), ["1966", "3.5", "007", "7", "TRUE", "30 July 1966", "42", "0.5", "1250", "0.3"]);
    assert!(old.notes[0].reason.contains("lose their format"));
}

#[test]
fn the_template_imports_untouched_and_after_libreoffice_has_saved_it() {
    let untouched = read(export::template().unwrap());
    assert_eq!(rounds(&untouched), [("General knowledge", 5), ("Fastest finger", 3)]);
    assert!(untouched.quiz.tie_break.is_some());
    for import in
        [&untouched, &read(include_bytes!("files/template.xlsx")), &read(include_bytes!("files/template.ods"))]
    {
        assert_eq!(import.quiz, untouched.quiz);
        assert_eq!((said(&import.skipped), said(&import.notes)), (vec![], vec![]));
    }
}

#[test]
fn rows_added_to_the_template_need_only_a_question_and_an_answer() {
    let import = read(workbook(&[
        (
            "Questions",
            "Round|Type|Question|Answer|Option A|Option B|Right option\n1||A?|a\n||B?||x|y|b\nmaps||C?|y|x|y\nFood||D?|d",
        ),
        ("Rounds", "Quiz title|Thursday\nRound|Title|Style|Scoring|Handout|Break in minutes\n1|Maps|sheet|||5"),
    ]));
    assert_eq!(questions(&import), ["A? = a", "B? = y [x, y]", "C? = y [x, y]", "D? = d"]);
    assert_eq!((import.quiz.title.as_str(), rounds(&import)), ("Thursday", vec![("Maps", 3), ("Food", 1)]));
}
