//! Several nodes on one database, with no client staying on any of them. `night` has the races between them.

use futures_util::future::join_all;
use pub_trivia::{auth::tokens::issue_api_token, store::Db};
use reqwest::Method;
use serde_json::json;
use sqlx::{ConnectOptions, migrate::Migrator};

use crate::{
    fixture::{
        Browser, Client, Node, PASSWORD, Process, Scratch, Socket, binary, empty_database, eventually, merged,
        questions::{RIGHT, choice, choices, quiz, timed},
        race::{Pair, blocked},
        setup_link,
    },
    media::{files, upload},
};

/// The same browser, whose next request the balancer hands to `node`.
fn at<'a>(node: &Node, browser: &'a mut Browser) -> &'a mut Browser {
    browser.client = Client::clone(node);
    browser
}

#[tokio::test]
async fn a_sign_in_made_or_ended_on_one_node_is_so_at_once_on_the_other() {
    let one = Node::start().await;
    let other = one.second_node().await;
    let (mut laptop, mut phone) = (Browser::new(&other), Browser::new(&one));
    assert_eq!(laptop.claim(&setup_link(&one).await, "Sam").await.status, 303);
    assert_eq!(phone.sign_in("Sam", PASSWORD).await.status, 303);
    assert!(at(&one, &mut laptop).is_signed_in().await && at(&other, &mut phone).is_signed_in().await);

    let change = [("current", PASSWORD), ("password", "another horse")];
    assert_eq!(at(&one, &mut laptop).submit("/host/account", &change).await.status, 303);
    assert!(at(&other, &mut laptop).is_signed_in().await && !at(&other, &mut phone).is_signed_in().await);

    let mut copy = laptop.clone();
    at(&one, &mut laptop).submit("/host/sign-out", &[]).await;
    assert!(!at(&other, &mut copy).is_signed_in().await);
}

#[tokio::test]
async fn a_picture_uploaded_to_one_node_is_served_by_the_other_from_the_moment_it_is_due() {
    let Pair { nodes, night, .. } = Pair::open(choices(1)).await;
    night.end().await.ok();
    let picture = upload(&night.host, files::photo_on_its_side(64, 48)).await.ok();
    let showing = quiz([timed([merged(choice(), json!({"media": picture}))])]);
    let created = night.through(&nodes[1]).host.post("/api/host/create_quiz", json!({"quiz": showing})).await.ok();
    let night = night.open_again(created).await;

    let path = format!("/media/{}/{}?size=phone", night.id, picture["id"].as_str().unwrap());
    assert_eq!(nodes[1].get(&path).await.code(), "not_found");
    night.launch(0).await.ok();
    let fetch = async |node: &Node, range: &str| {
        let response = node.request(Method::GET, &path).header("range", format!("bytes={range}")).send().await.unwrap();
        response.error_for_status().unwrap().bytes().await.unwrap()
    };
    let pieces = [fetch(&nodes[1], "0-99").await, fetch(&nodes[0], "100-").await].concat();
    assert!(pieces == fetch(&nodes[1], "0-").await);
    image::load_from_memory(&pieces).unwrap();
}

#[tokio::test]
async fn a_phone_whose_every_request_meets_another_node_joins_answers_and_sees_its_mark() {
    let pair = Pair::open(choices(1)).await;
    let ([one, other], night) = (&pair.nodes, &pair.night);
    let (mut phone, page) = (Browser::new(one), format!("/t/{}", night.code(0)));
    let mut screen = Socket::open(other, "screen", json!({"screen_key": night.venue["screen_key"]})).await;
    assert_eq!(at(one, &mut phone).submit(&page, &[("action", "join"), ("name", "Ants")]).await.status, 303);
    assert!(at(other, &mut phone).get(&page).await.text.contains("Ants"));
    screen.until(|frame| frame["view"]["names"]["shown"][0]["name"] == "Ants").await;

    night.launch(0).await.ok();
    assert!(at(other, &mut phone).get(&page).await.text.contains("Porter"));
    let answer = [("index", "0"), ("shape", "choice"), ("value", &RIGHT.to_string())];
    for node in [one, other] {
        assert_eq!(at(node, &mut phone).submit(&page, &answer).await.status, 303);
    }
    let shown = at(other, &mut phone).get(&page).await;
    assert!(shown.text.replace("&quot;", "\"").contains(r#""mark":"right""#), "{}", shown.text);
    screen.until(|frame| frame["view"]["result"]["votes"] == json!([0, 1])).await;
    pair.standings_are("1 Ants 1").await;
}

#[tokio::test]
async fn a_question_is_closed_by_a_node_that_never_served_it_when_the_one_that_launched_it_dies() {
    let Pair { mut nodes, night, other } = Pair::open(choices(1)).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    nodes[0].stop().await;
    night.make_due_in(0).await;
    eventually("the close", async || night.progress().await.0.clock.is_none().then_some(())).await;
    assert_eq!(ants.through(&nodes[1]).view().await["you"]["mark"], "right");
    assert_eq!(other.standings().await, "1 Ants 1, 2 Bees 0");
}

#[tokio::test]
async fn nodes_that_start_together_on_an_empty_database_all_serve_and_migrate_it_once() {
    const NODES: usize = 3;
    let (database, scratch) = (empty_database().await, Scratch::create());
    let db = Db::new(database.clone(), None, 4);
    // Nothing can be migrated while this name is held, so all the nodes are waiting at the line when it is let go.
    let mut held = db.begin().await.unwrap();
    sqlx::query("CREATE TABLE _sqlx_migrations ()").execute(&mut *held).await.unwrap();
    let url = database.to_url_lossy();
    let serve = ["serve", "--listen", "127.0.0.1:0", "--database-url", url.as_str()];
    let mut servers = [(); NODES].map(|()| Process::spawn(binary().args(serve), &scratch));
    blocked(&db, NODES as i64).await;
    held.rollback().await.unwrap();

    for node in join_all(servers.iter_mut().map(Process::client)).await {
        let host = node.with_token(&issue_api_token(&db, "Sam").await.unwrap());
        host.post("/api/host/create_venue", json!({"name": "The Crown", "tables": 1})).await.ok();
    }
    let applied = sqlx::query_scalar("SELECT version FROM _sqlx_migrations WHERE success ORDER BY version");
    let applied: Vec<i64> = applied.fetch_all(&db).await.unwrap();
    assert_eq!(applied, Vec::from_iter(sqlx::migrate!().iter().map(|migration| migration.version)));
}

#[tokio::test]
async fn a_migration_that_waits_behind_a_backup_lets_other_statements_by() {
    let database = empty_database().await;
    let db = Db::new(database.clone(), None, 4);
    let before_venues_change = sqlx::migrate!().iter().take(4).cloned().collect();
    Migrator::with_migrations(before_venues_change).run(&mut *db.acquire().await.unwrap()).await.unwrap();
    let mut backup = database.connect().await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT FROM venues").execute(&mut backup).await.unwrap();

    let (url, scratch) = (database.to_url_lossy(), Scratch::create());
    let mut server =
        Process::spawn(binary().args(["serve", "--listen", "127.0.0.1:0", "--database-url", url.as_str()]), &scratch);
    blocked(&db, 1).await;
    let read = sqlx::raw_sql("SET lock_timeout = '30s'; SELECT FROM venues");
    read.execute(&mut database.connect().await.unwrap()).await.unwrap();
    drop(backup);
    assert_eq!(server.client().await.get("/healthz").await.status, 200);
}
