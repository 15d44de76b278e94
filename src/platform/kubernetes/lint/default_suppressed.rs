//! A toleration keeps out Kubernetes' default for an unready node, and does not match that taint itself.

use super::super::tolerations::{TOLERATED_BY_DEFAULT, suppresses_default};
use crate::diagnostic::Code;
use crate::lint::Alike;
use crate::model::{Effect, Taint};

pub(in super::super) fn check(alike: &mut Alike) {
    let feasibility = alike.feasibility;
    for key in TOLERATED_BY_DEFAULT {
        let taint = Taint::new(key, "", Effect::NoExecute);
        if feasibility.scheduler().taken(&feasibility.tolerations.list, &taint).is_none()
            && let Some(place) =
                feasibility.constraints.tolerations.iter().position(|toleration| suppresses_default(toleration, key))
        {
            let message = format_args!(
                "this does not match {taint}, yet it keeps out the default toleration; use `operator: Exists`"
            );
            alike
                .warn(Code::DefaultSuppressed, place, message)
                .consequence("that taint evicts at once, not after 300s");
        }
    }
}
