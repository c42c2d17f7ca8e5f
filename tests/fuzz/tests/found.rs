use std::fs;

/// Each once crashed or ran away.
#[test]
fn what_fuzzing_found_is_survived() {
    let mut count = 0;
    for folder in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/found")).unwrap().map(Result::unwrap) {
        for input in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            println!("{}", input.path().display());
            planrail_fuzz::target(folder.file_name().to_str().unwrap())(&fs::read(input.path()).unwrap());
            count += 1;
        }
    }
    assert!(count > 0);
}

/// The target stands in for git, so a change in what `audit` asks git could leave it fuzzing only an error.
#[test]
fn the_record_target_gets_as_far_as_a_report() {
    assert_eq!(planrail_fuzz::target("record")(include_bytes!("../../samples/record-1.json")), "1 plan, 6 files");
}
