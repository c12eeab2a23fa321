//! Tables of questions, from any spreadsheet, delimited text or list of records.

mod headings;
mod own;
mod row;
mod shape;

use std::collections::HashSet;

use rust_xlsxwriter::column_number_to_name;

pub use self::headings::{known_headings, names_options, names_question};
use self::row::{Cells, Loss};
use super::{
    collector::{Collector, Reading},
    grid::{Grid, Origin, Row},
    wording::{self, asks, clean, excerpt, is_title_like, names_round, pattern, round_number, words},
};
use crate::{
    domain::{limits, text},
    formats::own_workbook::{Form, HELP_SHEET},
    views::import::{Assignment, Column, Role, Table},
};

const EXAMPLES: usize = 3;
const ADVICE: &str = "To have this table read, say which column is which on the import page, or change its headings.";

pub fn read(mut grids: Vec<Grid>, collector: &mut Collector) {
    let rounds = grids.iter().position(own::is_rounds_sheet).map(|at| grids.remove(at));
    if let Some(rounds) = &rounds {
        own::read_rounds(rounds, collector);
        grids.retain(|grid| grid.name != HELP_SHEET);
    }
    for grid in &mut grids {
        if rounds.is_none() {
            grid.rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = clean(cell));
        }
        grid.rows.retain(|row| row.filled().next().is_some());
    }
    grids.retain(|grid| !grid.rows.is_empty());
    for (number, grid) in grids.iter().enumerate() {
        Sheet { grid, number, is_alone: grids.len() == 1, is_exact: rounds.is_some() }.read(collector);
    }
}

#[derive(Clone, Copy)]
struct Sheet<'a> {
    grid: &'a Grid,
    number: usize,
    is_alone: bool,
    /// Part of our own workbook.
    is_exact: bool,
}

/// A sheet's rows, divided at its headings.
#[derive(Clone, Copy)]
struct Layout<'a> {
    above: &'a [Row],
    headings: Option<&'a Row>,
    body: &'a [Row],
}

impl<'a> Sheet<'a> {
    fn read(self, collector: &mut Collector) {
        let width = self.grid.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let (assignment, verdict) = match collector.assignment(self.number) {
            Some(mut chosen) => {
                chosen.roles.resize(width, Role::Ignore);
                (chosen, Ok(None))
            }
            None => self.understand(width),
        };
        let layout = self.layout(assignment.headed);
        let place = if self.is_alone { String::new() } else { format!("Sheet \"{}\"", excerpt(&self.grid.name)) };
        match verdict.and_then(|note| require_enough(&assignment.roles).map(|()| note)) {
            Ok(note) => {
                note.into_iter().for_each(|note| collector.note(&place, "", note));
                note_other_questions(layout, &assignment.roles, &place, collector);
                self.read_rows(layout, &assignment.roles, collector);
            }
            Err(doubt) => collector.note(&place, "", format!("{doubt} {ADVICE}")),
        }
        let name = if self.is_alone { String::new() } else { excerpt(&self.grid.name) };
        collector.show_table(Table { name, assignment, columns: columns(layout, width) });
    }

    fn known_headings_at(self) -> Option<usize> {
        let opening = || self.grid.rows.iter().take(limits::IMPORT_HEADING_ROWS);
        let names_question = |row: &Row| row.filled().count() > 1 && row.filled().any(|(_, cell)| names_question(cell));
        match self.grid.origin {
            Origin::Records => Some(0),
            _ => opening().position(|row| known_headings(&row.cells) > 0).or_else(|| {
                opening().take_while(|row| !row.filled().any(|(_, cell)| asks(cell))).position(names_question)
            }),
        }
    }

    fn layout(self, is_headed: bool) -> Layout<'a> {
        let rows = &self.grid.rows[..];
        let first_wide = || rows.iter().position(|row| row.filled().count() > 1);
        match is_headed.then(|| self.known_headings_at().or_else(first_wide).unwrap_or(0)) {
            Some(at) => Layout { above: &rows[..at], headings: rows.get(at), body: &rows[at + 1..] },
            None => Layout { above: &[], headings: None, body: rows },
        }
    }

    fn understand(self, width: usize) -> (Assignment, Reading<Option<&'static str>>) {
        let known =
            self.known_headings_at().map(|at| headings::roles(&self.grid.rows[at], &self.grid.rows[at + 1..], width));
        let (mut roles, headed, verdict) = match known {
            Some(roles) => (roles, true, Ok(())),
            None => shape::guess(&self.grid.rows, width, self.is_alone),
        };
        let Layout { headings, body, .. } = self.layout(headed);
        if let Some(round) = roles.iter().position(|&role| role == Role::Round).filter(|_| !self.is_exact) {
            // A random draw from a question bank would make a round of nearly every question.
            let most = if self.grid.origin == Origin::Records { body.len().div_ceil(3) } else { limits::QUIZ_ROUNDS };
            let is_category = headings.is_none_or(|row| !headings::name(row.cell(round)).starts_with("round"));
            if is_category && body.iter().map(|row| row.cell(round)).collect::<HashSet<_>>().len() > most {
                roles[round] = Role::Ignore;
            }
        }
        let verdict = verdict.and_then(|()| match self.is_exact {
            true => Ok(None),
            false => shape::settle_answers(&mut roles, headings, body, self.grid.origin),
        });
        (Assignment { table: self.number, headed, roles }, verdict)
    }

    fn read_rows(self, layout: Layout, roles: &[Role], collector: &mut Collector) {
        let is_repeat = |row: &Row| layout.headings.is_some_and(|headings| repeats_headings(row, headings, roles));
        let above = layout.above.last().and_then(lone_cell).map(|(_, title)| title);
        let above = above.filter(|title| round_number(title).is_some() || layout.body.iter().skip(1).any(is_repeat));
        let is_named = !self.is_alone
            && !pattern!(r"(?i)^((sheet|tabelle|blad|feuil|hoja|лист)\w* ?\d+|questions|create a quiz)$")
                .is_match(&self.grid.name);
        collector.start_round(above.map(heading_title).as_deref().unwrap_or(if is_named {
            &self.grid.name
        } else {
            ""
        }));
        let order = headings::reading_order(layout.headings, roles.len());
        let has_letter_keys = row::has_letter_keys(layout.body.iter().map(|row| Cells { row, roles, order: &order }));
        let mut has_heading_rows = above.is_some();
        for (at, row) in layout.body.iter().enumerate() {
            let cells = Cells { row, roles, order: &order };
            let (place, prompt) = (place(self.grid, row, !self.is_alone), cells.get(Role::Question));
            let stands_apart = at == 0 || has_heading_rows || layout.body[at - 1].number + 1 < row.number;
            if !self.is_exact && is_repeat(row) {
                continue;
            }
            if let Some(title) =
                round_heading(cells, stands_apart).filter(|_| !self.is_exact && at + 1 < layout.body.len())
            {
                has_heading_rows = true;
                collector.start_round(&heading_title(title));
                continue;
            }
            self.enter_round(cells.get(Role::Round), collector);
            if prompt.is_empty() && !cells.has_answers() && cells.get(Role::Media).is_empty() {
                continue;
            }
            if self.overflows(cells, layout.headings) {
                collector.skip(
                    &place,
                    prompt,
                    "It has more cells than there are headings. Put quotes around text that holds the separator.",
                );
            } else if cells.form() == Some(Form::TieBreak) {
                collector.set_tie_break(&place, cells.tie_break());
            } else {
                self.read_question(cells, has_letter_keys, &place, collector);
            }
        }
    }

    fn read_question(self, cells: Cells, has_letter_keys: bool, place: &str, collector: &mut Collector) {
        let (prompt, mut losses) = (cells.get(Role::Question), Vec::new());
        let reading = cells.question(self.is_exact, has_letter_keys, &mut losses);
        for loss in losses.into_iter().filter(|_| reading.is_ok()) {
            match loss {
                Loss::Media(name) => collector.lost_media(place, prompt, &name),
                Loss::Setting(reason) => collector.note(place, prompt, reason),
            }
        }
        if reading.is_ok() && cells.seconds().is_some() {
            collector.saw_timing();
        }
        collector.add(place, prompt, reading);
    }

    /// An empty cell continues the round above, as under a merged cell.
    fn enter_round(self, label: &str, collector: &mut Collector) {
        if !text::is_blank(label) {
            let key = if self.is_exact { round_key(label) } else { format!("{}/{}", self.number, round_key(label)) };
            let title = wording::number(label).map_or(label.into(), |number| format!("Round {number}"));
            collector.enter_round(key, &title);
        }
    }

    fn overflows(self, cells: Cells, headings: Option<&Row>) -> bool {
        let is_past = |headings: &Row| {
            cells.row.filled().any(|(at, _)| at >= headings.cells.len() && cells.roles[at] == Role::Ignore)
        };
        self.grid.origin == Origin::Punctuated && headings.is_some_and(is_past)
    }
}

/// Rounds are sometimes laid side by side.
fn note_other_questions(layout: Layout, roles: &[Role], place: &str, collector: &mut Collector) {
    for (at, heading) in layout.headings.into_iter().flat_map(Row::filled) {
        if roles[at] == Role::Ignore && names_question(heading) && layout.body.iter().any(|row| asks(row.cell(at))) {
            let column = column_number_to_name(at as u16);
            collector.note(
                place,
                "",
                format!("Column {column} holds questions too, and was left out. Move them below the others."),
            );
        }
    }
}

fn require_enough(roles: &[Role]) -> Reading<()> {
    let answers = [Role::Answer, Role::AnswerText, Role::RightOption, Role::RightOptionFromZero, Role::Kind];
    if !roles.contains(&Role::Question) {
        Err("No column holds the questions.".into())
    } else if !roles.iter().any(|role| answers.contains(role)) {
        Err("No column holds the right answers.".into())
    } else {
        Ok(())
    }
}

fn place(grid: &Grid, row: &Row, with_sheet: bool) -> String {
    match grid.origin {
        Origin::Records => format!("Question {}", row.number),
        _ if with_sheet => format!("Sheet \"{}\", row {}", excerpt(&grid.name), row.number),
        _ => format!("Row {}", row.number),
    }
}

/// The same for labels that differ only in letter case, accents or a final full stop.
fn round_key(label: &str) -> String {
    match wording::number(label) {
        Some(number) => format!("number {number}"),
        None => format!("name {}", text::unaccented(label.trim_end_matches('.'))),
    }
}

/// Headings again, or Quizizz's row of help.
fn repeats_headings(row: &Row, headings: &Row, roles: &[Role]) -> bool {
    let column = roles.iter().position(|&role| role == Role::Question).unwrap_or_default();
    let (written, heading) = (row.cell(column), headings.cell(column));
    let same = row.filled().filter(|&(at, cell)| cell.eq_ignore_ascii_case(headings.cell(at))).count();
    same > 1 && written.eq_ignore_ascii_case(heading)
        || row.number == headings.number + 1 && words(written).starts_with("text of the question")
}

fn lone_cell(row: &Row) -> Option<(usize, &str)> {
    let mut filled = row.filled();
    filled.next().filter(|_| filled.next().is_none())
}

/// A row that only names the next round. In the question column it could be a question that lacks its answer, so
/// there it must say "Round", or be a short title that `stands_apart`.
fn round_heading<'a>(cells: Cells<'a>, stands_apart: bool) -> Option<&'a str> {
    let (at, title) = lone_cell(cells.row).filter(|_| !cells.roles.contains(&Role::Round))?;
    let is_heading = match cells.roles[at] {
        _ if names_round(title) => true,
        _ if asks(title) => false,
        Role::Question => {
            stands_apart
                && is_title_like(title)
                && !pattern!(r"(?i)^(name|who|what|which|where|when|how)\b").is_match(title)
        }
        Role::Ignore => title.contains(char::is_alphabetic) && cells.roles[at..].contains(&Role::Question),
        _ => false,
    };
    is_heading.then_some(title)
}

fn heading_title(written: &str) -> String {
    wording::split_points(written.trim_start_matches(['#', ' '])).0.into_owned()
}

fn columns(layout: Layout, width: usize) -> Vec<Column> {
    let column = |at: usize| {
        let filled = layout.body.iter().map(|row| row.cell(at)).filter(|cell| !cell.is_empty());
        Column {
            at,
            letter: column_number_to_name(at as u16),
            heading: excerpt(layout.headings.map_or("", |row| row.cell(at))),
            examples: filled.take(EXAMPLES).map(excerpt).collect(),
        }
    };
    (0..width).map(column).filter(|column| !column.examples.is_empty()).collect()
}
