//! Fixing an answer key. What the teams were shown stays as it was.

use leptos::prelude::*;

use super::{desk::desk, fields::Fields};
use crate::{
    domain::{
        error::{Error, Result},
        night::Correction,
        quiz::Kind,
    },
    views::host::QuestionRef,
};

#[component]
pub fn KeyForm(asked: QuestionRef, key: Kind) -> impl IntoView {
    let desk = desk();
    let (QuestionRef { index, place, prompt, .. }, inputs) = (asked, inputs(&key));
    let save = desk.submit(move |fields| {
        desk.correct(
            Correction::Key { index, key: edited(key.clone(), &fields)? },
            format!("{place}: the key is changed."),
        );
        Ok(())
    });
    view! {
        <form class="stack" autocomplete="off" on:submit=save>
            <p dir="auto">{prompt}</p>
            {inputs}
            <p class="hint">"Every answer to it is judged afresh, and your marks on it lapse. The quiz itself is not changed."</p>
            <button class="button primary">"Change the key"</button>
        </form>
    }
}

fn inputs(key: &Kind) -> AnyView {
    let ticks = |count: usize, shape: &'static str| {
        let tick = |at: usize| {
            let checked = key.right_options().contains(&at);
            view! { <label class="check"><input type=shape name="right" value=at checked=checked /><bdi>{key.option_name(at)}</bdi></label> }
        };
        view! { <fieldset class="stack tight"><legend>"Right answer"</legend>{(0..count).map(tick).collect_view()}</fieldset> }.into_any()
    };
    let spellings = |label: String, accept: &[String]| {
        view! { <label class="field"><span>{label}</span><textarea name="accept" rows="3" required prop:value=accept.join("\n")></textarea></label> }
    };
    let arrangement = |labels: Vec<String>| {
        let items = key.items_to_shuffle();
        let choice = |(place, label): (usize, String)| {
            let option =
                |(at, item): (usize, &String)| view! { <option value=at selected=at == place>{item.clone()}</option> };
            view! { <label class="field"><span>{label}</span><select name="item">{items.iter().enumerate().map(option).collect_view()}</select></label> }
        };
        labels.into_iter().enumerate().map(choice).collect_view().into_any()
    };
    match key {
        Kind::Choice { options, .. } | Kind::Multi { options, .. } => ticks(options.len(), "checkbox"),
        Kind::TrueFalse { .. } => ticks(2, "radio"),
        Kind::Text { accept } => spellings("Accepted answers, one on each line".into(), accept).into_any(),
        Kind::Parts { parts, .. } => {
            let named = |at: usize, label: &str| if label.is_empty() { format!("Part {}", at + 1) } else { label.into() };
            let boxes = parts.iter().enumerate().map(|(at, part)| {
                spellings(format!("{}: accepted answers, one on each line", named(at, &part.label)), &part.accept)
            });
            boxes.collect_view().into_any()
        }
        Kind::Number { value, margin, nearest } => view! {
            <label class="field"><span>"Answer"</span><input name="answer" value=value.to_string() required /></label>
            <label class="field"><span>"Margin either way"</span><input name="margin" value=margin.to_string() required /></label>
            <label class="check"><input type="checkbox" name="nearest" checked=*nearest />"The nearest answer wins, however far off"</label>
        }
        .into_any(),
        Kind::Order { items } => arrangement((1..=items.len()).map(|place| format!("Place {place}")).collect()),
        Kind::Match { pairs } => arrangement(pairs.iter().map(|(left, _)| left.clone()).collect()),
        Kind::Poll { .. } | Kind::Slide => ().into_any(),
    }
}

fn edited(mut key: Kind, fields: &Fields) -> Result<Kind> {
    let places = |name| fields.all(name).iter().filter_map(|at| at.parse().ok()).collect::<Vec<usize>>();
    let lines = |typed: &str| typed.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect();
    let (old, order) = (key.items_to_shuffle(), places("item"));
    if !(0..old.len()).all(|at| order.contains(&at)) {
        return Err(Error::invalid("Use each one exactly once."));
    }
    let arranged = order.into_iter().map(|at| old[at].clone());
    match &mut key {
        Kind::Choice { correct, .. } | Kind::Multi { correct, .. } => *correct = places("right"),
        Kind::TrueFalse { answer } => *answer = places("right") == [0],
        Kind::Text { accept } => *accept = lines(&fields.text("accept")),
        Kind::Parts { parts, .. } => {
            parts.iter_mut().zip(fields.all("accept")).for_each(|(part, typed)| part.accept = lines(&typed));
        }
        Kind::Number { value, margin, nearest } => {
            (*value, *margin, *nearest) =
                (fields.amount("answer")?, fields.amount("margin")?, !fields.all("nearest").is_empty());
        }
        Kind::Order { items } => *items = arranged.collect(),
        Kind::Match { pairs } => pairs.iter_mut().zip(arranged).for_each(|(pair, right)| pair.1 = right),
        Kind::Poll { .. } | Kind::Slide => {}
    }
    Ok(key)
}
