//! planrail's hooks in an agent's JSON settings, beside everyone else's.

use planrail_base::encoding::without_bom;
use planrail_base::error::Result;
use serde_json::{Value, json};

use super::error::InstallError;
use super::hook_line;
use super::jsonc::{Document, Step};

const HOOKS: Step = Step::Key("hooks");

/// What a settings file must hold.
#[derive(Debug, Clone, PartialEq)]
pub struct HookSettings {
    /// The agent's name for an event, and the entry to list under it.
    pub entries: Vec<(&'static str, Value)>,
    /// The file's own `version`, where the agent demands one.
    pub version: Option<u8>,
}

/// The program that a handler calls, if the handler is planrail's.
pub fn hook_program(handler: &Value) -> Option<&str> {
    hook_line::program_in(handler.get("command")?.as_str()?)
}

/// An entry is a handler, or a group of them.
pub fn handlers(entry: &Value) -> &[Value] {
    entry.get("hooks").and_then(Value::as_array).map_or(std::slice::from_ref(entry), Vec::as_slice)
}

/// Each event's name with its entries.
pub fn events(settings: &Value) -> impl Iterator<Item = (&str, &[Value])> {
    let events = settings.get("hooks").and_then(Value::as_object).into_iter().flatten();
    events.filter_map(|(event, entries)| Some((event.as_str(), entries.as_array()?.as_slice())))
}

pub(super) fn add(text: Option<&str>, name: &str, wanted: &HookSettings) -> Result<String> {
    let text = text.filter(|text| !without_bom(text).trim().is_empty()).unwrap_or("{}\n");
    let mut file = Editor::open(text, name)?;
    file.remove_ours(&wanted.entries)?;
    if let Some(version) = wanted.version.filter(|_| file.document.value.get("version").is_none()) {
        file.apply(file.document.append(&[], Some("version"), &version.into()))?;
    }
    if file.document.value.get("hooks").is_none() {
        file.apply(file.document.append(&[], Some("hooks"), &json!({})))?;
    }
    for (event, entry) in &wanted.entries {
        let hooks = file.document.value.get("hooks").and_then(Value::as_object);
        match hooks.ok_or_else(|| file.misshapen("`hooks` is not an object"))?.get(*event) {
            Some(Value::Array(entries)) if entries.contains(entry) => {}
            Some(Value::Array(_)) => file.apply(file.document.append(&[HOOKS, Step::Key(event)], None, entry))?,
            Some(_) => return Err(file.misshapen(&format!("`hooks.{event}` is not a list")).into()),
            None => file.apply(file.document.append(&[HOOKS], Some(event), &json!([entry])))?,
        }
    }
    Ok(file.document.text)
}

/// None if nothing else was in the file.
pub(super) fn remove(text: &str, name: &str) -> Result<Option<String>> {
    let mut file = Editor::open(text, name)?;
    file.remove_ours(&[])?;
    let rest: String = file.document.text.split_whitespace().collect();
    let is_spent = file.document.text != text && matches!(rest.as_str(), "{}" | r#"{"version":1}"#);
    Ok((!is_spent).then_some(file.document.text))
}

struct Editor<'a> {
    document: Document,
    name: &'a str,
}

impl<'a> Editor<'a> {
    fn open(text: &str, name: &'a str) -> Result<Self> {
        let file = Self { document: Document::parse(text.into(), name)?, name };
        if file.document.value.is_object() { Ok(file) } else { Err(file.misshapen("it is not a JSON object").into()) }
    }

    fn misshapen(&self, cause: &str) -> InstallError {
        InstallError::Unusable { path: self.name.into(), cause: cause.into() }
    }

    fn apply(&mut self, edited: Option<String>) -> Result<()> {
        let edited = edited.ok_or_else(|| self.misshapen("its hooks could not be edited"))?;
        self.document = Document::parse(edited, self.name)?;
        Ok(())
    }

    /// Removes planrail's handlers, bar one of each entry in `kept`, and the containers that this leaves empty.
    fn remove_ours(&mut self, kept: &[(&str, Value)]) -> Result<()> {
        while let Some((event, entry, handler)) = self.find_ours(kept) {
            let path = [HOOKS, Step::Key(&event), Step::Index(entry), HOOKS, Step::Index(handler.unwrap_or(0))];
            let mut path = path.get(..if handler.is_some() { 5 } else { 3 }).unwrap_or_default();
            loop {
                self.apply(self.document.remove(path))?;
                path = path.split_last().map(|(_, parent)| parent).unwrap_or_default();
                if path.is_empty() || !self.document.is_blank(path) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The event, the entry, and the handler's place if the entry also holds someone else's.
    fn find_ours(&self, kept: &[(&str, Value)]) -> Option<(String, usize, Option<usize>)> {
        events(&self.document.value).find_map(|(event, entries)| {
            let keep = entries.iter().position(|entry| kept.iter().any(|kept| kept.0 == event && kept.1 == *entry));
            entries.iter().enumerate().filter(|(index, _)| Some(*index) != keep).find_map(|(index, entry)| {
                let ours = handlers(entry).iter().position(|handler| hook_program(handler).is_some())?;
                Some((event.to_owned(), index, (handlers(entry).len() > 1).then_some(ours)))
            })
        })
    }
}
