#[test]
fn the_golden_run_is_unchanged_natively() {
    crate::common::golden::check();
}
