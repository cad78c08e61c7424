//! Whole clients: offline, and on a simulated internet under the real transport.

mod absences;
mod chaos;
mod evenings;
mod offline;
mod town;
