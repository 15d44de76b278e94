//! What an incident does to apps. This folder has the words for the question and the answer, and the state of the
//! targets afterwards. Each platform follows its own apps through that, as a `Recovery`.

mod aftermath;
mod drain;
mod headroom;
mod incident;
mod object_change;
mod outcome;
mod premises;
mod proposal;
mod recovery;
mod revision;

pub(crate) use aftermath::{Aftermath, is_up};
pub use drain::{Drain, DrainCommand, DrainStatus, DrainedNode, LeftPod, Replace};
pub use headroom::{Headroom, Lack, MoreNodes};
pub use incident::{Incident, Targets};
pub use object_change::ObjectChange;
pub(crate) use outcome::Passage;
pub use outcome::{
    AppOutcome, AppRemedy, AppState, Lowest, Outcome, OutcomeReason, ReasonType, RemedyResult, Suggestion,
};
pub(crate) use premises::{OpenCase, Premises};
pub(crate) use proposal::{Manifests, Patient, Prescription, Proposal};
pub(crate) use recovery::{Forecast, Reach, Recovery};
pub(crate) use revision::{Revision, RevisionEffect};
