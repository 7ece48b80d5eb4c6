mod common;

#[test]
fn the_golden_run_is_unchanged_natively() {
    common::golden::check();
}
