//! What a platform does for its apps after an incident.

use super::{Aftermath, AppOutcome, DrainCommand, DrainedNode, Headroom, Suggestion};
use crate::collections::HashMap;
use crate::diagnostic::Report;

/// Which apps to answer for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Every,
    /// Only those that run on a changed target or can lose something by it, and those that are being evicted anyway.
    /// This is asked once for each of thousands of targets, so its cost must grow with those apps, and not with the input.
    Affected,
    /// Like `Affected`, but `reasons` may be left empty.
    Verdicts,
    /// Like `Verdicts`, but only the drains are asked about, so the apps may be left out.
    Drains,
}

impl Reach {
    /// Whether anyone will read the reasons for an outcome. Of the apps that are `Affected`, only those that suffer
    /// are listed.
    pub fn wants_reasons(self, outcome: &AppOutcome) -> bool {
        self == Self::Every || (self == Self::Affected && outcome.suffers())
    }
}

/// The answer for one incident, to which each platform adds.
#[derive(Default)]
pub(crate) struct Forecast {
    pub apps: Vec<AppOutcome>,
    /// One for each of the aftermath's drains.
    pub drain: Vec<DrainedNode>,
    pub drain_command: Option<DrainCommand>,
    pub headroom: Option<Headroom>,
    /// There are targets whose `headroom` is measured, and the input shows the room of each.
    pub knows_room: bool,
    pub suggestions: Vec<Suggestion>,
    pub report: Report,
}

/// One platform's apps and where they run, worked out once for any number of incidents.
pub(crate) trait Recovery {
    /// It may change the aftermath's taints, where its controllers look at more than one target.
    fn follow(&mut self, aftermath: &mut Aftermath, reach: Reach, forecast: &mut Forecast);

    /// For some of its targets, by place, a number that is equal for those whose loss differs only in their names.
    fn interchangeable(&self) -> HashMap<usize, usize> {
        HashMap::default()
    }
}
