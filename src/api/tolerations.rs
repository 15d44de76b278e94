use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::eval::Scheduler;
use crate::model::{TOLERATION_FIELDS, Taint, Toleration};
use crate::options::Options;
use crate::platform::Platform;
use crate::position::Site;

/// What `check_tolerations` gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TolerationCheck {
    pub schedulable: bool,
    /// The taints that block, in order.
    pub untolerated: Vec<Taint>,
    /// For a workload that runs there: whole seconds from now, or never.
    pub evict_after_seconds: Option<i64>,
    /// What the platform's admission would refuse in the tolerations. In JSON it is left out when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Diagnostic>>", optional))]
    pub diagnostics: Vec<Diagnostic>,
}

/// What some taints do to a workload with exactly these tolerations. None is injected.
///
/// ```
/// use kubetaint::{Effect, Instant, Options, Platform, Taint, check_tolerations, toleration};
///
/// let taints = [Taint::new("spot", "", Effect::NoExecute)];
/// let minute = toleration::builder().with_key("spot").with_effect(Effect::NoExecute).with_toleration_seconds(Some(60));
/// let found = check_tolerations(&taints, &[minute.build()], Platform::Kubernetes, &Options::at(Instant::default()));
/// assert_eq!((found.schedulable, found.evict_after_seconds), (true, Some(60)));
/// ```
pub fn check_tolerations(
    taints: &[Taint],
    tolerations: &[Toleration],
    platform: Platform,
    options: &Options,
) -> TolerationCheck {
    let (scheduler, mut report) = (Scheduler { profile: platform.profile(), options }, Report::default());
    for (place, toleration) in tolerations.iter().enumerate() {
        for (field, fault) in TOLERATION_FIELDS.iter().zip(scheduler.profile.toleration_faults(toleration, options)) {
            if let Some(fault) = fault {
                report
                    .error(Code::InvalidValue, Site::default(), format_args!("{fault}"))
                    .path(format_args!("tolerations[{place}].{field}"));
            }
        }
    }
    let untolerated: Vec<_> = taints.iter().filter(|taint| scheduler.blocks(tolerations, taint)).cloned().collect();
    let evict_after_seconds = scheduler.eviction(taints, tolerations).map(|due| due.after_seconds);
    TolerationCheck {
        schedulable: untolerated.is_empty(),
        untolerated,
        evict_after_seconds,
        diagnostics: report.finish_unplaced(),
    }
}
