//! What a column's heading says that it holds.

use std::{collections::HashMap, sync::LazyLock};

use crate::{
    domain::limits,
    formats::import::{
        grid::Row,
        wording::{is_among, number, pattern, words},
    },
    views::import::Role,
};

/// Where only one column can have a role, the one whose heading comes first here gets it.
const SYNONYMS: [(Role, &str); 14] = [
    (
        Role::Question,
        "question text, question, questions, prompt, clue, q, questiontext, question title, quiz question, \
        trivia question, stem, frage, fragen, fragetext, vraag, vragen, pregunta, preguntas, enunciado, pergunta, questao, \
        domanda, enonce, pytanie, otazka, fraga, sporsmal, spørgsmål, kysymys, kerdes, soru, intrebare, pitanje, pertanyaan, \
        soal, câu hỏi, вопрос, питання, ερώτηση, 問題, 问题, 题目, 質問, 문제, 질문, سؤال, السؤال, שאלה, text",
    ),
    (
        Role::Answer,
        "correct answer, correct answers, right answer, correct, correct option, correct options, correct choice, \
        correctanswer, answer key, solution, solutions, richtige antwort, richtig, losung, juiste antwoord, goede antwoord, \
        goed antwoord, correct antwoord, bonne reponse, reponse correcte, respuesta correcta, correcta, resposta correta, \
        risposta corretta, poprawna odpowiedz, spravna odpoved, ratt svar, dogru cevap, правильный ответ, 正解, 正确答案, 정답, \
        answer, answer text, ans, antwort, antwoord, reponse, respuesta, resposta, risposta, odpowiedz, odpoved, svar, \
        vastaus, valasz, cevap, raspuns, odgovor, jawaban, đáp án, ответ, відповідь, απάντηση, 答案, 答え, 답, الجواب, الإجابة, \
        תשובה, response, answers, antworten, antwoorden, reponses, respuestas, key",
    ),
    (
        Role::RightOption,
        "right option, correct index, answer index, correct answer index, correct option index, \
        correct letter, answer letter, correct number, answer number, correct answer number, correct option number",
    ),
    (
        Role::AlsoAccept,
        "also accept, accept, accepted, accepted answers, acceptable answers, alternative answer, \
        alternative answers, alternate answer, alternate answers, alt answers, aliases",
    ),
    (
        Role::Option,
        "option, choice, opt, answer option, answer choice, alternative, alternativ, alternativa, optie, keuze, \
        opcion, opcao, opzione, choix, proposition, auswahl, вариант, 选项, 選項, 選択肢, 보기",
    ),
    (
        Role::Options,
        "options, choices, answer options, answer choices, possible answers, multiple choice options, optionen, \
        antwortmoglichkeiten, opties, opciones, opcoes, opzioni, propositions, варианты",
    ),
    (
        Role::WrongOption,
        "incorrect answer, wrong answer, incorrect, wrong, wrong option, incorrect option, false answer, \
        distractor, decoy, falsche antwort, falsch, fout antwoord, fout, mauvaise reponse, respuesta incorrecta, incorrecta",
    ),
    (
        Role::WrongOptions,
        "incorrect answers, wrong answers, wrong options, incorrect options, distractors, decoys, \
        falsche antworten, foute antwoorden, mauvaises reponses, respuestas incorrectas",
    ),
    (
        Role::Round,
        "round name, round title, round, round number, round no, runde, ronde, ronda, runda, rodada, manche, kolo, \
        раунд, тур, category, category name, topic, theme, subject, section, kategorie, categorie, categoria, kategori, \
        kategoria, thema, tema, категория, тема",
    ),
    (Role::Kind, "question type, type, kind, typ, fragetyp, tipo"),
    (Role::Points, "points, point, pts, marks, score, point value, punkte, punten, puntos, pontos, punti, баллы"),
    (
        Role::Seconds,
        "seconds, time in seconds, time limit, time, timer, secs, time limit seconds, time limit sec, \
        time seconds, timelimit, duration, zeit, sekunden, tijd, temps, tiempo, tempo, время",
    ),
    (Role::Notes, "notes, note, host notes, hint, comment, comments, notiz, hinweis, kommentar, opmerking"),
    (
        Role::Fact,
        "fact, fun fact, explanation, answer explanation, feedback, erklarung, uitleg, explication, explicacion",
    ),
];
const MEDIA_WORDS: &str = "image, images, img, picture, photo, audio, video, media, sound, bild, afbeelding, imagen";
/// Kahoot's headings carry their limits, and are under this.
const HEADING_BYTES: usize = 200;

/// Each heading's role and rank.
static KNOWN: LazyLock<HashMap<String, (Role, usize)>> = LazyLock::new(|| {
    let ranked = |(role, list): (Role, &'static str)| {
        list.split(", ").enumerate().map(move |(rank, name)| (words(name), (role, rank)))
    };
    SYNONYMS.into_iter().flat_map(ranked).collect()
});

/// "Time limit (sec) - 5, 10 or 20" is "time limit", "optionA" is "option a", and "Question #" is "question number".
pub fn name(heading: &str) -> String {
    if heading.len() > HEADING_BYTES {
        return String::new();
    }
    let head = pattern!(r"[(\[（]|\s[-–—]\s").split(heading).next().unwrap_or_default();
    let spaced = pattern!(r"(\p{Ll})(\p{Lu})|(\p{L})(\d)").replace_all(head, "$1$3 $2$4");
    words(&pattern!(r"#\s*$").replace(&spaced, " number"))
}

pub fn role(heading: &str) -> Role {
    ranked_role(&name(heading)).0
}

/// "b" and "2" are both second.
fn place(word: &str) -> Option<usize> {
    match word.as_bytes() {
        &[letter @ b'a'..=b'l'] => Some(usize::from(letter - b'a') + 1),
        _ => word.parse().ok().filter(|place| (1..=limits::ACCEPTED_ANSWERS).contains(place)),
    }
}

/// The columns in the order that their headings number them, since a key of 1 means "Option 1" wherever that stands.
pub fn reading_order(headings: Option<&Row>, width: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..width).collect();
    order.sort_by_cached_key(|&at| {
        let name = name(headings.map_or("", |row| row.cell(at)));
        name.rsplit(' ').next().and_then(place).unwrap_or(usize::MAX)
    });
    order
}

fn ranked_role(name: &str) -> (Role, usize) {
    let is_place = |word: &str| place(word).is_some();
    let numbered = || {
        let (stem, _) = name.rsplit_once(' ').filter(|(_, place)| is_place(place))?;
        match KNOWN.get(stem).map(|(role, _)| role) {
            Some(Role::Answer | Role::Option | Role::Options) if !stem.starts_with("correct") => Some(Role::Option),
            Some(Role::WrongOption | Role::WrongOptions) => Some(Role::WrongOption),
            Some(Role::AlsoAccept) => Some(Role::AlsoAccept),
            _ => is_place(stem).then_some(Role::Option),
        }
    };
    let by_shape = || match name {
        _ if is_place(name) => Role::Option,
        _ if name.split(' ').any(|word| is_among(word, MEDIA_WORDS)) => Role::Media,
        _ if pattern!(r"^correct (?:option|answer|choice)s? \pL{2,}$").is_match(name) => Role::Answer,
        _ => numbered().unwrap_or_default(),
    };
    KNOWN.get(name).copied().unwrap_or_else(|| (by_shape(), usize::MAX))
}

/// How many of `cells` are known headings; 0 unless they include a question's and an answer's.
pub fn known_headings(cells: &[String]) -> usize {
    let roles: Vec<_> = cells.iter().map(|cell| role(cell)).filter(|&role| role != Role::Ignore).collect();
    let answers = [Role::Answer, Role::RightOption, Role::Option, Role::Options];
    if roles.contains(&Role::Question) && roles.iter().any(|role| answers.contains(role)) { roles.len() } else { 0 }
}

pub fn names_question(heading: &str) -> bool {
    role(heading) == Role::Question
}

pub fn names_options(heading: &str) -> bool {
    matches!(role(heading), Role::Option | Role::Options | Role::WrongOption | Role::WrongOptions)
        || name(heading) == "answers"
}

pub fn roles(headings: &Row, body: &[Row], width: usize) -> Vec<Role> {
    let names: Vec<_> = (0..width).map(|at| name(headings.cell(at))).collect();
    let (mut roles, ranks): (Vec<_>, Vec<_>) = names.iter().map(|name| ranked_role(name)).unzip();
    let columns = |roles: &[Role], wanted: Role| (0..width).filter(|&at| roles[at] == wanted).collect::<Vec<_>>();
    let cells = |at: usize| body.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty());

    let keys = columns(&roles, Role::Answer).len() + columns(&roles, Role::RightOption).len();
    match columns(&roles, Role::Option)[..] {
        // "Q" and "A", or one column that lists the options.
        [only] => roles[only] = if keys == 0 { Role::Answer } else { Role::Options },
        // "Answers" beside "Correct".
        [] if keys > 1 => {
            names.iter().position(|name| name == "answers").into_iter().for_each(|at| roles[at] = Role::Options)
        }
        _ => {}
    }
    if let [only] = columns(&roles, Role::WrongOption)[..]
        && cells(only).any(|cell| cell.contains(['|', ';']))
    {
        roles[only] = Role::WrongOptions;
    }
    for (single, _) in SYNONYMS.into_iter().filter(|(role, _)| !role.can_repeat()) {
        let mut rivals = columns(&roles, single);
        // A "Question" column can hold the questions' numbers, and a numbered round can have its name beside it.
        let is_numbering = |at: usize| cells(at).all(|cell| number(cell).is_some());
        let is_named_beside = |at: usize| rivals.iter().any(|&other| other != at && change_together(body, at, other));
        let gives_way = |at: usize| match single {
            Role::Question => is_numbering(at),
            Role::Round => is_numbering(at) && is_named_beside(at),
            _ => cells(at).next().is_none(),
        };
        let best = rivals.iter().copied().min_by_key(|&at| (rivals.len() > 1 && gives_way(at), ranks[at]));
        rivals.retain(|&at| Some(at) != best);
        rivals.into_iter().for_each(|at| roles[at] = Role::Ignore);
    }
    // Blooket marks typed questions in a column with no heading.
    if !roles.contains(&Role::Kind)
        && let Some(at) = (0..width)
            .find(|&at| roles[at] == Role::Ignore && cells(at).any(|cell| cell.eq_ignore_ascii_case("typing")))
    {
        roles[at] = Role::Kind;
    }
    roles
}

fn change_together(body: &[Row], one: usize, other: usize) -> bool {
    body.windows(2).all(|pair| (pair[0].cell(one) == pair[1].cell(one)) == (pair[0].cell(other) == pair[1].cell(other)))
}
