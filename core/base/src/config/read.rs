//! Laying a config file over the defaults, and saying where it goes wrong.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::Config;
use super::commands::DeclaredCommand;
use super::usable::setting_lines;
use super::yaml::Document;
use crate::error::{ErrorCode, Problem, Result};
use crate::json::{self, JsonError};
use crate::limits::MAX_GLOBS;
use crate::paths::{self, STATE_FOLDER};
use crate::text;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{place}: unknown key `{key}`")]
    UnknownKey { place: String, key: String, help: String },
    #[error("{place}: `{key}` {cause}")]
    BadValue { place: String, key: String, cause: String },
    #[error("{0} must be a list of `key: value` lines")]
    NotSettings(String),
}

impl Problem for ConfigError {
    fn code(&self) -> ErrorCode {
        if matches!(self, Self::UnknownKey { .. }) { ErrorCode::UnknownConfigKey } else { ErrorCode::InvalidConfig }
    }

    fn help(&self) -> String {
        match self {
            Self::UnknownKey { help, .. } => help.clone(),
            Self::BadValue { .. } => "mend the value, or remove the key to use its default".into(),
            Self::NotSettings(_) => "write settings such as `mode: approve`, or empty the file".into(),
        }
    }
}

impl Config {
    /// The defaults, with the keys that `text` sets.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        // Most files hold only comments, and then a hook is spared the YAML reader.
        if setting_lines(text).next().is_none() {
            return Ok(Self::default());
        }
        let Document { value, lines } = Document::parse(text, name)?;
        let source = Source { name, lines };
        let mut settings = json::encode(&Self::default());
        match value {
            Value::Null => {}
            Value::Object(given) => source.overlay(&mut settings, given, "")?,
            _ => return Err(ConfigError::NotSettings(name.into()).into()),
        }
        let config: Self = json::decode(settings, name).map_err(|error| source.wrong_shape(&error))?;
        for pattern in config.guard.blocked.iter().filter(|pattern| !pattern.trim().is_empty()) {
            if let Some(fault) = paths::fault_of_block(pattern) {
                return Err(source.bad_value("guard.blocked", &format!("has `{pattern}`, which {fault}")).into());
            }
        }
        match config.fault() {
            Some((key, cause)) => Err(source.bad_value(key, cause).into()),
            None => Ok(config),
        }
    }

    /// The first value that has the right type and still cannot be used.
    fn fault(&self) -> Option<(&'static str, &'static str)> {
        const POSITIVE: &str = "must be at least 1";
        const POSITIVE_OR_NULL: &str = "must be at least 1, or null for no limit";
        const MARKDOWN: &str = "must be a file name that ends in .md, with no folder";
        let is_name = |name: &str| name.ends_with(".md") && !name.contains(['/', '\\']);
        let has_blank = |items: &[String]| items.iter().any(|item| item.trim().is_empty());
        let rules = paths::normalise(&self.rules.path.replace('\\', "/"));
        let rules_escape = rules.is_empty() || paths::is_absolute(&rules) || paths::below("..", &rules).is_some();
        let faults = [
            (paths::normalise(&self.state.dir) != STATE_FOLDER, "state.dir", "can only be .planrail, where hooks look"),
            (self.git.auto_commit, "git.auto_commit", "can only be false: planrail never commits or pushes"),
            (self.check_timeout_seconds == 0, "check_timeout_seconds", POSITIVE),
            (self.check_timeout_seconds > 7 * 86_400, "check_timeout_seconds", "must be at most 604800, a week"),
            (self.max_workers == Some(0), "max_workers", POSITIVE_OR_NULL),
            (self.sprint.max_tasks_per_sprint == 0, "sprint.max_tasks_per_sprint", POSITIVE),
            (self.budget.iterations == Some(0), "budget.iterations", POSITIVE_OR_NULL),
            (self.budget.tokens == Some(0), "budget.tokens", POSITIVE_OR_NULL),
            (!is_name(&self.backlog.file), "backlog.file", MARKDOWN),
            (!is_name(&self.backlog.orphan_file), "backlog.orphan_file", MARKDOWN),
            (rules_escape, "rules.path", "must be a path inside the project"),
            (has_blank(&self.checks), "checks", "has an empty command"),
            (has_blank(&self.guard.blocked), "guard.blocked", "has an empty pattern"),
            (self.guard.blocked.len() > MAX_GLOBS, "guard.blocked", "has more than the limit of 10,000 patterns"),
        ];
        faults.into_iter().find(|(is_wrong, ..)| *is_wrong).map(|(_, key, cause)| (key, cause))
    }
}

struct Source<'a> {
    name: &'a str,
    lines: BTreeMap<String, usize>,
}

impl Source<'_> {
    /// Recursion follows the defaults, so it is three levels deep at most.
    fn overlay(&self, defaults: &mut Value, given: Map<String, Value>, section: &str) -> Result<(), ConfigError> {
        for (name, value) in given {
            let key = dotted(section, &name);
            match (section, &mut *defaults) {
                ("verify.severity", Value::Object(levels)) => drop(levels.insert(name, value)),
                ("guard.commands", Value::Object(commands)) => {
                    let mut command = json::encode(&DeclaredCommand::default());
                    self.set(&mut command, value, &key)?;
                    commands.insert(name, command);
                }
                (_, defaults) => {
                    // `approvals.plan: false` means what the nested form means.
                    let (first, value) = match name.split_once('.') {
                        Some((first, rest)) => (first, Value::Object(Map::from_iter([(rest.to_owned(), value)]))),
                        None => (name.as_str(), value),
                    };
                    match defaults.get_mut(first) {
                        Some(slot) => self.set(slot, value, &dotted(section, first))?,
                        None => return Err(self.unknown_key(&key, first, defaults)),
                    }
                }
            }
        }
        Ok(())
    }

    fn set(&self, slot: &mut Value, value: Value, key: &str) -> Result<(), ConfigError> {
        *slot = match (&*slot, value) {
            (_, Value::Null) => return Ok(()),
            (Value::Object(_), Value::Object(given)) => return self.overlay(slot, given, key),
            (Value::Object(_), _) => return Err(self.bad_value(key, "must hold `key: value` lines, indented")),
            (Value::Array(_), Value::Array(items)) if items.iter().any(Value::is_object) => {
                return Err(self.bad_value(key, "must be a list of text; quote an item that holds `: `"));
            }
            (Value::Array(_), Value::Array(items)) => items.into_iter().map(as_text).collect(),
            (Value::Array(_), item) => Value::Array(vec![as_text(item)]),
            (Value::String(_), value) => as_text(value),
            (Value::Bool(_), value) => match as_text(value).as_str().map(str::to_ascii_lowercase).as_deref() {
                Some("true" | "yes" | "on") => true.into(),
                Some("false" | "no" | "off") => false.into(),
                _ => return Err(self.bad_value(key, "must be true or false")),
            },
            (_, value) => {
                let number = value.as_u64().or_else(|| value.as_str()?.replace('_', "").parse().ok());
                number.ok_or_else(|| self.bad_value(key, "must be a whole number, 0 or more"))?.into()
            }
        };
        Ok(())
    }

    fn unknown_key(&self, key: &str, name: &str, section: &Value) -> ConfigError {
        let siblings = || section.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
        let known = known_keys();
        let in_another_section = || known.iter().find(|known| known.rsplit('.').next() == key.rsplit('.').next());
        let nearest = text::nearest(key, known.iter().map(String::as_str))
            .or_else(|| text::nearest(name, siblings()))
            .or_else(|| in_another_section().map(String::as_str));
        let help = match nearest {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("remove it; the keys here are {}", siblings().collect::<Vec<_>>().join(", ")),
        };
        ConfigError::UnknownKey { place: self.place(key), key: text::clip(key, 120), help }
    }

    fn wrong_shape(&self, error: &JsonError) -> ConfigError {
        let cause = if let JsonError::WrongShape { cause, .. } = error { cause.as_str() } else { "" };
        let (key, cause) = cause.split_once(": ").unwrap_or(("", cause));
        let cause = text::clip(&cause.replace("unknown variant", "unknown value").replace("u32", "a smaller one"), 200);
        self.bad_value(key.split('[').next().unwrap_or(key), &format!("has an {cause}"))
    }

    fn bad_value(&self, key: &str, cause: &str) -> ConfigError {
        ConfigError::BadValue { place: self.place(key), key: text::clip(key, 120), cause: cause.into() }
    }

    /// The key's line, or that of the nearest section around it.
    fn place(&self, key: &str) -> String {
        let mut keys = std::iter::successors(Some(key), |key| key.rsplit_once('.').map(|(section, _)| section));
        match keys.find_map(|key| self.lines.get(key)) {
            Some(line) => format!("{}:{line}", self.name),
            None => self.name.into(),
        }
    }
}

fn dotted(section: &str, name: &str) -> String {
    if section.is_empty() { name.into() } else { format!("{section}.{name}") }
}

/// `true` is a command and `2024` a folder, though YAML reads neither as text.
fn as_text(value: Value) -> Value {
    match value {
        Value::Bool(_) | Value::Number(_) => value.to_string().into(),
        Value::Null => "".into(),
        other => other,
    }
}

fn known_keys() -> Vec<String> {
    let mut keys = Vec::new();
    for (section, value) in json::encode(&Config::default()).as_object().into_iter().flatten() {
        keys.push(section.clone());
        keys.extend(value.as_object().into_iter().flat_map(Map::keys).map(|name| dotted(section, name)));
    }
    keys
}
