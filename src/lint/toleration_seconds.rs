//! Seconds that count for nothing, and seconds so many that they wrap around.

use super::Alike;
use crate::diagnostic::Code;
use crate::diagnostic::phrase::After;
use crate::eval::{LONGEST_SECONDS, Scheduler};
use crate::model::{Effect, Taint, Toleration, TolerationOperator};
use crate::options::Options;

pub(crate) fn check(alike: &mut Alike) {
    let constraints = alike.feasibility.constraints;
    for (place, toleration) in constraints.tolerations.iter().enumerate() {
        let Some(seconds) = toleration.toleration_seconds else { continue };
        if let Some(effect @ (Effect::NoSchedule | Effect::PreferNoSchedule)) = &toleration.effect {
            let message = format_args!(
                "tolerationSeconds counts only for NoExecute; this tolerates {} for good",
                effect.as_str()
            );
            alike.warn(Code::SecondsIgnored, place, message).consequence("the seconds are ignored");
        } else if seconds > LONGEST_SECONDS {
            let scheduler = Scheduler { options: &Options::at(Default::default()), ..alike.feasibility.scheduler() };
            let any = Toleration {
                operator: Some(TolerationOperator::Exists),
                toleration_seconds: Some(seconds),
                ..Toleration::default()
            };
            let taints = [Taint::new("", "", scheduler.profile.evicting_effect())];
            let when =
                scheduler.eviction(&taints, &[any]).map_or("never".into(), |due| After(due.after_seconds).to_string());
            let message = format_args!(
                "more than {LONGEST_SECONDS} seconds wrap around, and these evict {when}; leave the field out to stay for good"
            );
            alike.warn(Code::SecondsOverflow, place, message);
        }
    }
}
