//! What a phone sees before it has a seat. These are plain forms, drawn only on the server.

use leptos::prelude::*;

use super::{
    action,
    island::DOOR_ID,
    scenes::{form, link, table_name, title},
};
use crate::{
    domain::{
        error::{Code, Error},
        limits,
    },
    ui::{
        card::parts::{button, field, group, hidden, hint, line},
        messages::{phone::Phone, say, say_with},
    },
    views::{address::table_path, branding::Look},
};

#[derive(Default)]
pub struct JoinForm {
    pub venue: String,
    pub quiz: String,
    /// Empty at a walk-in code.
    pub table: String,
    pub team_mode: bool,
    pub name: String,
    /// The name that this phone last played under here.
    pub returning: Option<String>,
    pub join_key: String,
    pub refusal: Option<Error>,
    pub elsewhere: Option<Elsewhere>,
}

/// This phone already plays tonight, at another table.
pub struct Elsewhere {
    pub team: String,
    pub table_label: String,
    pub table_code: String,
    pub can_move_here: bool,
}

/// Each refusal has its own message.
pub fn refusal(code: Code) -> AnyView {
    let message = match code {
        Code::InvalidInput => return alert(say_with(Phone::BadName, &[&limits::NAME_CHARS])),
        Code::TableAlreadyJoined => Phone::TableTaken,
        Code::NameTaken => Phone::NameTaken,
        Code::LateJoinClosed => Phone::TooLate,
        Code::SessionFull => Phone::Full,
        Code::Removed => Phone::Removed,
        Code::NotFound => Phone::UnknownCode,
        Code::QuestionClosed => Phone::AnswerTooLate,
        Code::AlreadyAnswered => Phone::TeammateFirst,
        Code::StaleRevision => Phone::TeammateChanged,
        Code::Unavailable | Code::Internal => Phone::OurFault,
        _ => Phone::Refused,
    };
    alert(say(message))
}

fn alert(message: String) -> AnyView {
    view! { <p class="notice" role="alert">{message}</p> }.into_any()
}

fn door(look: &Look, eyebrow: String, headline: String, below: String, rest: Vec<AnyView>) -> AnyView {
    let logo = look.logo_url().map(|url| view! { <img src=url alt="" fetchpriority="low" /> }).into_any();
    let hero = group("hero emblem", vec![logo, line("q-number", eyebrow), title(headline), line("q-hint", below)]);
    let rules = look.house_rules.lines().map(|rule| line("q-hint", rule.into()));
    let rules = (!look.house_rules.is_empty())
        .then(|| group("panel", [line("q-number", say(Phone::HouseRules))].into_iter().chain(rules).collect()));
    view! { <div id=DOOR_ID class="scene">{hero}{rest}{rules}</div> }.into_any()
}

pub fn join(look: &Look, page: JoinForm) -> AnyView {
    let code = page.refusal.as_ref().map(|refusal| refusal.code);
    let welcome = page.returning.is_some().then(|| line("answer", say(Phone::WelcomeBack)));
    let name = page.refusal.and_then(|refusal| refusal.suggestion).or(page.returning).unwrap_or(page.name);
    let mut parts: Vec<AnyView> = page.elsewhere.into_iter().map(elsewhere).collect();
    let input = view! {
        <input name=action::NAME value=name.clone() required=true dir="auto" autocomplete="off" autocapitalize="words" spellcheck="false" enterkeyhint="go" />
    };
    let mut fields: Vec<AnyView> = code.into_iter().map(refusal).chain(welcome).collect();
    fields.push(field(say(if page.team_mode { Phone::TeamName } else { Phone::YourName }), input.into_any()));
    fields.extend([hidden(action::JOIN_KEY, page.join_key.clone()), button(Phone::Join)]);
    fields.extend((page.team_mode && !page.table.is_empty() && code.is_none()).then(|| hint(Phone::TeamHint)));
    fields.extend((!page.team_mode && code == Some(Code::NameTaken)).then(|| hint(Phone::NameIsYours)));
    parts.push(form(action::JOIN, fields));
    if code == Some(Code::TableAlreadyJoined) {
        let own = view! { <button class="plain" dir="auto">{say_with(Phone::OwnTable, &[&name])}</button> }.into_any();
        let fields = [(action::NAME, name), (action::JOIN_KEY, page.join_key), (action::OWN_TABLE, "yes".into())];
        parts.push(form(
            action::JOIN,
            fields.into_iter().map(|(name, value)| hidden(name, value)).chain([own]).collect(),
        ));
    }
    door(look, page.venue, page.quiz, table_name(&page.table), parts)
}

fn elsewhere(Elsewhere { team, table_label, table_code, can_move_here }: Elsewhere) -> AnyView {
    let offer = if can_move_here { button(Phone::MoveHere) } else { hint(Phone::TableBusy) };
    let playing = line("answer", say_with(Phone::PlayingElsewhere, &[&team, &table_name(&table_label)]));
    form(action::MOVE_HERE, vec![playing, offer, link("plain", table_path(&table_code), Phone::BackToTeam)])
}

pub fn waiting(look: &Look, venue: String, table_code: &str) -> AnyView {
    let refresh = link("aside refresh", table_path(table_code), Phone::Refresh);
    let without_scripts = view! { <noscript><meta http-equiv="refresh" content="5" /></noscript> }.into_any();
    door(look, venue, say(Phone::NoQuizYet), say(Phone::NoQuizYetHint), vec![refresh, without_scripts])
}

/// The database is away. The page tries again by itself.
pub fn fault() -> AnyView {
    let retry = view! { <meta http-equiv="refresh" content="2" /> }.into_any();
    door(&Look::default(), String::new(), say(Phone::Reconnecting), say(Phone::OurFault), vec![retry])
}

pub fn ask_for_code(typed: String, trouble: Option<Phone>) -> AnyView {
    let input = view! {
        <input name="code" value=typed required=true autocomplete="off" autocapitalize="characters" spellcheck="false" enterkeyhint="go" />
    };
    let ask = view! {
        <form class="panel" action="/t">
            {trouble.map(|trouble| alert(say(trouble)))}
            {field(say(Phone::Code), input.into_any())}
            {button(Phone::Continue)}
        </form>
    };
    let console = (trouble == Some(Phone::NoSuchPage)).then(|| link("aside", "/host".into(), Phone::ToConsole));
    let rest = [ask.into_any()].into_iter().chain(console).collect();
    door(&Look::default(), say(Phone::AppName), say(Phone::TypeCode), say(Phone::TypeCodeHint), rest)
}
