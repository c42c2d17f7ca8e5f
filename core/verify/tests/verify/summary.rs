//! The JSON answer of `verify`, as text that a reviewer can read.

use serde_json::Value;

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn of_answer(answer: &Value) -> Vec<String> {
    if let Some(error) = answer.get("error") {
        let cause = format!("cannot verify [{}]: {}", text(&error["code"]), text(&error["message"]));
        return vec![cause, format!("  help: {}", text(&error["help"]))];
    }
    let skipped = items(&answer["skipped"]).iter();
    let skipped = skipped.map(|skipped| format!("skipped {}: {}", text(&skipped["path"]), text(&skipped["reason"])));
    let unreadable = items(&answer["unreadable"]).iter().flat_map(of_answer);
    items(&answer["plans"]).iter().flat_map(of_plan).chain(skipped).chain(unreadable).collect()
}

fn of_plan(plan: &Value) -> Vec<String> {
    let [path, verdict, format, shape] = ["path", "verdict", "format", "shape"].map(|key| text(&plan[key]));
    let each = |key: &str, field: &str| items(&plan[key]).iter().map(|item| text(&item[field])).collect::<Vec<_>>();
    let mut lines = vec![format!("{path} is {verdict} ({format}, {shape})")];
    lines.extend(labelled("criteria", &each("criteria", "id")));
    lines.extend(items(&plan["steps"]).iter().map(of_step));
    lines.extend(labelled("unchecked", &each("unchecked", "aspect")));
    lines.extend(items(&plan["findings"]).iter().flat_map(of_finding));
    lines
}

fn of_step(step: &Value) -> String {
    let tick = if step["done"] == true { 'x' } else { ' ' };
    let mut parts = vec![format!("[{tick}] {}: {}", text(&step["id"]), text(&step["title"]))];
    parts.extend(["optional", "parallel"].into_iter().filter(|flag| step[flag] == true).map(String::from));
    for key in ["files", "serves", "after"] {
        parts.extend(labelled(key, &items(&step[key]).iter().map(text).collect::<Vec<_>>()));
    }
    let commands: Vec<&str> = items(&step["checks"]).iter().filter_map(|check| check["command"].as_str()).collect();
    parts.extend(labelled("runs", &commands));
    parts.join(" | ")
}

fn of_finding(finding: &Value) -> [String; 3] {
    let [severity, code, subject, message, help] =
        ["severity", "code", "subject", "message", "help"].map(|key| text(&finding[key]));
    let place = &finding["location"];
    let [start, end] = ["column", "end_column"].map(|key| place[key].as_u64().unwrap().saturating_sub(1) as usize);
    let underlined: String = finding["source_line"].as_str().unwrap_or("").chars().take(end).skip(start).collect();
    [
        format!("{severity}[{code}] {subject}: {message}"),
        format!("  at {}:{} «{underlined}»", text(&place["file"]), place["line"]),
        format!("  help: {help}"),
    ]
}

fn labelled(label: &str, values: &[&str]) -> Option<String> {
    (!values.is_empty()).then(|| format!("{label}: {}", values.join(", ")))
}
