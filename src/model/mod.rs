//! The objects that the rules work on, holding only what the rules need. Knows nothing of reading or evaluating.

mod condition;
pub(crate) mod names;
mod policy;
mod selector;
mod taint;
mod target;
mod toleration;
mod workload;

pub(crate) use condition::{CLUSTER_CONDITIONS, Condition, MatchCondition, NODE_CONDITIONS, READY, STATUSES};
pub(crate) use policy::Policy;
pub(crate) use selector::{Operator, Requirement, Selector, Subject};
pub(crate) use taint::TaintFault;
pub use taint::{Effect, Taint};
pub(crate) use target::Machine;
pub use target::Platform;
pub(crate) use toleration::{TOLERATION_FIELDS, plain_integer};
pub use toleration::{Toleration, TolerationOperator};
pub(crate) use workload::{Demand, Group, Workload};

/// Any object that the rules work on.
#[derive(Clone, Debug)]
pub(crate) enum Object {
    Machine(Machine),
    Policy(Policy),
    Workload(Workload),
}
