//! Gathers lines into entries, and entries into lists. An entry is a question, a listed answer or a stray paragraph.

use super::{
    hints::ends_question,
    lines::Line,
    marks::{Mark, after_extra_label},
};
use crate::formats::import::wording::{asks, is_title_like, pattern};

/// How far to look for what a line is leading up to.
const LOOKAHEAD: usize = 6;

#[derive(Debug, Default)]
pub struct Entry {
    pub line: usize,
    pub last_line: usize,
    /// Whether it opens with a number, a bullet or `Q:`.
    pub is_marked: bool,
    pub number: Option<u32>,
    pub lines: Vec<String>,
    /// The bold words that end its text, after a whole sentence.
    pub bold_ending: Option<String>,
    pub options: Vec<Choice>,
    pub answer: Option<String>,
    pub notes: Vec<String>,
    pub fact: String,
    pub pictures: Vec<String>,
    /// Why it cannot be used.
    pub fault: Option<String>,
    indent: usize,
    has_question_mark: bool,
}

#[derive(Debug)]
pub struct Choice {
    pub text: String,
    pub is_lettered: bool,
    pub is_ticked: bool,
    pub is_bold: bool,
}

/// Entries that stand together under one heading.
#[derive(Debug, Default)]
pub struct List {
    /// The headings since the list before.
    pub headings: Vec<String>,
    pub entries: Vec<Entry>,
}

impl Entry {
    pub fn item(line: usize, text: String) -> Self {
        Self { line, is_marked: true, lines: vec![text], ..Self::default() }
    }

    pub fn text(&self) -> String {
        self.lines.join(" ")
    }

    /// With any items under it, as parts of its text.
    pub fn whole_text(&self) -> String {
        [self.text()]
            .into_iter()
            .chain(self.options.iter().map(|option| option.text.clone()))
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn asks(&self) -> bool {
        self.has_question_mark
    }

    /// Running text, rather than a question or an item.
    pub fn is_paragraph(&self) -> bool {
        !self.is_marked && !self.asks() && self.options.is_empty() && self.answer.is_none()
    }

    /// A tie-breaker or a bonus, outside its round's numbering.
    pub fn is_extra(&self) -> bool {
        self.is_marked
            && self.number.is_none()
            && self.lines.first().is_some_and(|first| after_extra_label(first).is_some())
    }

    fn push_line(&mut self, Line { text, bold_ending, .. }: &Line) {
        self.bold_ending.clone_from(bold_ending);
        self.has_question_mark |= asks(text);
        self.lines.extend((!text.is_empty()).then(|| text.to_owned()));
    }

    fn ends_in_question(&self) -> bool {
        self.asks() && self.lines.last().is_some_and(|last| ends_question(last))
    }

    /// Whether an unnumbered question already has what looks like its answer.
    pub fn seems_answered(&self) -> bool {
        match &self.lines[..] {
            _ if self.asks() => !self.ends_in_question(),
            [.., before, last] => before.ends_with(['.', ':', '!']) && is_title_like(last),
            [only] => only.ends_with(')'),
            [] => false,
        }
    }

    /// Too short to be a line that wrapped, above a question that starts afresh.
    fn is_title_for(&self, line: &Line) -> bool {
        let is_short = |only: &str| is_title_like(only) && only.split_whitespace().count() <= 3 && !only.ends_with(':');
        matches!(&self.lines[..], [only] if is_short(only))
            && asks(&line.text)
            && line.text.starts_with(char::is_uppercase)
    }

    fn push_option(&mut self, line: &Line) {
        let tick = pattern!(r"(?i)^\[x\]\s*|\s*(?:[✓✔✅]\x{fe0f}?|\(correct\))$");
        let text = pattern!(r"^\[ \]\s*").replace(&tick.replace(&line.text, ""), "").into_owned();
        let is_lettered = matches!(line.mark, Mark::Option(_));
        self.options.push(Choice { text, is_lettered, is_ticked: tick.is_match(&line.text), is_bold: line.is_bold });
    }

    /// Takes `line` if it belongs to this entry. `leads_to` is the next mark after it that is not plain.
    fn absorb(&mut self, line: &Line, leads_to: Option<Mark>) -> bool {
        let is_nested = line.indent >= self.indent + 2 && !line.text.is_empty();
        let is_open = self.answer.is_none();
        match line.mark {
            Mark::Picture => self.pictures.push(line.text.clone()),
            Mark::Explanation => self.fact.clone_from(&line.text),
            Mark::Answer if is_open => self.answer = Some(line.text.clone()),
            Mark::Plain | Mark::Bullet | Mark::Option(_) if self.answer.as_deref() == Some("") && !asks(&line.text) => {
                self.answer = Some(line.text.clone())
            }
            Mark::Option(at) if is_open && at == self.options.len() => self.push_option(line),
            Mark::Option(at) if is_open && !self.options.is_empty() && at > 0 => {
                self.fault = Some("Its options are not lettered in order.".into());
            }
            Mark::Item(Some(_)) | Mark::Bullet if is_open && is_nested && self.number.is_some() => {
                self.push_option(line)
            }
            Mark::Bullet
                if is_open
                    && !asks(&line.text)
                    && (is_nested || self.number.is_some() || !self.is_marked && self.asks()) =>
            {
                self.push_option(line)
            }
            Mark::Option(1..) if is_open && !line.follows_gap => {
                self.fault = Some("Its options do not start at A.".into())
            }
            Mark::Plain => return self.absorb_plain(line, is_nested, leads_to),
            _ => return false,
        }
        true
    }

    fn absorb_plain(&mut self, line: &Line, is_nested: bool, leads_to: Option<Mark>) -> bool {
        let is_wrapped = !line.follows_gap && line.text.starts_with(char::is_lowercase) && !asks(&line.text);
        let opens_question = asks(&line.text) || matches!(leads_to, Some(Mark::Option(0) | Mark::Answer));
        if let Some(answer) = &mut self.answer {
            if opens_question || line.follows_gap && !is_nested {
                return false;
            } else if is_wrapped {
                answer.extend([" ", &line.text]);
            } else {
                self.notes.push(line.text.clone());
            }
            return true;
        }
        let count = self.options.len();
        if let Some(option) = self.options.last_mut() {
            let goes_on = leads_to == Some(Mark::Option(count)) || leads_to == Some(Mark::Answer) && !asks(&line.text);
            let belongs = is_nested && self.is_marked
                || !line.follows_gap && (goes_on || is_wrapped && leads_to != Some(Mark::Option(0)));
            if belongs {
                option.text.extend([" ", &line.text]);
            }
            return belongs;
        }
        let answers_it = self.ends_in_question() && !asks(&line.text);
        let belongs = match (self.is_marked, line.follows_gap) {
            (true, false) => true,
            (true, true) => {
                is_nested || self.lines.is_empty() || answers_it || !self.asks() && leads_to == Some(Mark::Option(0))
            }
            (false, true) => answers_it && !opens_question,
            (false, false) if self.ends_in_question() => answers_it,
            (false, false) if self.is_title_for(line) => false,
            (false, false) => {
                is_wrapped
                    || !self.seems_answered()
                    || !self.asks() && matches!(leads_to, Some(Mark::Option(0) | Mark::Answer))
            }
        };
        if belongs {
            self.push_line(line);
        }
        belongs
    }
}

pub fn lists(lines: &[Line]) -> Vec<List> {
    let mut lists = vec![List::default()];
    let mut is_divided = false;
    for (at, line) in lines.iter().enumerate() {
        let ahead = lines[at + 1..].iter().take(LOOKAHEAD).filter(|ahead| ahead.mark != Mark::Picture);
        let leads_to = ahead
            .take_while(|ahead| ahead.mark != Mark::Plain || !ahead.follows_gap && !asks(&ahead.text))
            .map(|ahead| ahead.mark)
            .find(|&mark| mark != Mark::Plain);
        let last = lists.len() - 1;
        let list = &mut lists[last];
        match line.mark {
            Mark::Divider => is_divided = true,
            Mark::Title | Mark::Heading if list.entries.is_empty() => list.headings.push(line.text.clone()),
            Mark::Title | Mark::Heading => lists.push(List { headings: vec![line.text.clone()], entries: Vec::new() }),
            _ => {
                let is_divided = std::mem::take(&mut is_divided);
                if let Some(open) = list
                    .entries
                    .last_mut()
                    .filter(|open| !is_divided || line.mark != Mark::Plain || open.answer.as_deref() == Some(""))
                    && open.absorb(line, leads_to)
                {
                    open.last_line = line.number;
                    continue;
                }
                let entry = entry(line);
                let previous = list.entries.iter().rev().take(LOOKAHEAD).find(|previous| previous.is_marked);
                let follows_paragraph = list.entries.last().is_some_and(Entry::is_paragraph);
                let restarts = |previous: &Entry| match (previous.number, entry.number) {
                    (Some(1), Some(1)) | (None, None) => is_divided || follows_paragraph,
                    (Some(before), Some(now)) => now == 1 && before > 1,
                    _ => entry.number == Some(1),
                };
                if entry.is_marked && !entry.is_extra() && previous.is_some_and(restarts) {
                    lists.push(List { headings: Vec::new(), entries: vec![entry] });
                } else {
                    list.entries.push(entry);
                }
            }
        }
    }
    lists
}

fn entry(line: &Line) -> Entry {
    let mut entry = Entry { line: line.number, last_line: line.number, indent: line.indent, ..Entry::default() };
    match line.mark {
        Mark::Item(number) => (entry.is_marked, entry.number) = (true, number),
        Mark::Bullet => entry.is_marked = true,
        _ => {}
    }
    match line.mark {
        Mark::Option(_) => entry.push_option(line),
        Mark::Answer => entry.answer = Some(line.text.clone()),
        Mark::Picture => entry.pictures.push(line.text.clone()),
        _ => entry.push_line(line),
    }
    entry
}
