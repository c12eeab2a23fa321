//! Whatever goes out comes back in unchanged.

use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};
use pub_trivia::{
    domain::{
        ids::MediaId,
        media::{Media, MediaKind},
        number::Amount,
        points::Points,
        quiz::{Part, Quiz, Round, Scoring, Style, TieBreak},
        quiz_check,
    },
    formats::{export, samples},
};
use uuid::Uuid;

use super::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Text that a spreadsheet, a list or a reader might take for something else.
fn awkward() -> impl Strategy<Value = String> {
    let pieces = [
        "=1+1",
        "007",
        "1e3",
        "TRUE",
        "B",
        "2",
        "5 > 3",
        "R&B",
        "<3",
        "|",
        "\\",
        " = ",
        "->",
        "→",
        "+",
        ";",
        ",",
        "\"",
        "'",
        " ",
        "\n",
        "\r\n",
        "\t",
        "\u{1}",
        "\u{a0}",
        "_x000D_",
        "e\u{301}",
        "🍺",
        "مرحبا",
        "#N/A",
        "(2 points)",
        "Round 1",
        "Question",
        "&amp;",
        "[1]",
        "?",
    ];
    vec(prop_oneof![4 => select(pieces.to_vec()).prop_map(String::from), 1 => "\\PC{1,4}"], 0..4)
        .prop_map(|pieces| pieces.concat())
}

fn written() -> impl Strategy<Value = String> {
    awkward().prop_filter("blank", |text| !pub_trivia::domain::text::is_blank(text))
}

fn amount() -> impl Strategy<Value = Amount> {
    "-?[0-9]{1,20}(\\.[0-9]{1,9})?".prop_map(|digits| Amount::read(&digits).unwrap())
}

fn media() -> impl Strategy<Value = Option<Media>> {
    let kind = select(vec![MediaKind::Picture, MediaKind::Audio, MediaKind::Video]);
    let media = (any::<u128>(), kind, awkward(), option::of(0..99_u32), option::of(100..999_u32));
    option::weighted(
        0.2,
        media.prop_map(|(id, kind, alt, start_ms, end_ms)| Media {
            id: MediaId(Uuid::from_u128(id)),
            kind,
            alt,
            start_ms,
            end_ms,
        }),
    )
}

fn kind() -> impl Strategy<Value = Kind> {
    let keyed = || (vec(prop_oneof![9 => written(), 1 => awkward()], 2..=12), vec(0..4_usize, 1..3));
    let part = (awkward(), vec(written(), 1..3)).prop_map(|(label, accept)| Part { label, accept });
    prop_oneof![
        keyed().prop_map(|(options, correct)| Kind::Choice { options, correct }),
        keyed().prop_map(|(options, correct)| Kind::Multi { options, correct }),
        any::<bool>().prop_map(|answer| Kind::TrueFalse { answer }),
        vec(written(), 1..4).prop_map(|accept| Kind::Text { accept }),
        (amount(), option::of(amount()), any::<bool>()).prop_map(|(value, margin, nearest)| Kind::Number {
            value,
            margin: margin.unwrap_or_default(),
            nearest
        }),
        vec(written(), 2..6).prop_map(|items| Kind::Order { items }),
        vec((written(), written()), 2..5).prop_map(|pairs| Kind::Match { pairs }),
        (vec(part, 1..16), any::<bool>(), option::of(1..4_usize)).prop_map(|(parts, any_order, ask)| Kind::Parts {
            parts,
            any_order,
            ask
        }),
        vec(awkward(), 2..4).prop_map(|options| Kind::Poll { options }),
        Just(Kind::Slide),
    ]
}

fn question() -> impl Strategy<Value = Question> {
    let all_media = (media(), vec(media(), 0..4), media());
    (awkward(), kind(), 1..=240_u32, 0..2_000_i64, awkward(), awkward(), all_media)
        .prop_map(|(prompt, kind, seconds, halves, notes, fact, (media, mut option_media, reveal_media))| {
            option_media.truncate(kind.options().len());
            option_media.iter_mut().flatten().for_each(|media| media.kind = MediaKind::Picture);
            let points = Points::from_halves(halves);
            Question { prompt, kind, seconds, points, notes, fact, media, option_media, reveal_media }
        })
        .prop_filter("unsound", |question| quiz_check::check_question(question).is_ok())
}

fn quiz() -> impl Strategy<Value = Quiz> {
    let (style, scoring) =
        (select(vec![Style::Timed, Style::Sheet]), select(vec![Scoring::Flat, Scoring::Speed, Scoring::Wager]));
    let round = (awkward(), style, scoring, any::<bool>(), 0..=120_u32, vec(question(), 1..8)).prop_map(
        |(title, style, scoring, handout, break_minutes, questions)| {
            let handout = handout && style == Style::Sheet && scoring != Scoring::Wager;
            Round { title, style, scoring, handout, break_minutes, questions }
        },
    );
    let tie_break = option::of((written(), amount()).prop_map(|(prompt, value)| TieBreak { prompt, value }));
    (awkward(), vec(round, 1..4), tie_break).prop_map(|(title, rounds, tie_break)| Quiz { title, rounds, tie_break })
}

fn assert_comes_back(quiz: &Quiz) {
    let ids = || quiz.questions().flat_map(Question::all_media).map(|media| media.id);
    let files =
        ids().map(|id| export::MediaFile { id, content_type: "image/png".into(), bytes: id.to_string().into() });
    let archive = read(export::archive(quiz, files).unwrap());
    assert!(ids().all(|id| archive.media[&id] == id.to_string().as_bytes()));
    for import in [read(export::json(quiz)), read(export::xlsx(quiz).unwrap()), archive] {
        assert_eq!((said(&import.skipped), said(&import.notes)), (vec![], vec![]));
        import.quiz.questions().zip(quiz.questions()).for_each(|(back, sent)| assert_eq!(back, sent));
        assert_eq!(&import.quiz, quiz);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_sound_quiz_comes_back(quiz in quiz()) {
        assert_comes_back(&quiz);
    }
}

#[test]
fn the_samples_come_back() {
    samples::all().iter().for_each(assert_comes_back);
}

#[test]
fn a_round_named_like_the_number_of_another_stays_apart() {
    let mut quiz = samples::all().remove(0);
    for title in ["2", "\u{1}2", "２"] {
        quiz.rounds[0].title = title.into();
        assert_comes_back(&quiz);
    }
}

#[test]
fn text_never_becomes_a_formula() {
    use calamine::Reader;

    let quiz = read("Question,Answer\n=1+1,@SUM(A1)").quiz;
    let mut workbook = calamine::Xlsx::new(std::io::Cursor::new(export::xlsx(&quiz).unwrap())).unwrap();
    assert!(workbook.worksheet_formula("Questions").unwrap().is_empty());
    assert_eq!(workbook.worksheet_range("Questions").unwrap()[(1, 2)], "=1+1");
}
