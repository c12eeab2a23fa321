//! The host's script: everything needed to run the night from paper.

use leptos::prelude::*;

use super::pieces::{options, picture, round_heading, shuffled_list};
use crate::{
    domain::{
        draft::kinds::KindName,
        media::Media,
        numbering,
        quiz::{Kind, Question, Quiz, Round, Scoring, Style},
        running_time,
        text::counted,
    },
    views::corrections::points_in_words,
};

pub fn script(quiz: &Quiz) -> impl IntoView + use<> {
    let outline = format!(
        "Host's script · {} · {} · about {}",
        counted(quiz.rounds.len(), "round"),
        counted(numbering::count(quiz.questions()), "question"),
        counted(running_time::minutes(quiz) as usize, "minute"),
    );
    let tie_break = quiz.tie_break.as_ref().map(|tie_break| {
        view! {
            <section class="script-round">
                <h2>"Tie-break"</h2>
                <p class="prompt" dir="auto">{tie_break.prompt.clone()}</p>
                <p class="answer">"Nearest to " {tie_break.value.to_string()}</p>
            </section>
        }
    });
    view! {
        <article class="paper script">
            <h1 dir="auto">{quiz.name().to_owned()}</h1>
            <p class="aside">{outline}</p>
            {(1..).zip(&quiz.rounds).map(|(number, its)| round(number, its)).collect_view()}
            {tie_break}
        </article>
    }
}

fn round(number: usize, round: &Round) -> impl IntoView + use<> {
    let style = match round.style {
        Style::Timed => "Timed",
        Style::Sheet if round.handout => "Handout",
        Style::Sheet => "Answer sheet",
    };
    let scoring = match round.scoring {
        Scoring::Speed if round.style == Style::Timed => " · quicker answers earn more",
        Scoring::Wager => " · teams stake points before each question",
        _ => "",
    };
    let minutes = round.break_minutes as usize;
    view! {
        <section class="script-round">
            <header class="row spread">
                <h2 dir="auto">{round_heading(number, round)}</h2>
                <p class="aside">{style} {scoring}</p>
            </header>
            {numbering::numbered(&round.questions).map(|(number, its)| question(number, its, round.style)).collect_view()}
            {(minutes > 0).then(|| view! { <p class="interval">"Break: " {counted(minutes, "minute")}</p> })}
        </section>
    }
}

fn question(number: Option<usize>, question: &Question, style: Style) -> impl IntoView + use<> {
    let kind = &question.kind;
    let points = kind.is_scored().then(|| {
        let each = if kind.part_count() > 1 { " each" } else { "" };
        format!("{}{each}", points_in_words(question.points))
    });
    let seconds = (style == Style::Timed && !question.is_slide()).then(|| format!("{} s", question.seconds));
    let facts = [Some(KindName::of(kind).label().to_owned()), points, seconds].into_iter().flatten();
    let labelled = |label: &'static str, text: String| {
        (!text.is_empty())
            .then(|| view! { <p class="remark"><strong>{label}</strong> " " <span dir="auto">{text}</span></p> })
    };
    view! {
        <div class="numbered">
            <strong>{number}</strong>
            <div>
                <p class="prompt" dir="auto">{question.prompt.clone()}</p>
                {picture(question.media.as_ref())}
                {labelled("Play:", clip(question.media.as_ref()))}
                {options(question, &kind.right_options())}
                {shuffled_list(question)}
                {answers(kind).into_iter().map(|line| view! { <p class="answer" dir="auto">{line}</p> }).collect_view()}
                {picture(question.reveal_media.as_ref())}
                {labelled("Play at the reveal:", clip(question.reveal_media.as_ref()))}
                {labelled("Note:", question.notes.clone())}
                {labelled("Fact:", question.fact.clone())}
            </div>
            <ul class="plain-list aside">{facts.map(|fact| view! { <li>{fact}</li> }).collect_view()}</ul>
        </div>
    }
}

/// With every accepted spelling, for marking by hand.
fn answers(kind: &Kind) -> Vec<String> {
    let with_spellings = |line: String, accept: &[String]| match accept {
        [_, others @ ..] if !others.is_empty() => format!("{line} (also {})", others.join(", ")),
        _ => line,
    };
    let lines = kind.answer_lines().into_iter();
    match kind {
        Kind::Text { accept } => lines.map(|line| with_spellings(line, accept)).collect(),
        Kind::Parts { parts, any_order, .. } => {
            let rule = any_order.then(|| format!("Any {} of these, in any order:", kind.part_count()));
            rule.into_iter().chain(lines.zip(parts).map(|(line, part)| with_spellings(line, &part.accept))).collect()
        }
        Kind::Order { .. } => (1..).zip(lines).map(|(place, line)| format!("{place}. {line}")).collect(),
        Kind::Number { nearest: true, .. } => lines.map(|line| format!("Nearest to {line}")).collect(),
        Kind::Choice { .. } => vec![lines.collect::<Vec<_>>().join(" or ")],
        Kind::Multi { .. } => vec![lines.collect::<Vec<_>>().join(" and ")],
        _ => lines.collect(),
    }
}

/// Empty unless `media` is a clip.
fn clip(media: Option<&Media>) -> String {
    let time =
        |word: &str, ms: Option<u32>| ms.map_or_default(|ms| format!(" {word} {}:{:02}", ms / 60_000, ms / 1_000 % 60));
    let described =
        |clip: &Media| format!("the clip{}{}. {}", time("from", clip.start_ms), time("to", clip.end_ms), clip.alt);
    media.filter(|media| media.is_clip()).map_or_default(described)
}
