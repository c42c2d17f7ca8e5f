//! A JSON plan as it is written, and its schema.

use planrail_base::ids::{CriterionId, StepId};
use planrail_base::json;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::{DeserializeOwned, Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::types::{CheckRole, Expectation, StepKind};

/// A plan in planrail's JSON.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = aliases(&[
    ("title", "goal"),
    ("non_goals", "nonGoals"),
    ("steps", "tasks"),
    ("integration_checks", "integrationChecks"),
    ("single_chunk", "singleChunk"),
]))]
pub struct JsonPlan {
    #[serde(rename = "$schema")]
    #[schemars(skip)]
    _schema: IgnoredAny,
    #[serde(rename = "format")]
    #[schemars(skip)]
    _format: IgnoredAny,
    /// One measurable end state.
    #[serde(alias = "goal")]
    pub(super) title: String,
    /// What must stay as it is. In a sentence, a path in backticks is blocked.
    #[serde(alias = "nonGoals")]
    pub(super) non_goals: Vec<TextOr<JsonNonGoal>>,
    /// What must hold at the end. Some step must serve each.
    pub(super) criteria: Vec<TextOr<JsonCriterion>>,
    /// The least certain step comes first.
    #[serde(alias = "tasks")]
    pub(super) steps: Vec<JsonStep>,
    /// Checks on the whole result that belong to no criterion.
    #[serde(alias = "integrationChecks")]
    pub(super) integration_checks: Vec<TextOr<JsonCheck>>,
    /// Why the work cannot be split into more steps.
    #[serde(alias = "singleChunk")]
    pub(super) single_chunk: Option<String>,
    /// False if the steps may write more files than they name.
    pub(super) files_complete: Option<bool>,
}

/// Something that a JSON plan leaves alone.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct JsonNonGoal {
    pub text: String,
    /// The paths or globs to block.
    pub paths: Option<Vec<String>>,
}

/// A criterion of a JSON plan.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = aliases(&[("text", "criterion")]))]
pub(super) struct JsonCriterion {
    /// C1, C2 and so on, if left out.
    pub id: CriterionId,
    #[serde(alias = "criterion")]
    pub text: String,
    /// A command line that must exit 0, or a check in full.
    pub check: Option<TextOr<JsonCheck>>,
}

/// A step of a JSON plan.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = aliases(&[
    ("title", "change"),
    ("files", "resources"),
    ("after", "deps"),
    ("no_probe", "noProbe"),
]))]
pub(super) struct JsonStep {
    /// S1, S2 and so on, if left out.
    pub id: String,
    /// What changes.
    #[serde(alias = "change")]
    pub title: String,
    pub goal: Option<String>,
    pub done: bool,
    pub optional: bool,
    pub parallel: bool,
    pub parent: Option<StepId>,
    pub phase: Option<String>,
    pub kind: StepKind,
    /// Every path or glob that it writes, from the project's root. Empty for a step that writes nothing.
    #[serde(alias = "resources")]
    pub files: Option<Vec<String>>,
    /// The ids of the criteria that it helps to meet.
    pub serves: Vec<String>,
    /// Its own, which become the plan's.
    pub criteria: Vec<String>,
    /// The ids of the steps that must finish first.
    #[serde(alias = "deps")]
    pub after: Vec<String>,
    /// A command line that must exit 0, or a check in full.
    pub check: Option<TextOr<JsonCheck>>,
    pub checks: Vec<TextOr<JsonCheck>>,
    /// Why no check of it can be seen failing first.
    #[serde(alias = "noProbe")]
    pub no_probe: Option<String>,
    pub skills: Vec<String>,
    pub references: Vec<String>,
    pub vendor: bool,
}

/// A check of a JSON plan. Without a command, it needs recorded evidence.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct JsonCheck {
    pub id: Option<String>,
    pub text: String,
    /// A command line for the POSIX shell, run at the root.
    pub command: Option<String>,
    /// With these, `command` is a program and not a command line.
    pub args: Option<Vec<String>>,
    pub expect: Expectation,
    pub role: Option<CheckRole>,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub(super) enum TextOr<T> {
    Text(String),
    Full(T),
}

/// An untagged enum would only say that nothing matched.
impl<'de, T: DeserializeOwned> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => Ok(Self::Text(text)),
            value @ Value::Object(_) => json::read(&value).map(Self::Full).map_err(D::Error::custom),
            _ => Err(D::Error::custom("expected a string or an object")),
        }
    }
}

const ALIAS_NOTE: &str = "Another name for";

/// schemars leaves out a key's other names, and a type checker would then refuse them.
fn aliases(pairs: &'static [(&'static str, &'static str)]) -> impl FnMut(&mut Schema) {
    move |schema| {
        let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
        for (key, alias) in pairs {
            let Some(Value::Object(mut property)) = properties.get(*key).cloned() else { continue };
            property.insert("description".into(), format!("{ALIAS_NOTE} `{key}`.").into());
            properties.insert((*alias).into(), property.into());
        }
    }
}

impl JsonPlan {
    /// Has each key under one name only, since a model may fill in every key that it is shown.
    pub fn schema_for_a_model() -> Value {
        let is_alias = |property: &Value| {
            property.get("description").and_then(Value::as_str).is_some_and(|text| text.starts_with(ALIAS_NOTE))
        };
        let without_aliases = RecursiveTransform(move |schema: &mut Schema| {
            if let Some(Value::Object(properties)) = schema.get_mut("properties") {
                properties.retain(|_, property| !is_alias(property));
            }
        });
        let settings = schemars::generate::SchemaSettings::default().with_transform(without_aliases);
        settings.into_generator().into_root_schema_for::<Self>().to_value()
    }
}
