//! A fleet. `pkg/src/fleet.ts` holds the handle, and takes the news after each write.

use wasm_bindgen::prelude::*;

use super::arguments::{self, Argument, reference};
use super::input::Input;
use super::results::{Outcome, large, parsed};
use crate::position::Origin;
use crate::{Fleet, HeldCondition, Ref, Stage, WatchEventType};

#[wasm_bindgen]
pub struct FleetHandle {
    fleet: Fleet,
    /// It is kept from one `whatIf` to the next, until something is written.
    stage: Option<Stage>,
}

impl FleetHandle {
    fn write(&mut self) -> &mut Fleet {
        self.stage = None;
        &mut self.fleet
    }
}

#[wasm_bindgen]
impl FleetHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(options: JsValue) -> Outcome<Self> {
        Ok(Self { fleet: Fleet::new(&arguments::options(options)?), stage: None })
    }

    /// Takes the place of the fleet that it was made with.
    pub fn restore(&mut self, snapshot: &mut Input) -> Outcome<()> {
        *self.write() = Fleet::restore(snapshot.one().as_text().unwrap_or_default())?;
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn snapshot(&self) -> Outcome {
        parsed(&self.fleet.snapshot())
    }

    #[wasm_bindgen(js_name = assumedSwitches, unchecked_return_type = "string[]")]
    pub fn assumed_switches(&self) -> Outcome {
        large(&self.fleet.assumed_switches())
    }

    pub fn now(&self) -> String {
        self.fleet.now().to_string()
    }

    #[wasm_bindgen(js_name = resourceVersion)]
    pub fn resource_version(&self) -> String {
        self.fleet.resource_version().to_string()
    }

    /// Says whether the next write is to record its changes.
    pub fn watch(&mut self, is_watched: bool) {
        self.fleet.take_changes(is_watched);
    }

    /// The events and the changes since the last call. Each changed object is JSON, as each listener gets its own copy.
    #[wasm_bindgen(
        js_name = takeNews,
        unchecked_return_type = r#"[T.FleetEvent[], { type: "ADDED" | "MODIFIED" | "DELETED"; object: string }[]]"#
    )]
    pub fn take_news(&mut self) -> Outcome {
        large(&(self.fleet.take_events(), self.fleet.take_changes(false)))
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn create(&mut self, object: &mut Input, dry_run: bool) -> Outcome {
        large(&*self.write().create(object.one(), dry_run)?)
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn replace(&mut self, object: &mut Input, dry_run: bool) -> Outcome {
        large(&*self.write().replace(object.one(), dry_run)?)
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn patch(&mut self, id: JsValue, merge_patch: &mut Input) -> Outcome {
        large(&*self.write().patch(&reference("ref", id)?, &merge_patch.value("mergePatch")?)?)
    }

    #[wasm_bindgen(js_name = setConditions)]
    pub fn set_conditions(&mut self, target: JsValue, states: JsValue) -> Outcome<bool> {
        let states: Vec<HeldCondition> = Argument::new("conditions", states)?.parse()?;
        let states: Vec<_> = states.iter().map(|held| (&*held.condition, held.state)).collect();
        Ok(self.write().set_conditions(&reference("target", target)?, &states)?)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Diagnostic[]")]
    pub fn apply(&mut self, input: &mut Input) -> Outcome {
        large(&self.write().apply(&input.take()))
    }

    pub fn observe(&mut self, is_deleted: bool, object: &mut Input) -> Outcome<()> {
        let event = if is_deleted { WatchEventType::Deleted } else { WatchEventType::Modified };
        Ok(self.write().observe(event, object.one())?)
    }

    pub fn delete(&mut self, id: JsValue) -> Outcome<()> {
        Ok(self.write().delete(&reference("ref", id)?)?)
    }

    pub fn restart(&mut self) {
        self.write().restart();
    }

    pub fn advance(&mut self, millis: f64) {
        self.write().advance(millis as u64);
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn get(&self, id: JsValue) -> Outcome {
        large(&self.fleet.get(&reference("ref", id)?))
    }

    #[wasm_bindgen(unchecked_return_type = "unknown[]")]
    pub fn list(&self, kind: JsValue, selector: JsValue) -> Outcome {
        let kind: String = Argument::new("kind", kind)?.or_default()?;
        let selector: String = Argument::new("selector", selector)?.or_default()?;
        large(&self.fleet.list(&kind, &selector.parse()?))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Diff")]
    pub fn preview(&self, input: &mut Input) -> Outcome {
        large(&self.fleet.preview(&input.take()))
    }

    #[wasm_bindgen(unchecked_return_type = "T.HeldTarget[]")]
    pub fn targets(&self, only: JsValue) -> Outcome {
        let only: Option<Vec<Ref>> = Argument::new("only", only)?.or_default()?;
        large(&only.map_or_else(|| self.fleet.targets(), |only| self.fleet.targets_among(&only)))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Explanation")]
    pub fn explain(&self, target: JsValue) -> Outcome {
        large(&self.fleet.explain(&reference("target", target)?))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Check")]
    pub fn check(&self) -> Outcome {
        large(&self.fleet.check())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Placements")]
    pub fn place(&self) -> Outcome {
        large(&self.fleet.place())
    }

    #[wasm_bindgen(js_name = explainPlacement, unchecked_return_type = "T.PlacementExplanation")]
    pub fn explain_placement(&self, workload: JsValue, target: JsValue) -> Outcome {
        large(&self.fleet.explain_placement(&reference("workload", workload)?, &reference("target", target)?))
    }

    #[wasm_bindgen(js_name = explainWorkload, unchecked_return_type = "T.WorkloadExplanation")]
    pub fn explain_workload(&self, workload: JsValue) -> Outcome {
        large(&self.fleet.explain_workload(&reference("workload", workload)?))
    }

    #[wasm_bindgen(js_name = whatIf, unchecked_return_type = "T.WhatIf")]
    pub fn what_if(&mut self, incidents: JsValue) -> Outcome {
        let incidents = arguments::incidents(incidents)?;
        large(&self.stage.get_or_insert_with(|| self.fleet.stage()).what_if(&incidents))
    }

    #[wasm_bindgen(js_name = whatIfEach, unchecked_return_type = "T.WhatIfEach")]
    pub fn what_if_each(&self, by: JsValue, drain: JsValue) -> Outcome {
        let (by, drain): (_, Option<_>) =
            (Argument::new("by", by)?.parse()?, Argument::new("options.drain", drain)?.or_default()?);
        large(&drain.map_or_else(|| self.fleet.what_if_each(&by), |drain| self.fleet.drain_each(&by, drain)))
    }

    #[wasm_bindgen(js_name = pendingEvictions, unchecked_return_type = "T.Eviction[]")]
    pub fn pending_evictions(&self) -> Outcome {
        large(&self.fleet.pending_evictions())
    }
}
