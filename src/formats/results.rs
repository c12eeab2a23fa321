//! A night's results as a workbook or as CSV. What people typed is never a formula, a number or a date.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::{
    domain::{night::Night, points::Points},
    views::{corrections::LogEntry, results::Results},
};

/// In characters; wider text wraps.
const WIDEST_COLUMN: usize = 48;

enum Cell {
    Text(String),
    Number(f64),
    Empty,
}

fn text(text: impl Into<String>) -> Cell {
    Cell::Text(text.into())
}

fn count(count: usize) -> Cell {
    Cell::Number(count as f64)
}

fn points(points: Points) -> Cell {
    Cell::Number(points.to_f64())
}

struct Sheet {
    name: &'static str,
    headings: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

/// Everything that the files hold, taken from the night at one moment.
pub struct Report {
    table: Sheet,
    details: [Sheet; 3],
}

impl Report {
    pub fn of(night: &Night) -> Self {
        let results = Results::of(night);
        Self { table: table(&results), details: [questions(&results), answers(night, &results), corrections(night)] }
    }

    pub fn xlsx(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        // The text format keeps a cell text when someone edits it.
        let as_text = Format::new().set_num_format("@").set_text_wrap();
        let heading = as_text.clone().set_bold();
        for Sheet { name, headings, rows } in std::iter::once(&self.table).chain(&self.details) {
            let sheet = workbook.add_worksheet().set_name(*name)?.set_freeze_panes(1, 0)?;
            for (column, title) in (0_u16..).zip(headings) {
                sheet.write_string_with_format(0, column, title, &heading)?;
                let mut widest = title.chars().count().min(WIDEST_COLUMN / 3);
                for (row, cells) in (1..).zip(rows) {
                    match &cells[usize::from(column)] {
                        Cell::Text(text) => {
                            widest = widest.max(text.chars().count());
                            sheet.write_string_with_format(row, column, text, &as_text)?;
                        }
                        Cell::Number(number) => _ = sheet.write_number(row, column, *number)?,
                        Cell::Empty => {}
                    }
                }
                sheet.set_column_width(column, (widest.min(WIDEST_COLUMN) + 2) as f64)?;
            }
        }
        workbook.save_to_buffer()
    }

    /// The table by round. It starts with a byte-order mark, without which Excel does not read UTF-8.
    pub fn csv(&self) -> csv::Result<Vec<u8>> {
        let mut file = csv::Writer::from_writer(Vec::from("\u{feff}"));
        file.write_record(self.table.headings.iter().map(|heading| guarded(heading)))?;
        for row in &self.table.rows {
            file.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => guarded(text),
                Cell::Number(number) => number.to_string(),
                Cell::Empty => String::new(),
            }))?;
        }
        file.into_inner().map_err(|unflushed| unflushed.into_error().into())
    }
}

/// CSV has no types, so text that a spreadsheet would run or convert gets the apostrophe that means "text".
fn guarded(text: &str) -> String {
    let formula = text.starts_with(['=', '+', '-', '@']);
    let figures = text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_digit() || " .,:/-%eE()$£€".contains(letter));
    let truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if formula || figures || truth { format!("'{text}") } else { text.into() }
}

fn headings(fixed: &[&str]) -> Vec<String> {
    fixed.iter().map(|&heading| heading.into()).collect()
}

fn table(results: &Results) -> Sheet {
    let rows = results.rows.iter().map(|row| {
        let rank = row.rank.map_or(Cell::Empty, |rank| Cell::Number(rank.into()));
        let mut cells = vec![rank, text(row.team.shown(true)), text(&row.table)];
        cells.extend(row.rounds.iter().copied().map(points));
        cells.extend([
            row.joker.map_or(Cell::Empty, |round| count(round + 1)),
            points(row.adjustment),
            points(row.total),
        ]);
        cells
    });
    let all = [
        headings(&["Rank", "Team", "Table"]),
        results.rounds.clone(),
        headings(&["Joker round", "Adjustments", "Total"]),
    ];
    Sheet { name: "Results", headings: all.concat(), rows: rows.collect() }
}

fn questions(results: &Results) -> Sheet {
    let rows = results.questions.iter().map(|question| {
        let words = [&question.place, &question.prompt, &question.answer].map(text);
        let counts = [question.teams, question.right, question.partly_right, question.percent].map(count);
        words.into_iter().chain(counts).collect()
    });
    let headings = headings(&["Number", "Question", "Answer", "Teams", "Right", "Partly right", "Marks won (%)"]);
    Sheet { name: "Questions", headings, rows: rows.collect() }
}

fn answers(night: &Night, results: &Results) -> Sheet {
    let rows = results.rows.iter().map(|row| {
        let given = results.questions.iter().map(|question| night.answer_text(question.index, row.team.seat));
        std::iter::once(text(row.team.shown(true)))
            .chain(given.map(|answer| answer.map_or(Cell::Empty, text)))
            .collect()
    });
    let places = results.questions.iter().map(|question| question.place.clone());
    Sheet { name: "Answers", headings: std::iter::once("Team".into()).chain(places).collect(), rows: rows.collect() }
}

fn corrections(night: &Night) -> Sheet {
    let rows = night.log().iter().map(|entry| {
        let LogEntry { words, detail, undone, .. } = LogEntry::of(night, entry, str::to_owned);
        vec![text(words), text(detail), if undone { text("Undone") } else { Cell::Empty }]
    });
    Sheet { name: "Corrections", headings: headings(&["Correction", "Detail", "Undone"]), rows: rows.collect() }
}
