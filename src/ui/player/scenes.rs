//! What a phone shows around its cards.

use leptos::prelude::*;

use super::action;
use crate::{
    domain::{draft::kinds::KindName, points::Points, quiz::Kind},
    ui::{
        card::{
            fields, heading,
            parts::{button, field, group, hidden, hint, line},
            picture,
        },
        messages::{figure, phone::Phone, say, say_counted, say_with},
    },
    views::{
        address::grouped,
        player::{Mark, Phase, PlayerView, Room, You},
    },
};

pub fn title(text: String) -> AnyView {
    view! { <h1 dir="auto">{text}</h1> }.into_any()
}

pub fn link(class: &'static str, href: String, label: Phone) -> AnyView {
    view! { <a class=class href=href>{say(label)}</a> }.into_any()
}

/// A table that still has the label that it was given is named in the phone's language.
pub fn table_name(label: &str) -> String {
    match label.rsplit_once(' ').filter(|(_, number)| number.bytes().all(|digit| digit.is_ascii_digit())) {
        Some(("Table", number)) => say_with(Phone::TableNumber, &[&number]),
        Some(("Extra table", number)) => say_with(Phone::ExtraTable, &[&number]),
        _ => label.into(),
    }
}

pub fn form(action: &'static str, mut children: Vec<AnyView>) -> AnyView {
    children.push(hidden(action::FIELD, action.into()));
    view! { <form method="post" class="panel">{children}</form> }.into_any()
}

/// `join_address` is where a code can be typed.
pub fn scene(view: &PlayerView, media_path: &str, join_address: &str) -> AnyView {
    let PlayerView { phase, index, room, you, .. } = view;
    let class = match phase {
        Phase::Lobby => "hero emblem joined",
        Phase::Ended if is_first(you) => "hero emblem won",
        _ => "hero",
    };
    let hero = |eyebrow: String, headline: String, below: String| {
        group(class, vec![line("q-number", eyebrow), title(headline), line("q-hint", below)])
    };
    let waiting = |otherwise: Option<Phone>| room.marking.then_some(Phone::Marking).or(otherwise).map_or_default(say);
    let mut parts = match phase {
        Phase::Lobby => vec![hero(room.title.clone(), say(Phone::YoureIn), say(Phone::WaitingToStart))],
        Phase::Round => {
            let (number, size) = (
                say_with(Phone::RoundNumber, &[&room.round]),
                say_counted(Phone::OneQuestion, Phone::QuestionCount, &room.of),
            );
            let (above, title) =
                if room.title.is_empty() { (String::new(), number) } else { (number, room.title.clone()) };
            vec![hero(above, title, if room.of > 0 { size } else { String::new() })]
        }
        Phase::Stakes => {
            let how = say_counted(Phone::StakeHintOne, Phone::StakeHint, &room.most_stake);
            let ask = stake(index.unwrap_or_default(), room.most_stake, you.stake);
            vec![hero(room.title.clone(), say(Phone::PlaceYourStake), how), ask]
        }
        Phase::Question if you.watching => vec![line("notice message watching", say(Phone::Watching))],
        Phase::Question if room.sheet.is_some() => vec![hint(Phone::SheetHint)],
        Phase::Question => {
            you.stake.iter().map(|stake| line("q-hint", say_with(Phone::Staked, &[&figure(stake)]))).collect()
        }
        Phase::PensDown => vec![hero(room.title.clone(), say(Phone::PensDown), say(Phone::PensDownHint))],
        Phase::Reveal => reveal(room, you, media_path),
        Phase::Standings => vec![hero(room.title.clone(), say(Phone::Standings), waiting(None))],
        Phase::Break => vec![hero(String::new(), say(Phone::Break), say(Phone::BreakHint))],
        Phase::Finale => {
            let suspense = you.standing.is_none().then_some(Phone::WaitForIt);
            vec![hero(room.title.clone(), say(Phone::FinalResults), waiting(suspense))]
        }
        Phase::Ended => {
            let headline = if is_first(you) { Phone::Winners } else { Phone::FinalResults };
            vec![hero(room.title.clone(), say(headline), waiting(Some(Phone::ThanksForPlaying)))]
        }
    };
    parts.extend(you.standing.map(|(rank, score)| {
        let labelled =
            |label: Phone, value: String| group("figure", vec![line("q-number", say(label)), line("value", value)]);
        group("standing", vec![labelled(Phone::Place, rank.to_string()), labelled(Phone::Points, figure(&score))])
    }));
    let leaders = room.top.iter().map(|(rank, name, score)| {
        // Of those who share the lead only one is named, and to each of them it is their own.
        let name = if room.tied > 0 && is_first(you) { &you.name } else { name };
        let class = if *name == you.name { "row own" } else { "row" };
        row(class, line("first", rank.to_string()), name.clone(), figure(score))
    });
    let caption = if room.tied > 0 { say_with(Phone::SharedLead, &[&room.tied]) } else { say(Phone::Leaders) };
    parts.push(table((*phase != Phase::Finale).then_some(caption), leaders.collect()));
    if *phase == Phase::Ended {
        parts.push(summary(room, you));
    } else if !room.rounds.is_empty() && (you.joker.is_some() || you.can_move_joker && !room.joker_rounds.is_empty()) {
        parts.push(jokers(room, you));
    }
    if matches!(phase, Phase::Lobby | Phase::Round | Phase::Break | Phase::Standings) {
        parts.extend(you.name_held.then(|| hint(Phone::NameHeld)));
        parts.extend(you.table.iter().map(|table| {
            let how = line("q-hint", say_with(Phone::TableCode, &[&join_address]));
            group("panel", vec![line("q-number", table_name(&table.label)), how, line("code", grouped(&table.code))])
        }));
    }
    group("scene", parts)
}

fn is_first(you: &You) -> bool {
    matches!(you.standing, Some((1, _)))
}

fn row(class: &'static str, first: AnyView, words: String, last: String) -> AnyView {
    group(class, vec![first, line("words", words), line("last", last)])
}

/// Empty if it has no rows.
fn table(caption: Option<String>, mut rows: Vec<AnyView>) -> AnyView {
    if let Some(caption) = caption.filter(|_| !rows.is_empty()) {
        rows.insert(0, line("q-number", caption));
    }
    group("rows", rows)
}

fn badge(mark: Mark) -> AnyView {
    let (class, symbol, words) = style_of(mark);
    view! { <p class=class role="img" aria-label=say(words)>{symbol}</p> }.into_any()
}

fn style_of(mark: Mark) -> (&'static str, &'static str, Phone) {
    match mark {
        Mark::Right => ("mark right", "✓", Phone::Right),
        Mark::Half => ("mark half", "½", Phone::Half),
        Mark::Wrong => ("mark wrong", "✕", Phone::Wrong),
        Mark::Checking => ("mark half", "?", Phone::Checking),
        Mark::Blank => ("mark", "–", Phone::Blank),
        Mark::Unscored => ("mark", "✓", Phone::Voted),
    }
}

fn reveal(room: &Room, you: &You, media_path: &str) -> Vec<AnyView> {
    let mut parts: Vec<AnyView> = room.cards.iter().flat_map(|card| heading(card, room.of, media_path)).collect();
    parts.extend(room.void.then(|| group("hero", vec![title(say(Phone::Void)), hint(Phone::VoidHint)])));
    parts.extend(you.mark.map(|mark| {
        let plus = if you.won > Points::ZERO { "+" } else { "" };
        let won = if you.won == Points::ZERO { String::new() } else { format!("{plus}{}", figure(&you.won)) };
        group("verdict", vec![badge(mark), title(say(style_of(mark).2)), line("value", won)])
    }));
    // Said whole, or a second "Right!" in a row would be no change to a screen reader.
    let mut parts = vec![view! { <div class="scene" aria-atomic="true">{parts}</div> }.into_any()];
    if let Some(solution) = &room.solution {
        let translated = |words: &String| match solution.form {
            Some(KindName::TrueFalse) => say(if words == Kind::TRUE_FALSE[0] { Phone::True } else { Phone::False }),
            _ => words.clone(),
        };
        let right =
            |words: &String| if solution.form == Some(KindName::Number) { figure(words) } else { translated(words) };
        let mut lines: Vec<AnyView> =
            solution.answer.first().map(|_| line("q-number", say(Phone::TheAnswer))).into_iter().collect();
        lines.extend(solution.answer.iter().map(|answer| line("answer key", right(answer))));
        let shown = solution.media.iter().filter(|media| !(media.is_clip() && media.alt.is_empty()));
        lines.extend(shown.map(|media| picture(media, media_path)));
        lines.extend((!solution.fact.is_empty()).then(|| line("q-hint", solution.fact.clone())));
        lines.extend(you.said.first().map(|_| line("q-number", say(Phone::YouSaid))));
        lines.extend(you.said.iter().map(|(words, mark)| row("row", badge(*mark), translated(words), String::new())));
        parts.push(group("panel", lines));
    }
    // The first would only repeat the verdict.
    parts.push(group("marks", you.marks.iter().filter(|_| you.marks.len() > 1).copied().map(badge).collect()));
    parts
}

fn summary(room: &Room, you: &You) -> AnyView {
    let rounds = you.rounds.iter().enumerate().map(|(at, score)| {
        let name = round_name(room, at);
        let words = if you.joker == Some(at) { format!("{name} ({})", say(Phone::Joker)) } else { name };
        row("row", line("first", (at + 1).to_string()), words, figure(score))
    });
    let adjusted = (you.adjustment != Points::ZERO)
        .then(|| row("row", line("first", "±".into()), say(Phone::Adjustments), figure(&you.adjustment)));
    table(Some(say(Phone::YourRounds)), rounds.chain(adjusted).collect())
}

/// Its title, or its number if it has none.
fn round_name(room: &Room, round: usize) -> String {
    match room.rounds.get(round) {
        Some(title) if !title.is_empty() => title.clone(),
        _ => say_with(Phone::RoundNumber, &[&(round + 1)]),
    }
}

fn jokers(room: &Room, you: &You) -> AnyView {
    let name = |round: usize| round_name(room, round);
    let state = you.joker.map_or_else(|| say(Phone::JokerHint), |round| say_with(Phone::JokerOn, &[&name(round)]));
    let mut parts = vec![line("q-number", say(Phone::Joker)), line("q-hint", state)];
    parts.extend(room.joker_rounds.iter().filter(|_| you.can_move_joker).map(|&round| {
        let pressed = if you.joker == Some(round) { "true" } else { "false" };
        view! { <button class="plain" name=fields::VALUE value=round.to_string() aria-pressed=pressed>{name(round)}</button> }.into_any()
    }));
    form(action::JOKER, parts)
}

fn stake(index: usize, most: Points, staked: Option<Points>) -> AnyView {
    let input = view! { <input type="number" name=fields::VALUE min="0" max=most.to_string() inputmode="numeric" required=true /> };
    let mut parts = vec![
        hidden(fields::INDEX, index.to_string()),
        field(say(Phone::Stake), input.into_any()),
        button(Phone::PlaceStake),
    ];
    parts.extend(staked.map(|stake| line("q-status q-done staked", say_with(Phone::Staked, &[&figure(&stake)]))));
    form(action::STAKE, parts)
}
