//! What the console fetches: marking, teams, the log, results, exports and past nights.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use pub_trivia::{
    domain::{ids::RequestId, limits},
    views::marking::Marking,
};
use serde_json::{Value, json};

use crate::fixture::{Night, Node, Phone, quizzes::typed};

/// A handout round of two typed questions, with its sheets open.
async fn start<const N: usize>(node: &Node, names: [&str; N]) -> (Night, [Phone; N]) {
    let questions = [typed("Capital of Australia?", "Canberra"), typed("Is 5 > 3?", "=1+1")];
    let round = json!({"title": "R&B", "style": "sheet", "handout": true, "questions": questions});
    let night = Night::open(node, json!({"title": "Thursday", "rounds": [round]})).await;
    let teams = night.teams(names).await;
    night.launch(0).await.ok();
    (night, teams)
}

/// Each team's answer, in order of arrival.
async fn write(teams: &[Phone], index: usize, answers: &[&str]) {
    for (team, text) in teams.iter().zip(answers) {
        team.write(index, text).await.ok();
    }
}

/// The view that the console's feed starts with.
async fn live_view(night: &Night) -> Value {
    night.host.post("/poll/host", json!({"session_id": night.id})).await.ok()["view"].take()
}

fn path_of(night: &Night, rest: &str) -> String {
    format!("/host/nights/{}{rest}", night.id)
}

/// The values at `pointers` in each item of a list.
fn columns(list: &Value, pointers: &[&str]) -> Value {
    let row = |item: &Value| pointers.iter().map(|pointer| item.pointer(pointer).cloned().unwrap()).collect::<Value>();
    list.as_array().unwrap().iter().map(row).collect()
}

#[tokio::test]
async fn a_console_is_sent_again_only_the_questions_whose_answers_or_marks_changed() {
    let node = Node::start().await;
    let (night, teams) = start(&node, ["Ants", "Bees"]).await;
    write(&teams, 0, &["Canbera", "Sydney"]).await;
    write(&teams, 1, &["Yes", "No"]).await;
    let fetch = async |held: &Marking| -> Marking {
        let tags: Vec<_> = held.questions.iter().map(|question| question.tag).collect();
        serde_json::from_value(night.call("marking", json!({"held": tags})).await.ok()).unwrap()
    };
    let sizes = |sent: &Marking| sent.questions.iter().map(|question| question.groups.len()).collect::<Vec<_>>();
    let mut held = fetch(&Marking::default()).await;
    let mut check_sent = async |expected: [usize; 2]| {
        let sent = fetch(&held).await;
        assert_eq!(sizes(&sent), expected);
        held = sent.completed_from(&held.questions);
        assert_eq!(held, fetch(&Marking::default()).await);
        held.questions[0].groups[0].id.clone()
    };
    let group = check_sent([0, 0]).await;
    night.correct(json!({"type": "marks", "marks": [{"index": 0, "group": group, "verdict": "half"}]})).await;
    check_sent([2, 0]).await;
    write(&teams, 1, &["No"]).await;
    check_sent([0, 1]).await;
}

#[tokio::test]
async fn marking_groups_answers_with_near_misses_first_and_the_log_says_what_was_done() {
    let node = Node::start().await;
    let (night, teams) = start(&node, ["Ants", "Bees", "Cats", "Dogs"]).await;
    write(&teams, 0, &["Canberra", "canberra ", "Sydney", "Canbera"]).await;
    let groups = night.call("marking", json!({})).await.ok()["questions"][0]["groups"].take();
    assert_eq!(
        columns(&groups, &["/text", "/count", "/suggestion", "/verdict"]),
        json!([["Canbera", 1, "right", null], ["Sydney", 1, null, "wrong"], ["Canberra", 2, null, "right"]])
    );

    night.end().await.ok();
    let mark = night
        .correct(json!({"type": "marks", "marks": [{"index": 0, "group": groups[0]["id"], "verdict": "half"}]}))
        .await;
    night.correct(json!({"type": "adjust", "seat": 2, "points": -1, "reason": "Phone out"})).await;
    let results = night.call("results", json!({})).await.ok();
    assert_eq!(
        columns(&results["rows"], &["/rank", "/team/name", "/rounds/0", "/adjustment", "/total"]),
        json!([[1, "Ants", 1, 0, 1], [1, "Bees", 1, 0, 1], [3, "Dogs", 0.5, 0, 0.5], [4, "Cats", 0, -1, -1]])
    );
    assert_eq!(
        columns(&results["questions"], &["/teams", "/right", "/partly_right", "/percent"]),
        json!([[4, 2, 1, 63], [4, 0, 0, 0]])
    );

    night.undo(mark).await;
    assert_eq!(
        columns(&night.call("corrections", json!({})).await.ok()["entries"], &["/words", "/detail", "/undone"]),
        json!([
            ["Took 1 point from Cats: Phone out", "", false],
            ["Round 1, question 1: marked 1 answer", "“Canbera” half", true]
        ])
    );
    night.correct(json!({"type": "adjust", "seat": 0, "points": 2, "reason": "שם טוב"})).await;
    assert_eq!(
        night.call("corrections", json!({})).await.ok()["entries"][0]["words"],
        "Gave 2 points to Ants: \u{2068}שם טוב\u{2069}"
    );
    assert_eq!(night.call("corrections", json!({"page": 9})).await.ok()["entries"], json!([]));
}

#[tokio::test]
async fn the_live_view_counts_blanks_and_holds_no_sheet() {
    let node = Node::start().await;
    let (night, teams) = start(&node, ["Ants", "Bees", "Cats"]).await;
    write(&teams, 0, &["Wollongong", "Canbera"]).await;
    write(&teams, 1, &["Yes"]).await;
    let view = live_view(&night).await;
    assert_eq!(
        columns(&view["teams"], &["/rank", "/doing"]),
        json!([[null, "done"], [null, {"blanks": 1}], [null, {"blanks": 2}]])
    );
    assert_eq!((&view["next_label"], &view["attention"]["near_misses"]), (&json!("Pens down"), &json!(1)));
    assert!(!view.to_string().contains("Wollongong"));

    write(&teams, 0, &["Darwin"]).await;
    assert_ne!(live_view(&night).await["edits"], view["edits"], "an edit tells an open marking page to fetch again");
}

#[tokio::test]
async fn teams_are_found_by_name_or_table_and_paper_scores_are_asked_for() {
    let node = Node::start().await;
    let (night, _) = start(&node, ["Crème Brûlée", "Bees"]).await;
    let free = night.call("free_tables", json!({})).await.ok();
    assert_eq!(free[0]["label"], "Table 3");
    night
        .call("add_paper_team", json!({"id": RequestId::random(), "name": "Quills", "table_id": free[0]["id"]}))
        .await
        .ok();
    night.change_team(1, json!({"type": "remove"})).await.ok();
    for (search, found) in [
        ("BRULEE", json!([[0, false]])),
        ("table 2", json!([[1, true]])),
        ("", json!([[0, false], [1, true], [2, false]])),
    ] {
        assert_eq!(
            columns(&night.call("teams", json!({"search": search})).await.ok()["teams"], &["/team/seat", "/removed"]),
            found
        );
    }
    assert_eq!(night.call("team", json!({"seat": 2})).await.ok()["row"]["table"], "Table 3");
    assert_eq!(night.call("team", json!({"seat": 3})).await.code(), "not_found");

    night.end().await.ok();
    let paper =
        async || columns(&night.call("teams", json!({})).await.ok()["paper"], &["/points", "/missing", "/recheck"]);
    assert_eq!(paper().await, json!([[null, true, false]]));
    night.correct(json!({"type": "paper_score", "seat": 2, "round": 0, "points": 1.5})).await;
    assert_eq!(paper().await, json!([[1.5, false, false]]));
    night.correct(json!({"type": "void", "index": 0, "attempt": 1})).await;
    assert_eq!(paper().await, json!([[1.5, false, true]]));
    assert_eq!(
        columns(&night.call("asked_questions", json!({})).await.ok(), &["/index", "/void"]),
        json!([[1, false], [0, true]])
    );
}

#[tokio::test]
async fn what_people_typed_is_exported_as_text() {
    let node = Node::start().await;
    let typed = ["=1+1", "<3", "R&B", "007", "5 > 3, \"so\""];
    let (night, teams) = start(&node, typed).await;
    write(&teams, 1, &typed).await;
    night.end().await.ok();

    let file = night.host.download(&path_of(&night, "/results.xlsx")).await;
    let mut workbook = Xlsx::new(Cursor::new(file)).unwrap();
    let mut column = |sheet, at: usize| -> Vec<Data> {
        assert!(workbook.worksheet_formula(sheet).unwrap().is_empty());
        workbook.worksheet_range(sheet).unwrap().rows().skip(1).map(|row| row[at].clone()).collect()
    };
    let as_text = typed.map(|text| Data::String(text.into()));
    assert_eq!(column("Results", 1), as_text);
    assert_eq!(column("Answers", 2), as_text);
    assert_eq!(column("Questions", 2)[1], as_text[0]);
    assert_eq!(column("Results", 6), [1.0, 0.0, 0.0, 0.0, 0.0].map(Data::Float));

    let csv = night.host.get(&path_of(&night, "/results.csv")).await;
    assert!(csv.header("content-disposition").contains("The Crown results.csv"));
    assert_eq!(
        csv.text.trim_start_matches('\u{feff}').lines().collect::<Vec<_>>(),
        [
            "Rank,Team,Table,Round 1: R&B,Joker round,Adjustments,Total",
            "1,'=1+1,Table 1,1,,0,1",
            "2,<3,Table 2,0,,0,0",
            "2,R&B,Table 3,0,,0,0",
            "2,'007,Table 4,0,,0,0",
            r#"2,"5 > 3, ""so""",Table 5,0,,0,0"#,
        ]
    );
}

#[tokio::test]
async fn past_nights_are_paged_newest_first_with_their_winners() {
    let node = Node::start().await;
    let (night, teams) = start(&node, ["<b>Ants", "Bees", "Cats"]).await;
    write(&teams, 0, &["Canberra", "Perth", "Canberra"]).await;
    night.change_team(2, json!({"type": "remove"})).await.ok();
    night.end().await.ok();
    let page = night.host.get("/host/nights").await.text;
    assert!(page.contains("&lt;b&gt;Ants<") && page.contains("with 1 point") && page.contains("2 teams"), "{page}");
    assert!(!page.contains("Cats") && !page.contains("Older nights"));

    for _ in 0..limits::NIGHTS_PER_PAGE {
        night.open_again(json!({})).await.end().await.ok();
    }
    let (first, second) = (night.host.get("/host/nights").await.text, night.host.get("/host/nights?page=1").await.text);
    assert!(first.contains("Older nights") && !first.contains("Ants"));
    assert!(second.contains("Ants") && second.matches("<h2>Thursday").count() == 1);
    assert!(!node.host("Alex").await.get("/host/nights").await.text.contains("Thursday"));
}

#[tokio::test]
async fn a_night_is_closed_to_players_and_to_other_hosts() {
    let node = Node::start().await;
    let (night, teams) = start(&node, ["Ants"]).await;
    let other = node.host("Alex").await;
    let player = node.with_token(teams[0].id());
    let calls = ["marking", "corrections", "asked_questions", "results", "teams", "team", "free_tables"];
    for path in calls.map(|call| format!("/api/host/{call}")).iter().map(String::as_str).chain(["/poll/host"]) {
        let body = json!({"session_id": night.id, "seat": 0});
        assert_eq!(night.host.post(path, body.clone()).await.code(), "ok", "{path}");
        assert_eq!(other.post(path, body.clone()).await.code(), "forbidden", "{path}");
        assert_eq!(player.post(path, body.clone()).await.code(), "unauthorized", "{path}");
        assert_eq!(node.post(path, body).await.code(), "unauthorized", "{path}");
    }
    for path in ["", "/results.xlsx", "/results.csv"].map(|rest| path_of(&night, rest)) {
        assert_eq!(night.host.get(&path).await.status, 200, "{path}");
        assert_eq!(other.get(&path).await.status, 403, "{path}");
        assert!(node.get(&path).await.header("location").contains("sign-in"), "{path}");
    }
}
