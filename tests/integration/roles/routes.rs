//! Every call, page, download and feed, as every role and as another venue's host.

use std::{collections::BTreeSet, fs, path::Path};

use leptos::server_fn::axum::server_fn_paths;
use pub_trivia::views::import::{ACCEPT_PATH, PREVIEW_PATH, TEMPLATE_PATH};
use reqwest::Method;
use serde_json::json;
use uuid::Uuid;

use super::Member;
use crate::{
    fixture::{Client, Night, Node, Reply, multipart, questions::choices},
    media::files::picture,
    night::access::{ANY_HOST, arguments},
};

/// Each may do all that those before may, and more.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Caller {
    Nobody,
    /// The owner of another venue.
    Rival,
    Staff,
    Host,
    Owner,
    /// The owner whose quiz and picture they are.
    Author,
}
use Caller::*;

/// The least caller that a route admits, by how it starts. The first match counts.
const LEAST: &[(&str, Caller)] = &[
    ("GET /host/venues/{id}/people", Staff),
    ("/host/venues/{id}/people", Owner),
    ("/host/venues/{id}/invitations/", Owner),
    ("/host/venues/{id}/delete", Owner),
    ("/host/venues/{id}", Host),
    ("/host/nights/{id}", Host),
    ("/poll/host", Host),
    ("/host/quizzes/{id}", Author),
    ("/host/media/{id}", Author),
    // It opens the night that the form names, with the author's quiz.
    ("POST /host$", Author),
    ("/host/rehearsal", Author),
    ("/host/sign-", Nobody),
    ("/host/invitations/", Nobody),
    ("/host", Rival),
    ("/api/host/open_session", Author),
    ("/api/host/schedule_night", Author),
    ("/api/host/load_quiz", Author),
    ("/api/host/save_quiz", Author),
    ("/api/host/delete_quiz", Author),
    ("/api/host/accept_spelling", Author),
    ("/api/host/library_round", Author),
    ("/api/host/", Host),
];

/// Routes at which an account counts for nothing: they are public, or take a code, key or secret of their own.
const NOT_BY_ROLE: &[&str] = &[
    "/$",
    "/healthz",
    "/assets/",
    "/fonts/",
    "/setup/",
    "/test/",
    "/t$",
    "/t/",
    "/trust",
    "/venue-pictures/",
    "/media/",
    "/screen/",
    "/league/",
    "/staff",
    "/internal/",
    "/api/play/",
    "/api/screen/",
    "/api/staff/",
    "/api/test/",
];

/// The paths given to `route` in the sources under `folder`.
fn routes_in(folder: &Path) -> Vec<String> {
    let in_entry = |path: &Path| match path.is_dir() {
        true => routes_in(path),
        false => {
            let source = fs::read_to_string(path).unwrap();
            let literal = |call: &str| Some(call.trim_start().strip_prefix('"')?.split('"').next()?.to_owned());
            source.split(".route(").skip(1).filter_map(literal).collect()
        }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| in_entry(&entry.unwrap().path())).collect()
}

/// `/ws/host` admits by the same code as `/poll/host`.
fn endpoints() -> Vec<(Method, String, Caller)> {
    let mut routes = BTreeSet::from_iter(routes_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/http")));
    routes.extend([ACCEPT_PATH, PREVIEW_PATH, TEMPLATE_PATH, "/poll/host"].map(String::from));
    routes.extend(server_fn_paths().map(|(path, _)| path.to_owned()));
    routes.retain(|route| !NOT_BY_ROLE.iter().any(|start| format!("{route}$").starts_with(start)));
    let endpoint = |method: Method, route: &String| {
        let matches = |start: &str| route.starts_with(start) || format!("{method} {route}$").starts_with(start);
        let rule = LEAST.iter().find(|(start, _)| matches(start)).unwrap_or_else(|| panic!("who may call {route}?"));
        // A search that names a venue is about that venue.
        let is_for_any_host =
            !route.ends_with("/search_library") && ANY_HOST.iter().any(|name| *route == format!("/api/host/{name}"));
        (method, route.clone(), if is_for_any_host { Rival } else { rule.1 })
    };
    let all = routes.iter().flat_map(|route| [endpoint(Method::GET, route), endpoint(Method::POST, route)]);
    all.filter(|(method, route, _)| method == Method::POST || !route.starts_with("/api/")).collect()
}

const NAME: &str = "The Hidden Arms";

/// A venue in the middle of a night.
struct Venue {
    night: Night,
    /// A member for the routes that name one.
    colleague: String,
    picture: String,
}

impl Venue {
    async fn open(node: &Node) -> Self {
        let night = Night::open(node, choices(1)).await;
        night.teams(["Ants"]).await;
        night.host.submit(&night.venue_path(), &[("name", NAME), ("time_zone", "UTC")]).await;
        let upload = Reply::to(night.host.request(Method::POST, "/host/media").body(picture(8))).await.ok();
        let colleague = Member::join(node, &night, "staff").await.id;
        Self { night, colleague, picture: upload["id"].as_str().unwrap().into() }
    }

    async fn client(&self, node: &Node, caller: Caller) -> Client {
        match caller {
            Nobody => Client::clone(node),
            Rival => Night::open(node, choices(1)).await.host,
            Author => self.night.host.clone(),
            role => Member::join(node, &self.night, &format!("{role:?}").to_lowercase()).await.client,
        }
    }

    /// With a body that would be accepted, so that a refusal is about the caller.
    async fn call(&self, client: &Client, method: &Method, route: &str) -> Reply {
        let (venue, quiz) = (self.night.venue_id(), self.night.quiz_id.as_str().unwrap());
        let path = route
            .replace("/host/venues/{id}", &self.night.venue_path())
            .replace("nights/{id}", &format!("nights/{}", self.night.id))
            .replace("quizzes/{id}", &format!("quizzes/{quiz}"))
            .replace("media/{id}", &format!("media/{}", self.picture))
            .replace("{member}", &self.colleague)
            .replace("{what}", "script");
        let fill = |part: &str| if part.starts_with('{') { Uuid::new_v4().to_string() } else { part.into() };
        let request = client.request(method.clone(), &path.split('/').map(fill).collect::<Vec<_>>().join("/"));
        let form = json!({"name": "Mine", "time_zone": "UTC", "role": "owner", "venue_id": venue, "quiz_id": quiz});
        Reply::to(match route {
            _ if method == Method::GET => request,
            _ if route.ends_with("/branding") => multipart(request, &[("colour", "#123456")], &[]),
            _ if route.starts_with("/host") => request.form(&form),
            _ => request.json(&arguments(&self.night)),
        })
        .await
    }
}

fn is_refusal(reply: &Reply) -> bool {
    [401, 403, 404].contains(&reply.status) || reply.header("location").starts_with("/host/sign-in")
}

/// Every row of every table, but for what time alone changes.
async fn everything(node: &Node) -> String {
    let sql = "SELECT string_agg(query_to_xml(format('SELECT t::text FROM %I t ORDER BY 1', tablename), true, false, '')::text,
                                 '' ORDER BY tablename)
               FROM pg_tables WHERE schemaname = 'public'
                 AND tablename NOT IN ('table_participants', 'media', 'rate_buckets', 'pulse', 'pulse_gaps')";
    sqlx::query_scalar(sql).fetch_one(&node.db).await.unwrap()
}

#[tokio::test]
async fn below_the_least_role_every_endpoint_refuses_and_changes_nothing() {
    let node = Node::start().await;
    let venue = Venue::open(&node).await;
    for caller in [Nobody, Rival, Staff, Host, Owner] {
        let client = venue.client(&node, caller).await;
        let before = everything(&node).await;
        for (method, route, _) in endpoints().into_iter().filter(|(_, _, least)| caller < *least) {
            let reply = venue.call(&client, &method, &route).await;
            assert!(reply.status == 405 || is_refusal(&reply), "{caller:?} {method} {route}: {}", reply.text);
            assert!(caller >= Staff || !reply.text.contains(NAME), "{caller:?} {method} {route}");
        }
        assert!(everything(&node).await == before, "{caller:?} changed something");
    }
}

#[tokio::test]
async fn from_the_least_role_up_every_endpoint_answers_as_it_does_the_author() {
    let node = Node::start().await;
    let mut admitted = 0;
    for (method, route, least) in endpoints().into_iter().filter(|(_, _, least)| *least > Nobody) {
        let mut expected = None;
        for caller in [Author, Owner, Host, Staff, Rival].into_iter().filter(|caller| *caller >= least) {
            // A call may end the night or delete its quiz, so each has its own.
            let venue = Venue::open(&node).await;
            let reply = venue.call(&venue.client(&node, caller).await, &method, &route).await;
            assert_eq!(reply.status, *expected.get_or_insert(reply.status), "{caller:?} {method} {route}");
            if reply.status == 405 {
                break;
            }
            admitted += usize::from(caller == least && !is_refusal(&reply));
        }
    }
    assert!(admitted > 50, "only {admitted} endpoints admitted anyone");
}
