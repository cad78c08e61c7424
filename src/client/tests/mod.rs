//! Whole clients: offline, and on a simulated internet under the real transport.

mod absences;
mod broadcasts;
mod chaos;
mod evenings;
mod nights;
mod offline;
mod owners;
mod pauses;
mod pools;
mod privacy;
mod tournaments;
mod town;
