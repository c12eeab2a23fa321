use pub_trivia::{
    domain::{points::Points, quiz::Style},
    views::import::{Assignment, Role},
};

use super::*;

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    for file in [
        "Question,Answer\nCapital of Peru?,Lima\nCapital of Norway?,Oslo",
        "\u{feff}QUESTION ; ANSWER \r\nCapital of Peru?; Lima\r\n;\r\nCapital of Norway?;Oslo;\r\n",
        "answer\tquestion\rLima\tCapital of Peru?\rOslo\tCapital of Norway?\r",
        "sep=,\nThursday's quiz\n\n\"Q\", \"A\"\n\"Capital of Peru?\", \"Lima\"\n\"Capital of Norway?\", \"Oslo\"",
        "Question Number,Question,Answer\n1,Capital of Peru?,Lima\n2,Capital of Norway?,Oslo\n3,,",
        "Question,Text,Answer\n1,Capital of Peru?,Lima\n2,Capital of Norway?,Oslo",
        "Nr;Frage;Lösung\n1;Capital of Peru?;Lima\n2;Capital of Norway?;Oslo",
        "Swali\tJibu\nCapital of Peru?\tLima\nCapital of Norway?\tOslo",
        "1\tCapital of Peru?\tLima\n2\tCapital of Norway?\tOslo",
        "Capital of Peru?,Lima\nCapital of Norway?,Oslo",
        "| Question | Answer |\n|---|:--|\n| Capital of Peru? | **Lima** |\n| Capital of Norway? | Oslo |",
        "```csv\nQuestion,Answer\nCapital of Peru?,Lima\nCapital of Norway?,Oslo\n```\n",
    ] {
        let import = assert_reads(file, &CAPITALS);
        assert_eq!(import.quiz.rounds[0].style, Style::Sheet);
    }
}

#[test]
fn other_encodings_are_recognised() {
    let file = "Question;Answer\nQuel dessert a une croûte de sucre brûlé?;Crème brûlée\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(file.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [encoding_rs::WINDOWS_1252.encode(file).0.into_owned(), utf16] {
        assert_eq!(read(bytes).quiz, read(file).quiz);
    }
}

#[test]
fn stray_quotes_and_commas_are_text() {
    let file = "Question;Answer\n\"Heroes\" was whose song?;Bowie, David\n\"How wide is a single?;Seven inches\n\
                \"Who said \"\"Eureka\"\";\nand where?\";Archimedes";
    let expected = [
        "\"Heroes\" was whose song? = Bowie, David",
        "\"How wide is a single? = Seven inches",
        "Who said \"Eureka\";\nand where? = Archimedes",
    ];
    assert_reads(file, &expected);
}

#[test]
fn a_comma_without_quotes_is_not_read_as_the_end_of_the_question() {
    let import = read("Question,Answer\nIn 1966, who won?,England\nCapital of Peru?,Lima");
    assert_eq!(questions(&import), CAPITALS[..1]);
    assert!(said(&import.skipped)[0].starts_with("Row 2: It has more cells than there are headings."));
}

#[test]
fn rounds_come_from_a_column_or_from_heading_rows() {
    for file in [
        "Round,Question,Answer\nMaps,A?,a\n,B?,b\nFood,C?,c",
        "Category,Question,Answer\nMaps,A?,a\nFood,C?,c\nMAPS.,B?,b",
        "Round,Category,Question,Answer\n1,Maps,A?,a\n1,Maps,B?,b\n2,Food,C?,c",
        "Question,Answer\nMaps,\nA?,a\nB?,b\nFood,\nC?,c",
        "Maps,,\nNo,Question,Answer\n1,A?,a\n2,B?,b\nFood,,\nNo,Question,Answer\n1,C?,c",
    ] {
        let import = assert_reads(file, &["A? = a", "B? = b", "C? = c"]);
        assert_eq!(rounds(&import), [("Maps", 2), ("Food", 1)], "{file}");
    }
}

#[test]
fn the_answer_can_be_text_a_letter_a_position_or_a_list() {
    let file = "Question,Option A,Option B,Option C,Answer\n\
                A?,x,y,z,Y\nB?,x,y,z,c\nC?,x,y,z,1\nD?,x,y,z,\"1, 3\"\nE?,x,,z,C\nF?,x,y,z,B) y\nG?,,,,w | v";
    let expected = [
        "A? = y [x, y, z]",
        "B? = z [x, y, z]",
        "C? = x [x, y, z]",
        "D? = x + z [x, y, z]",
        "E? = z [x, z]",
        "F? = y [x, y, z]",
        "G? = w / v",
    ];
    assert_reads(file, &expected);
    assert_reads("Question,Options,Answer\nA?,x|y,y\nB?,\"x; y\",x", &["A? = y [x, y]", "B? = x [x, y]"]);
    assert_reads("A?\tx\ty\tz\t2\nB?\tx\ty\tz\t3", &["A? = y [x, y, z]", "B? = z [x, y, z]"]);
}

#[test]
fn a_key_counts_options_by_their_headings_and_not_by_where_they_stand() {
    assert_reads("Correct,Option 3,Option 2,Option 1,Question\n1,z,y,x,A?", &["A? = x [x, y, z]"]);
}

#[test]
fn other_rows_settle_whether_a_number_is_a_position() {
    let with = |row: &str| read(format!("Question,A,B,C,Answer\nHearts?,1,3,5,3\n{row}"));
    assert_eq!(questions(&with("Peru?,Lima,Oslo,Bern,Lima"))[0], "Hearts? = 3 [1, 3, 5]");
    assert_eq!(questions(&with("Peru?,Lima,Oslo,Bern,1"))[0], "Hearts? = 5 [1, 3, 5]");

    let alone = with("");
    assert_eq!(said(&alone.skipped), ["Row 2: \"3\" could be the answer itself, or the position of the right option."]);
    let mut assignment = alone.tables[0].assignment.clone();
    assignment.roles[4] = Role::AnswerText;
    assert_eq!(questions(&reread("Question,A,B,C,Answer\nHearts?,1,3,5,3", assignment)), ["Hearts? = 3 [1, 3, 5]"]);
}

fn reread(file: &str, assignment: Assignment) -> Import {
    import::read(file.as_bytes(), &Choices { assignments: vec![assignment], ..Choices::default() }).unwrap()
}

#[test]
fn columns_that_cannot_be_told_apart_wait_for_the_host() {
    let file = "Capital of Peru?\tEasy\tLima\nCapital of Norway?\tHard\tOslo";
    let import = read(file);
    assert_eq!(rounds(&import), []);
    assert!(import.notes[0].reason.contains("not clear which holds the answers"));

    let roles = vec![Role::Question, Role::Ignore, Role::Answer];
    assert_eq!(questions(&reread(file, Assignment { table: 0, headed: false, roles })), CAPITALS);
}

#[test]
fn without_headings_neither_points_nor_more_questions_pass_for_answers() {
    for file in ["A?\tx\ty\tz\t1\nB?\tu\tv\tw\t1", "A?\tB?\nC?\tD?"] {
        assert_eq!(rounds(&read(file)), [], "{file}");
    }
}

#[test]
fn a_right_answer_stored_apart_lands_in_every_place_and_always_the_same_one() {
    for (headings, wrong) in [
        ("Incorrect Answer 1,Incorrect Answer 2,Incorrect Answer 3", "x,y,z"),
        ("Wrong answers", "x;y;z"),
        ("Option A,Option B,Option C", "x,y,z"),
    ] {
        let rows: String = (0..40).map(|number| format!("Number {number}?,right,{wrong}\n")).collect();
        let file = format!("Question,Correct Answer,{headings}\n{rows}");
        let quiz = read(&file).quiz;
        assert!(quiz.questions().all(|question| question.kind.answer_lines() == ["right"]));
        for place in 0..4 {
            assert!(quiz.questions().any(|question| question.kind.options()[place] == "right"), "{headings}");
        }
        assert_eq!(read(&file).quiz, quiz);
    }
}

#[test]
fn each_bad_row_is_skipped_with_its_place_and_reason() {
    let file = format!(
        "Question,A,B,Answer\nGood?,x,y,x\nName the capital of Peru,,,\n,x,y,x\nTypo?,x,y,zz\nFormula?,,,#REF!\nAlone?,x,,x\n{},,,x",
        "long ".repeat(300)
    );
    let import = read(file);
    assert_eq!(questions(&import), ["Good? = x [x, y]"]);
    let expected = [
        "Row 3: It has no right answer.",
        "Row 4: The question is empty.",
        "Row 5: The answer \"zz\" is not one of the options.",
        "Row 6: A formula gave the error #REF!.",
        "Row 7: It needs 2 or more options.",
        "Row 8: The question is longer than 1000 characters.",
    ];
    assert_eq!(said(&import.skipped), expected);
}

#[test]
fn settings_that_cannot_be_kept_are_named() {
    let import = read("Question,Answer,Points,Time,Image\nA?,a,\"1,5\",0:45,\nB?,b,lots,300,b.jpg");
    let settings: Vec<_> = import.quiz.questions().map(|question| (question.points, question.seconds)).collect();
    assert_eq!(settings, [(Points::from_halves(3), 45), (Points::ONE, 240)]);
    assert_eq!(import.quiz.rounds[0].style, Style::Timed);
    let expected = [
        "Row 3: \"lots\" is not a number of whole or half points, so it is worth 1.",
        "Row 3: \"300\" is not a time of 1 to 240 seconds, so it has 240.",
        "Row 3: A picture or clip could not come along: b.jpg",
    ];
    assert_eq!(said(&import.notes), expected);
}

#[test]
fn a_type_column_gives_other_kinds() {
    let file =
        "type,question,options,answer\nsort,A?,y|z|x,x|y|z\nmatch,B?,,x+1|y+2\nclosest_guess,C?,,206\npoll,D?,x|y,";
    assert_reads(file, &["A? = x + y + z", "B? = x → 1 + y → 2", "C? = 206", "D? =  [x, y]"]);
}

#[test]
fn blooket_keys_are_positions_even_among_numbers() {
    let file = "\"Blooket\nImport Template\",,,,,,,,\n\
        Question #,Question Text,Answer 1,Answer 2,\"Answer 3\n(Optional)\",\"Answer 4\n(Optional)\",\
        \"Time Limit (sec)\n(Max: 300 seconds)\",\"Correct Answer(s)\n(Only include Answer #)\",\n\
        1,Two and one?,4,3,2,1,20,2,\n2,Capital of Peru?,Lima,,,,20,1,typing\n3,,,,,,,,";
    assert_reads(file, &["Two and one? = 3 [4, 3, 2, 1]", CAPITALS[0]]);
}

#[test]
fn a_row_with_no_options_is_typed_unless_its_answer_is_like_the_keys() {
    let table = |key: &str, answer: &str| {
        format!("Question,Option A,Option B,Option C,Answer\nFish?,Cod,Cow,Cat,{key}\nLegs?,,,,{answer}")
    };
    for (key, answer) in [("A", "8"), ("A", "2"), ("1", "8")] {
        assert_reads(&table(key, answer), &["Fish? = Cod [Cod, Cow, Cat]", &format!("Legs? = {answer}")]);
    }
    for (key, answer) in [("A", "B"), ("1", "2")] {
        assert_eq!(
            said(&read(table(key, answer)).skipped),
            ["Row 3: The answer points at an option, but there are none."]
        );
    }
}
