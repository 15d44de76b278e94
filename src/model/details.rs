use std::any::Any;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::policy::TaintPolicy;

/// A part of an object that only its own platform understands.
pub(crate) trait Detail: Any + Debug + Send + Sync + RefUnwindSafe {
    fn as_policy(&self) -> Option<&dyn TaintPolicy> {
        None
    }
}

/// Holds a `Detail`. An object that was not read from a manifest has none, so its platform knows that much less.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details(Option<Arc<dyn Detail>>);

impl Details {
    pub fn new(detail: impl Detail) -> Self {
        Self(Some(Arc::new(detail)))
    }

    pub fn get<T: Detail>(&self) -> Option<&T> {
        (self.0.as_deref()? as &dyn Any).downcast_ref()
    }

    pub fn as_policy(&self) -> Option<&dyn TaintPolicy> {
        self.0.as_ref()?.as_policy()
    }
}
