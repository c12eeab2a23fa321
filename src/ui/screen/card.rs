//! One question, as it is asked and as it is revealed.

use leptos::prelude::*;

use super::{
    board::Leaders,
    choices::choices,
    fit::{Fit, length_class},
    header::Header,
    interlude::round_title,
    lobby::NameCloud,
    media::{ClipPlayer, picture},
    stage::Show,
};
use crate::{
    domain::draft::kinds::KindName,
    ui::messages::{figure, say, say_counted, say_with, screen::Screen},
    views::{
        card::Card,
        screen::{Asked, Reveal, ScreenView},
    },
};

/// A card as the screen would show it, filling its parent. A file's address is `media_prefix`, a slash and its id.
#[component]
pub fn CardPreview(card: Card, reveal: Option<Reveal>, #[prop(into)] media_prefix: String) -> impl IntoView {
    let show = Show::new(Signal::stored(ScreenView::default()), Signal::stored(0), media_prefix);
    view! {
        <div class="tv tv-still">
            <div class="tv-frame">
                <div class="tv-scene"><CardBody show card reveal void=false /></div>
            </div>
        </div>
    }
}

#[component]
pub fn QuestionScene(show: Show, asked: Asked) -> impl IntoView {
    let Asked { round, card, reveal, void, recap } = asked;
    let heading = match (&round, card.number()) {
        (None, _) => say(Screen::TieBreak),
        (_, None) => String::new(),
        (Some(round), Some(number)) => {
            let line = if recap || card.reruns > 0 { Screen::QuestionAgain } else { Screen::QuestionOf };
            say_with(line, &[&number, &round.questions])
        }
    };
    let above = round.as_ref().map_or_else(|| say(Screen::NearestWins), round_title);
    view! {
        <Header show above heading />
        <CardBody show card reveal void />
        {round.is_none().then(|| view! { <Fit class="tv-contenders"><NameCloud show /></Fit> })}
    }
}

#[component]
fn CardBody(show: Show, card: Card, reveal: Option<Reveal>, void: bool) -> impl IntoView {
    let media = reveal.as_ref().and_then(|reveal| reveal.solution.media.clone()).or_else(|| card.media.clone());
    let beside = media.is_some();
    let media = media.map(|media| match media.is_clip() {
        true => view! { <ClipPlayer show media /> }.into_any(),
        false => view! { <div class="tv-media">{picture(show, &media)}</div> }.into_any(),
    });
    let revealed = reveal.is_some() && card.form != KindName::Slide;
    let hint = hint(&card).filter(|_| !revealed && !void).map(|hint| view! { <p class="tv-hint">{hint}</p> });
    let fact = reveal.as_ref().map(|reveal| reveal.solution.fact.clone()).filter(|fact| !fact.is_empty());
    let fact = fact.map(|fact| {
        let class = format!("tv-fact {}", length_class([&fact]));
        view! { <p class=class dir="auto">{fact}</p> }
    });
    let prompt_class = format!("tv-prompt {}", length_class([&card.prompt]));
    let prompt = card.prompt.clone();
    let answers = move || match reveal {
        _ if void => view! {
            <p class="tv-void"><b>{say(Screen::StruckOut)}</b> " " <span>{say(Screen::StruckOutHint)}</span></p>
        }
        .into_any(),
        Some(reveal) if revealed && !is_voted_on(card.form) => solution(reveal.solution.answer, card.form).into_any(),
        reveal => choices(show, &card, reveal.map(|reveal| reveal.right), beside).into_any(),
    };
    view! {
        <div class="tv-body" class:tv-revealed=revealed class:tv-struck=void>
            {media}
            <Fit class="tv-card">
                <h2 class=prompt_class dir="auto">{prompt}</h2>
                {answers()}
                {hint}
                {fact}
            </Fit>
            <Leaders show />
        </div>
    }
}

fn is_voted_on(form: KindName) -> bool {
    matches!(form, KindName::Choice | KindName::Multi | KindName::TrueFalse | KindName::Poll)
}

fn hint(card: &Card) -> Option<String> {
    Some(match card.form {
        KindName::Choice | KindName::TrueFalse | KindName::Slide => return None,
        KindName::Multi => say(Screen::PickAll),
        KindName::Text => say(Screen::TypeAnswer),
        KindName::Number => say(Screen::TypeNumber),
        KindName::Order => say(Screen::PutInOrder),
        KindName::Match => say(Screen::MatchPairs),
        KindName::Parts => say_counted(Screen::GiveOneAnswer, Screen::GiveAnswers, &card.labels.len()),
        KindName::Poll => say(Screen::PollHint),
    })
}

fn solution(lines: Vec<String>, form: KindName) -> impl IntoView {
    let class = format!("tv-solution {}", length_class(&lines));
    let several = lines.len() > 1;
    let lines = lines.into_iter().map(|line| if form == KindName::Number { figure(&line) } else { line });
    let lines = lines.map(|line| view! { <li><span dir="auto">{line}</span></li> }).collect_view();
    view! { <ol class=class class:tv-several=several class:tv-numbered=form == KindName::Order>{lines}</ol> }
}
