//! What gives targets their taints.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{Reconciled, Step};
use crate::diagnostic::Ref;
use crate::model::Target;
use crate::time::Instant;

/// Why the rules run, which decides those that do. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    /// The target has changed.
    #[default]
    AnyChange,
    /// Its conditions have.
    Conditions,
    /// A policy has, or the controllers start.
    Policies,
}

/// One platform's policies and built-in rules, ready to run on any number of targets.
pub(crate) trait TaintController: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn target_kind(&self) -> &'static str;

    fn reconcile(&mut self, target: &Target, now: Instant, trigger: Trigger) -> Reconciled;

    /// What each rule did in a run, in their order.
    fn steps(&self, target: &Target, run: &Reconciled) -> Vec<Step>;

    /// A smallest target that one of its policies selects.
    fn example(&self, _policy: &Ref) -> Option<Target> {
        None
    }
}

/// The controllers of every platform. Where two act on one target, the second starts from what the first leaves.
pub(crate) struct Controllers(pub Vec<Box<dyn TaintController>>);

impl Controllers {
    pub fn get<T: TaintController>(&self) -> Option<&T> {
        self.0.iter().find_map(|controller| (&**controller as &dyn Any).downcast_ref())
    }

    pub fn of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a dyn TaintController> {
        self.0.iter().map(|controller| &**controller).filter(move |controller| controller.target_kind() == kind)
    }

    pub fn reconcile(&mut self, target: &Target, now: Instant, trigger: Trigger) -> Reconciled {
        let mut own = self.0.iter_mut().filter(|controller| *controller.target_kind() == *target.kind);
        let Some(first) = own.next() else { return Reconciled::unchanged(target) };
        let mut run = first.reconcile(target, now, trigger);
        for controller in own {
            let mut later = controller.reconcile(&run.applied_to(target), now, trigger);
            run.taints = later.taints;
            run.changes.append(&mut later.changes);
            run.annotations.append(&mut later.annotations);
        }
        run
    }
}
