//! Any accepted scenario plays, draws, takes edits, and reads back from its canonical form and its link.
#![no_main]

use looplab::Stepper;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut stepper) = Stepper::new(text) else { return };
    let canonical = stepper.scenario();
    assert_eq!(Stepper::new(&canonical).expect("canonical text parses").scenario(), canonical);
    stepper.set_view("panels=stage,timeline,lag,code").expect("these panels exist");
    stepper.seek(1200.0);
    if !stepper.is_seeking() {
        stepper.svg(700.0, "").expect("it has arrived");
        stepper.readouts();
    }
    stepper.snapshot();
    // Either may be refused.
    let _ = stepper.edit("cpu=50%", Some(0));
    let _ = stepper.cause_hitch();
    stepper.next_incident();
    stepper.transport();
    let link = stepper.link();
    assert_eq!(Stepper::from_link(&link).expect("our own link opens").link(), link);
});
