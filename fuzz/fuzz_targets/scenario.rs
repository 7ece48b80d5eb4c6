//! Any accepted scenario plays, draws, and reads back from its canonical form.
#![no_main]

use looplab::Stepper;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut stepper) = Stepper::new(text) else { return };
    let canonical = stepper.scenario();
    assert_eq!(Stepper::new(&canonical).expect("canonical text parses").scenario(), canonical);
    stepper.set_view("panels=stage,timeline,lag,code").expect("these panels exist");
    stepper.seek(1200.0);
    if !stepper.is_seeking() {
        stepper.svg(700.0, "");
        stepper.readouts();
    }
});
