use std::process::Command;

/// The exit code, the output and the errors.
fn report(files: &[&str]) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_taint-report")).args(files).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn readme_output() -> String {
    include_str!("../README.md").split("```").find_map(|part| part.strip_prefix("text\n")).unwrap().into()
}

#[test]
fn prints_what_the_readme_shows() {
    assert_eq!(report(&["fleet.yaml"]), (Some(0), readme_output(), String::new()));
}

#[test]
fn a_bad_file_is_named_and_costs_none_of_the_others() {
    let (code, output, errors) = report(&["Cargo.toml", "fleet.yaml"]);
    assert_eq!((code, output), (Some(1), readme_output()));
    assert!(errors.starts_with("Cargo.toml:"), "{errors}");
}

#[test]
fn rehearses_a_taint_on_k8s_openapi_values() {
    let output = Command::new(env!("CARGO_BIN_EXE_rehearse")).output().unwrap();
    let expected = "Pod web is evicted from worker-1 after 0 s\nPod database is evicted from worker-1 after 120 s\n";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
