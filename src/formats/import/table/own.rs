//! The sheet of our own workbook that holds the quiz's title and each round's settings.

use crate::{
    domain::{limits, quiz::Round},
    formats::{
        import::{
            collector::{Collector, Reading},
            grid::{Grid, Row},
            wording::{excerpt, number, truth, words},
        },
        own_workbook::{ROUND_HEADINGS, TITLE_LABEL},
    },
};

fn is_headings(row: &Row) -> bool {
    ROUND_HEADINGS.iter().enumerate().all(|(at, heading)| row.cell(at).trim().eq_ignore_ascii_case(heading))
}

pub fn is_rounds_sheet(grid: &Grid) -> bool {
    grid.rows.iter().take(limits::IMPORT_HEADING_ROWS).any(is_headings)
}

pub fn read_rounds(grid: &Grid, collector: &mut Collector) {
    let title = grid.rows.iter().find(|row| row.cell(0) == TITLE_LABEL).map_or("", |row| row.cell(1));
    collector.set_exact_title(title.into());
    for row in grid.rows.iter().skip_while(|row| !is_headings(row)).skip(1) {
        let plain = Round { title: row.cell(1).into(), ..Round::default() };
        let round = with_settings(plain.clone(), row).unwrap_or_else(|reason| {
            collector.note(
                &super::place(grid, row, true),
                row.cell(1),
                format!("{reason} The round is timed and flat."),
            );
            plain
        });
        let name = Some(row.cell(1)).filter(|title| number(title).is_none());
        collector.add_round(round, [row.cell(0)].into_iter().chain(name).map(super::round_key));
    }
}

fn with_settings(round: Round, row: &Row) -> Reading<Round> {
    fn setting<T: Default>(row: &Row, at: usize, read: impl Fn(&str) -> Option<T>) -> Reading<T> {
        match row.cell(at).trim() {
            "" => Ok(T::default()),
            cell => read(cell)
                .ok_or_else(|| format!("\"{}\" is not understood under {}.", excerpt(cell), ROUND_HEADINGS[at])),
        }
    }
    fn named<T: serde::de::DeserializeOwned>(cell: &str) -> Option<T> {
        serde_json::from_value(words(cell).into()).ok()
    }
    Ok(Round {
        style: setting(row, 2, named)?,
        scoring: setting(row, 3, named)?,
        handout: setting(row, 4, truth)?,
        break_minutes: setting(row, 5, |cell| cell.parse().ok())?,
        ..round
    })
}
