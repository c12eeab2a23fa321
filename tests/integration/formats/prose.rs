use pub_trivia::domain::points::Points;

use super::*;

#[test]
fn answers_are_found_wherever_people_put_them() {
    for file in [
        "Capital of Peru?\nAnswer: Lima\nCapital of Norway?\nANSWER: Oslo",
        "Q: Capital of Peru?\nA: Lima\n\nQ: Capital of Norway?\nA: Oslo",
        "Q1. Capital of Peru?\nA1. Lima\nQ2. Capital of Norway?\nA2. Oslo",
        "Question 1\nCapital of Peru?\nAnswer:\nLima\n\nQuestion 2\nCapital of Norway?\nAnswer:\nOslo",
        "1. **Capital of\n   Peru?**\n   **Answer:** *Lima*\n1. Capital of Norway? Answer: Oslo",
        "Capital of Peru?\nLima\nCapital of Norway?\nOslo",
        "Capital of Peru?\n\nLima\n\nCapital of Norway?\n\nOslo\n",
        "1) Capital of Peru?\nLima\n\n2) Capital of Norway?\nOslo",
        "1.\tCapital of Peru? (Lima)\n2.\tCapital of Norway? (Oslo)",
        "Capital of Peru? (Lima)\nCapital of Norway? [Oslo]",
        "- Capital of Peru? - Lima\n- Capital of Norway? **Oslo**",
        "1. Capital of Peru?\n   - Lima\n2. Capital of Norway?\n   - Oslo",
        "### Capital of Peru?\n<details><summary>Answer</summary>Lima</details>\n\n### Capital of Norway?\n<details>\n<summary>Answer</summary>\n\nOslo\n</details>",
        "1. Capital of Peru?\n2. Capital of Norway?\n\nAnswers:\n1. Lima\n2. Oslo",
        "1. Capital of Peru?\n2. Capital of Norway?\nAnswers: 1. Lima, 2. Oslo",
        "1. Capital of Peru?\n2. Capital of Norway?\n\n1. Lima\n2. Oslo",
        "1. Capital of Peru?\n1. Capital of Norway?\n\n1. Lima\n1. Oslo",
        "Capital of Peru?\nCapital of Norway?\n\nANSWERS\nLima\nOslo",
        "1. Capital of Peru?\n2. Capital of Norway?\n\n## Answers\n1. Capital of Peru? Lima\n2. Capital of Norway? Oslo",
    ] {
        assert_reads(file, &CAPITALS);
    }
}

#[test]
fn a_question_needs_no_question_mark() {
    let expected = [CAPITALS[0], "Name Norway's capital. = Oslo", "Capital of Mali? = Bamako"];
    assert_reads("Capital of Peru?\nLima\nName Norway's capital.\nOslo\nCapital of Mali?\nBamako", &expected);
    assert_reads(
        "1. Capital of Peru? (Lima)\n2. Name Norway's capital. (Oslo)\n3. Capital of Mali? (Bamako)",
        &expected,
    );
    assert_reads("1. Name Norway's capital.\nOslo\n2. Name Peru's.\nLima", &[expected[1], "Name Peru's. = Lima"]);
}

#[test]
fn answers_can_follow_each_round_or_all_of_them() {
    let (maps, food) = ("1. A?\n2. B?\n", "1. C?\n2. D?\n");
    for file in [
        format!("# Thursday\n## Maps\n{maps}### Answers\n1. a\n2. b\n## Food\n{food}### Answers\n1. c\n2. d"),
        format!("Thursday\n\nMaps\n{maps}\nFood\n{food}\nAnswers\n\nFood\n1. c\n2. d\n\nMaps\n1. a\n2. b"),
        format!("# Thursday\n**Maps**\n{maps}\n**Food**\n{food}\n**Answers**\n1. a\n2. b\n1. c\n2. d"),
        "# Thursday\n## Maps\n1. A?\n2. B?\n## Food\n3. C?\n4. D?\n## Answer key\n1. a\n2. b\n3. c\n4. d".into(),
    ] {
        let import = assert_reads(&file, &["A? = a", "B? = b", "C? = c", "D? = d"]);
        assert_eq!((&*import.quiz.title, rounds(&import)), ("Thursday", vec![("Maps", 2), ("Food", 2)]), "{file}");
    }
}

#[test]
fn a_web_page_keeps_its_points_and_loses_its_furniture() {
    let file = "---\ntitle: \"Friday\"\n---\n## Rounds\n\n1. Maps\n\n## Maps (3 points)\n\n1. Capital of Peru? (2 Points)\n\n   \
        ![A map](peru.png)\n\n1. Capital of\n   Norway?\n   (1 point)\n\n<!-- hidden -->\n<button>Show Answers</button>\n<div>\n1. Lima\n1. Oslo\n</div>";
    let import = assert_reads(file, &CAPITALS);
    assert_eq!((&*import.quiz.title, rounds(&import)), ("Friday", vec![("Maps", 2)]));
    assert_eq!(import.quiz.rounds[0].questions[0].points, Points::whole(2));
    assert_eq!(said(&import.notes), ["Line 10: A picture or clip could not come along: peru.png"]);
}

#[test]
fn lists_that_are_out_of_step_are_never_paired() {
    let short = read("1. A?\n2. B?\n3. C?\nAnswers\n1. a\n2. c");
    assert_eq!(rounds(&short), []);
    assert_eq!(said(&short.skipped)[0], "Line 1: Its round has 3 questions but 2 answers, so they cannot be paired.");

    let gap = read("1. A?\n2. B?\n3. C?\nAnswers\n1. a\n3. c");
    assert_eq!(questions(&gap), ["A? = a", "C? = c"]);

    let unanswered = read("Round 1\n1. A?\n2. B?\nRound 2\n1. C?\n2. D?\nAnswers\n1. c\n2. d");
    assert_eq!(questions(&unanswered), ["C? = c", "D? = d"]);
    assert_eq!(unanswered.skipped.len(), 2);
}

#[test]
fn items_under_a_question_are_its_parts_unless_the_answer_is_one_of_them() {
    let file = "1. Name these:\n   - One? (1 point)\n   - Two? (2 points)\n1. Which?\n   1. x\n   1. y\n\nAnswers\n1. Both:\n   - a\n   - b\n1. y";
    let import =
        assert_reads(file, &["Name these:\nOne? (1 point)\nTwo? (2 points) = Both:\na\nb", "Which? = y [x, y]"]);
    assert_eq!(import.quiz.rounds[0].questions[0].points, Points::whole(3));
    assert_eq!(said(&read("Name the logos.\n\nAnswers\n1. a").skipped), ["Line 4: It is an answer with no question."]);
}

#[test]
fn a_hint_is_not_taken_for_an_answer() {
    let import = read("1. Who won? (surname only)\n2. Where?\n3. When?");
    assert_eq!((rounds(&import), import.skipped.len()), (vec![], 3));
    assert_reads("1. Who won? (surname only)\nAnswer: Moore", &["Who won? (surname only) = Moore"]);
}

#[test]
fn more_of_the_question_is_not_taken_for_an_answer() {
    assert_eq!(rounds(&read("1. Who was first? Give the surname\n2. What is 2+2? Show working.\n3. Who won?")), []);
    assert_reads("1. Who? Name both. (Lennon (John) and Paul)", &["Who? Name both. = Lennon (John) and Paul"]);
}

#[test]
fn answers_and_questions_can_look_like_labels() {
    let file = "1. A?\nA. A. Milne\n2. B?\nC. S. Lewis\n3. C?\n1066.\n4. D?\n4 - 2";
    assert_reads(file, &["A? = A. A. Milne", "B? = C. S. Lewis", "C? = 1066.", "D? = 4 - 2"]);
    assert_reads("Round 2 went to him.\nAnswer: Ali", &["Round 2 went to him. = Ali"]);
}

#[test]
fn a_title_needs_no_empty_line_around_it() {
    let import = assert_reads("Maps\nCapital of Peru?\nLima\nMore maps\nCapital of Norway?\nOslo", &CAPITALS);
    assert_eq!(rounds(&import), [("Maps", 1), ("More maps", 1)]);
}

#[test]
fn options_are_lettered_or_listed() {
    for file in [
        "Peru?\nA) Oslo\nB) Lima\nANSWER: B",
        "1. Peru?\n\na. Oslo\nb. Lima\n\nCorrect answer: b) Lima",
        "1. Peru?\n(a) Oslo (b) Lima\nAnswer: Lima",
        "1. Peru? A) Oslo B) Lima\nAnswer: B",
        "Peru?\nA: Oslo\n*B: Lima",
        "1. Peru?\n   - [ ] Oslo\n   - [x] Lima",
        "1. Peru?\n   - Oslo\n   - **Lima**",
        "1. Peru?\n   1. Oslo\n   2. Lima\n   Answer: 2",
        "1. Peru?\nA. Oslo\nB. Lima\nAnswers\n1. B",
    ] {
        assert_reads(file, &["Peru? = Lima [Oslo, Lima]"]);
    }
}

#[test]
fn in_aiken_a_missing_answer_does_not_swallow_the_next_question() {
    let import = read(
        "One is\nA) x\nB) y\nTwo has <b> & 5 > 3\nA)x\nB)y\nANSWER: B\nThree is\nA. x\nB. y\nANSWER: C\nFour is\nA. C\nB. A\nANSWER: A",
    );
    assert_eq!(questions(&import), ["Two has <b> & 5 > 3 = y [x, y]", "Four is = C [C, A]"]);
    assert_eq!(
        said(&import.skipped),
        ["Line 1: It has no right answer.", "Line 8: The answer \"C\" is not one of the options."]
    );
}

#[test]
fn a_word_document_with_automatic_numbering() {
    let import = read(include_bytes!("files/quiz.docx"));
    assert_eq!(questions(&import), [CAPITALS[0], CAPITALS[1], "Which is a pasta? = Penne [Panna, Penne]"]);
    assert_eq!((&*import.quiz.title, rounds(&import)), ("Thursday", vec![("Maps", 2), ("Food & drink", 1)]));
}

#[test]
fn a_second_round_is_not_the_answers_to_the_first() {
    let expected = [CAPITALS[0], CAPITALS[1], "Name a moon. = Io", "Name a star. = Vega"];
    for file in [
        "1. Capital of Peru? (Lima)\n2. Capital of Norway? (Oslo)\n\n1. Name a moon. (Io)\n2. Name a star. (Vega)",
        "1. Capital of Peru?\nLima\n2. Capital of Norway?\nOslo\n\n1. Name a moon.\nIo\n2. Name a star.\nVega",
    ] {
        assert_reads(file, &expected);
    }
    assert_reads("1. A? (Andes)\n2. B? (Alps)\n\n1. a\n2. b", &["A? (Andes) = a", "B? (Alps) = b"]);
}

#[test]
fn a_round_title_can_ask() {
    for file in [
        "Round 1: Maps\n1. A?\n2. B?\nAnswers\n1. a\n2. b\n\nRound 2: Who am I?\n1. C?\n2. D?\nAnswers\n1. c\n2. d",
        "Round 1: Maps\n1. A?\na\n2. B?\nb\nRound 2: Who am I?\n1. C?\nc\n2. D?\nd",
        "Round 1: Maps\n1. A?\n2. B?\nRound 2: Who am I?\n1. C?\n2. D?\nRound 2: Who am I? Answers\n1. c\n2. d\nRound 1 answers\n1. a\n2. b",
        "Question,Answer\nRound 1: Maps,\nA?,a\nB?,b\nRound 2: Who am I?,\nC?,c\nD?,d",
    ] {
        let import = assert_reads(file, &["A? = a", "B? = b", "C? = c", "D? = d"]);
        assert_eq!(rounds(&import), [("Round 1: Maps", 2), ("Round 2: Who am I?", 2)], "{file}");
    }
    assert_reads("Round 2: who won it?\nAnswer: Ali", &["Round 2: who won it? = Ali"]);
}

#[test]
fn a_title_can_come_straight_after_an_answer() {
    for file in [
        "Maps\n1. A?\n2. B?\nAnswers\n1. a\n2. b\nFood\n1. C?\n2. D?\nAnswers\n1. c\n2. d",
        "Maps\n1. A?\n2. B?\n\nFood\n1. C?\n2. D?\nAnswers\nMaps\n1. a\n2. b\nFood\n1. c\n2. d",
        "Maps\n1. A?\na\n2. B?\nb\nFood\n1. C?\nc\n2. D?\nd",
        "Maps\n1. A? (a)\n2. B? (b)\nFood\n1. C? (c)\n2. D? (d)",
    ] {
        let import = assert_reads(file, &["A? = a", "B? = b", "C? = c", "D? = d"]);
        assert_eq!(rounds(&import), [("Maps", 2), ("Food", 2)], "{file}");
    }
    assert_reads("1. A?\na\n2. Name a moon.\nIo\n1. C?\nc", &["A? = a", "Name a moon. = Io", "C? = c"]);
}

#[test]
fn text_after_the_question_mark_can_be_more_of_the_question() {
    for (question, answer) in [("Who wrote Emma? (surname only)", "Austen"), ("How tall? To the nearest 100m", "8800")]
    {
        for file in [
            format!("1. {question}\n{answer}\n2. Capital of Peru?\nLima"),
            format!("{question}\n{answer}\nCapital of Peru?\nLima"),
            format!("1. {question} ({answer})\n2. Capital of Peru? (Lima)"),
        ] {
            assert_reads(&file, &[&format!("{question} = {answer}"), CAPITALS[0]]);
        }
    }
    assert_reads("1. Who? (a poet)\nKeats\n2. Capital of Peru?\nLima", &["Who? (a poet) = Keats", CAPITALS[0]]);
}

#[test]
fn a_question_with_two_possible_answers_is_skipped() {
    for file in [
        "1. Who? (Keats)\nHe died young\n2. Capital of Peru? (Lima)",
        "1. Who? (Keats) (1819)\n2. Capital of Peru? (Lima)",
        "Who? A poet\nKeats\nCapital of Peru?\nLima",
    ] {
        let import = read(file);
        assert_eq!(questions(&import), [CAPITALS[0]], "{file}");
        assert_eq!(
            said(&import.skipped),
            ["Line 1: Two things follow the question. Put \"Answer:\" before the right one."]
        );
    }
}

#[test]
fn a_line_under_brackets_that_may_be_a_hint_is_never_passed_over_in_silence() {
    for (first, second) in [("1. ", "2. "), ("", "")] {
        let round = format!("{first}Capital of Peru? (Lima)\n{second}Who wrote Emma? (author)");
        let next = format!("{first}Capital of Norway? (Oslo)");
        for ending in [format!("Austen\n\n{next}"), format!("Austen\nRound 2\n{next}"), format!("austen\n\n{next}")] {
            let import = read(format!("{round}\n{ending}"));
            assert_eq!(questions(&import), CAPITALS, "{round}\n{ending}");
            assert_eq!(
                said(&import.skipped),
                ["Line 2: Two things follow the question. Put \"Answer:\" before the right one."]
            );
            assert!(rounds(&import).iter().all(|(title, _)| *title != "Austen"), "{round}\n{ending}");
        }
        assert_eq!(
            said(&read(format!("{round}\nAusten\n{next}")).notes),
            ["Line 3: It was read as a round's title. If it answers the question above, put \"Answer:\" before it."]
        );
        assert_eq!(read(format!("{round}\n\nNorth\n{next}")).notes, []);
        let mended = [CAPITALS[0], "Who wrote Emma? (author) = Austen", CAPITALS[1]];
        assert_reads(&format!("{round}\nAnswer: Austen\n{next}"), &mended);
    }
}

#[test]
fn a_tie_breaker_or_a_bonus_is_a_question_of_its_own() {
    for label in ["Tie-breaker:", "Tiebreak:", "Bonus:"] {
        for file in [
            format!("1. A?\na\n2. B?\nb\n{label} How tall?\n310"),
            format!("1. A?\na\n2. B?\nb\n\n{label} How tall?\n\n310\n"),
            format!("1. A?\n2. B?\n{label} How tall?\nAnswers\n1. a\n2. b\n{label} 310"),
            format!("1. A?\n2. B?\n{label} How tall?\n310\nAnswers\n1. a\n2. b"),
            format!("1. A?\n2. B?\nAnswers\n1. a\n2. b\n{label} How tall?\n310"),
            format!("1. A?\n2. B?\n{label} How tall?\nAnswers\n1. a\n2. b\n{label} How tall? 310"),
        ] {
            assert_reads(&file, &["A? = a", "B? = b", &format!("{label} How tall? = 310")]);
        }
    }
    assert_reads("1. A?\nTie-break\nTie-breaker\nHow tall?\n310", &["A? = Tie-break", "Tie-breaker How tall? = 310"]);
    assert_reads("1. Who?\nBonus: add the year\nAnswer: Ali", &["Who? Bonus: add the year = Ali"]);
}

#[test]
fn options_can_share_lines() {
    for file in [
        "1. Bird?\nA) Elk   B) Eel\nC) Emu   D) Ewe\nAnswer: C",
        "1. Bird?\nA. Elk   B. Eel\nC. Emu   D. Ewe\nAnswer: C",
        "1. Bird? A. Elk B. Eel C. Emu D. Ewe\nAnswer: C",
    ] {
        assert_reads(file, &["Bird? = Emu [Elk, Eel, Emu, Ewe]"]);
    }
    assert_reads("1. Who?\nA. Cecil B. DeMille\nB. Ford\nAnswer: B", &["Who? = Ford [Cecil B. DeMille, Ford]"]);
    for file in ["1. Fish? A. Cod B. Cow\nAnswer: A", "1. Bird?\nA) Elk   C) Eel\nB) Emu   D) Ewe\nAnswer: B"] {
        assert_eq!(
            said(&read(file).skipped),
            ["Line 1: Its options could not be told apart. Put each on a line of its own."]
        );
    }
}

#[test]
fn an_answer_can_be_bold_or_in_a_row_of_dashes() {
    assert_reads(
        "1. Capital of Peru? **Lima**\n2. Name the ship. **Nostromo**",
        &[CAPITALS[0], "Name the ship. = Nostromo"],
    );
    assert_reads("1. Name the ship. **In full**\nAnswer: Argo", &["Name the ship. In full = Argo"]);
    assert_reads("1. P?\nA) x\nB) y\n2. Q?\nA) x\nB) y\nAnswers: 1-A, 2-B", &["P? = x [x, y]", "Q? = y [x, y]"]);
}
