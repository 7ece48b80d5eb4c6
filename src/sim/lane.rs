//! One loop on one machine, polled by hand up to the playhead.

use super::log::Recording;
use super::machine::Machine;
use super::processor::Processor;
use super::state::State;
use super::workload::Workload;
use crate::loops::Running;
use crate::scenario::Plan;
use crate::time::Span;
use std::cell::Ref;
use std::rc::Rc;
use std::task::{Context, Waker};

pub(crate) struct Lane {
    machine: Rc<Machine>,
    running: Running,
}

impl Lane {
    /// Starts from the last of `checkpoints`, or from the beginning if there are none.
    pub(super) fn new(
        plan: &Plan,
        index: usize,
        workload: &Rc<Workload>,
        recording: Recording,
        checkpoints: Vec<State>,
    ) -> Lane {
        let state =
            checkpoints.last().cloned().unwrap_or_else(|| State::new(plan.base.settings(index)));
        let start = state.settings.game_loop().start;
        let mut processor =
            Processor::new(state, workload.clone(), plan.changes_for(index), recording);
        processor.checkpoints = checkpoints;
        let machine = Rc::new(Machine::new(processor));
        Lane { running: start(machine.clone()), machine }
    }

    /// Runs everything that finishes by `time`, and returns the effort that it took.
    pub(super) fn advance(&mut self, time: Span) -> u64 {
        if time < self.read().state.now {
            return 0;
        }
        self.machine.processor_mut().limit = time;
        // A loop never ends, so the result is always "pending".
        let _ = self.running.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let mut processor = self.machine.processor_mut();
        processor.settle();
        std::mem::take(&mut processor.effort)
    }

    pub(super) fn take_checkpoints_until(&self, time: Span) -> Vec<State> {
        let mut checkpoints = std::mem::take(&mut self.machine.processor_mut().checkpoints);
        checkpoints.retain(|checkpoint| checkpoint.now <= time);
        checkpoints
    }

    pub(super) fn set_history(&self, history: Span) {
        self.machine.processor_mut().log.history = history;
    }

    pub(crate) fn read(&self) -> Ref<'_, Processor> {
        self.machine.processor()
    }
}
