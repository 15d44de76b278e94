use serde::{Deserialize, Serialize};

use super::input::{read, world_of};
use super::lookup;
use crate::collections::IndexSet;
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::matching::applies_to;
use crate::eval::{Change, Controllers, Trigger};
use crate::model::{Action, ConditionState, Decision, Resource, Taint, TaintPolicy, Target};
use crate::options::Options;
use crate::read::{Scope, Source};
use crate::text::Text;
use crate::time::Instant;

/// What `grid` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Grid {
    /// Absent, with a `not-found` error, when the input has no such policy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Ref>,
    pub taints: Vec<Taint>,
    /// Each requirement of its selector, as a phrase.
    pub selector: Vec<String>,
    /// Its first two conditions: the one along each row, and then the one down the rows.
    pub axes: Vec<Text>,
    /// Its further conditions, and the state that each is held in.
    pub held: Vec<HeldCondition>,
    /// Cells go in the order `True`, `False`, `Unknown`, absent, and so do rows.
    pub rows: Vec<Vec<GridCell>>,
    /// The targets that it selects, and that are in no cell.
    pub elsewhere: Vec<Text>,
    /// The target of the input on which the other policies were run. If absent, it was a smallest one that it selects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Ref>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One condition in one state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct HeldCondition {
    pub condition: Text,
    pub state: ConditionState,
}

/// What to draw a grid for. The default leaves the choices to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridQuery {
    /// For conditions beyond the two axes. The others are held in a state that lets the policy fire.
    pub held: Vec<HeldCondition>,
    /// The name of the target to run the other policies on. The default is the first that the policy selects.
    pub target: Option<Text>,
}

/// One state of a policy's conditions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GridCell {
    pub outcome: GridOutcome,
    /// What all the rules together do to the policy's taints: each that is added if absent, or removed if there.
    pub changes: Vec<Change>,
    /// Whether that differs from what the policy would do alone.
    pub overruled: bool,
    /// The targets that it selects, and that are in this state now.
    pub targets: Vec<Text>,
    /// For those of them on which the other rules act otherwise than on the grid's own target, a cell for each way.
    /// Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<GridCell>", optional))]
    pub exceptions: Vec<GridCell>,
}

/// What a policy does in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GridOutcome {
    Add,
    Remove,
    /// Both lists of conditions match, and removal wins.
    Both,
    Keep,
    /// It fires, but its own taint or another policy's makes the API server refuse the update.
    Void,
}

/// What a policy does in each state of its conditions, the other policies included. It is shown as if switched on.
///
/// ```
/// use kubetaint::karmada::{ClusterTaintPolicy, MatchCondition};
/// use kubetaint::model::Operator;
/// use kubetaint::{Effect, GridOutcome::*, GridQuery, Instant, Options, Ref, Taint, grid};
///
/// let mut policy = ClusterTaintPolicy::new("dns", vec![Taint::new("dns-down", "", Effect::NoExecute)]);
/// policy.add_on_conditions.push(MatchCondition::new("DNS", Operator::NotIn, &["True"]));
///
/// let drawn = grid(&[policy.into()], &Ref::new("", "dns"), &GridQuery::default(), &Options::at(Instant::default()));
/// assert!(drawn.rows[0].iter().map(|cell| cell.outcome).eq([Keep, Add, Add, Keep]));
/// ```
pub fn grid(sources: &[Source], policy: &Ref, query: &GridQuery, options: &Options) -> Grid {
    let mut report = Report::default();
    let inventory = read(sources, options, Scope::Taints, &mut report);
    let grid = draw(inventory.targets, inventory.resources, (policy, query), options, &mut report);
    Grid { diagnostics: report.finish(sources), ..grid.unwrap_or_default() }
}

fn draw(
    targets: Vec<Target>,
    resources: Vec<Resource>,
    (wanted, query): (&Ref, &GridQuery),
    options: &Options,
    report: &mut Report,
) -> Option<Grid> {
    let mut world = world_of(Vec::new(), resources, &options.with_policies_on());
    let ids: Vec<_> = world.resources.iter().map(|resource| resource.id.clone()).collect();
    let resource = world.resources.get(lookup::find(wanted, "policy", &ids, report)?)?;
    let policy = resource.details.as_policy()?;
    let selected: Vec<_> = targets.iter().filter(|target| applies_to(policy, target)).collect();
    let given = match &query.target {
        None => selected.first(),
        Some(name) => {
            let ids: Vec<_> = selected.iter().map(|target| target.id()).collect();
            selected.get(lookup::find(&Ref::new("", name), "target of this policy", &ids, report)?)
        }
    };
    let made_up = || world.controllers.of(policy.target_kind()).find_map(|controller| controller.example(&resource.id));
    let subject = given.copied().cloned().or_else(made_up);

    let conditions: IndexSet<&Text> = policy.condition_types().into_iter().collect();
    let axes: Vec<Text> = conditions.iter().take(2).copied().cloned().collect();
    let hold = |&condition: &&Text| {
        let chosen = query.held.iter().find(|held| held.condition == *condition).map(|held| held.state);
        HeldCondition { condition: condition.clone(), state: chosen.unwrap_or_else(|| policy.telling_state(condition)) }
    };
    let held: Vec<_> = conditions.iter().skip(2).map(hold).collect();
    let mut trial = Trial { policy, subject, controllers: &mut world.controllers, now: options.now };
    let mut elsewhere = selected;
    let mut cell = |states: [ConditionState; 2]| {
        let of_axes =
            axes.iter().zip(states).map(|(condition, state)| HeldCondition { condition: condition.clone(), state });
        let state: Vec<_> = of_axes.chain(held.iter().cloned()).collect();
        let (usual, mut targets, mut exceptions) = (trial.cell(None, &state), Vec::new(), Vec::<GridCell>::new());
        for target in elsewhere.extract_if(.., |target| is_in(target, &state)) {
            let own = trial.cell(Some(target), &state);
            let is_alike = |other: &GridCell| (other.outcome, &other.changes) == (own.outcome, &own.changes);
            targets.push(target.name.clone());
            match exceptions.iter_mut().find(|other| is_alike(other)) {
                Some(known) => known.targets.push(target.name.clone()),
                None if is_alike(&usual) => {}
                None => exceptions.push(GridCell { targets: vec![target.name.clone()], ..own }),
            }
        }
        GridCell { targets, exceptions, ..usual }
    };
    let row_states = ConditionState::ALL.into_iter().take(if axes.len() == 2 { usize::MAX } else { axes.len() });
    let rows = row_states.map(|row| ConditionState::ALL.map(|column| cell([column, row])).into()).collect();
    Some(Grid {
        policy: Some(resource.id.clone()),
        taints: policy.taints().to_vec(),
        selector: policy.selector().iter().map(ToString::to_string).collect(),
        target: targets.iter().find(|target| trial.is_on(target)).map(Target::id),
        elsewhere: elsewhere.iter().map(|target| target.name.clone()).collect(),
        axes,
        held,
        rows,
        diagnostics: Vec::new(),
    })
}

fn is_in(target: &Target, state: &[HeldCondition]) -> bool {
    state.iter().all(|held| target.statuses(&held.condition).map(|status| &**status).eq(held.state.status()))
}

/// Runs all the rules on one target, in one state after another.
struct Trial<'a> {
    policy: &'a dyn TaintPolicy,
    /// Absent if the policy can select nothing.
    subject: Option<Target>,
    controllers: &'a mut Controllers,
    now: Instant,
}

impl Trial<'_> {
    fn is_on(&self, target: &Target) -> bool {
        self.subject.as_ref().is_some_and(|subject| subject.site.source.is_some() && subject.id() == target.id())
    }

    /// With no target, on the subject.
    fn cell(&mut self, target: Option<&Target>, state: &[HeldCondition]) -> GridCell {
        let mut target = target.or(self.subject.as_ref()).cloned().unwrap_or_default();
        state.iter().for_each(|held| target.set_condition(&held.condition, held.state.status()));
        let (outcome, own) = match self.policy.decide(&target.conditions) {
            Decision { adds: true, removes: true } => (GridOutcome::Both, Some(Action::Remove)),
            Decision { removes: true, .. } => (GridOutcome::Remove, Some(Action::Remove)),
            Decision { adds: true, .. } => (GridOutcome::Add, Some(Action::Add)),
            _ => (GridOutcome::Keep, None),
        };
        let (taints, mut changes, mut is_void) = (self.policy.taints(), Vec::new(), false);
        for (action, carried) in [(Action::Add, Vec::new()), (Action::Remove, taints.to_vec())] {
            let run =
                self.controllers.reconcile(&Target { taints: carried, ..target.clone() }, self.now, Trigger::Policies);
            is_void |= run.voided.is_some() && own == Some(action);
            let is_own =
                |change: &Change| change.action == action && taints.iter().any(|own| own.is_same(&change.taint));
            changes.extend(
                run.changes.into_iter().filter(is_own).map(|change| Change { taint: change.taint.untimed(), ..change }),
            );
        }
        let is_as_alone = changes.len() == own.map_or(0, |_| taints.len())
            && changes.iter().all(|change| Some(change.action) == own && taints.contains(&change.taint));
        GridCell {
            outcome: if is_void { GridOutcome::Void } else { outcome },
            overruled: !is_as_alone && !is_void && self.subject.is_some(),
            changes,
            targets: Vec::new(),
            exceptions: Vec::new(),
        }
    }
}
