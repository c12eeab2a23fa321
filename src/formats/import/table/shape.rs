//! What a column holds, judged by its cells.

use std::collections::HashSet;

use super::{headings, row::Cells};
use crate::{
    domain::limits,
    formats::import::{
        collector::Reading,
        grid::{Origin, Row},
        key,
        wording::{asks, is_title_like, number},
    },
    views::import::Role,
};

/// Enough rows to judge by.
const SAMPLE_ROWS: usize = 500;

/// The roles in a table with no known headings, and whether its first row is headings all the same.
/// The reading is an error where the roles are only a start for the host.
pub fn guess(rows: &[Row], width: usize, is_alone: bool) -> (Vec<Role>, bool, Reading<()>) {
    let mut roles = vec![Role::Ignore; width];
    let rows: Vec<_> = rows.iter().filter(|row| row.filled().count() > 1).take(SAMPLE_ROWS).collect();
    let asking = |at: usize| rows.iter().filter(|row| asks(row.cell(at))).count();
    let length = |at: usize| rows.iter().map(|row| row.cell(at).split_whitespace().count()).sum::<usize>();
    let question = (0..width).rev().max_by_key(|&at| (asking(at), length(at)));
    let is_question =
        |&at: &usize| asking(at) * 3 >= rows.len().max(1) || is_alone && length(at) >= 4 * rows.len().max(1);
    let Some(question) = question.filter(is_question) else {
        return (roles, false, Err("No column is headed \"Question\" or reads like questions.".into()));
    };
    roles[question] = Role::Question;

    let first = rows[0].cell(question);
    let is_headed = rows.len() > 1
        && is_title_like(first)
        && first.split_whitespace().count() <= 2
        && rows[0].filled().all(|(_, cell)| is_title_like(cell) || cell == "#");
    let body = &rows[usize::from(is_headed)..];
    let cells = |at: usize| body.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty());
    let used = |at: &usize| cells(*at).next().is_some();
    let is_numbering = |at: usize| cells(at).all(|cell| number(cell).is_some());
    let distinct = |at: usize| cells(at).collect::<HashSet<_>>().len();
    let repeats = |at: usize| distinct(at) * 2 <= body.len();

    let is_category = |at: usize| distinct(at) * 4 <= body.len();
    let before: Vec<_> = (0..question).filter(|at| used(at) && !is_numbering(*at)).collect();
    let after: Vec<_> = (question + 1..width).filter(used).collect();
    // A key stands beside its options, fits every row, and varies: a column of ones could be points.
    let options_of = |place: usize| {
        let options = if place == 0 { &after[1..] } else { &after[..place] };
        let fits = |row: &&Row| {
            let (key, options) =
                (row.cell(after[place]), options.iter().map(|&at| row.cell(at).to_owned()).collect::<Vec<_>>());
            key::by_text(key, &options).or_else(|| key::by_position(key, &options, 1)).is_some()
        };
        let is_plausible = (2..=limits::OPTIONS).contains(&options.len())
            && distinct(after[place]) > 1
            && options.iter().all(|&at| is_category(at) == is_category(options[0]) || cells(at).count() < body.len());
        (is_plausible && body.iter().all(fits)).then(|| (after[place], options))
    };
    let found = match (&before[..], &after[..]) {
        (_, &[only]) => Some((only, &[][..])),
        (&[only], []) if !repeats(only) => Some((only, &[][..])),
        _ => <[_; 1]>::try_from((0..after.len()).filter_map(options_of).collect::<Vec<_>>()).ok().map(|[only]| only),
    };
    let Some((answer, options)) = found.filter(|&(answer, _)| asking(answer) * 2 < body.len()) else {
        return (
            roles,
            is_headed,
            Err("No column is headed \"Answer\", and it is not clear which holds the answers.".into()),
        );
    };
    options.iter().for_each(|&at| roles[at] = Role::Option);
    if let Some(&round) = before.iter().find(|&&at| repeats(at)) {
        roles[round] = Role::Round;
    }
    roles[answer] = Role::Answer;
    (roles, is_headed, Ok(()))
}

/// How many rows' answers can be read in just one way, or in none.
#[derive(Default)]
struct Evidence {
    text: usize,
    position: usize,
    neither: usize,
    /// Keys that work only if the first option is 0, or only if it is 1.
    from_zero: usize,
    from_one: usize,
    numbers: usize,
}

/// Narrows `Role::Answer` to what the whole column shows it to be. Gives a note if that is worth a look, and an error if
/// the host must choose.
pub fn settle_answers(
    roles: &mut [Role],
    headings: Option<&Row>,
    body: &[Row],
    origin: Origin,
) -> Reading<Option<&'static str>> {
    let find = |wanted: Role| roles.iter().position(|&role| role == wanted);
    let Some(column) = find(Role::RightOption).or(find(Role::Answer)) else { return Ok(None) };
    let heading = headings.map_or("", |row| row.cell(column));
    let seen = evidence(roles, &headings::reading_order(headings, roles.len()), column, body);
    if origin == Origin::Records
        && headings::name(heading).starts_with("solution")
        && seen.numbers > 0
        && seen.text <= seen.from_zero
    {
        roles[column] = Role::RightOptionFromZero;
        return Ok(None);
    }
    // Kahoot, Blooket and Quizizz give positions, even when the options are numbers.
    let is_quizizz = headings.is_some_and(|row| row.cells.iter().any(|cell| headings::name(cell) == "time in seconds"));
    let is_known_tool = is_quizizz || heading.to_lowercase().contains("answer(s)");
    if seen.text == 0 && seen.from_zero > 0 && seen.from_one == 0 && !is_known_tool && seen.neither == 0 {
        roles[column] = Role::RightOptionFromZero;
        return Ok(Some("Some answers are 0, so options were counted from 0."));
    }
    if seen.text == 0 && seen.numbers > 0 && origin == Origin::Records && seen.from_one == 0 && seen.position > 0 {
        roles[column] = Role::Ignore;
        return Err("It is not clear whether the answers count options from 0 or from 1.".into());
    }
    if roles[column] == Role::RightOption {
        return Ok(None);
    }
    if seen.text == 0 && seen.neither > seen.position.max(1) && !is_known_tool {
        for role in roles.iter_mut() {
            *role = match *role {
                Role::Option => Role::WrongOption,
                Role::Options => Role::WrongOptions,
                other => other,
            };
        }
        return Ok(Some("No answer is among its options, so the options were read as the wrong ones."));
    }
    roles[column] = match (seen.text, seen.position) {
        (0, 1..) => Role::RightOption,
        (0, 0) if is_known_tool => Role::RightOption,
        (1.., 0) => Role::AnswerText,
        _ => Role::Answer,
    };
    Ok(None)
}

fn evidence(roles: &[Role], order: &[usize], column: usize, body: &[Row]) -> Evidence {
    let mut seen = Evidence::default();
    for row in body {
        let cells = Cells { row, roles, order };
        let (key, options) = (row.cell(column), cells.options());
        if key.is_empty() || options.iter().all(String::is_empty) || !cells.may_be_choice() {
            continue;
        }
        let [from_zero, from_one] = [0, 1].map(|first| key::by_position(key, &options, first));
        let is_text = key::by_text(key, &options).is_some();
        seen.numbers += usize::from(from_zero != from_one);
        match (is_text, from_zero.is_some(), from_one.is_some()) {
            (true, false, false) => seen.text += 1,
            (true, _, false) => seen.text += usize::from(key != "0"),
            (true, _, true) => {}
            (false, true, false) => seen.from_zero += 1,
            (false, fits_from_zero, true) => {
                seen.position += 1;
                seen.from_one += usize::from(!fits_from_zero);
            }
            (false, false, false) => seen.neither += usize::from(key::positions(key, 1).is_none()),
        }
    }
    seen
}
