//! A front that the first release made public.

pub use crate::games::blocks::Handling;
