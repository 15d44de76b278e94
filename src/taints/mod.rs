//! Lists of taints, and the specs of `kubectl taint`. Nothing here changes its arguments.
//!
//! ```
//! use kubetaint::taints::{Operation, edit_taints};
//!
//! let edit = edit_taints(&[], &["gpu=true:NoSchedule"], false)?;
//! assert_eq!((edit.operation, edit.taints[0].to_string()), (Operation::Tainted, "gpu=true:NoSchedule".into()));
//! # Ok::<(), kubetaint::Error>(())
//! ```

mod lists;
mod specs;

pub use lists::*;
pub(crate) use specs::parse_taints_with;
pub use specs::*;
