//! One row of a table as a question.

use crate::{
    domain::{
        limits,
        number::Amount,
        quiz::{Kind, Part, Question, TieBreak},
    },
    formats::{
        cell_lists,
        import::{
            collector::Reading,
            grid::Row,
            key,
            wording::{self, excerpt, is_among, pattern, words},
        },
        own_workbook::{Form, QuestionMedia},
    },
    views::import::Role,
};

/// Other tools' names for each form. Ours are in `Form::GUIDE`.
const FORM_NAMES: [(Form, &str); 12] = [
    (Form::Choice, "multiple choice, multiplechoice, single choice, mcq, mc"),
    (
        Form::Multi,
        "multi, checkbox, checkboxes, multi select, multiselect, multiple select, multiple answers, multiple response",
    ),
    (Form::TrueFalse, "true false, truefalse, tf, t f, boolean, bool"),
    (Form::Text, "text, typing, free text, fill in the blank, fill in, short answer, type answer, open, open ended"),
    (Form::Number, "numeric, numerical"),
    (Form::Nearest, "closest, closest guess, closest wins, nearest wins, estimate"),
    (Form::Order, "order, sort, sorting, ordering, reorder, sequence"),
    (Form::Match, "match, matching, pairs"),
    (Form::Parts, "parts"),
    (Form::Poll, "survey"),
    (Form::Slide, "info"),
    (Form::TieBreak, "tiebreak, tiebreaker, tie breaker"),
];
const KEY_ROLES: [Role; 4] = [Role::RightOption, Role::RightOptionFromZero, Role::AnswerText, Role::Answer];

#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub row: &'a Row,
    pub roles: &'a [Role],
    /// The columns, with options in their order.
    pub order: &'a [usize],
}

/// What a question lost on the way in.
pub enum Loss {
    Media(String),
    Setting(String),
}

impl<'a> Cells<'a> {
    fn with_roles(self) -> impl Iterator<Item = (Role, &'a str)> {
        self.order.iter().map(move |&at| (self.roles[at], self.row.cell(at)))
    }

    fn all(self, wanted: Role) -> impl Iterator<Item = &'a str> {
        self.with_roles().filter(move |&(role, cell)| role == wanted && !cell.is_empty()).map(|(_, cell)| cell)
    }

    pub fn get(self, wanted: Role) -> &'a str {
        self.all(wanted).next().unwrap_or_default()
    }

    /// Empty cells keep their places, since a key counts columns.
    pub fn options(self) -> Vec<String> {
        let mut options = self.listed(Role::Option, Role::Options);
        options.truncate(options.iter().rposition(|option| !option.is_empty()).map_or(0, |last| last + 1));
        options
    }

    fn listed(self, single: Role, list: Role) -> Vec<String> {
        let mut items = Vec::new();
        for (role, cell) in self.with_roles() {
            if role == single {
                items.push(cell.to_owned());
            } else if role == list {
                items.extend(key::list(cell));
            }
        }
        items
    }

    fn key(self) -> (Role, &'a str) {
        KEY_ROLES.into_iter().map(|role| (role, self.get(role))).find(|(_, key)| !key.is_empty()).unwrap_or_default()
    }

    /// The answer where there are no options to point at.
    fn answer(self) -> &'a str {
        KEY_ROLES.into_iter().rev().map(|role| self.get(role)).find(|key| !key.is_empty()).unwrap_or_default()
    }

    pub fn form(self) -> Option<Form> {
        let name = words(self.all(Role::Kind).next()?);
        let ours = Form::GUIDE.into_iter().find(|(_, ours, _)| words(ours) == name).map(|(form, ..)| form);
        ours.or_else(|| FORM_NAMES.into_iter().find(|(_, names)| is_among(&name, names)).map(|(form, _)| form))
    }

    pub fn may_be_choice(self) -> bool {
        matches!(self.form(), None | Some(Form::Choice | Form::Multi))
    }

    pub fn has_answers(self) -> bool {
        let is_answer = |role| {
            KEY_ROLES.contains(&role)
                || [Role::Option, Role::Options, Role::WrongOption, Role::WrongOptions].contains(&role)
        };
        self.with_roles().any(|(role, cell)| is_answer(role) && !cell.is_empty())
    }

    pub fn tie_break(self) -> Reading<TieBreak> {
        let value = wording::number(self.answer()).ok_or("A tie-break's answer must be a number.")?;
        Ok(TieBreak { prompt: self.get(Role::Question).into(), value })
    }

    /// In our own workbook, which `is_exact`, a cell's text is never reinterpreted.
    pub fn question(self, is_exact: bool, has_letter_keys: bool, losses: &mut Vec<Loss>) -> Reading {
        let is_error =
            |cell: &str| pattern!(r"^(#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!)|Err:\d+)$").is_match(cell);
        let matters = |role| role == Role::Question || KEY_ROLES.contains(&role);
        if let Some((_, error)) = self.with_roles().find(|&(role, cell)| !is_exact && matters(role) && is_error(cell)) {
            return Err(format!("A formula gave the error {error}."));
        }
        let written = self.get(Role::Question);
        let (prompt, points) = if is_exact { (written.into(), None) } else { wording::split_points(written) };
        let mut question = Question::new(prompt, Kind::Slide);
        question.points = points.unwrap_or(question.points);
        question.notes = self.all(Role::Notes).collect::<Vec<_>>().join("\n");
        question.fact = self.all(Role::Fact).collect::<Vec<_>>().join("\n");
        self.read_settings(&mut question, losses);
        question.kind = self.kind(&question, is_exact, has_letter_keys)?;
        Ok(question)
    }

    fn read_settings(self, question: &mut Question, losses: &mut Vec<Loss>) {
        if let Some(written) = self.all(Role::Points).next() {
            let amount = wording::number(&pattern!(r"(?i)\s*(points?|pts?|marks?)$").replace(written, ""));
            match amount.and_then(Amount::to_points) {
                Some(points) => question.points = points,
                None => losses.push(Loss::Setting(format!(
                    "\"{}\" is not a number of whole or half points, so it is worth {}.",
                    excerpt(written),
                    question.points
                ))),
            }
        }
        if let Some(written) = self.all(Role::Seconds).next() {
            let seconds = self.seconds();
            question.seconds = seconds.map_or(question.seconds, |seconds| seconds.min(limits::MAX_QUESTION_SECONDS));
            if seconds != Some(question.seconds) {
                let (written, most, used) = (excerpt(written), limits::MAX_QUESTION_SECONDS, question.seconds);
                losses.push(Loss::Setting(format!(
                    "\"{written}\" is not a time of 1 to {most} seconds, so it has {used}."
                )));
            }
        }
        let named: Vec<_> = self.all(Role::Media).collect();
        match named.first().map(|cell| serde_json::from_str::<QuestionMedia>(cell)) {
            Some(Ok(media)) => media.attach_to(question),
            Some(Err(_)) => losses.push(Loss::Media(named.join(", "))),
            None => {}
        }
    }

    /// `30`, `30 sec` or `1:30`.
    pub fn seconds(self) -> Option<u32> {
        let bare = pattern!(r"(?i)\s*(s|secs?|seconds?)$").replace(self.get(Role::Seconds), "");
        let whole = |part: &str| wording::number(part)?.to_string().parse::<u32>().ok();
        bare.split(':')
            .try_fold(0_u32, |sum, part| sum.checked_mul(60)?.checked_add(whole(part)?))
            .filter(|&sum| sum > 0)
    }

    fn kind(self, question: &Question, is_exact: bool, has_letter_keys: bool) -> Reading<Kind> {
        let mut slots = self.options();
        slots.resize(slots.len().max(question.option_media.len()), String::new());
        let is_used =
            |at: &usize| !slots[*at].is_empty() || question.option_media.get(*at).is_some_and(Option::is_some);
        let used: Vec<usize> = (0..slots.len()).filter(is_used).collect();
        let options: Vec<String> = used.iter().map(|&at| slots[at].clone()).collect();
        let right = || {
            let among_used = |at| used.binary_search(&at).map_err(|_| key::not_an_option(self.key().1));
            self.right_slots(&slots)?.into_iter().map(among_used).collect::<Reading<Vec<_>>>()
        };
        let mut wrong = self.listed(Role::WrongOption, Role::WrongOptions);
        wrong.retain(|option| !option.is_empty());
        let (answer, form) = (self.answer(), self.form());
        let typed = |accept: Vec<String>| {
            let also = self
                .all(Role::AlsoAccept)
                .flat_map(|cell| if is_exact { cell_lists::read_list(cell) } else { spellings(cell, &['|', ';']) });
            Kind::Text { accept: accept.into_iter().chain(also).collect() }
        };
        let picked = |positions: Vec<usize>| positions.into_iter().map(|at| options[at].clone()).collect::<Vec<_>>();
        Ok(match form {
            Some(Form::Slide) => Kind::Slide,
            Some(Form::Poll) => Kind::Poll { options },
            Some(Form::Order) if answer.is_empty() => Kind::Order { items: options },
            Some(Form::Order) if options.is_empty() => Kind::Order { items: key::list(answer) },
            Some(Form::Order) => match right() {
                Ok(order) if order.len() == options.len() => Kind::Order { items: picked(order) },
                _ => return Err("The answer does not list every option once, in order.".into()),
            },
            Some(Form::Match) => {
                let written = if answer.is_empty() { options } else { key::list(answer) };
                let pairs = written.iter().map(|pair| cell_lists::read_pair(pair)).collect::<Option<_>>();
                Kind::Match { pairs: pairs.ok_or("Write each pair as \"left = right\".")? }
            }
            Some(Form::Parts | Form::AnyOrder) => {
                let parts = options.iter().map(|part| cell_lists::read_labelled_list(part));
                let ask = (!answer.is_empty()).then(|| answer.trim().parse()).transpose();
                Kind::Parts {
                    parts: parts.map(|(label, accept)| Part { label, accept }).collect(),
                    any_order: form == Some(Form::AnyOrder),
                    ask: ask.map_err(
                        |_| "The parts go in the option columns. The answer can only say how many to ask for.",
                    )?,
                }
            }
            Some(Form::Number | Form::Nearest) if let Some((value, margin)) = with_margin(answer) => {
                Kind::Number { value, margin, nearest: form == Some(Form::Nearest) }
            }
            Some(Form::TrueFalse) if let Some(answer) = wording::truth(answer) => Kind::TrueFalse { answer },
            Some(Form::Text) if answer.is_empty() => typed(options),
            Some(Form::Text)
                if self.key().0 == Role::RightOption
                    && let Ok(right) = right() =>
            {
                typed(picked(right))
            }
            _ if answer.is_empty() => return Err(key::NO_ANSWER.into()),
            Some(Form::Text) if is_exact => typed(vec![answer.into()]),
            Some(Form::Text) => typed(spellings(answer, &['|'])),
            _ if !wrong.is_empty() => key::mixed_in(&question.prompt, answer, wrong),
            Some(Form::Multi) if !options.is_empty() => Kind::Multi { correct: right()?, options },
            _ if !options.is_empty() => Kind::Choice { correct: right()?, options },
            _ if self.lacks_its_options(has_letter_keys) => {
                return Err("The answer points at an option, but there are none.".into());
            }
            _ => typed(spellings(answer, &['|'])),
        })
    }

    /// Whether a row with no options has a key like the other rows', rather than an answer to be typed.
    fn lacks_its_options(self, has_letter_keys: bool) -> bool {
        let is_key = !matches!(self.key().0, Role::AnswerText | Role::Answer);
        let Some(positions) = key::positions(self.answer(), 1).filter(|_| is_key) else { return false };
        let columns = self.roles.iter().filter(|&&role| role == Role::Option).count();
        let is_past_columns = columns > 0 && positions.iter().all(|&at| at >= columns);
        let is_typed = is_past_columns || has_letter_keys && wording::number(self.answer()).is_some();
        !is_typed || matches!(self.form(), Some(Form::Choice | Form::Multi))
    }

    fn right_slots(self, slots: &[String]) -> Reading<Vec<usize>> {
        let (role, key) = self.key();
        if slots.iter().filter(|slot| !slot.is_empty()).count() > limits::OPTIONS {
            return Err(format!("It has more than {} options.", limits::OPTIONS));
        }
        let found = match role {
            Role::AnswerText => key::by_text(key, slots),
            Role::RightOption => key::by_position(key, slots, 1),
            Role::RightOptionFromZero => key::by_position(key, slots, 0),
            // Among numbers, one that matches no option is as likely a slip as a position.
            _ if wording::number(key).is_some() && key::has_numbers(slots) && key::by_text(key, slots).is_none() => {
                return Err(key::unclear(key));
            }
            _ => return key::either_way(key, slots),
        };
        found.ok_or_else(|| key::not_an_option(key))
    }
}

/// Whether the rows with options name the right one by letter, and never by number.
pub fn has_letter_keys<'a>(rows: impl Iterator<Item = Cells<'a>>) -> bool {
    let keys = rows.filter(|cells| !cells.options().is_empty()).map(|cells| cells.key().1);
    let mut keys = keys.filter(|key| !key.is_empty()).peekable();
    keys.peek().is_some() && keys.all(|key| !key.contains(char::is_numeric))
}

/// `Lima | Ciudad de los Reyes` is two spellings, but `|x|` is one.
fn spellings(answer: &str, separators: &[char]) -> Vec<String> {
    let pieces: Vec<_> =
        answer.split(separators).take(limits::ACCEPTED_ANSWERS + 1).map(|piece| piece.trim().to_owned()).collect();
    if pieces.iter().any(String::is_empty) { vec![answer.into()] } else { pieces }
}

/// `1889` or `1889 ± 5`.
fn with_margin(answer: &str) -> Option<(Amount, Amount)> {
    let mut parts = pattern!(r"±|\+/?-").splitn(answer, 2).map(wording::number);
    Some((parts.next()??, parts.next().unwrap_or(Some(Amount::ZERO))?))
}
