//! Showing a rule before a tool call breaks it.

use planrail_base::error::Result;
use planrail_base::text;
use planrail_guard::{Ask, Judgement, Ruling};

use super::rule_book::{LearnedRule, RuleBook, may_guard};
use super::verbs;
use crate::document::Document;
use crate::run::PolicyView;
use crate::workspace::Workspace;

/// None unless some rule may name a path or a command. That costs a hook two small reads and no parsing.
fn guarding_rules(workspace: &Workspace) -> Result<Option<RuleBook>> {
    let path = verbs::rules_path(workspace)?;
    let bytes = workspace.host.read_optional_bytes(&workspace.path(&path))?.filter(|bytes| may_guard(bytes));
    bytes.map(|bytes| RuleBook::read(Document::read(&path, &bytes)?)).transpose()
}

/// Turns a call that would break a rule into a question for the person.
pub(crate) fn hold_to_rules(workspace: &Workspace, run: &PolicyView, judgement: &mut Judgement) {
    let Judgement { verdict, effects, commands, asks } = judgement;
    let is_final = verdict.verdict == Ruling::Block && !verdict.approvable;
    if is_final || (effects.is_empty() && commands.is_empty()) {
        return;
    }
    let book = match guarding_rules(workspace) {
        Ok(book) => book,
        Err(error) if verdict.verdict == Ruling::Allow && !effects.is_empty() => {
            verdict.reason = format!("the learned rules cannot be read, so none is held to: {}", error.message);
            (verdict.verdict, verdict.repair) = (Ruling::Warn, vec![error.help]);
            return;
        }
        Err(_) => return,
    };
    let cause = |rule: &LearnedRule| {
        let path = effects.iter().flat_map(|effect| effect.paths()).find(|path| rule.covers_path(path));
        let command = || commands.iter().find(|command| rule.covers_command(command));
        path.map(|path| format!("writes {path}"))
            .or_else(|| Some(format!("runs `{}`", text::clip(&command()?.join(" "), 120))))
    };
    let is_lifted = |rule: &LearnedRule| run.lifted_rules.contains(&rule.id);
    let mut reasons: Vec<String> =
        Some(verdict.reason.clone()).filter(|_| verdict.verdict == Ruling::Block).into_iter().collect();
    for (rule, cause) in
        book.iter().flat_map(RuleBook::active).filter(|rule| !is_lifted(rule)).filter_map(|it| Some((it, cause(it)?)))
    {
        let source = if rule.source.is_empty() { String::new() } else { format!(" ({})", rule.source) };
        reasons.push(format!("it {cause}, against a learned rule: {}{source}", rule.headline()));
        verdict.repair.push(format!(
            "follow the rule, or ask the person to run `planrail rules deviate {} --reason TEXT`",
            rule.id
        ));
        verdict.evidence.extend(rule.context.as_ref().map(|context| format!("{}: {context}", rule.id)));
        asks.push(Ask::Rule(rule.id.clone()));
        (verdict.verdict, verdict.approvable, verdict.reason) = (Ruling::Block, true, reasons.join("; "));
    }
}
