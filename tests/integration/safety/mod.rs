//! What keeps a server on the open internet safe, and a room unbothered by its neighbours.

mod browsers;
