//! Reads a list of cases on standard input, and prints every step's answer. See `tests/cases/README.md`.

use planrail_base::error::Result;
use planrail_base::host::MemoryHost;
use planrail_base::json;
use planrail_guard::Guard;
use planrail_tests::call;
use serde_json::{Value, json};

fn put(host: &MemoryHost, files: &Value) {
    for (path, text) in files.as_object().into_iter().flatten() {
        host.put(path, text.as_str().unwrap().as_bytes()).unwrap();
    }
}

fn validate(host: &MemoryHost, mut request: Value, checks: &Value) -> Result<Value> {
    request["own_runner"] = true.into();
    loop {
        let answer = call(host, "validate", request.clone())?;
        let Some(command) = answer["pending"]["check"]["command"].as_str() else { return Ok(answer["report"].clone()) };
        request["finished"] = json!({ "session": answer["pending"]["session"], "result": checks[command] });
    }
}

fn perform(host: &MemoryHost, step: &Value) -> Result<Value> {
    put(host, &step["put"]);
    match step["call"].as_str() {
        Some("validate") => validate(host, step["request"].clone(), &step["checks"]),
        Some(operation) => call(host, operation, step["request"].clone()),
        None if step["judge"].is_null() => Ok(Value::Null),
        None => {
            let guard = Guard::new(host, step["guard"].clone(), None)?;
            Ok(json::encode(&guard.judge(host, &json::decode(step["judge"].clone(), "the tool call")?)?))
        }
    }
}

fn main() {
    let cases: Vec<Value> = serde_json::from_reader(std::io::stdin()).unwrap();
    let run = |case: &Value| {
        let host = MemoryHost::new();
        put(&host, &case["files"]);
        let steps = case["steps"].as_array().unwrap().iter();
        steps.map(|step| perform(&host, step).unwrap_or_else(|error| json!({ "error": error }))).collect::<Value>()
    };
    println!("{}", cases.iter().map(run).collect::<Value>());
}
