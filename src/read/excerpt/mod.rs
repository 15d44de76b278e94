//! What is no whole object of a kind that is read, and yet says something about taints.
//!
//! `table` works out from a piece's keys what it is part of, and `pieces` has that kind's own decoder read it.
//! `statuses` reads bare conditions, `node_groups` the kinds from which targets are made, and `commands` the lines of
//! `kubectl taint`.

mod commands;
mod node_groups;
mod pieces;
mod progress;
mod statuses;
mod table;

pub(super) use progress::Progress;
