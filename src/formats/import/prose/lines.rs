//! The lines of a typed quiz, each marked in the light of those around it.

use super::{
    hints::{ends_in_doubtful_brackets, ends_question},
    marks::{Mark, after_extra_label, bold_ending, is_answers_heading, pieces},
};
use crate::formats::import::wording::{asks, clean, is_title_like, pattern};

#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub mark: Mark,
    pub text: String,
    pub indent: usize,
    pub follows_gap: bool,
    /// Its text is all in bold.
    pub is_bold: bool,
    /// The bold words after its last sentence.
    pub bold_ending: Option<String>,
    /// It stands straight under a question whose brackets may be only a hint.
    pub could_be_answer: bool,
    /// The "C." of a line that may be an option, or may be C. S. Lewis.
    initial: Option<char>,
}

/// How many lines away another can be, and still bear on what a line is.
const NEARBY: usize = 4;

pub fn read(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let front_matter =
        pattern!(r"\A\s*---\s*\n(?:[\w-]+:.*\n|[ \t-].*\n|\n)*?---\s*\n").find(text).map_or("", |found| found.as_str());
    if let Some(title) = pattern!(r#"(?im)^title:\s*["']?(.*?)["']?\s*$"#).captures(front_matter) {
        lines.push(Line {
            number: 1,
            mark: Mark::Title,
            text: title[1].into(),
            indent: 0,
            follows_gap: true,
            is_bold: false,
            bold_ending: None,
            could_be_answer: false,
            initial: None,
        });
    }
    let (mut follows_gap, mut is_in_comment) = (true, false);
    let has_comments = text.contains("-->");
    for (number, written) in (1..).zip(text.lines()).skip(front_matter.lines().count()) {
        let indent = written
            .chars()
            .take_while(|letter| letter.is_whitespace())
            .map(|letter| if letter == '\t' { 4 } else { 1 })
            .sum();
        let written = clean(written);
        is_in_comment |= has_comments && written.starts_with("<!--");
        if is_in_comment || written.is_empty() {
            is_in_comment &= !written.contains("-->");
            follows_gap = true;
            continue;
        }
        let is_underline = !follows_gap && pattern!(r"^(={3,}|-{3,})$").is_match(&written);
        if let Some(above) = lines
            .last_mut()
            .filter(|above| is_underline && above.mark == Mark::Plain && above.follows_gap && !asks(&above.text))
        {
            above.mark = Mark::Heading;
            continue;
        }
        let initial = written.chars().next().filter(|_| pattern!(r"^[A-L]\. ").is_match(&written));
        for (mark, text, is_bold) in pieces(&written) {
            let follows_gap = std::mem::take(&mut follows_gap);
            let could_be_answer = mark == Mark::Plain
                && !follows_gap
                && !asks(&text)
                && lines.last().is_some_and(|above| ends_in_doubtful_brackets(&above.text));
            lines.push(Line {
                number,
                mark,
                text,
                indent,
                follows_gap,
                is_bold,
                bold_ending: bold_ending(&written),
                could_be_answer,
                initial,
            });
        }
    }
    reconsider(&mut lines);
    lines
}

/// Settles the marks that depend on the lines around them.
fn reconsider(lines: &mut [Line]) {
    let mut last_item = None;
    for at in 0..lines.len() {
        let following = lines[at + 1..].iter().take(NEARBY).find(|line| line.mark != Mark::Picture);
        let (next, line) = (following.map(|line| line.mark), &lines[at]);
        let is_answered = next == Some(Mark::Option(0))
            || following.is_some_and(|line| line.mark == Mark::Answer && !line.text.is_empty());
        let before = at.checked_sub(1).map(|before| &lines[before]);
        let awaits_answer = before.is_some_and(|before| before.mark == Mark::Answer && before.text.is_empty());
        let restarts = next == Some(Mark::Item(Some(1))) && last_item != Some(1);
        let stands_apart = line.follows_gap && !before.is_some_and(|before| asks(&before.text) && !restarts);
        // With no colon, "Tie-break" can be an answer or a title, unless it stands between an answer and a question.
        let opens_question = || {
            !line.is_bold
                && following.is_some_and(|next| next.mark == Mark::Plain && asks(&next.text))
                && is_complete(&lines[..at])
        };
        let extra = after_extra_label(&line.text)
            .filter(|rest| !rest.is_empty() || line.text.ends_with(':') || opens_question());
        let hangs_under_question =
            line.could_be_answer && !line.is_bold && following.is_some_and(|next| next.follows_gap);
        let follows_list = restarts
            && !hangs_under_question
            && extra.is_none()
            && !line.text.starts_with(char::is_lowercase)
            && is_complete(&lines[..at]);
        // "Bonus:" can also head a round, or stand between a question and its answer.
        let is_extra = extra.is_some_and(|rest| {
            let heads_round = restarts && stands_apart && (rest.is_empty() || is_title_like(rest));
            let interrupts =
                is_answered && !line.follows_gap && before.is_some_and(|before| ends_question(&before.text));
            !heads_round && !interrupts
        });
        lines[at].mark = match line.mark {
            Mark::Plain if is_extra => Mark::Item(None),
            Mark::Option(place) if !has_fellow_options(lines, at, place) => match line.initial {
                Some(initial) if place > 0 || pattern!(r"^\p{Lu}\.").is_match(&line.text) => {
                    lines[at].text = format!("{initial}. {}", line.text);
                    Mark::Plain
                }
                // "A: Paris", with no B, is the answer.
                _ if place == 0 => Mark::Answer,
                _ => line.mark,
            },
            // What has an answer is a question, however it looks.
            Mark::Heading | Mark::Title if is_answered && !is_answers_heading(&line.text) => Mark::Item(None),
            // "Answer" above a numbered list.
            Mark::Answer if line.text.is_empty() && next == Some(Mark::Item(Some(1))) => {
                lines[at].text = "Answers".into();
                Mark::Heading
            }
            Mark::Plain
                if !awaits_answer
                    && (stands_apart || follows_list)
                    && is_title_like(&line.text)
                    && (restarts || line.is_bold && !matches!(next, Some(Mark::Option(_) | Mark::Answer))) =>
            {
                Mark::Heading
            }
            mark => mark,
        };
        match lines[at].mark {
            Mark::Item(number) => last_item = number,
            Mark::Heading | Mark::Title => last_item = None,
            _ => {}
        }
    }
}

/// Whether `lines` end with an answer, or the heading of some, so that the next line is not needed as one.
fn is_complete(lines: &[Line]) -> bool {
    let [.., earlier, last] = lines else { return false };
    let is_sentence = |line: &Line| line.text.ends_with(['.', ':', '!']);
    match (earlier.mark, last.mark) {
        (_, Mark::Heading) => is_answers_heading(&last.text),
        _ if ends_question(&last.text) => false,
        (_, Mark::Answer) => true,
        // A list with one line to each item.
        (Mark::Item(_), Mark::Item(_)) => !is_sentence(last) || !asks(&earlier.text) && !asks(&last.text),
        (Mark::Answer, Mark::Plain) => earlier.text.is_empty(),
        (Mark::Item(_) | Mark::Plain, Mark::Plain) => {
            !asks(&last.text) && (ends_question(&earlier.text) || is_sentence(earlier) && !is_sentence(last))
        }
        _ => false,
    }
}

/// Whether the option at `at` stands among others, or before an answer.
fn has_fellow_options(lines: &[Line], at: usize, place: usize) -> bool {
    let marked = |line: &Line| Some(line.mark).filter(|mark| !matches!(mark, Mark::Plain | Mark::Picture));
    let before = lines[..at].iter().rev().take(NEARBY).find_map(marked);
    let after = lines[at + 1..].iter().take(NEARBY).find_map(marked);
    after == Some(Mark::Option(place + 1))
        || place > 0 && matches!(before, Some(Mark::Option(_)))
        || lines.get(at + 1).is_some_and(|next| next.mark == Mark::Answer)
        || at > 0 && lines[at - 1].mark == Mark::Answer
}
