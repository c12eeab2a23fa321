//! What the writer and the reader of our own workbook agree on.

use serde::{Deserialize, Serialize};

use crate::domain::{media::Media, quiz::Question};

pub const TITLE_LABEL: &str = "Quiz title";
pub const ROUND_HEADINGS: [&str; 6] = ["Round", "Title", "Style", "Scoring", "Handout", "Break in minutes"];
pub const HELP_SHEET: &str = "How to fill this in";

/// What the Type column can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Text,
    Choice,
    Multi,
    TrueFalse,
    Number,
    Nearest,
    Order,
    Match,
    Parts,
    AnyOrder,
    Poll,
    Slide,
    TieBreak,
}

impl Form {
    /// Each form, its name, and how to fill in its row.
    pub const GUIDE: [(Self, &str, &str); 13] = [
        (Self::Text, "Typed", "Fill in Answer. Other spellings go in Also accept, with | between them."),
        (
            Self::Choice,
            "Choice",
            "Fill in the options, and the right one's letter in Right option. With \"A, C\", either scores.",
        ),
        (Self::Multi, "Several right", "As for Choice, but players must pick every letter in Right option."),
        (Self::TrueFalse, "True or false", "Answer is True or False."),
        (Self::Number, "Number", "Answer is a number. \"1889 +/- 5\" allows a margin."),
        (Self::Nearest, "Nearest", "Answer is a number, and the closest team wins."),
        (Self::Order, "Put in order", "Fill in the options in the right order. Players get them shuffled."),
        (Self::Match, "Match pairs", "Each option is a pair, such as \"Lisbon = Tagus\". Points are for each pair."),
        (
            Self::Parts,
            "Multi-part",
            "Each option is a part, such as \"Author = Jane Austen | Austen\". Points are for each part.",
        ),
        (Self::AnyOrder, "Any order", "Each option is a right answer. To ask for only some, put how many in Answer."),
        (Self::Poll, "Poll", "Fill in the options. Nobody scores."),
        (Self::Slide, "Slide", "The text in Question is shown, and nobody answers."),
        (Self::TieBreak, "Tie-break", "Answer is a number. It is asked only if teams finish level."),
    ];

    pub fn name(self) -> &'static str {
        Self::GUIDE.iter().find(|(form, ..)| *form == self).map_or("", |(_, name, _)| name)
    }
}

/// The Media cell: JSON that refers to pictures and clips stored on the server.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuestionMedia {
    question: Option<Media>,
    options: Vec<Option<Media>>,
    reveal: Option<Media>,
}

impl QuestionMedia {
    pub fn cell(question: &Question) -> String {
        let Question { media, option_media, reveal_media, .. } = question.clone();
        let all = Self { question: media, options: option_media, reveal: reveal_media };
        if all == Self::default() { String::new() } else { serde_json::json!(all).to_string() }
    }

    pub fn attach_to(self, question: &mut Question) {
        (question.media, question.option_media, question.reveal_media) = (self.question, self.options, self.reveal);
    }
}
