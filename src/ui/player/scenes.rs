//! What a phone shows around its cards.

use leptos::prelude::*;

use super::action;
use crate::{
    domain::{draft::kinds::KindName, points::Points, quiz::Kind},
    ui::{
        card::{button, field, fields, group, heading, hidden, line, picture},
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

pub fn hint(key: Phone) -> AnyView {
    line("q-hint", say(key))
}

pub fn link(class: &'static str, href: String, label: Phone) -> AnyView {
    view! { <a class=class href=href>{say(label)}</a> }.into_any()
}

/// A table that still has the label that it was given is named in the phone's language.
pub fn table_name(label: &str) -> String {
    let number = label.strip_prefix("Table ").filter(|number| number.bytes().all(|digit| digit.is_ascii_digit()));
    number.map_or_else(|| label.into(), |number| say_with(Phone::TableNumber, &[&number]))
}

pub fn form(action: &'static str, mut children: Vec<AnyView>) -> AnyView {
    children.push(hidden(action::FIELD, action.into()));
    view! { <form method="post" class="panel">{children}</form> }.into_any()
}

/// `join_address` is where a code can be typed.
pub fn scene(view: &PlayerView, media_path: &str, join_address: &str) -> AnyView {
    let PlayerView { phase, index, room, you, .. } = view;
    let hero = |eyebrow: String, headline: String, below: String| {
        group("hero", vec![line("q-number", eyebrow), title(headline), line("q-hint", below)])
    };
    let waiting =
        |otherwise: Option<Phone>| room.marking.then_some(Phone::Marking).or(otherwise).map(say).unwrap_or_default();
    let mut parts = match phase {
        Phase::Lobby => vec![hero(room.title.clone(), say(Phone::YoureIn), say(Phone::WaitingToStart))],
        Phase::Round => {
            let (number, size) =
                (say_with(Phone::RoundNumber, &[&room.round]), say_with(Phone::QuestionCount, &[&room.of]));
            vec![hero(number, room.title.clone(), size)]
        }
        Phase::Stakes => vec![title(room.title.clone()), stake(index.unwrap_or_default(), room.most_stake, you.stake)],
        Phase::Question if you.watching => vec![hint(Phone::Watching)],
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
            let headline = if matches!(you.standing, Some((1, _))) { Phone::Winners } else { Phone::FinalResults };
            vec![hero(room.title.clone(), say(headline), waiting(Some(Phone::ThanksForPlaying)))]
        }
    };
    parts.extend(you.standing.map(|(rank, score)| {
        let labelled =
            |label: Phone, value: String| group("figure", vec![line("q-number", say(label)), line("value", value)]);
        group("standing", vec![labelled(Phone::Place, rank.to_string()), labelled(Phone::Points, figure(&score))])
    }));
    let leaders = room.top.iter().map(|(rank, name, score)| row(rank.to_string(), name.clone(), figure(score)));
    parts.push(group("rows leaders", leaders.collect()));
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

fn row(first: String, words: String, last: String) -> AnyView {
    group("row", vec![line("first", first), line("words", words), line("last", last)])
}

fn style_of(mark: Mark) -> (&'static str, &'static str, Phone) {
    match mark {
        Mark::Right => ("mark right", "✓", Phone::Right),
        Mark::Half => ("mark half", "½", Phone::Half),
        Mark::Wrong => ("mark wrong", "✕", Phone::Wrong),
        Mark::Checking => ("mark half", "?", Phone::Checking),
        Mark::Blank => ("mark", "–", Phone::Blank),
        Mark::Unscored => ("mark", "•", Phone::Voted),
    }
}

fn reveal(room: &Room, you: &You, media_path: &str) -> Vec<AnyView> {
    let mut parts: Vec<AnyView> = room.cards.iter().flat_map(|card| heading(card, room.of, media_path)).collect();
    parts.extend(room.void.then(|| group("hero", vec![title(say(Phone::Void))])));
    parts.extend(you.mark.map(|mark| {
        let (class, sign, words) = style_of(mark);
        let plus = if you.won > Points::ZERO { "+" } else { "" };
        let won = if you.won == Points::ZERO { String::new() } else { format!("{plus}{}", figure(&you.won)) };
        group("verdict", vec![line(class, sign.into()), title(say(words)), line("value", won)])
    }));
    if let Some(solution) = &room.solution {
        let translated = |words: &String| match solution.form {
            Some(KindName::TrueFalse) => say(if words == Kind::TRUE_FALSE[0] { Phone::True } else { Phone::False }),
            _ => words.clone(),
        };
        let right =
            |words: &String| if solution.form == Some(KindName::Number) { figure(words) } else { translated(words) };
        let mut lines: Vec<AnyView> =
            solution.answer.first().map(|_| line("q-number", say(Phone::TheAnswer))).into_iter().collect();
        lines.extend(solution.answer.iter().map(|answer| line("answer", right(answer))));
        lines.extend(solution.media.iter().filter(|media| !media.is_clip()).map(|media| picture(media, media_path)));
        lines.extend((!solution.fact.is_empty()).then(|| line("q-hint", solution.fact.clone())));
        lines.extend(you.said.first().map(|_| line("q-number", say(Phone::YouSaid))));
        lines.extend(
            you.said.iter().map(|(words, mark)| row(style_of(*mark).1.into(), translated(words), String::new())),
        );
        parts.push(group("panel", lines));
    }
    parts.push(group("marks", you.marks.iter().map(|&mark| line(style_of(mark).0, style_of(mark).1.into())).collect()));
    parts
}

fn summary(room: &Room, you: &You) -> AnyView {
    let rounds = room.rounds.iter().zip(&you.rounds).enumerate().map(|(at, (name, score))| {
        let words = if you.joker == Some(at) { format!("{name} ({})", say(Phone::Joker)) } else { name.clone() };
        row((at + 1).to_string(), words, figure(score))
    });
    let adjusted =
        (you.adjustment != Points::ZERO).then(|| row(String::new(), say(Phone::Adjustments), figure(&you.adjustment)));
    let caption = you.rounds.first().map(|_| line("q-number", say(Phone::YourRounds)));
    group("rows", caption.into_iter().chain(rounds).chain(adjusted).collect())
}

fn jokers(room: &Room, you: &You) -> AnyView {
    let name = |round: usize| match room.rounds.get(round) {
        Some(title) if !title.is_empty() => title.clone(),
        _ => say_with(Phone::RoundNumber, &[&(round + 1)]),
    };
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
    let parts = vec![
        line("q-hint", say_counted(Phone::StakeHintOne, Phone::StakeHint, &most)),
        hidden(fields::INDEX, index.to_string()),
        field(say(Phone::Stake), input.into_any()),
        button(Phone::PlaceStake),
        line("answer", staked.map(|stake| say_with(Phone::Staked, &[&figure(&stake)])).unwrap_or_default()),
    ];
    form(action::STAKE, parts)
}
