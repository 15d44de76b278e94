//! Diagnostics, their fixes, and errors.

use kubetaint::{
    Check, Code, Diagnostic, Error, Fix, Fleet, Json, Options, Ref, Severity, Source, Text, TextEdit, check,
};

use super::{POLICY, wire};
use crate::fixtures::options;

fn unquoted() -> Source<'static> {
    Source::text(POLICY.replace("'False'", "False")).named("dns.yaml")
}

#[test]
fn a_diagnostic_has_its_place_and_its_fix() {
    let result = signature!(check => fn(&[Source], &Options) -> Check)(&[unquoted()], &options());
    fields!(result; diagnostics: Vec<Diagnostic>);
    let found = &result.diagnostics[0];
    fields!(found; severity: Severity = "error", code: Code = "unquoted-string", message: String,
        consequence: Option<&'static str>, file: Option<String> = "dns.yaml", line: Option<usize> = 6,
        column: Option<usize> = 71, end_line: Option<usize> = 6, end_column: Option<usize> = 76,
        object: Option<Ref> = {"kind": "ClusterTaintPolicy", "name": "dns"},
        path: Option<String> = "spec.addOnConditions[0].statusValues[0]", fix: Option<Fix>,
        witness: Option<Json> = null);
    assert!(found.message.contains("boolean") && found.consequence.is_some());
    assert_eq!(found.to_string(), format!("dns.yaml:6:71: error[unquoted-string]: {}", found.message));
    assert_eq!(wire(found)["endColumn"], 76);

    let fix = found.fix.as_ref().unwrap();
    fields!(fix; title: String, edits: Vec<TextEdit> = [
        {"type": "replace", "line": 6, "column": 71, "endLine": 6, "endColumn": 76, "text": "\"False\""}
    ]);
    let (line, text): (usize, String) = (6, "\"False\"".into());
    assert_eq!(fix.edits, [TextEdit::Replace { line, column: line + 65, end_line: line, end_column: line + 70, text }]);
    assert!(fix.title.contains("False"));
}

#[test]
fn an_error_has_a_code_and_goes_into_a_box() {
    let create = || Fleet::new(&options()).create(unquoted(), false);
    let error: Error = create().unwrap_err();
    fields!(error; code: &'static str = "invalid", message: String, diagnostics: Vec<Diagnostic>);
    assert_eq!(error.diagnostics[0].code, Code::UnquotedString);
    assert_eq!(wire(&error)["code"], "invalid");
    let boxed = || -> Result<Text, Box<dyn std::error::Error + Send + Sync>> { Ok(create()?) };
    assert_eq!(boxed().unwrap_err().to_string(), error.message);
}
