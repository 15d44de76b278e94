//! Seconds that count for nothing, and seconds so many that they wrap around.

use super::Shape;
use crate::diagnostic::Code;
use crate::diagnostic::phrase::{After, printed};
use crate::eval::tolerating::{Judge, LONGEST_SECONDS};
use crate::model::{Effect, Taint, Toleration, TolerationOperator};
use crate::options::Options;

pub(super) fn check(shape: &mut Shape) {
    let demand = shape.layout.demand;
    for (place, toleration) in demand.tolerations.iter().enumerate() {
        let Some(seconds) = toleration.toleration_seconds else { continue };
        if let Some(effect @ (Effect::NoSchedule | Effect::PreferNoSchedule)) = &toleration.effect {
            let message = format_args!(
                "tolerationSeconds counts only for NoExecute; this tolerates {} for good",
                effect.as_str()
            );
            shape.warn(Code::SecondsIgnored, place, message).consequence("the seconds are ignored");
        } else if seconds > LONGEST_SECONDS {
            let judge = Judge { platform: demand.platform, options: &Options::at(Default::default()) };
            let any = Toleration {
                operator: Some(TolerationOperator::Exists),
                toleration_seconds: Some(seconds),
                ..Toleration::default()
            };
            let taints = [Taint::new("", "", Effect::NoExecute)];
            let when = judge.eviction(&taints, &[any]).map_or("never".into(), |due| printed(&After(due.after_seconds)));
            let message = format_args!(
                "more than {LONGEST_SECONDS} seconds wrap around, and these evict {when}; leave the field out to stay for good"
            );
            shape.warn(Code::SecondsOverflow, place, message);
        }
    }
}
