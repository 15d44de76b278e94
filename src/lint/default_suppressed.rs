//! A toleration keeps out Kubernetes' default for an unready node, and does not match that taint itself.

use super::Shape;
use crate::diagnostic::Code;
use crate::eval::kubernetes::{TOLERATED_BY_DEFAULT, suppresses_default};
use crate::model::{Effect, Platform, Taint};

pub(super) fn check(shape: &mut Shape) {
    let layout = shape.layout;
    for key in TOLERATED_BY_DEFAULT.into_iter().filter(|_| layout.demand.platform == Platform::Kubernetes) {
        let taint = Taint::new(key, "", Effect::NoExecute);
        if layout.ground.judge.taken(&layout.tolerations.list, &taint).is_none()
            && let Some(place) =
                layout.demand.tolerations.iter().position(|toleration| suppresses_default(toleration, key))
        {
            let message = format_args!(
                "this does not match {taint}, yet it keeps out the default toleration; use `operator: Exists`"
            );
            shape
                .warn(Code::DefaultSuppressed, place, message)
                .consequence("that taint evicts at once, not after 300s");
        }
    }
}
