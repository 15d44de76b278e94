use std::any::Any;
use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::policy::TaintPolicy;

/// A part of an object that only its own platform understands.
pub(crate) trait Detail: Any + Send + Sync + RefUnwindSafe {
    fn as_policy(&self) -> Option<&dyn TaintPolicy> {
        None
    }
}

/// Holds a `Detail`. An object that was not read from a manifest has none, so its platform knows that much less.
#[derive(Clone, Default)]
pub(crate) struct Details(Option<Arc<dyn Detail>>);

/// To print what it holds would keep the code for every platform's types in the wasm.
impl Debug for Details {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Details").finish_non_exhaustive()
    }
}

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
