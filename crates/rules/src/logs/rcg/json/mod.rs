//! JSON game logs: one array, with an object for each record.

pub(super) mod print;
mod read;
mod split;

pub(super) use split::JsonRecords;
