//! Our own workbook, which is also the template: a sheet of questions, one of rounds and one of help.

use rust_xlsxwriter::{DataValidation, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use crate::{
    domain::{
        number::Amount,
        quiz::{Kind, Quiz, Round},
    },
    formats::{
        cell_lists::{write_list, write_pair},
        own_workbook::{Form, HELP_SHEET, QuestionMedia, ROUND_HEADINGS, TITLE_LABEL},
    },
};

const USUAL_OPTIONS: usize = 4;
/// How far down the Type column offers its list.
const SPARE_ROWS: u32 = 1_000;

pub fn template() -> Result<Vec<u8>, XlsxError> {
    xlsx(&serde_json::from_str(include_str!("template.json")).expect("a test reads the template"))
}

pub fn xlsx(quiz: &Quiz) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    write_questions(workbook.add_worksheet().set_name("Questions")?, quiz)?;
    write_rounds(workbook.add_worksheet().set_name("Rounds")?, quiz)?;
    write_help(workbook.add_worksheet().set_name(HELP_SHEET)?)?;
    workbook.save_to_buffer()
}

/// The cells that differ from one kind of question to another.
#[derive(Default)]
struct Key {
    answer: String,
    also_accept: String,
    options: Vec<String>,
    right: String,
}

fn key(kind: &Kind) -> (Form, Key) {
    let answer = |answer: String| Key { answer, ..Key::default() };
    let listed = |options: Vec<String>| Key { options, ..Key::default() };
    match kind {
        Kind::Choice { options, correct } | Kind::Multi { options, correct } => {
            let form = if matches!(kind, Kind::Multi { .. }) { Form::Multi } else { Form::Choice };
            (
                form,
                Key {
                    right: correct.iter().map(|&at| place_name(at)).collect::<Vec<_>>().join(", "),
                    ..listed(options.clone())
                },
            )
        }
        Kind::TrueFalse { .. } => (Form::TrueFalse, answer(kind.answer_lines().concat())),
        Kind::Text { accept } => (
            Form::Text,
            Key {
                also_accept: write_list(accept.get(1..).unwrap_or_default()),
                ..answer(kind.answer_lines().concat())
            },
        ),
        Kind::Number { value, margin, nearest } => {
            let written = if *margin == Amount::ZERO { value.to_string() } else { format!("{value} +/- {margin}") };
            (if *nearest { Form::Nearest } else { Form::Number }, answer(written))
        }
        Kind::Order { items } => (Form::Order, listed(items.clone())),
        Kind::Match { pairs } => (
            Form::Match,
            listed(pairs.iter().map(|(left, right)| write_pair(left, std::slice::from_ref(right))).collect()),
        ),
        Kind::Parts { parts, any_order, ask } => {
            let written = parts.iter().map(|part| match part.label.as_str() {
                "" => write_list(&part.accept),
                label => write_pair(label, &part.accept),
            });
            let key = Key { options: written.collect(), ..answer(ask.map_or_default(|ask| ask.to_string())) };
            (if *any_order { Form::AnyOrder } else { Form::Parts }, key)
        }
        Kind::Poll { options } => (Form::Poll, listed(options.clone())),
        Kind::Slide => (Form::Slide, Key::default()),
    }
}

/// Options have letters. A long list of answers goes on in numbers.
fn place_name(at: usize) -> String {
    ('A'..='L').nth(at).map_or_else(|| at.saturating_add(1).to_string(), String::from)
}

fn write_questions(sheet: &mut Worksheet, quiz: &Quiz) -> Result<(), XlsxError> {
    let options = quiz.questions().map(|question| key(&question.kind).1.options.len()).fold(USUAL_OPTIONS, usize::max);
    let has_media = quiz.questions().any(|question| !QuestionMedia::cell(question).is_empty());
    let option_headings: Vec<_> = (0..options).map(|at| format!("Option {}", place_name(at))).collect();
    let columns = [("Round", 8), ("Type", 14), ("Question", 56), ("Answer", 22), ("Also accept", 20)]
        .into_iter()
        .chain(option_headings.iter().map(|heading| (heading.as_str(), 20)))
        .chain([("Right option", 13), ("Points", 8), ("Seconds", 9), ("Notes", 36), ("Fact", 36)])
        .chain(has_media.then_some(("Media", 60)));
    write_headings(sheet, 0, columns)?;

    let mut row = 1;
    for (number, round) in (1_usize..).zip(&quiz.rounds) {
        for question in &round.questions {
            let (form, mut key) = key(&question.kind);
            key.options.resize(options, String::new());
            let cells = [number.to_string(), form.name().into(), question.prompt.clone(), key.answer, key.also_accept]
                .into_iter()
                .chain(key.options)
                .chain([key.right, question.points.to_string(), question.seconds.to_string()])
                .chain([question.notes.clone(), question.fact.clone(), QuestionMedia::cell(question)]);
            write_row(sheet, row, cells)?;
            row += 1;
        }
    }
    if let Some(tie_break) = &quiz.tie_break {
        write_row(sheet, row, ["", Form::TieBreak.name(), &tie_break.prompt, &tie_break.value.to_string()])?;
    }
    let types = DataValidation::new().allow_list_strings(&Form::GUIDE.map(|(_, name, _)| name))?;
    sheet.add_data_validation(1, 1, row + SPARE_ROWS, 1, &types)?.set_freeze_panes(1, 0)?;
    Ok(())
}

fn write_rounds(sheet: &mut Worksheet, quiz: &Quiz) -> Result<(), XlsxError> {
    write_headings(sheet, 2, ROUND_HEADINGS.into_iter().zip([12, 40, 10, 10, 10, 17]))?;
    write_row(sheet, 0, [TITLE_LABEL, &quiz.title])?;
    for (number, Round { title, style, scoring, handout, break_minutes, .. }) in (1_u32..).zip(&quiz.rounds) {
        let handout = if *handout { "Yes" } else { "No" };
        let cells = [
            number.to_string(),
            title.clone(),
            format!("{style:?}"),
            format!("{scoring:?}"),
            handout.into(),
            break_minutes.to_string(),
        ];
        write_row(sheet, number + 2, cells)?;
    }
    Ok(())
}

fn write_help(sheet: &mut Worksheet) -> Result<(), XlsxError> {
    let general = [
        (
            "(left empty)",
            "A row with options is a Choice, and any other is Typed. Points, Seconds, Notes and Fact can be left empty too.",
        ),
        ("", ""),
        ("Round", "A number from the Rounds sheet, or a new round's name. Left empty, it is the round above."),
        ("Style", "On the Rounds sheet: Timed gives each question a countdown. Sheet lets teams edit until pens down."),
        ("Scoring", "Flat, Speed (quicker answers earn more) or Wager (teams stake points first)."),
        ("Handout", "Yes shows all of a Sheet round's questions at once."),
    ];
    write_headings(sheet, 0, [("Type", 16), ("What goes where", 100)])?;
    let forms = Form::GUIDE.into_iter().map(|(_, name, help)| (name, help));
    (1..).zip(forms.chain(general)).try_for_each(|(row, (name, help))| write_row(sheet, row, [name, help]))
}

/// Whole columns are formatted as text, so that a host who types 007, 1/2 or =1+1 keeps it.
fn write_headings<'a>(
    sheet: &mut Worksheet,
    row: u32,
    columns: impl IntoIterator<Item = (&'a str, u8)>,
) -> Result<(), XlsxError> {
    let text = Format::new().set_num_format("@").set_text_wrap().set_align(FormatAlign::Top);
    let bold = Format::new().set_bold().set_background_color("#FFE3A8");
    for (column, (heading, width)) in (0..).zip(columns) {
        sheet.set_column_width(column, width)?.set_column_format(column, &text)?;
        sheet.write_string_with_format(row, column, heading, &bold)?;
    }
    Ok(())
}

/// Always as strings, so that nothing a user wrote can become a formula.
fn write_row(
    sheet: &mut Worksheet,
    row: u32,
    cells: impl IntoIterator<Item = impl Into<String>>,
) -> Result<(), XlsxError> {
    (0..).zip(cells).try_for_each(|(column, cell)| sheet.write_string(row, column, cell).map(drop))
}
