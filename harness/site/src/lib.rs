//! What the static site's workers call. JSON goes in and comes out as text, and a refusal is thrown.
#![cfg(feature = "browser")]

use std::sync::atomic::AtomicBool;

use rulesmith_workbench::Refusal;
use rulesmith_workbench::measure::{self, Order, Task, Version};
use serde_json::from_str;
use wasm_bindgen::prelude::*;

fn thrown(refusal: Refusal) -> JsError {
    JsError::new(&refusal.to_string())
}

/// The answer to a request of the page. A worker cannot be told to stop, so it is ended instead.
#[wasm_bindgen]
pub fn answer(name: &str, request: &str) -> Result<String, JsError> {
    Ok(rulesmith_workbench::answer(name, from_str(request)?, &AtomicBool::new(false)).map_err(thrown)?.to_string())
}

/// The outlines that the board draws its pieces from.
#[wasm_bindgen]
pub fn glyphs() -> String {
    rulesmith_reports::parts::glyphs()
}

/// The result of a run's task, given those that it needs.
#[wasm_bindgen]
pub fn work(task: &str, needs: Vec<String>) -> Result<String, JsError> {
    from_str::<Task>(task)?.work(&needs).map_err(thrown)
}

/// A run, which one worker keeps.
#[wasm_bindgen]
pub struct Run(measure::Run);

#[wasm_bindgen]
impl Run {
    /// For an order of the page, given the versions that the browser has kept.
    #[wasm_bindgen(constructor)]
    pub fn new(order: &str, versions: &str) -> Result<Self, JsError> {
        let known: Vec<Version> = from_str(versions)?;
        let next = known.iter().map(|version| version.number).max().unwrap_or(0).saturating_add(1);
        from_str::<Order>(order)?.version(known, next).and_then(measure::Run::new).map(Self).map_err(thrown)
    }

    /// See [`measure::Run::take`].
    pub fn take(&mut self, task: &str, result: &str) -> Result<(), JsError> {
        self.0.take(from_str(task)?, result).map_err(thrown)
    }

    /// See [`measure::Run::advance`].
    pub fn advance(&mut self) -> Result<String, JsError> {
        Ok(self.0.advance().map_err(thrown)?.to_string())
    }

    /// See [`measure::Run::report`].
    pub fn report(&mut self) -> Result<String, JsError> {
        self.0.report().map_err(thrown)
    }
}
