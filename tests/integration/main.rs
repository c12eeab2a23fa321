//! The one integration-test binary: the public interface, on real PostgreSQL.

pub mod fixture;

mod accounts;
mod branding;
mod chaos;
mod cluster;
mod console;
mod faults;
mod fleet;
mod formats;
mod home;
mod http;
mod https;
mod league;
mod library;
mod media;
mod night;
mod nodes;
mod operations;
mod quiz_files;
mod quizzes;
mod rehearsals;
mod releases;
mod roles;
mod safety;
mod screen;
mod simulator;
mod staff;
mod venues;
