//! Whole clients: offline, and on a simulated internet under the real transport.

mod absences;
mod broadcasts;
mod chaos;
mod evenings;
mod nights;
mod offline;
mod pauses;
mod pools;
mod town;
