//! Ways to build a [`Toleration`]. They set no defaults, and the last write wins.
//!
//! ```
//! use kubetaint::toleration::{self, TolerationKey};
//!
//! let built = toleration::builder().with_key(TolerationKey::MASTER.0).no_schedule().build();
//! let listed = toleration::new([toleration::with_key(TolerationKey::MASTER.0), toleration::no_schedule()]);
//! assert_eq!([&built, &listed], [&toleration::no_schedule_on_master(); 2]);
//! ```

use crate::model::{Effect, Toleration, TolerationOperator};
use crate::text::Text;

/// A well-known key to tolerate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TolerationKey(pub &'static str);

impl TolerationKey {
    /// On control-plane nodes up to Kubernetes 1.24.
    pub const MASTER: Self = Self("node-role.kubernetes.io/master");
    /// On control-plane nodes from Kubernetes 1.24.
    pub const CONTROL_PLANE: Self = Self("node-role.kubernetes.io/control-plane");
}

/// One change to a toleration.
pub type TolerationOption = Box<dyn FnOnce(&mut Toleration)>;

/// A test of a toleration: a message, and whether it passed.
pub type Predicate<'a> = &'a dyn Fn(&Toleration) -> (String, bool);

/// Sets the key. An empty one is none.
pub fn with_key(key: &str) -> TolerationOption {
    let key = Text::filled(key);
    Box::new(|toleration| toleration.key = key)
}

/// Sets the operator.
pub fn with_operator(operator: TolerationOperator) -> TolerationOption {
    Box::new(|toleration| toleration.operator = Some(operator))
}

/// Sets the value. An empty one is none.
pub fn with_value(value: &str) -> TolerationOption {
    let value = Text::filled(value);
    Box::new(|toleration| toleration.value = value)
}

/// Sets the effect.
pub fn with_effect(effect: Effect) -> TolerationOption {
    Box::new(|toleration| toleration.effect = Some(effect))
}

/// Sets or clears the seconds.
pub fn with_toleration_seconds(seconds: Option<i64>) -> TolerationOption {
    Box::new(move |toleration| toleration.toleration_seconds = seconds)
}

/// Sets the effect to `NoSchedule`.
pub fn no_schedule() -> TolerationOption {
    with_effect(Effect::NoSchedule)
}

/// A toleration with `options` applied in order.
pub fn new(options: impl IntoIterator<Item = TolerationOption>) -> Toleration {
    options.into_iter().fold(builder(), Builder::with).build()
}

/// Despite its name, this lets pods onto masters. It has no operator, so it misses a taint with a value.
pub fn no_schedule_on_master() -> Toleration {
    new([with_key(TolerationKey::MASTER.0), no_schedule()])
}

/// The same for the key that replaced the master key.
pub fn no_schedule_on_control_plane() -> Toleration {
    new([with_key(TolerationKey::CONTROL_PLANE.0), no_schedule()])
}

/// The messages of the predicates that `toleration` fails.
pub fn run_predicates(toleration: &Toleration, predicates: &[Predicate]) -> Vec<String> {
    predicates.iter().map(|predicate| predicate(toleration)).filter(|(_, ok)| !ok).map(|(message, _)| message).collect()
}

/// Starts from a toleration with no fields.
pub fn builder() -> Builder {
    Builder::default()
}

/// The option functions as a chain of methods.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder(Toleration);

impl Builder {
    fn with(mut self, option: TolerationOption) -> Self {
        option(&mut self.0);
        self
    }

    /// See [`with_key`].
    pub fn with_key(self, key: &str) -> Self {
        self.with(with_key(key))
    }

    /// See [`with_operator`].
    pub fn with_operator(self, operator: TolerationOperator) -> Self {
        self.with(with_operator(operator))
    }

    /// See [`with_value`].
    pub fn with_value(self, value: &str) -> Self {
        self.with(with_value(value))
    }

    /// See [`with_effect`].
    pub fn with_effect(self, effect: Effect) -> Self {
        self.with(with_effect(effect))
    }

    /// See [`with_toleration_seconds`].
    pub fn with_toleration_seconds(self, seconds: Option<i64>) -> Self {
        self.with(with_toleration_seconds(seconds))
    }

    /// See [`no_schedule`].
    pub fn no_schedule(self) -> Self {
        self.with(no_schedule())
    }

    /// The toleration as it stands.
    pub fn build(self) -> Toleration {
        self.0
    }
}
