//! The limits and the advice of the checks, on loops written in Rust. `tests/node/mutations.test.mjs` has real JavaScript.

use super::rules::STANDARD_CHECKS;
use super::{CheckResult, MissingCall, Suite};
use crate::scenario::{CallBatch, Plan};
use crate::sim::{Browser, Fuel, Recording, WakeReason};
use crate::time::{Instant, Span};

/// What a visitor's code calls, without the JavaScript.
struct Lab(Browser);

impl Lab {
    fn update(&mut self, seconds: f64) {
        self.0.update(0, Span::from_ms(seconds * 1000.0));
    }

    fn render(&mut self, alpha: Option<f64>) {
        self.0.render(0, alpha);
    }
}

/// Is called in every animation frame, with the seconds since the last.
trait Loop: FnMut(&mut Lab, f64) + Clone {}
impl<F: FnMut(&mut Lab, f64) + Clone> Loop for F {}

fn run_trial(suite: &mut Suite, scenario: &str, mut frame: impl Loop) {
    let plan = Plan::parse(scenario).unwrap();
    let end = Instant::at(plan.base.duration().unwrap());
    let mut lab = Lab(Browser::new(plan.setups().remove(0), plan.base.workload(), None));
    let mut last_ms = lab.0.performance_now();
    while lab.0.now() <= end {
        if lab.0.wait(true, None) == WakeReason::Frame {
            let now_ms = lab.0.frame_timestamp();
            frame(&mut lab, (now_ms - std::mem::replace(&mut last_ms, now_ms)) / 1000.0);
        }
    }
    let mut batch = vec![0.0, lab.0.now().since_start().0 as f64];
    lab.0.take_calls().iter().for_each(|call| call.pack(&mut batch));

    let mut run = plan.start(Recording::Frames);
    run.open_call_logs();
    let order = run.order(end).unwrap();
    let (call_log, edition) = (order.call_log, order.edition);
    run.deliver(CallBatch { call_log, edition, batch, names: String::new(), ending: None });
    while !run.is_at(end) {
        run.advance(end, &mut Fuel::slice());
    }
    suite.record(&run.lane(0), None);
}

fn finished(mut suite: Suite, frame: impl Loop) -> Suite {
    while let Some(scenario) = suite.next_scenario() {
        run_trial(&mut suite, &scenario, frame.clone());
    }
    suite
}

fn check(id: &str, frame: impl Loop) -> CheckResult {
    let standard = STANDARD_CHECKS.iter().map(|check| String::from(check.id));
    let (own, others): (Vec<_>, Vec<_>) = standard.partition(|each| each == id);
    let extra = if own.is_empty() { vec![id.into()] } else { Vec::new() };
    finished(Suite::new(&extra, &others).unwrap(), frame).results().checks.remove(0)
}

fn failed_ids(frame: impl Loop) -> Vec<String> {
    let results = finished(Suite::new(&[], &[]).unwrap(), frame).results().checks;
    assert_eq!(results.len(), 6);
    results.into_iter().filter(|result| !result.ok).map(|result| result.id).collect()
}

#[track_caller]
fn assert_fails(id: &str, frame: impl Loop, phrases: &[&str]) {
    let CheckResult { ok, detail, .. } = check(id, frame);
    assert!(!ok && phrases.iter().all(|phrase| detail.contains(phrase)), "{detail}");
}

fn frame_based(lab: &mut Lab, _: f64) {
    lab.update(1.0 / 60.0);
    lab.render(None);
}

fn variable(clamp: f64, factor: f64) -> impl Loop {
    move |lab: &mut Lab, elapsed: f64| {
        lab.update(elapsed.min(clamp) * factor);
        lab.render(None);
    }
}

/// `alpha` is given the share of a step that is left over.
fn fixed_drawing(hz: f64, clamp: f64, alpha: fn(f64) -> Option<f64>) -> impl Loop {
    let (step, mut lag) = (1.0 / hz, 0.0);
    move |lab: &mut Lab, elapsed: f64| {
        lag += elapsed.min(clamp);
        while lag >= step {
            lab.update(step);
            lag -= step;
        }
        lab.render(alpha(lag / step));
    }
}

fn fixed(hz: f64, clamp: f64) -> impl Loop {
    fixed_drawing(hz, clamp, Some)
}

/// Runs at most five updates in a frame, and keeps up to `most` seconds for later.
fn in_debt(most: f64) -> impl Loop {
    let (step, mut lag) = (1.0 / 60.0, 0.0);
    move |lab: &mut Lab, elapsed: f64| {
        lag = (lag + elapsed).min(most);
        for _ in 0..((lag / step) as u32).min(5) {
            lab.update(step);
            lag -= step;
        }
        lab.render(Some((lag / step).min(1.0)));
    }
}

/// Draws ahead and behind in turn, so that each picture's motion is off by `ms`.
fn shaking(ms: f64) -> impl Loop {
    let mut side = 1.0;
    move |lab: &mut Lab, elapsed: f64| {
        side = -side;
        lab.update(elapsed.min(0.1));
        lab.render(Some(1.0 + side * ms / 2000.0 / elapsed));
    }
}

/// Draws once a deadline has come. `next` gives the next deadline from that one and the time.
fn capped(next: fn(f64, f64) -> f64) -> impl Loop {
    let (mut now, mut due) = (0.0, 0.0);
    move |lab: &mut Lab, elapsed: f64| {
        now += elapsed;
        if now >= due {
            due = next(due, now);
            frame_based(lab, elapsed);
        }
    }
}

#[test]
fn each_check_turns_at_the_limit_that_it_states() {
    #[track_caller]
    fn turns<L: Loop>(id: &str, holding: L, failing: L) {
        assert_eq!((check(id, holding).ok, check(id, failing).ok), (true, false));
    }
    turns("speed", variable(0.1, 1.014), variable(0.1, 1.016));
    turns("speed", variable(0.1, 0.986), variable(0.1, 0.984));
    turns("smooth", shaking(1.6), shaking(2.05));
    turns("slow-machine", variable(0.1, 0.981), variable(0.1, 0.979));
    turns("hitch", variable(0.11, 1.0), variable(0.111, 1.0));
    turns("hidden-tab", fixed(60.0, 2.9), fixed(60.0, 3.1));
    // 39 updates of 25 ms fit in a second, and 40 do not.
    turns("overload", fixed(60.0, 38.5 / 60.0), fixed(60.0, 40.0 / 60.0));
    turns("overload", in_debt(0.95), in_debt(1.25));
}

#[test]
fn an_overload_is_one_at_any_tick_rate() {
    for hz in [10.0, 30.0, 60.0, 240.0] {
        assert_fails("overload", fixed(hz, f64::INFINITY), &["spiral of death"]);
    }
}

#[test]
fn a_sound_loop_holds_at_any_tick_rate() {
    for hz in [10.0, 30.0, 50.0, 120.0, 240.0] {
        assert_eq!(failed_ids(fixed(hz, 0.25)), [""; 0], "{hz} Hz");
    }
}

#[test]
fn a_failure_gives_its_figure_and_its_cure() {
    let too_fast = ["240 Hz display, the game runs at 400% ", "keep the remainder"];
    assert_fails("speed", frame_based, &too_fast);
    assert_fails("speed", variable(0.1, 1000.0), &["100,000%", "Did you pass milliseconds"]);
    assert_fails("hitch", variable(f64::INFINITY, 1.0), &["step is 516.7 ms", "Clamp"]);
    let unclamped = || fixed(60.0, f64::INFINITY);
    assert_eq!(failed_ids(unclamped()), ["hidden-tab", "overload"]);
    assert_fails("hidden-tab", unclamped(), &["moves on by 32 s in 2 s"]);
    assert_fails("overload", unclamped(), &["spiral of death"]);
}

#[test]
fn the_advice_fits_the_loop() {
    let latest = fixed_drawing(60.0, 0.25, |_| None);
    assert_fails("smooth", latest, &["judder is ", "lab.render(lag / step)"]);
    let wrong_alpha = fixed_drawing(60.0, 0.25, |share| Some(share / 60.0));
    assert_fails("smooth", wrong_alpha, &["Check alpha"]);
    assert_fails("smooth", frame_based, &["mend that first"]);
    assert_fails("hitch", fixed(5.0, 0.25), &["Use a shorter one"]);
    assert_fails("slow-machine", fixed(60.0, 0.04), &["let one frame catch up"]);
    assert_fails("overload", fixed(60.0, 40.0 / 60.0), &["Updates take all the time"]);
}

#[test]
fn a_cap_must_give_60_frames_a_second_before_and_after_a_hidden_tab() {
    const INTERVAL: f64 = 1.0 / 60.0;
    assert!(check("cap", capped(|due, now| now.max(due + INTERVAL))).ok);
    assert_fails("cap", capped(|_, now| now + INTERVAL), &["draws 48 frames", "Keep a deadline"]);
    assert_fails("cap", frame_based, &["144 frames a second. The cap must stay"]);
    let mut count = 0.0;
    let counting = move |lab: &mut Lab, elapsed| {
        count += 60.0 / 144.0;
        if count >= 1.0 {
            count -= 1.0;
            frame_based(lab, elapsed);
        }
    };
    assert_fails("cap", counting, &["240 Hz display, it draws 100 frames"]);
    assert_fails("cap", capped(|due, _| due + INTERVAL), &["After a hidden tab, it draws 135"]);
}

#[test]
fn code_that_lacks_a_call_is_tried_no_further() {
    fn lack(frame: impl Loop) -> (Option<MissingCall>, usize) {
        let (mut suite, mut trials) = (Suite::new(&[], &[]).unwrap(), 0);
        while let Some(scenario) = suite.next_scenario() {
            run_trial(&mut suite, &scenario, frame.clone());
            trials += 1;
        }
        (suite.missing_call(), trials)
    }
    assert_eq!(lack(|_: &mut Lab, _| {}), (Some(MissingCall::Both), 1));
    assert_eq!(lack(|lab: &mut Lab, _| lab.render(None)), (Some(MissingCall::Update), 1));
    assert_eq!(lack(|lab: &mut Lab, dt| lab.update(dt)), (Some(MissingCall::Render), 1));
    assert_eq!(lack(frame_based), (None, 17));
}

#[test]
fn an_unknown_check_is_refused_and_so_is_skipping_all() {
    let refusal = |extra: &[String], skip: &[String]| Suite::new(extra, skip).err().unwrap().0;
    assert!(refusal(&[], &["sped".into()]).contains("\"sped\" is not a check. They are speed,"));
    assert!(refusal(&["cab".into()], &[]).contains("Did you mean cap?"));
    let all = STANDARD_CHECKS.each_ref().map(|check| check.id.into());
    assert_eq!(refusal(&[], &all), "skip: that leaves no check to run.");
}
