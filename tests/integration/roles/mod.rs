//! Owners, hosts and staff: how they come and go, and what each may do.

mod invitations;
mod routes;

use pub_trivia::{auth::tokens::issue_api_token, store::accounts};
use uuid::Uuid;

use crate::fixture::{Client, Night, Node};

/// The path of a new invitation to `night`'s venue.
async fn invite(owner: &Client, night: &Night, role: &str) -> String {
    let page = owner.submit(&format!("{}/people", night.venue_path()), &[("role", role)]).await.text;
    page[page.find("/host/invitations/").expect(&page)..].split('"').next().unwrap().to_owned()
}

struct Member {
    client: Client,
    id: String,
    /// Where their role is changed.
    path: String,
}

impl Member {
    async fn join(node: &Node, night: &Night, role: &str) -> Self {
        let name = Uuid::new_v4().to_string();
        let token = issue_api_token(&node.db, &name).await.unwrap();
        let client = node.with_token(&token);
        assert_eq!(client.submit(&invite(&night.host, night, role).await, &[]).await.status, 303);
        let id = accounts::named(&node.db, &name).await.unwrap().unwrap().id.to_string();
        Self { client, path: format!("{}/people/{id}", night.venue_path()), id }
    }
}
