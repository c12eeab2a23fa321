//! The one integration-test binary: the public interface, on real PostgreSQL.

pub mod fixture;

mod accounts;
mod cluster;
mod console;
mod faults;
mod formats;
mod home;
mod http;
mod library;
mod media;
mod night;
mod quiz_files;
mod quizzes;
mod screen;
mod venues;
