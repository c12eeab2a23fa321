//! The formats of question banks and other quiz tools.

use pub_trivia::domain::quiz::Style;

use super::*;

pub const GIFT: &str = r"// A comment
$CATEGORY: $course$/top/Maps

::Peru:: Capital of Peru? {=Lima#Yes =Lima City ~%0%x}
::Mid:: Oslo is in {~Sweden =Norway} on the coast.

Bats are blind.{F}

When? {#1822:5}

Between? {#1..2}

$CATEGORY: Sums
Pairs? {=a -> 1 =b -> 2}

Primes? {~%50%2 ~%-100%4 ~%50%5 ####Four is even.}

[html]<p>Is 1 \= 1 &amp; \{2\}?</p> {

  =2+2=4
  ~%50%maybe # Half
  ~no
}

Discuss. {}

Open {=a

Last? {=z}";

#[test]
fn gift() {
    let import = read(GIFT);
    let expected = [
        "Capital of Peru? = Lima + Lima City [Lima, Lima City, x]",
        "Oslo is in _____ on the coast. = Norway [Sweden, Norway]",
        "Bats are blind. = False",
        "When? = 1822 (±5)",
        "Between? = 1.5 (±0.5)",
        "Pairs? = a → 1 + b → 2",
        "Primes? = 2 + 5 [2, 4, 5]",
        "Is 1 = 1 & {2}? = 2+2=4 [2+2=4, maybe, no]",
        "Last? = z",
    ];
    assert_eq!(questions(&import), expected);
    assert_eq!(rounds(&import), [("Maps", 5), ("Sums", 4)]);
    let sums = &import.quiz.rounds[1].questions;
    assert_eq!((&*sums[1].fact, &*sums[2].notes), ("Four is even.", "Worth 50%: maybe."));
    let skipped =
        ["Line 25: It is an essay question, with no answer to mark against.", "Line 27: Its closing brace is missing."];
    assert_eq!(said(&import.skipped), skipped);
}

pub const TRIVIA_QA: &str =
    "\n#Q A riddle:\r\nA man walks.\n\nWho?\n^ He\nA She\nB He\n\r\n#Q Lost?\n^ Z\nA X\nB Y\n#Q Bare?\n^ Yes\n";

#[test]
fn open_trivia_qa() {
    let import = read(TRIVIA_QA);
    assert_eq!(questions(&import), ["A riddle:\nA man walks.\nWho? = He [She, He]", "Bare? = Yes"]);
    assert_eq!(said(&import.skipped), ["Line 10: The answer \"Z\" is not one of the options."]);
}

#[test]
fn open_trivia_db() {
    let import = read(
        r#"{"response_code": 0, "results": [
        {"category": "Music", "type": "multiple", "question": "&quot;R&amp;B&quot;?", "correct_answer": "Caf&eacute;", "incorrect_answers": ["1", "a; b"]},
        {"category": "Nature", "type": "boolean", "question": "Bats are blind.", "correct_answer": "False", "incorrect_answers": ["True"]}]}"#,
    );
    let [first, second] = &import.quiz.rounds[0].questions[..] else { panic!("{import:?}") };
    assert_eq!(
        (&*first.prompt, first.kind.answer_lines(), first.kind.options().len()),
        ("\"R&B\"?", vec!["Café".into()], 3)
    );
    assert_eq!(second.kind, Kind::TrueFalse { answer: false });
}

#[test]
fn razzia_counts_from_zero() {
    let file = r#"{"subject": "Friday", "questions": [
        {"question": "A?", "answers": ["No", "Yes", "No"], "solution": 1, "time": 20},
        {"question": "B?", "answers": ["1", "2", "3"], "solutions": [1, 2], "time": 20, "media": {"url": "b.png"}}]}"#;
    let import = assert_reads(file, &["A? = Yes [No, Yes, No]", "B? = 2 + 3 [1, 2, 3]"]);
    assert_eq!((&*import.quiz.title, import.quiz.rounds[0].style), ("Friday", Style::Timed));
    assert_eq!(said(&import.notes), ["Question 2: A picture or clip could not come along: b.png"]);
}

#[test]
fn other_json_is_read_only_once_it_shows_where_it_counts_from() {
    let with = |key: u8| {
        read(format!(
            r#"[{{"q": "A?", "options": ["x", "y", "z"], "answer": 1}}, {{"q": "B?", "options": ["x", "y", "z"], "answer": {key}}}]"#
        ))
    };
    assert_eq!(questions(&with(0))[0], "A? = y [x, y, z]");
    assert_eq!(questions(&with(3))[0], "A? = x [x, y, z]");
    assert!(with(2).quiz.rounds.is_empty() && with(2).notes[0].reason.contains("from 0 or from 1"));
}

#[test]
fn our_json_loses_only_what_is_unsound() {
    let import = read(
        r#"{"title": "T", "rounds": [{"questions": [
            {"kind": "text", "prompt": "Capital of Peru?", "accept": ["Lima"]},
            {"kind": "choice", "prompt": "B?", "options": ["x", "y"], "correct": [2]},
            {"kind": "text", "prompt": "C?"}]},
          {"handout": true, "questions": [{"kind": "slide", "prompt": "Hello"}]}]}"#,
    );
    assert_eq!(questions(&import), CAPITALS[..1]);
    let expected = [
        "Round 1, question 2: The right answer is not one of the options.",
        "Round 1, question 3: It cannot be read: missing field `accept`.",
        "Round 2: Only a sheet round can be a handout.",
    ];
    assert_eq!(said(&import.skipped), expected);
}
