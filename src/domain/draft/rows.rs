//! A question's options, spellings, items, pairs or parts, edited alike as rows of one or two cells.

use crate::domain::{
    limits,
    media::Media,
    quiz::{Kind, Question},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An option, a spelling, an item, a pair's left side, or a part's spellings with a line for each.
    Main,
    /// A pair's right side, or a part's label.
    Other,
}

/// Runs `$body` on whichever list the kind has.
macro_rules! with_list {
    ($kind:expr, |$list:ident| $body:expr) => {
        match $kind {
            Kind::Choice { options: $list, .. }
            | Kind::Multi { options: $list, .. }
            | Kind::Poll { options: $list }
            | Kind::Text { accept: $list }
            | Kind::Order { items: $list } => $body,
            Kind::Match { pairs: $list } => $body,
            Kind::Parts { parts: $list, .. } => $body,
            Kind::TrueFalse { .. } | Kind::Number { .. } | Kind::Slide => Default::default(),
        }
    };
}

pub fn count(kind: &Kind) -> usize {
    with_list!(kind, |list| list.len())
}

pub fn least(kind: &Kind) -> usize {
    if matches!(kind, Kind::Text { .. } | Kind::Parts { .. }) { 1 } else { 2 }
}

pub fn most(kind: &Kind) -> usize {
    if matches!(kind, Kind::Text { .. } | Kind::Parts { .. }) { limits::ACCEPTED_ANSWERS } else { limits::OPTIONS }
}

pub fn text(kind: &Kind, row: usize, cell: Cell) -> String {
    let text = match (kind, cell) {
        (Kind::Text { accept: lines } | Kind::Order { items: lines }, Cell::Main) => lines.get(row).cloned(),
        (Kind::Match { pairs }, Cell::Main) => pairs.get(row).map(|pair| pair.0.clone()),
        (Kind::Match { pairs }, Cell::Other) => pairs.get(row).map(|pair| pair.1.clone()),
        (Kind::Parts { parts, .. }, Cell::Main) => parts.get(row).map(|part| part.accept.join("\n")),
        (Kind::Parts { parts, .. }, Cell::Other) => parts.get(row).map(|part| part.label.clone()),
        (_, Cell::Main) => kind.options().get(row).cloned(),
        (_, Cell::Other) => None,
    };
    text.unwrap_or_default()
}

/// The first line of each row's main cell.
pub(super) fn first_cells(kind: &Kind) -> Vec<String> {
    (0..count(kind)).map(|row| text(kind, row, Cell::Main).lines().next().unwrap_or_default().to_owned()).collect()
}

pub fn set_text(kind: &mut Kind, row: usize, cell: Cell, text: String) {
    if row >= count(kind) {
        return;
    }
    match (kind, cell) {
        (Kind::Match { pairs }, Cell::Main) => pairs[row].0 = text,
        (Kind::Match { pairs }, Cell::Other) => pairs[row].1 = text,
        (Kind::Parts { parts, .. }, Cell::Main) => parts[row].accept = text.split('\n').map(str::to_owned).collect(),
        (Kind::Parts { parts, .. }, Cell::Other) => parts[row].label = text,
        (
            Kind::Choice { options: lines, .. }
            | Kind::Multi { options: lines, .. }
            | Kind::Poll { options: lines }
            | Kind::Text { accept: lines }
            | Kind::Order { items: lines },
            _,
        ) => lines[row] = text,
        (Kind::TrueFalse { .. } | Kind::Number { .. } | Kind::Slide, _) => {}
    }
}

pub fn is_right(kind: &Kind, row: usize) -> bool {
    matches!(kind, Kind::Choice { correct, .. } | Kind::Multi { correct, .. } if correct.contains(&row))
}

pub fn toggle_right(kind: &mut Kind, row: usize) {
    let marked = (0..count(kind)).filter(|&at| is_right(kind, at) != (at == row)).collect();
    if let Kind::Choice { correct, .. } | Kind::Multi { correct, .. } = kind {
        *correct = marked;
    }
}

pub fn picture(question: &Question, row: usize) -> Option<&Media> {
    question.option_media.get(row)?.as_ref()
}

pub fn set_picture(question: &mut Question, row: usize, picture: Option<Media>) {
    question.option_media.resize(question.kind.options().len(), None);
    if let Some(slot) = question.option_media.get_mut(row) {
        *slot = picture;
    }
    while question.option_media.last() == Some(&None) {
        question.option_media.pop();
    }
}

pub fn push(question: &mut Question) {
    if count(&question.kind) < most(&question.kind) {
        with_list!(&mut question.kind, |list| list.push(Default::default()));
    }
}

pub fn remove(question: &mut Question, row: usize) {
    rearrange(question, (0..count(&question.kind)).filter(|&at| at != row).collect());
}

pub fn swap(question: &mut Question, one: usize, other: usize) {
    let mut order: Vec<usize> = (0..count(&question.kind)).collect();
    if one.max(other) < order.len() {
        order.swap(one, other);
        rearrange(question, order);
    }
}

pub fn is_blank(question: &Question, row: usize) -> bool {
    [Cell::Main, Cell::Other].iter().all(|&cell| text(&question.kind, row, cell).is_empty())
        && picture(question, row).is_none()
}

/// Whether nothing has been put in this row or any after it.
pub fn is_blank_from(question: &Question, row: usize) -> bool {
    (row..count(&question.kind)).all(|row| is_blank(question, row))
}

/// Drops the unused rows at the end, leaving as many as the kind needs.
pub fn trim(question: &mut Question) {
    let rows = count(&question.kind);
    let kept = (least(&question.kind)..rows).find(|&row| is_blank_from(question, row)).unwrap_or(rows);
    rearrange(question, (0..kept).collect());
}

/// Keeps the rows in `order`. Each takes its mark and its picture along.
fn rearrange(question: &mut Question, order: Vec<usize>) {
    let before = question.clone();
    with_list!(&mut question.kind, |list| *list = order.iter().map(|&row| list[row].clone()).collect());
    if let Kind::Choice { correct, .. } | Kind::Multi { correct, .. } = &mut question.kind {
        *correct = (0..order.len()).filter(|&row| is_right(&before.kind, order[row])).collect();
    }
    question.option_media.clear();
    for (row, &was) in order.iter().enumerate() {
        set_picture(question, row, picture(&before, was).cloned());
    }
}
